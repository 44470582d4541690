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
    questions: tuple[Phrase, ...] = ()
    """What ends a confirmation, in place of the grammar's `CONFIRM_QUESTION`."""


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
class FeedbackIntent:
    """Its score is fixed, or else an entity's: a number, or a word that `values` lists."""

    score: float | None = None
    entity: str | None = None
    values: Mapping[str, float] = field(default_factory=dict)
    """Keys are lower case."""


TOP_SCORE = 10
DEFAULT_FEEDBACK_INTENTS = {
    "feedback_positive": FeedbackIntent(TOP_SCORE),
    "feedback_negative": FeedbackIntent(0),
}


@dataclass(frozen=True, slots=True)
class FeedbackConfig:
    intents: Mapping[str, FeedbackIntent] = field(default_factory=DEFAULT_FEEDBACK_INTENTS.copy)
    min_confidence: float = 0.4
    conversation_weight: float = 3.0
    """The most that one conversation can count for, in thumbs."""
    outcome_weight: float = 0.1
    """What an answer, re-ask or fallback counts for, in thumbs."""


@dataclass(frozen=True, slots=True)
class EvolutionConfig:
    population: int = 20
    crossover: float = 0.6
    mutation: float = 0.2
    elites: int = 2
    diversity: float = 0.25
    """The share of places that go to the trees least like the others."""


@dataclass(frozen=True, slots=True)
class ExperimentsConfig:
    goal_responses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By task. A conversation that reaches one has finished."""
    required_slots: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By task, in place of the domain's, for a form that can finish without some of them."""
    where: Location | None = None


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
    feedback: FeedbackConfig = field(default_factory=FeedbackConfig)
    evolution: EvolutionConfig = EvolutionConfig()
    experiments: ExperimentsConfig = field(default_factory=ExperimentsConfig)
