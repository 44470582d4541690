"""Estimates a tree's fitness from the preference model, so that no tree needs a rating."""

from collections.abc import Collection, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.ranking import MOST_FAULTS, Ranking, promise
from nlg_server.evolution.taste import Taste, chance
from nlg_server.planning.candidates import Candidate
from nlg_server.planning.content import Content
from nlg_server.planning.planner import WORDINGS_PER_PATTERN, Planner
from nlg_server.planning.state import State
from nlg_server.planning.trees import Tree

UNFIT = -100.0
_DRAFTS_PER_TREE = 2
_CLUMSINESS_COST = 10.0


class Saying(NamedTuple):
    """A tree's best prompt in one state."""

    state: State
    candidate: Candidate
    merit: float
    score: float
    """The rating foreseen for it, from 0 to 10."""
    doubt: float
    """That rating's standard deviation."""


class Appraisal(NamedTuple):
    fitness: float
    sayings: Sequence[Saying]

    @property
    def score(self) -> float:
        return fmean([each.score for each in self.sayings] or [0])

    @property
    def doubt(self) -> float:
        return fmean([each.doubt for each in self.sayings] or [0])

    @property
    def traits(self) -> frozenset[object]:
        """What it does, as against what it is made of: many trees say the same."""
        traits: set[object] = set()
        for at, saying in enumerate(self.sayings):
            draft = saying.candidate.draft
            traits |= {(at, draft.pattern), (at, draft.asks), (at, draft.says)}
            traits.update((at, slot) for slot in draft.says)
        return frozenset(traits)


class Appraiser:
    """Judges trees by what they say in some of their group's states."""

    def __init__(
        self, planner: Planner, states: Sequence[State], taste: Taste, banned: Collection[str] = ()
    ) -> None:
        self.task = planner.task
        self.taste = taste
        self._planner = planner
        contents = map(planner.content, states)
        self._interpreters = {content: planner.interpreter(content) for content in contents}
        self._banned = banned
        self._appraisals: dict[Tree, Appraisal] = {}
        self._sayings: dict[object, Saying | None] = {}

    def __call__(self, tree: Tree) -> Appraisal:
        if tree not in self._appraisals:
            found = [self._saying(tree, content) for content in self._interpreters]
            merits = [saying.merit if saying else UNFIT for saying in found]
            self._appraisals[tree] = Appraisal(fmean(merits or [UNFIT]), [*filter(None, found)])
        return self._appraisals[tree]

    def _saying(self, tree: Tree, content: Content) -> Saying | None:
        state = content.state
        found = self._planner.drafts(content, [tree], self._interpreters[content])
        drafts = [each for each in found if each.plan]
        key = (id(content), *(each.pattern for each in drafts))
        if key not in self._sayings:
            drafts.sort(key=partial(promise, state=state, taste=self.taste), reverse=True)
            candidates = [
                candidate
                for draft in drafts[:_DRAFTS_PER_TREE]
                for candidate in self._planner.realize(draft, content, WORDINGS_PER_PATTERN)
                if candidate.text not in self._banned
            ]
            self._sayings[key] = self._best(Ranking(state, candidates)) if candidates else None
        return self._sayings[key]

    def _best(self, ranking: Ranking) -> Saying:
        mean, deviations = ranking.odds(self.taste)
        clumsiness = np.maximum(-ranking.faults - MOST_FAULTS, 0)
        merits = ranking.merits(mean[:, None], self.taste)[:, 0] - _CLUMSINESS_COST * clumsiness
        at = int(merits.argmax())
        scores = TOP_SCORE * chance(mean[at] + deviations[at])
        figures = map(float, (merits[at], scores.mean(), scores.std()))
        return Saying(ranking.state, ranking.candidates[at], *figures)
