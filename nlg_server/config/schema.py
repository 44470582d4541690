"""What a config says, as typed values that remember where they were written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from nlg_server.config.errors import Location


class Kind(StrEnum):
    PLACE = "place"
    DATE = "date"
    TIME = "time"
    COUNT = "count"
    MONEY = "money"
    NAME = "name"
    TEXT = "text"


class Intention(StrEnum):
    REQUEST = "request"
    CONFIRM = "confirm"
    INFORM = "inform"


@dataclass(frozen=True, slots=True)
class Phrase:
    """A designer's text, written as a string or as `{text: ..., weight: ...}`."""

    text: str
    where: Location
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class SlotConfig:
    name: str
    where: Location
    kind: Kind | None = None
    """None when the designer gave none; the planner then reads it off the question."""
    statements: tuple[Phrase, ...] = ()
    statements_by_value: Mapping[str, tuple[Phrase, ...]] = field(default_factory=dict)
    """`statement` written as a mapping. Keys are lower case; booleans are "true" and "false"."""
    questions: tuple[Phrase, ...] = ()
    help: tuple[Phrase, ...] = ()
    """Said in place of the question after repeated failures."""
    wording: tuple[Phrase, ...] = ()
    """Ways to say the value, which may name its parts: `{origin.station} in {origin.city}`."""


@dataclass(frozen=True, slots=True)
class PatternConfig:
    """A whole prompt that the designer wrote, which competes with the planned ones."""

    phrase: Phrase
    intention: Intention
    asks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TaskConfig:
    name: str
    where: Location
    slots: Mapping[str, SlotConfig]
    patterns: tuple[PatternConfig, ...] = ()


@dataclass(frozen=True, slots=True)
class ResponseConfig:
    name: str
    where: Location
    task: str
    intention: Intention
    slots: tuple[str, ...] = ()
    """The slots to ask, or to confirm or state. Empty means all the task's."""


@dataclass(frozen=True, slots=True)
class CoveringVerbConfig:
    """`{verb: are traveling, covers: {"leave {place}": from, "go to {place}": to}}`."""

    where: Location
    verb: str
    covers: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class CoveringSubjectConfig:
    """`{subject: we, covers: [you, I]}`."""

    where: Location
    subject: str
    covers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Config:
    path: Path | None = None
    """None when the server runs on a domain alone."""
    domain: tuple[Path, ...] = ()
    corpus: tuple[Path, ...] = ()
    model: Path | None = None
    """The user's own ARPA file or KenLM binary, used in place of a trained one."""
    language: str | None = None
    """A locale such as `en`, `en_GB` or `de`. None: English if the sentences read as English."""
    tasks: Mapping[str, TaskConfig] = field(default_factory=dict)
    responses: Mapping[str, ResponseConfig] = field(default_factory=dict)
    grammar: Mapping[str, tuple[Phrase, ...]] = field(default_factory=dict)
    covering_verbs: tuple[CoveringVerbConfig, ...] = ()
    covering_subjects: tuple[CoveringSubjectConfig, ...] = ()
