"""What a test knows of one conversation.

Every field merges by minimum, maximum or union. So requests may be repeated, reordered or spread
over replicas, and the result is the same.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from math import log
from typing import NamedTuple

import msgspec

from nlg_server.experiments.assignment import Arm
from nlg_server.rasa.progress import Progress

_PERIOD_GROWTH = 1.05


class Sighting(msgspec.Struct, gc=False):
    """What one request showed."""

    experiment_id: int
    sender_id: str
    arm: Arm
    at: float
    prompt: str | None
    """The response asked for, if the arms differ in it."""
    progress: Progress


class Conversation(msgspec.Struct, gc=False):
    arm: str
    exposed_at: float | None = None
    completed_at: float | None = None
    turns: int | None = None
    reasks: int = 0
    fallbacks: int = 0
    prompts: int = 0
    """A bit for each prompt that it reached."""
    last_message_at: float = 0.0
    last_event_count: int = -1
    last_prompt: int = -1

    def merge(self, sighting: Sighting, prompt: int | None) -> None:
        """`prompt` is the number of the sighting's prompt."""
        at, progress = sighting.at, sighting.progress
        if prompt is not None:
            if self.exposed_at is None or at < self.exposed_at:
                self.exposed_at = at
            self.prompts |= 1 << prompt
            place = (progress.message_at, progress.event_count, prompt)
            if place > (self.last_message_at, self.last_event_count, self.last_prompt):
                self.last_message_at, self.last_event_count, self.last_prompt = place
        if progress.completed and (self.completed_at is None or at > self.completed_at):
            self.completed_at = at
        if progress.turns is not None and (self.turns is None or progress.turns < self.turns):
            self.turns = progress.turns
        if progress.reasks > self.reasks:
            self.reasks = progress.reasks
        if progress.fallbacks > self.fallbacks:
            self.fallbacks = progress.fallbacks

    def standing(self, started_at: float) -> "Standing | None":
        """None until it is exposed."""
        if self.exposed_at is None:
            return None
        # Only what follows a prompt is its outcome. With `turns`, the tracker itself showed that.
        completed = self.completed_at is not None and (
            self.turns is not None or self.completed_at >= self.exposed_at
        )
        period = int(log(1 + max(self.exposed_at - started_at, 0), _PERIOD_GROWTH))
        counts = self.turns, self.reasks, self.fallbacks
        return Standing(self.arm, period, completed, *counts, self.prompts, self.last_prompt)


def period_end(period: int) -> float:
    """In seconds from the start. Periods grow, so that a test of any length has a few hundred."""
    return _PERIOD_GROWTH ** (period + 1) - 1


class Measure(StrEnum):
    """Each is a histogram of conversations."""

    EXPOSED = "exposed"
    """By the period of their exposure, as is `COMPLETED`."""
    COMPLETED = "completed"
    TURNS = "turns"
    """By how many they had, as are the next two."""
    REASKS = "reasks"
    FALLBACKS = "fallbacks"
    REACHED = "reached"
    """By prompt, as is `LEFT`."""
    LEFT = "left"


Totals = Mapping[tuple[str, str, int], int]
"""Conversations by arm, measure and bin."""


class Standing(NamedTuple):
    """All that the totals need of a conversation. Many conversations share one."""

    arm: str
    period: int
    completed: bool
    turns: int | None
    reasks: int
    fallbacks: int
    prompts: int
    last_prompt: int

    def bins(self) -> Iterator[tuple[Measure, int]]:
        yield Measure.EXPOSED, self.period
        yield Measure.REASKS, self.reasks
        yield Measure.FALLBACKS, self.fallbacks
        yield (
            (Measure.COMPLETED, self.period) if self.completed else (Measure.LEFT, self.last_prompt)
        )
        if self.turns is not None:
            yield Measure.TURNS, self.turns
        for prompt in range(self.prompts.bit_length()):
            if self.prompts >> prompt & 1:
                yield Measure.REACHED, prompt


def totals_of(standings: Mapping[Standing | None, int]) -> Totals:
    """Counts may be negative, for conversations that have moved on from a standing."""
    totals: Counter[tuple[str, str, int]] = Counter()
    for standing, count in standings.items():
        if standing and count:
            for measure, number in standing.bins():
                totals[standing.arm, measure.value, number] += count
    return {key: count for key, count in totals.items() if count}
