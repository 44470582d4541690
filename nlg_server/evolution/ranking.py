"""A state's candidates as a taste sees them, and each one's chance of being said."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_server.evolution.features import (
    Features,
    content_features,
    moment_features,
    wording_features,
)
from nlg_server.evolution.records import form_of, in_order, leaning_of, prior_part
from nlg_server.evolution.taste import CUSTOMERS, DESIGNERS, LEANING_ODDS, Array, Taste
from nlg_server.planning import priors
from nlg_server.planning.candidates import Candidate, Draft
from nlg_server.planning.selector import QUALITY_FLOOR, TEMPERATURE, floor_depth
from nlg_server.planning.state import Repeat, State
from nlg_server.realization.symbols import write_symbols

FAULTS = frozenset(
    {
        "repeated_verbs",
        "repeated_subjects",
        "crowded_question",
        "stranded_preposition",
        "misleading_pronouns",
    }
)
"""The priors that tell a clumsy sentence. No taste overrules them."""
MOST_FAULTS = 1.2

_GAIN = {CUSTOMERS: 2.0, DESIGNERS: 1 / LEANING_ODDS}
"""Units of the planner's prior for one of log-odds. A designer's scores overrule it wholly."""
_GOOD_ENOUGH = {CUSTOMERS: 2.2, DESIGNERS: 3.5}
"""Log-odds. Prompts that nine in ten like hardly compete any more, so that variety survives."""
_SLOPE_BEYOND = 0.15
_RUNNERS_UP = 4
_RUNNERS_UP_CHANCE = 0.04
_LEAST_CHANCE = 0.002
_PINNED_CHANCE = 0.5
_LIKED = 0.05


class _Facts(NamedTuple):
    draft_of: NDArray[np.intp]
    """Each candidate's place in `contents`."""
    contents: list[Features]
    leanings: Array
    priors: Array
    faults: Array


class Ranking:
    """It holds all that no taste changes, so that ranking anew is quick."""

    def __init__(self, state: State, candidates: Sequence[Candidate]) -> None:
        self.state = state
        self.candidates = candidates

    @cached_property
    def _facts(self) -> _Facts:
        """Not worked out until there is a taste to rank by."""
        drafts = {id(each.draft): each.draft for each in self.candidates}
        places = {key: at for at, key in enumerate(drafts)}
        draft_of = np.array([places[id(each.draft)] for each in self.candidates])
        return _Facts(
            draft_of,
            [_content(draft, self.state) for draft in drafts.values()],
            np.array([leaning_of(draft, self.state) for draft in drafts.values()])[draft_of],
            np.array([each.prior for each in self.candidates]),
            np.array([prior_part(draft.features, FAULTS) for draft in drafts.values()])[draft_of],
        )

    @property
    def faults(self) -> Array:
        return self._facts.faults

    def odds(self, taste: Taste) -> tuple[Array, Array]:
        """Each candidate's mean log-odds of being liked, and the draws' deviations from it."""
        asked = self.candidates[0].draft.asks[:1]
        shared = (taste.audience, *moment_features(self.state.goal.task, asked, self.state.group))
        wordings = [wording_features(each.label) for each in self.candidates]
        draft_of, contents, leanings, *_ = self._facts
        mean, deviations = taste.odds([*contents, *wordings, shared])
        own = slice(len(contents), -1)
        total = LEANING_ODDS * leanings + mean[draft_of] + mean[own] + mean[-1]
        return total, deviations[draft_of] + deviations[own]

    def merits(self, odds: Array, taste: Taste) -> Array:
        """A row for each candidate, from a row of log-odds. With no feedback it is the prior."""
        gain = _GAIN[taste.audience]
        unlearned = self._facts.priors - gain * LEANING_ODDS * self._facts.leanings
        surplus = np.maximum(odds - _GOOD_ENOUGH[taste.audience], 0)
        return np.asarray(unlearned[:, None] + gain * (odds - (1 - _SLOPE_BEYOND) * surplus))

    @cached_property
    def above_floor(self) -> NDArray[np.bool_]:
        """Not clumsy, nor much clumsier than another way of saying the same things."""
        best: dict[object, float] = {}
        contents = [(each.draft.asks, each.draft.says) for each in self.candidates]
        for content, faults in zip(contents, self.faults.tolist(), strict=True):
            best[content] = max(best.get(content, faults), faults)
        rivals = np.array([best[content] for content in contents])
        usual = self.faults[self._facts.priors.argmax()]
        fluent = (self.faults >= rivals - QUALITY_FLOOR) & (self.faults >= usual - MOST_FAULTS)
        return np.asarray(fluent | (self._facts.priors >= self._facts.priors.max() - QUALITY_FLOOR))

    @cached_property
    def _asks_more(self) -> NDArray[np.bool_]:
        """Those that ask for a further slot, if there are others to say."""
        found = np.array(["form:extra_questions" in each for each in self._facts.contents])
        asks_more = found[self._facts.draft_of]
        return np.asarray(asks_more & (self.above_floor & ~asks_more).any())

    def chances(self, taste: Taste, pinned: Collection[str] = ()) -> list[float]:
        """Thompson sampling, summed over the draws. `pinned` holds trees' ids and sentences."""
        mean, deviations = self.odds(taste)
        merits = self.merits(mean[:, None] + taste.curiosity * deviations, taste)
        merits[~self.above_floor] = -np.inf
        if taste.weights.get("form:extra_questions", 0.0) <= _LIKED:
            # A second question changes the dialogue, and is not tried out on customers.
            merits[self._asks_more] = -np.inf
        gaps = merits - merits.max(axis=0)
        depth = floor_depth(self.state.repeat is not Repeat.NO)
        shares = np.where(gaps >= -depth, 10 ** (gaps / TEMPERATURE), 0)
        chances = (shares / shares.sum(axis=0)).mean(axis=1)
        chances[chances < _LEAST_CHANCE * chances.max()] = 0
        standing = merits.mean(axis=1)
        leaders = [at for at in np.argsort(-standing)[:_RUNNERS_UP] if standing[at] > -np.inf]
        chances = _mixed(chances, leaders, _RUNNERS_UP_CHANCE)
        if pinned:
            chances = _mixed(chances, self._pinned(pinned, standing), _PINNED_CHANCE)
        return list(chances.tolist())

    def _pinned(self, pinned: Collection[str], standing: Array) -> list[int]:
        """Each pinned sentence, and each pinned tree's best."""
        best: dict[str, int] = {}
        for at in np.argsort(-standing, kind="stable").tolist():
            for name in (self.candidates[at].text, self.candidates[at].draft.tree_id):
                if name in pinned:
                    best.setdefault(name or "", at)
        return sorted(set(best.values()))


def promise(draft: Draft, state: State, taste: Taste) -> float:
    """A draft's merit, as far as it can be told before it is realised."""
    features = _content(draft, state) + wording_features(write_symbols(draft.pattern))
    learned = sum(taste.weights.get(name, 0.0) for name in features)
    return priors.prior(draft.features) + _GAIN[taste.audience] * learned


def _content(draft: Draft, state: State) -> Features:
    said, new = in_order(draft.says, state), in_order(state.new, state)
    return content_features(said, new, form_of(draft))


def _mixed(chances: Array, places: Sequence[int], share: float) -> Array:
    """With `share` of the whole given to these places alike."""
    mixed = chances / chances.sum()
    if places:
        mixed *= 1 - share
        mixed[places] += share / len(places)
    return np.asarray(mixed)
