"""All that the planner knows of a moment in a conversation. It holds no values."""

from enum import StrEnum
from typing import NamedTuple

from nlg_server.planning.goals import Goal
from nlg_server.realization.shapes import Shape


class Known(NamedTuple):
    """A filled slot that can be said."""

    slot: str
    shape: Shape = Shape()
    case: str | None = None
    """Which of the statements that the designer wrote per value applies."""
    twin: str | None = None
    """An earlier slot with the same value, if the two statements could share it."""


class Repeat(StrEnum):
    """Why the question that was just asked is asked again."""

    NO = "no"
    RESUMED = "resumed"
    FAILED = "failed"
    STUCK = "stuck"


class State(NamedTuple):
    goal: Goal
    group: int
    """The number of the task's filled slots, sayable or not."""
    known: tuple[Known, ...] = ()
    new: frozenset[str] = frozenset()
    """Known slots that the user has given since the last prompt, corrections included."""
    corrected: frozenset[str] = frozenset()
    repeat: Repeat = Repeat.NO
    may_ask: str | None = None
    """A further slot that the form could take from the same answer."""
    corrected_unsaid: bool = False
    """The user has corrected a slot that has statements, but to a value that none can say."""
