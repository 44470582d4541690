"""Draws one of a state's prompts: the better ones more often, and not what was just heard."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random

from nlg_server.planning.candidates import Candidate
from nlg_server.realization.vocabulary import word_set

QUALITY_FLOOR = 0.8
"""Before any feedback, no prompt that scores this much below the state's best is said."""
TEMPERATURE = 0.6
# Once people have said what they like, a mere change of opener is not worth a worse prompt.
_LEAST_FRESH_CHANCE = 0.15
_OPENING_LETTERS = 4
_MOST_REDRAWS = 8
_WORD = re.compile(r"\w+")
_SENTENCE_BREAK = re.compile(r"[.?!] ")
_INTERCHANGEABLE = word_set(
    "a an and are at be date day do is kind like now s so the type want what which will would your"
)


def floor_depth(repeats_question: bool) -> float:
    """A repeated question may go lower to find other words."""
    return QUALITY_FLOOR * (2 if repeats_question else 1)


class Selector:
    def __init__(
        self,
        candidates: Sequence[Candidate],
        repeats_question: bool,
        weights: Sequence[float] | None = None,
    ) -> None:
        """`weights` are what feedback has made of the candidates; without them the priors rule."""
        self._least_fresh_chance = 0.0 if weights is None else _LEAST_FRESH_CHANCE
        if weights is None:
            weights = _prior_weights(candidates, floor_depth(repeats_question))
        ranked = sorted(zip(weights, candidates, strict=True), key=lambda pair: -pair[0])
        total = sum(weights)
        self.candidates = [candidate for weight, candidate in ranked if weight]
        """Those that may be said, the likeliest first."""
        self.chances = [weight / total for weight, _ in ranked if weight]
        """Each candidate's chance of being drawn for a user who has heard nothing yet."""
        self._cumulative = list(accumulate(self.chances))
        self._repeats_question = repeats_question

    def draw(self, random: Random, heard: Sequence[str] = ()) -> Candidate:
        """`heard` holds the labels of the latest prompts, newest first."""
        drawn = self._draw_any(random)
        if not heard:
            return drawn
        if not self._repeats_question:
            # The usual case. Drawing again gives what the first test below would, at less cost.
            if not _opens_alike(drawn, heard):
                return drawn
            if (
                self._chances_by_opening.get(heard[0][:_OPENING_LETTERS], 0)
                < 1 - _LEAST_FRESH_CHANCE
            ):
                for _ in range(_MOST_REDRAWS):
                    if not _opens_alike(drawn := self._draw_any(random), heard):
                        return drawn
        tests = self._freshness_tests(heard)
        for is_fresh in tests:
            if is_fresh(drawn):
                return drawn
            fresh = [at for at, each in enumerate(self.candidates) if is_fresh(each)]
            chances = [self.chances[at] for at in fresh]
            if sum(chances) > (0 if is_fresh is tests[-1] else self._least_fresh_chance):
                return self.candidates[random.choices(fresh, chances)[0]]
        return drawn

    def _draw_any(self, random: Random) -> Candidate:
        return self.candidates[bisect(self._cumulative, random.random(), 0, len(self.chances) - 1)]

    @cached_property
    def _chances_by_opening(self) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for candidate, chance in zip(self.candidates, self.chances, strict=True):
            totals[candidate.text[:_OPENING_LETTERS]] += chance
        return dict(totals)

    def _freshness_tests(self, heard: Sequence[str]) -> list[Callable[[Candidate], bool]]:
        """From the strictest to the mildest."""

        def opens_differently(candidate: Candidate) -> bool:
            return not _opens_alike(candidate, heard)

        def is_unheard(candidate: Candidate) -> bool:
            return candidate.text not in heard

        def is_not_the_last(candidate: Candidate) -> bool:
            return candidate.text != heard[0]

        def asks_differently(candidate: Candidate) -> bool:
            asked = _gist_of_question(candidate.text)
            is_new = not any(asked <= _gist(one) for one in heard)
            return is_new and opens_differently(candidate)

        def gives_a_cue(candidate: Candidate) -> bool:
            return opens_differently(candidate) and candidate.draft.opener != ""

        if self._repeats_question:
            return [asks_differently, gives_a_cue, opens_differently, is_unheard, is_not_the_last]
        return [opens_differently, is_unheard, is_not_the_last]


@lru_cache(1024)
def _gist(text: str) -> frozenset[str]:
    """Its words, less those that tell "Which day would you like" from "What day do you want"."""
    return frozenset(_WORD.findall(text.lower())) - _INTERCHANGEABLE


def _gist_of_question(text: str) -> frozenset[str]:
    return _gist(_SENTENCE_BREAK.split(text)[-1])


def _opens_alike(candidate: Candidate, heard: Sequence[str]) -> bool:
    text = candidate.text
    opens_so = text[:_OPENING_LETTERS] == heard[0][:_OPENING_LETTERS]
    return text in heard or (opens_so and candidate.draft.opener != "")


def _prior_weights(candidates: Sequence[Candidate], depth: float) -> list[float]:
    best = max(each.prior for each in candidates)
    return [
        10 ** ((each.prior - best) / TEMPERATURE) if each.prior >= best - depth else 0.0
        for each in candidates
    ]
