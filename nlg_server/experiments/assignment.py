"""Who gets which arm."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b

import msgspec


class Arm(StrEnum):
    GENERATED = "generated"
    CANNED = "canned"


class Experiment(msgspec.Struct, frozen=True):
    name: str
    salt: str
    """Its own, so that one test's arms say nothing about the next one's."""
    started_at: float
    share: float = 0.5
    """Of the generated arm."""
    tasks: tuple[str, ...] = ()
    """Empty means all, as with `channels`."""
    channels: tuple[str, ...] = ()
    frozen: bool = False
    stopped_at: float | None = None
    kept: Arm | None = None
    """The arm that the team chose for everyone."""
    kept_at: float | None = None
    id: int = 0

    @property
    def is_running(self) -> bool:
        return self.stopped_at is None

    def arm_of(self, sender_id: str) -> Arm:
        return _arm(self.salt, self.share, sender_id)

    def covers_task(self, task: str) -> bool:
        return not self.tasks or task in self.tasks

    def covers_channel(self, channel: str | None) -> bool:
        return not self.channels or channel in self.channels

    def overlaps(self, other: "Experiment") -> bool:
        return _meet(self.tasks, other.tasks) and _meet(self.channels, other.channels)


@lru_cache(8)  # A request asks twice: for what it may teach, and for its reply.
def _arm(salt: str, share: float, sender_id: str) -> Arm:
    digest = blake2b((salt + sender_id).encode(errors="replace"), digest_size=6).digest()
    return Arm.GENERATED if int.from_bytes(digest) < share * 2**48 else Arm.CANNED


def _meet(some: Sequence[str], others: Sequence[str]) -> bool:
    return not (some and others and set(some).isdisjoint(others))


class Schedule:
    """The tests that run, and what the stopped ones decided."""

    def __init__(self, experiments: Iterable[Experiment] = ()) -> None:
        experiments = list(experiments)
        self.running = [each for each in experiments if each.is_running]
        decided = (each for each in experiments if each.kept)
        self._decided = sorted(decided, key=lambda each: each.kept_at or 0, reverse=True)

    def standing_arm(self, task: str, channel: str | None) -> Arm:
        """What everyone gets outside a test."""
        for experiment in self._decided:
            if experiment.covers_task(task) and experiment.covers_channel(channel):
                return experiment.kept or Arm.GENERATED
        return Arm.GENERATED

    def keeping_canned(self) -> list[str]:
        """The stopped tests that chose canned text, and that no later choice has touched."""
        return [
            each.name
            for at, each in enumerate(self._decided)
            if each.kept is Arm.CANNED and not any(map(each.overlaps, self._decided[:at]))
        ]

    def may_learn_from(self, task: str, channel: str | None, sender_id: str) -> bool:
        """A task under test learns from its generated arm alone, and not at all if frozen."""
        is_tested = is_generated = False
        for each in self.running:
            if each.covers_task(task):
                if each.frozen:
                    return False
                is_tested = True
                is_generated |= (
                    each.covers_channel(channel) and each.arm_of(sender_id) is Arm.GENERATED
                )
        return is_generated or not is_tested
