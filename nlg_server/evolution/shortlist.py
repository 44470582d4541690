"""Which of the many things that a state's trees could say are kept at hand for it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import numpy as np

from nlg_server.evolution.guidance import GroupGuidance
from nlg_server.evolution.ranking import Ranking, promise
from nlg_server.evolution.records import without_plans
from nlg_server.evolution.taste import Taste
from nlg_server.evolution.variation import with_recall
from nlg_server.planning.candidates import Candidate, Draft
from nlg_server.planning.planner import SYMBOL_BUDGET, WORDINGS_PER_PATTERN, Planner
from nlg_server.planning.selector import floor_depth
from nlg_server.planning.state import Repeat, State
from nlg_server.planning.trees import Recall, Tree, tree_id

_THOROUGH_WORDINGS = 12
_FAVOURITES = 20
_BY_PRIOR = 6
_PROBING_CURIOSITY = 0.5
_LEADING_TREES = 3
_MOST_PROBES = 5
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
    if trees and taste.curiosity > _PROBING_CURIOSITY:
        probes = [tree for tree in _probes(trees[0], state) if tree_id(tree) not in marks.banned]
        trees = [*trees[:_LEADING_TREES], *probes, *trees[_LEADING_TREES:]]
    search = partial(planner.candidates, state, trees)
    if guidance.is_untaught and not marks.banned:
        return _spared(search(), state, marks.pinned)

    def priority(draft: Draft) -> float:
        return promise(draft, state, taste) + _PINNED_PROMISE * (draft.tree_id in marks.pinned)

    def allowed(wordings: int) -> list[Candidate]:
        found = search(wordings, SYMBOL_BUDGET, priority)
        return [candidate for candidate in found if candidate.text not in marks.banned]

    found = ([] if thorough else allowed(WORDINGS_PER_PATTERN)) or allowed(_THOROUGH_WORDINGS)
    favourites = _by_hope(Ranking(state, found), taste) if found and not taste.is_blank else []
    return _spared(found, state, marks.pinned, favourites)


def _probes(tree: Tree, state: State) -> Iterator[Tree]:
    """Mutants that confirm one slot more or less than is usual, to find out what is missed."""
    usual = dict.fromkeys((known.slot for known in state.known), Recall.NEW)
    for slot in list(usual)[-_MOST_PROBES:]:
        unusual = Recall.NEVER if slot in state.new else Recall.ALWAYS
        yield with_recall(tree, usual | {slot: unusual})


def _by_hope(ranking: Ranking, taste: Taste) -> list[int]:
    mean, deviations = ranking.odds(taste)
    hopes = mean + taste.curiosity * (deviations - deviations[mean.argmax()]).std(axis=1)
    merits = np.where(ranking.above_floor, ranking.merits(hopes[:, None], taste)[:, 0], -np.inf)
    return list(np.argsort(-merits).tolist())


def _spared(
    found: list[Candidate], state: State, pinned: Collection[str], favourites: Sequence[int] = ()
) -> list[Candidate]:
    """The best, and enough of every other kind that a change of taste finds something to like.

    `found` is in order of prior, and `favourites` holds its places in order of taste.
    """
    floor = found[0].prior - floor_depth(state.repeat is not Repeat.NO) if found else 0.0
    usual = [at for at, each in enumerate(found) if each.prior >= floor]
    kept = {*usual[:_BY_PRIOR], *favourites[:_FAVOURITES]} if favourites else set(usual)
    counts: Counter[object] = Counter()
    for at in favourites or range(len(found)):
        draft = found[at].draft
        kind = (draft.asks, draft.says, not draft.opener, draft.tree_id in pinned and draft.tree_id)
        counts[kind] += 1
        if counts[kind] <= (1 if favourites else 2) or (pinned and found[at].text in pinned):
            kept.add(at)
    return without_plans([found[at] for at in sorted(kept)])
