"""What answers, re-asks and fallbacks say about wording.

Nearly every prompt gets its answer, and some questions are just harder. So a prompt is only ever
compared with others said at the same kind of moment, and a difference that chance could explain
teaches nothing. Ordinary traffic therefore moves no wording.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from nlg_server.evolution.evidence import Outcomes
from nlg_server.evolution.features import Features, content_features, wording_features
from nlg_server.evolution.taste import Array

_SIGNIFICANT = 4.0
"""In standard errors. Hundreds of features are tested, again and again."""
_FEWEST_EXPECTED = 5.0
_MOST_FEATURES = 40
_MOST_PRECISION = 4.0
"""As much as some twenty thumbs, so that no amount of traffic drowns what people say."""


class Lesson(NamedTuple):
    """The outcomes' log-likelihood, as a quadratic in the weights of these features."""

    names: Sequence[str]
    gradient: Array
    precision: Array

    @property
    def name(self) -> str:
        """It changes when the lesson does in earnest, and not with every new count."""
        return f"{crc32(' '.join(sorted(self.names[:3])).encode()):08x}"


NO_LESSON = Lesson((), np.zeros(0), np.zeros((0, 0)))


class _Trial(NamedTuple):
    features: Features
    surplus: float
    """Successes beyond those of the moment's average prompt."""
    variance: float


def lesson_of(outcomes: Sequence[Outcomes], weight: float) -> Lesson:
    """`weight` is an outcome's worth in thumbs."""
    moments = list(_moments(outcomes)) if weight else []
    names = _significant(moments)
    if not names:
        return NO_LESSON
    gradient, precision = np.zeros(len(names)), np.zeros((len(names), len(names)))
    for trials in moments:
        has = np.array([[name in trial.features for name in names] for trial in trials], float)
        variances = np.array([trial.variance for trial in trials])
        has -= variances @ has / variances.sum()
        gradient += np.array([trial.surplus for trial in trials]) @ has
        precision += has.T @ (has * variances[:, None])
    weight = min(weight, _MOST_PRECISION / precision.diagonal().max())
    return Lesson(names, weight * gradient, weight * precision)


def _moments(outcomes: Sequence[Outcomes]) -> Iterator[list[_Trial]]:
    moments: dict[object, list[Outcomes]] = defaultdict(list)
    for each in outcomes:
        said = each.prompt
        moments[said.task, said.asks[:1], said.group, said.new, said.repeat].append(each)
    for alike in moments.values():
        successes = sum(each.successes for each in alike)
        rate = successes / (successes + sum(each.failures for each in alike))
        if 0 < rate < 1 and len(alike) > 1:
            yield [_trial(each, rate) for each in alike]


def _trial(outcomes: Outcomes, rate: float) -> _Trial:
    said, count = outcomes.prompt, outcomes.successes + outcomes.failures
    features = content_features(said.says, said.new, said.form) + wording_features(said.template)
    return _Trial((*set(features),), outcomes.successes - count * rate, count * rate * (1 - rate))


def _significant(moments: Sequence[Sequence[_Trial]]) -> list[str]:
    """By the Cochran-Mantel-Haenszel test of each feature, with the moments as strata."""
    surpluses: dict[str, float] = defaultdict(float)
    variances: dict[str, float] = defaultdict(float)
    for trials in moments:
        total = sum(trial.variance for trial in trials)
        shares: dict[str, float] = defaultdict(float)
        for features, surplus, variance in trials:
            for name in features:
                surpluses[name] += surplus
                shares[name] += variance
        for name, share in shares.items():
            variances[name] += share * (1 - share / total)
    scores = {
        name: abs(surpluses[name]) / variance**0.5
        for name, variance in variances.items()
        if variance >= _FEWEST_EXPECTED
    }
    ranked = sorted(scores, key=lambda name: (-scores[name], name))
    return [name for name in ranked[:_MOST_FEATURES] if scores[name] >= _SIGNIFICANT]
