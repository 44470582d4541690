"""A value in words, ready to be put into a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nlg_server.realization.shapes import Shape


@dataclass(frozen=True, slots=True, eq=False)
class Worded:
    """Compared by identity, which makes it a cheap cache key."""

    shape: Shape
    text: str = field(repr=False)
    adverbial: str = field(default="", repr=False)
    """What replaces a designer's "on", "at" or "in" and the value, if it differs: "in March"."""
    nominal: str = field(default="", repr=False)
    """What follows any other preposition, if it differs: "Friday" for "on Friday"."""
    verbatim: str = field(default="", repr=False)
    """An id as it was stored, for a sentence that shows it to be a code or a user name."""
    alternatives: str = field(default="", repr=False)
    """A list as a denial has it: "ham or olives"."""
    members: Mapping[str, "Worded"] | None = field(default=None, repr=False)
    """The sayable entries of a mapping."""

    @property
    def parts(self) -> Mapping[str, str]:
        return {key: member.text for key, member in (self.members or {}).items()}
