"""What planning and search may know of a value. None of it is anyone's data."""

from enum import StrEnum, auto
from typing import NamedTuple


class Number(StrEnum):
    ZERO = auto()
    ONE = auto()
    MANY = auto()
    """Any other count."""
    LIST = auto()
    """Several items, said with "and"."""


class Lead(StrEnum):
    """How a date or time begins, which decides the fate of the preposition before it."""

    PLAIN = auto()
    """ "March 5": the designer's preposition stays."""
    ADVERB = auto()
    """ "tomorrow", "next week": "on", "at" and "in" go, but "by" or "until" stay."""
    PREPOSITION = auto()
    """ "after 5 PM", "in the morning": it brings its own, which replaces the designer's."""


class Shape(NamedTuple):
    number: Number | None = None
    lead: Lead = Lead.PLAIN
    truth: bool | None = None
    """Set for a boolean, and for a bare yes or no."""
    parts: frozenset[str] = frozenset()
    """The keys that hold something sayable, when the value is a mapping."""
