"""What has been learned: a posterior over the features' weights, in log-odds of a thumbs-up."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain
from math import dist, hypot
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nlg_server.evolution.features import SPREADS, Features, features_of
from nlg_server.rasa.prompt_record import PromptRecord

Array = NDArray[np.float64]

DRAWS = 24
LEANING_ODDS = 0.35
"""The log-odds that one unit of the planner's prior is worth before any feedback."""
CUSTOMERS, DESIGNERS = "rater:customers", "rater:designers"

_NO_LIKES = ("rater:", "moment:")
_UNSEEN_ROWS = 251
_MOST_REMEMBERED_NAMES = 20_000
_SNAPSHOT_FEATURES = 200


class Taste:
    """Immutable. It holds the posterior's mean and some draws from it, for Thompson sampling."""

    def __init__(
        self,
        names: Sequence[str] = (),
        mean: Array | None = None,
        deviations: Array | None = None,
        curiosity: float = 0.0,
        is_telling: bool = False,
    ) -> None:
        self.names = names
        self.curiosity = curiosity
        """How far selection follows the draws away from the mean, from 0 to 1."""
        self.is_telling = is_telling
        """Whether the evidence shows more than chance would, and so is worth breeding to."""
        known = np.zeros((len(names), 1 + DRAWS))
        known[:, 0] = 0 if mean is None else mean
        known[:, 1:] = 0 if deviations is None else deviations
        self._table = np.vstack([_unseen_table(), known], dtype=np.float32)
        self._rows = _Rows({name: len(_unseen_table()) + at for at, name in enumerate(names)})
        self.weights: Mapping[str, float] = dict(zip(names, known[:, 0].tolist(), strict=True))

    @classmethod
    def from_snapshot(cls, weights: Mapping[str, float]) -> "Taste":
        return cls(list(weights), np.array(list(weights.values())))

    def snapshot(self) -> dict[str, float]:
        """The weights that matter, small enough to store with each generation."""
        strongest = sorted(self.weights.items(), key=lambda item: -abs(item[1]))
        strongest.sort(key=lambda item: item[0] not in (CUSTOMERS, DESIGNERS))
        return {name: round(weight, 3) for name, weight in strongest[:_SNAPSHOT_FEATURES]}

    def distance(self, other: "Taste") -> float:
        """How far its likes and dislikes lie from the other's, as a share of their size."""
        names = [name for name in {*self.names, *other.names} if not name.startswith(_NO_LIKES)]
        own, theirs = ([each.weights.get(name, 0.0) for name in names] for each in (self, other))
        return dist(own, theirs) / (max(hypot(*own), hypot(*theirs)) or 1.0)

    @property
    def is_blank(self) -> bool:
        return not self.names

    @property
    def audience(self) -> str:
        """Whose scale says what is good enough: the customers', once they have spoken."""
        weights = self.weights
        return DESIGNERS if DESIGNERS in weights and CUSTOMERS not in weights else CUSTOMERS

    def odds(self, prompts: Sequence[Features]) -> tuple[Array, Array]:
        """Each prompt's mean log-odds, and a row of the draws' deviations from that."""
        lengths = [len(each) for each in prompts]
        rows = np.fromiter(map(self._rows.__getitem__, chain(*prompts)), np.intp, sum(lengths))
        sums = np.add.reduceat(self._table[rows], [0, *accumulate(lengths[:-1])], dtype=np.float64)
        return sums[:, 0], sums[:, 1:]

    def expects(self, prompt: PromptRecord, rater: str, rival: PromptRecord | None = None) -> float:
        """The liking that it foresees, drawn towards a half by its doubt."""
        prompts = [prompt, rival] if rival else [prompt]
        mean, deviations = self.odds([(rater, *features_of(each)) for each in prompts])
        odds = (mean + LEANING_ODDS * np.array([each.leaning for each in prompts]))[:, None]
        odds = odds + deviations
        return float(chance(odds[0] - odds[1] if rival else odds[0]).mean())


def chance(odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


class _Rows(dict[str, int]):
    """A feature that no feedback has touched is drawn from its family's prior, by its name."""

    def __missing__(self, name: str) -> int:
        family = list(SPREADS).index(name.partition(":")[0])
        row = family * _UNSEEN_ROWS + crc32(name.encode()) % _UNSEEN_ROWS
        if len(self) < _MOST_REMEMBERED_NAMES:
            self[name] = row
        return row


def standard_draws(count: int, seed: int) -> Array:
    """In opposite pairs, so that so few draws lean no way."""
    half = np.random.default_rng(seed).standard_normal((count, DRAWS // 2))
    return np.hstack([half, -half])


@cache
def _unseen_table() -> Array:
    spreads = np.repeat(list(SPREADS.values()), _UNSEEN_ROWS)[:, None]
    return np.hstack([0 * spreads, spreads * standard_draws(len(spreads), seed=0)])
