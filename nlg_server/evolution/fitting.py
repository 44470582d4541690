"""Bayesian logistic regression of thumbs, scores and pairs on features, by Laplace's method.

The planner's prior is the mean. Each weight has a heavy-tailed prior of its own, as most tastes
are about a few things: one that the evidence supports grows freely, and the rest stay small.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlg_server.evolution.evidence import Judgement, discontent, weigh
from nlg_server.evolution.features import Features, features_of, spread
from nlg_server.evolution.outcomes import NO_LESSON, Lesson
from nlg_server.evolution.taste import (
    CUSTOMERS,
    DESIGNERS,
    LEANING_ODDS,
    Array,
    Taste,
    chance,
    standard_draws,
)

MOST_FEATURES = 400
_STEPS = 7
_TAIL = 1.5
"""The degrees of freedom of each weight's Student-t prior."""
_LONGEST_STEP = 3.0
_NEGLIGIBLE_WEIGHT = 0.002
_CONTENTED = 0.1
_WHOLLY_CURIOUS = 0.6
_NOTHING_PLEASES = 0.7


class _Row(NamedTuple):
    features: Features
    rival: Features
    prior_odds: float


class _Data(NamedTuple):
    design: NDArray[np.float32]
    offsets: Array
    tried: Array
    liked: Array


def fit(
    judgements: Sequence[Judgement], conversation_cap: float, lesson: Lesson = NO_LESSON
) -> Taste:
    """The same in every process that has the same evidence. `judgements` are oldest first."""
    weights = weigh(judgements, conversation_cap)
    totals: dict[_Row, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for judgement, weight in zip(judgements, weights, strict=True):
        if weight > _NEGLIGIBLE_WEIGHT:
            total = totals[_row(judgement)]
            total[0] += weight
            total[1] += weight * judgement.liking
    names = _vocabulary(totals, lesson)
    if not names:
        return Taste()
    tried, liked = np.array(list(totals.values())).reshape(-1, 2).T
    offsets = np.array([row.prior_odds for row in totals])
    data = _Data(_design(list(totals), names), offsets, tried, liked)
    mean, covariance = _posterior(data, names, lesson)
    by_designer = any(each.conversation is None for each in judgements)
    bad = discontent(judgements, weights)
    is_telling = by_designer or bool(lesson.names) or bad > _NOTHING_PLEASES
    is_telling = is_telling or _beats_chance(data, mean, covariance)
    deviations = np.linalg.cholesky(covariance) @ standard_draws(len(names), len(judgements))
    mood = (bad - _CONTENTED) / (_WHOLLY_CURIOUS - _CONTENTED)
    return Taste(names, mean, deviations, min(max(mood, 0.0), 1.0), is_telling)


def _row(judgement: Judgement) -> _Row:
    prompt, rival = judgement.prompt, judgement.rival
    if rival:
        odds = LEANING_ODDS * (prompt.leaning - rival.leaning)
        return _Row(features_of(prompt), features_of(rival), odds)
    rater = DESIGNERS if judgement.conversation is None else CUSTOMERS
    return _Row((rater, *features_of(prompt)), (), LEANING_ODDS * prompt.leaning)


def _vocabulary(totals: dict[_Row, list[float]], lesson: Lesson) -> list[str]:
    """The lesson's features first, then those about which the evidence can say most."""
    seen: dict[str, float] = defaultdict(float)
    for row, (weight, _) in totals.items():
        for name in {*row.features, *row.rival}:
            seen[name] += weight
    ranked = sorted(seen, key=lambda name: (-seen[name] * spread(name), name))
    return list(dict.fromkeys([*lesson.names, *ranked]))[:MOST_FEATURES]


def _design(rows: Sequence[_Row], names: Sequence[str]) -> NDArray[np.float32]:
    """In single precision, which halves the room and time that a fit takes."""
    columns = defaultdict(lambda: len(names), {name: at for at, name in enumerate(names)})
    design = np.zeros((len(rows), len(names) + 1), np.float32)
    for line, row in zip(design, rows, strict=True):
        line += np.bincount([columns[name] for name in row.features], minlength=len(line))
        if row.rival:
            line -= np.bincount([columns[name] for name in row.rival], minlength=len(line))
    return design[:, :-1]


def _beats_chance(data: _Data, mean: Array, covariance: Array) -> bool:
    """By Akaike's criterion with a margin, against one rate of liking for all prompts."""
    design, offsets, tried, liked = data

    def log_likelihood(expected: Array) -> float:
        expected = np.clip(expected, 1e-6, 1 - 1e-6)
        return float((liked * np.log(expected) + (tried - liked) * np.log(1 - expected)).sum())

    expected = chance(offsets + design @ _single(mean))
    curvature = tried * expected * (1 - expected)
    freedom = curvature @ ((design @ _single(covariance)) * design).sum(axis=1)
    plain = log_likelihood(np.array(liked.sum() / tried.sum()))
    return bool(log_likelihood(expected) - plain > freedom + 2)


def _posterior(data: _Data, names: Sequence[str], lesson: Lesson) -> tuple[Array, Array]:
    """Newton steps on the weights, each followed by an EM step on their prior variances."""
    design, offsets, tried, liked = data
    usual = np.array([spread(name) ** 2 for name in names])
    variances, mean = usual, np.zeros(len(names))
    taught = slice(len(lesson.names))
    for _ in range(_STEPS):
        expected = chance(offsets + design @ _single(mean))
        scaled = design * _single(np.sqrt(tried * expected * (1 - expected)))[:, None]
        precision = scaled.T @ scaled + np.diag(1 / variances)
        gradient = design.T @ _single(liked - tried * expected) - mean / variances
        precision[taught, taught] += lesson.precision
        gradient[taught] += lesson.gradient - lesson.precision @ mean[taught]
        covariance = np.linalg.inv(precision)
        step = covariance @ gradient
        mean = mean + step / max(1.0, np.abs(design @ _single(step)).max(initial=0) / _LONGEST_STEP)
        variances = (_TAIL * usual + mean**2 + covariance.diagonal()) / (_TAIL + 1)
    return mean, covariance


def _single(values: Array) -> NDArray[np.float32]:
    return values.astype(np.float32)
