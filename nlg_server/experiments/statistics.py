"""Intervals and checks that hold however often one looks.

The interval is the asymptotic confidence sequence of Waudby-Smith et al. ("Time-uniform central
limit theory and asymptotic confidence sequences"), tuned as GrowthBook tunes it.
"""

from bisect import bisect_left
from collections.abc import Mapping
from math import lgamma, log, sqrt
from typing import NamedTuple

ALPHA = 0.05
_TIGHTEST_AT = 5_000
_RHO_SQUARED = (-2 * log(ALPHA) + log(1 - 2 * log(ALPHA))) / _TIGHTEST_AT
_RATIO_ALPHA = 0.001
_RATIO_PRIOR_WEIGHT = 100
_Z_FOR_80_PERCENT_POWER = 0.8416
_MOST_CONVERSATIONS = 10**10


class Sample(NamedTuple):
    size: int
    mean: float
    variance: float

    @classmethod
    def of_rate(cls, successes: int, size: int) -> "Sample":
        rate = successes / size if size else 0.0
        # An arm in which all or none succeeded is not thereby certain.
        likely = rate if 0 < successes < size else (successes + 1) / (size + 2)
        return cls(size, rate, likely * (1 - likely))

    @classmethod
    def of_sums(cls, size: int, total: float, squares: float) -> "Sample":
        mean = total / size if size else 0.0
        spread = max(squares - total * mean, 0.0)
        # Likewise, values that are all alike are taken to vary as if one were off by one.
        return cls(
            size, mean, spread / (size - 1) if spread > 1e-9 and size > 1 else 1 / (size + 1)
        )

    @classmethod
    def of_histogram(cls, counts: Mapping[int, int]) -> "Sample":
        total = sum(value * count for value, count in counts.items())
        squares = sum(value**2 * count for value, count in counts.items())
        return cls.of_sums(sum(counts.values()), total, squares)


class Effect(NamedTuple):
    """Generated less canned."""

    estimate: float
    low: float
    high: float


def compare(generated: Sample, canned: Sample) -> Effect | None:
    """None while an arm is empty."""
    if not (generated.size and canned.size):
        return None
    error = sqrt(generated.variance / generated.size + canned.variance / canned.size)
    margin = error * _critical_value(generated.size + canned.size)
    estimate = generated.mean - canned.mean
    return Effect(estimate, estimate - margin, estimate + margin)


def _critical_value(size: int) -> float:
    """It takes the place of a single look's 1.96."""
    scaled = size * _RHO_SQUARED
    return sqrt(2 * (scaled + 1) / scaled * log(sqrt(scaled + 1) / ALPHA))


def conversations_to_detect(effect: float, variance: float, share: float) -> int:
    """In both arms together, for four chances in five."""
    variance /= share * (1 - share)

    def suffices(size: int) -> bool:
        return (_critical_value(size) + _Z_FOR_80_PERCENT_POWER) * sqrt(variance / size) <= effect

    return 1 + bisect_left(range(1, _MOST_CONVERSATIONS), True, key=suffices)


def is_ratio_off(generated: int, canned: int, share: float) -> bool:
    """Whether the arms' sizes belie the share. A sound test trips it once in 1,000, ever.

    The evidence is a beta-binomial likelihood ratio, which Ville's inequality bounds at all times.
    """
    a, b = _RATIO_PRIOR_WEIGHT * share, _RATIO_PRIOR_WEIGHT * (1 - share)
    other_share = _log_beta(a + generated, b + canned) - _log_beta(a, b)
    this_share = generated * log(share) + canned * log(1 - share)
    return other_share - this_share > -log(_RATIO_ALPHA)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
