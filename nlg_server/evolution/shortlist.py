"""Which of the many things that a state's trees could say are kept at hand for it."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from nlg_server.evolution.guidance import GroupGuidance
from nlg_server.evolution.ranking import Ranking, promise
from nlg_server.evolution.taste import Taste
from nlg_server.planning.candidates import Candidate, Draft
from nlg_server.planning.planner import SYMBOL_BUDGET, WORDINGS_PER_PATTERN, Planner
from nlg_server.planning.state import State
from nlg_server.planning.trees import Tree

_THOROUGH_WORDINGS = 16
_FAVOURITES = 36
_PER_CONTENT = 3
_BY_PRIOR = 10
_PINNED_PROMISE = 1000.0


def shortlist(
    planner: Planner,
    state: State,
    trees: Sequence[Tree],
    guidance: GroupGuidance,
    thorough: bool = False,
) -> list[Candidate]:
    """A `thorough` search reaches rarer wordings, and is too slow for a request to wait on."""
    taste, marks = guidance.taste, guidance.marks
    search = partial(planner.candidates, state, trees)
    if guidance.is_untaught and not marks.banned:
        return search()

    def priority(draft: Draft) -> float:
        return promise(draft, state, taste) + _PINNED_PROMISE * (draft.tree_id in marks.pinned)

    def allowed(wordings: int, budget: float) -> list[Candidate]:
        found = search(wordings, budget, priority)
        return [candidate for candidate in found if candidate.label not in marks.banned]

    found = [] if thorough else allowed(WORDINGS_PER_PATTERN, SYMBOL_BUDGET)
    found = found or allowed(_THOROUGH_WORDINGS, SYMBOL_BUDGET)
    if not found or taste.is_blank:
        return found
    return _worth_keeping(Ranking(state, found), taste, marks.pinned)


def _worth_keeping(ranking: Ranking, taste: Taste, pinned: Collection[str]) -> list[Candidate]:
    """The favourites, and enough else that a change of taste finds something to like."""
    mean, deviations = ranking.odds(taste)
    hopes = mean + taste.curiosity * (deviations - deviations[mean.argmax()]).std(axis=1)
    merits = np.where(ranking.above_floor, ranking.merits(hopes[:, None])[:, 0], -np.inf)
    kept = set(range(_BY_PRIOR))
    counts: dict[object, int] = {}
    for rank, at in enumerate(np.argsort(-merits).tolist()):
        candidate = ranking.candidates[at]
        draft = candidate.draft
        kind = (draft.asks, draft.says, bool(draft.opener), draft.tree_id in pinned)
        counts[kind] = counts.get(kind, 0) + 1
        if rank < _FAVOURITES or counts[kind] <= _PER_CONTENT or candidate.label in pinned:
            kept.add(at)
    return [candidate for at, candidate in enumerate(ranking.candidates) if at in kept]
