"""A response's variations, as the domain gives them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.located_yaml import PUT_IN_QUOTES, Node

_CONTENT = ("text", "custom", "image", "buttons", "quick_replies", "attachment", "elements")
_TEXTS = ("text", "image", "id", "channel")
# The types that Rasa accepts from an NLG server. On any other it raises, and says nothing.
_PROTOCOL_TYPES = {
    "image": str,
    "id": str,
    "custom": dict,
    "attachment": dict,
    "buttons": list,
    "elements": list,
}


@dataclass(frozen=True, slots=True)
class Variation:
    parts: Mapping[str, Any]
    """`text`, `buttons`, `condition`, `channel` and so on, as plain data."""
    where: Location

    @property
    def text(self) -> str | None:
        return self.parts.get("text")

    @property
    def channel(self) -> str | None:
        return self.parts.get("channel")

    @property
    def condition(self) -> str | list[dict[str, Any]] | None:
        return self.parts.get("condition")


def protocol_carries(key: str, part: Any) -> bool:
    expected = _PROTOCOL_TYPES.get(key, object)
    if expected is list:
        return isinstance(part, list) and all(isinstance(item, dict) for item in part)
    return isinstance(part, expected)


def read_variations(name: str, node: Node) -> tuple[Variation, ...]:
    if node.value is None:
        raise _error(node, f"`{name}` has no variations.", "Add one: `- text: ...`.")
    return tuple(_read_variation(name, item) for item in node.items)


def _read_variation(name: str, node: Node) -> Variation:
    if all(node[key].value is None for key in _CONTENT):
        raise _error(node, f"A variation of `{name}` has nothing to say.", "Write `- text: ...`.")
    if isinstance(node["text"].value, list | dict):
        raise _error(node["text"], f"The `text` of `{name}` is not text.", PUT_IN_QUOTES)
    condition = node["condition"]
    well_formed = isinstance(condition.value, str) or (
        not isinstance(condition.value, dict)
        and all(item["name"].text and "value" in item.entries for item in condition.items)
    )
    if not well_formed:
        remedy = "Write a list of `{type: slot, name: SLOT, value: VALUE}`."
        raise _error(condition, f"A condition of `{name}` is incomplete.", remedy)
    for scalar in node.scalars():
        _expand_environment(scalar)
    parts = {
        key: part.text if key in _TEXTS and part.text is not None else part.data()
        for key, part in node.entries.items()
        if part.value is not None
    }
    return Variation(parts, node.where)


def _expand_environment(scalar: Node) -> None:
    """Rasa's rule: `${NAME}` outside quotes, and a word that still starts with `$` is an error."""
    if not (scalar.bare and "}" in scalar.written.partition("${")[2]):
        return
    expanded = os.path.expandvars(scalar.written)
    for word in expanded.split():
        if word.startswith("$") and word in scalar.written:
            message = f"The environment variable in `{word}` is not set."
            remedy = "Set it for this server as for Rasa, or put the text in quotes."
            raise _error(scalar, message, remedy)
    # No longer bare, so that a value reached twice through an alias is expanded once.
    scalar.value, scalar.written, scalar.bare = expanded, expanded, False


def _error(node: Node, message: str, remedy: str) -> ConfigError:
    return ConfigError(Problem(node.where, message, remedy))
