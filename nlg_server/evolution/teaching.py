"""Picks the prompts and pairs whose ratings would teach the model most."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nlg_server.evolution.ranking import Ranking
from nlg_server.evolution.taste import Array, Taste
from nlg_server.planning.candidates import Candidate
from nlg_server.planning.state import State

_CONTENDERS = 24
_PAIRED_CONTENDERS = 10
_OPTIMISM = 1.5
_RATING_NOISE = 1.0


class Item(NamedTuple):
    state: State
    candidates: tuple[Candidate, ...]
    """One to rate, or two to choose between."""

    @property
    def labels(self) -> frozenset[str]:
        return frozenset(each.label for each in self.candidates)


def most_instructive(
    rankings: Sequence[Ranking],
    taste: Taste,
    count: int,
    pairs: bool = False,
    rated: Collection[frozenset[str]] = (),
) -> list[Item]:
    """Of the prompts that might be the best, those about which the model is least sure.

    Each pick counts as rated for the next, so that a batch asks about different things.
    """
    offers = [offer for ranking in rankings for offer in _offers(ranking, taste, pairs)]
    offers = [offer for offer in offers if offer[0].labels not in rated] or offers
    offers = list({offer[0].labels: offer for offer in offers}.values())
    doubts = np.array([doubt for _, doubt, _ in offers])
    worth = np.array([each for _, _, each in offers])
    picked = []
    for _ in range(min(count, len(offers))):
        variances = (doubts**2).mean(axis=1)
        at = int((worth * (variances + 1e-9)).argmax())
        picked.append(offers[at][0])
        worth[at] = -1
        left = (_RATING_NOISE / (variances[at] + _RATING_NOISE)) ** 0.5
        direction = doubts[at] / (np.linalg.norm(doubts[at]) or 1)
        doubts = doubts - (1 - left) * np.outer(doubts @ direction, direction)
    return picked


def _offers(ranking: Ranking, taste: Taste, pairs: bool) -> list[tuple[Item, Array, float]]:
    """Items, each with its draws' deviations and the odds of its mattering."""
    mean, deviations = ranking.odds(taste)
    merits = ranking.merits(mean[:, None], taste)[:, 0]
    # Against the present favourite, for only differences within a state change what is said.
    allowed = np.flatnonzero(ranking.above_floor)
    favourite = allowed[merits[allowed].argmax()]
    doubts = deviations - deviations[favourite]
    hopes = ranking.merits((mean + _OPTIMISM * doubts.std(axis=1))[:, None], taste)[:, 0]
    best = allowed[np.argsort(-hopes[allowed])][: _PAIRED_CONTENDERS if pairs else _CONTENDERS]
    contenders = list(dict.fromkeys([int(favourite), *best.tolist()]))
    worth = 1 / (1 + np.maximum(merits[favourite] - merits, 0) / 2)
    state, candidates = ranking.state, ranking.candidates
    if not pairs:
        return [(Item(state, (candidates[a],)), deviations[a], worth[a]) for a in contenders]
    return [
        (Item(state, (candidates[a], candidates[b])), doubts[a] - doubts[b], worth[a] * worth[b])
        for a, b in combinations(contenders, 2)
        if candidates[a].label != candidates[b].label
    ]
