"""What has been heard about prompts, and how much each piece of it counts."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from math import log
from typing import NamedTuple

import msgspec

from nlg_server.rasa.prompt_record import PromptRecord

DESIGNER_WEIGHT = 4.0
"""In thumbs. A designer reads with care, and a score says more than a thumb."""
PAIR_WEIGHT = 2.0
HALF_LIFE = 600
"""In later judgements, not in time: a quiet bot forgets nothing."""

_QUORUM = 8
"""Fewer customers than this count for less, so that the first do not speak for everyone."""
_SURPRISE_LIMIT = 7.0
_OUTDATED_SHARE = 0.05
_SETTLING_JUDGEMENTS = 40
_MOOD_MEMORY = 0.96
_CALM_JUDGEMENTS = 3.0


class Source(StrEnum):
    INTENT = "intent"
    WIDGET = "widget"
    RATING = "rating"
    PAIR = "pair"


class Feedback(NamedTuple):
    identity: str
    """With the sender, what makes it one piece of feedback. Only a hash of it is stored."""
    created_at: float
    sender_id: str | None
    """None for a designer's. Only a hash of it is stored."""
    source: Source
    score: float
    """From 0 to 10. In a pair, 10 says that `prompt` won and 0 that `rival` did."""
    response: str | None
    prompt: PromptRecord | None
    """None for canned text."""
    trains: bool
    expected: float = 0.5
    rival: PromptRecord | None = None


class Judgement(NamedTuple):
    prompt: PromptRecord
    liking: float
    """From 0 to 1. With a rival, 1 means that `prompt` won."""
    conversation: str | None = None
    """None for a designer's."""
    rival: PromptRecord | None = None
    expected: float = 0.5
    """The liking that the model foresaw when this was recorded."""


class Outcomes(msgspec.Struct, gc=False):
    """How often a prompt got its answer, and how often it did not."""

    prompt: PromptRecord
    successes: float
    failures: float


def weigh(judgements: Sequence[Judgement], conversation_cap: float) -> list[float]:
    """A weight for each of the judgements, which are oldest first."""
    counts = Counter(each.conversation for each in judgements)
    voice = min(len(counts.keys() - {None}) / _QUORUM, 1.0)
    weights = [0.0] * len(judgements)
    # Apart, so that a busy bot's customers do not age its designers' ratings.
    for by_designer in (True, False):
        places = [
            at for at, each in enumerate(judgements) if (each.conversation is None) == by_designer
        ]
        own = [judgements[at] for at in places]
        shares = [
            1.0 if by_designer else min(1.0, conversation_cap / counts[each.conversation])
            for each in own
        ]
        for at, share, kept in zip(places, shares, _remembered(own, shares), strict=True):
            worth = PAIR_WEIGHT if judgements[at].rival else DESIGNER_WEIGHT
            weights[at] = share * kept * (worth if by_designer else voice)
    return weights


def discontent(judgements: Sequence[Judgement], weights: Sequence[float]) -> float:
    """The share of recent customers' feedback that is bad, from 0 with none to 1."""
    bad = total = 0.0
    for judgement, weight in zip(judgements, weights, strict=True):
        if judgement.conversation is not None:
            kept = _MOOD_MEMORY**weight
            bad = bad * kept + weight * (1 - judgement.liking)
            total = total * kept + weight
    return bad / (total + _CALM_JUDGEMENTS)


def _remembered(judgements: Sequence[Judgement], shares: Sequence[float]) -> list[float]:
    """The part of each that still counts: it fades slowly, and at once when tastes change."""
    changes = _changes_of_taste(judgements, shares)
    kept, part = [], 1.0
    for at in reversed(range(len(judgements))):
        kept.append(part)
        part *= 0.5 ** (shares[at] / HALF_LIFE) * (_OUTDATED_SHARE if at in changes else 1.0)
    return kept[::-1]


def _changes_of_taste(judgements: Sequence[Judgement], shares: Sequence[float]) -> set[int]:
    """Where runs begin in which a coin foresaw the feedback far better than the model (CUSUM)."""
    changes: set[int] = set()
    surprise, start, settled = 0.0, 0, _SETTLING_JUDGEMENTS
    for at, (judgement, share) in enumerate(zip(judgements, shares, strict=True)):
        expected, liking = min(max(judgement.expected, 0.1), 0.9), judgement.liking
        surprise += share * (log(0.5) - liking * log(expected) - (1 - liking) * log(1 - expected))
        if surprise > _SURPRISE_LIMIT:
            changes.add(start)
            settled = at + _SETTLING_JUDGEMENTS
        if surprise <= 0 or at < settled:
            surprise, start = 0.0, at + 1
    return changes
