"""The config's `feedback` and `evolution` sections."""

from collections.abc import Mapping
from typing import Any

from nlg_server.config.located_yaml import Node
from nlg_server.config.reader import Reader
from nlg_server.config.schema import (
    DEFAULT_FEEDBACK_INTENTS,
    TOP_SCORE,
    EvolutionConfig,
    FeedbackConfig,
    FeedbackIntent,
)

_WORDS = {"positive": TOP_SCORE, "negative": 0}
_FEEDBACK_RANGES = {
    "min_confidence": (0.0, 1.0),
    "conversation_weight": (0.1, 1000.0),
    "outcome_weight": (0.0, 1.0),
}
_EVOLUTION_RANGES = {
    "population": (4, 100),
    "crossover": (0.0, 1.0),
    "mutation": (0.0, 1.0),
    "elites": (0, 100),
    "diversity": (0.0, 1.0),
}


def read_feedback(read: Reader, section: Node) -> FeedbackConfig:
    read.check_keys(section, ("intents", *_FEEDBACK_RANGES))
    intents = DEFAULT_FEEDBACK_INTENTS.copy()
    for name, _, node in read.named(section["intents"], "intents by name"):
        if node.value is False:
            intents.pop(name, None)
        else:
            intents[name] = _intent(read, node)
    return FeedbackConfig(intents, **_numbers(read, section, _FEEDBACK_RANGES))


def read_evolution(read: Reader, section: Node) -> EvolutionConfig:
    read.check_keys(section, _EVOLUTION_RANGES)
    config = EvolutionConfig(**_numbers(read, section, _EVOLUTION_RANGES))
    if config.elites >= config.population:
        message = "The elites fill the whole population, so nothing could evolve."
        read.report(section["elites"].where, message, "Keep `elites` below `population`.")
    return config


def _intent(read: Reader, node: Node) -> FeedbackIntent:
    if not node.entries:
        return FeedbackIntent(_score(read, node))
    read.check_keys(node, ("entity", "values"), required=["entity"])
    listed = read.named(node["values"], "`value: score` pairs")
    values = {value.lower(): _score(read, score) for value, _, score in listed}
    return FeedbackIntent(None, read.text(node["entity"]), values or _WORDS)


def _score(read: Reader, node: Node) -> float:
    word = _WORDS.get(node.written.lower())
    return _number(read, node, 0.0, TOP_SCORE) if word is None else word


def _numbers(
    read: Reader, section: Node, ranges: Mapping[str, tuple[float, float]]
) -> dict[str, Any]:
    given = (key for key in ranges if section[key].value is not None)
    return {key: _number(read, section[key], *ranges[key]) for key in given}


def _number(read: Reader, node: Node, low: float, high: float) -> float:
    """It must be whole if `low` is an int."""
    value = node.value
    if isinstance(value, int | float) and type(value) in (int, type(low)) and low <= value <= high:
        return value
    kind = "a whole number" if type(low) is int else "a number"
    message = f"Expected {kind} from {low:g} to {high:g}, found `{node.written[:60]}`."
    read.report(node.where, message, "Write one in that range.")
    return low
