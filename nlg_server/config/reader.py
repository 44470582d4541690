"""Typed values from a config's nodes. A wrong one is noted and passed over, so all are found."""

import math
import os
import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from nlg_server.config.errors import Location, Problem
from nlg_server.config.located_yaml import PUT_IN_QUOTES, Node
from nlg_server.config.schema import Phrase
from nlg_server.config.suggestions import did_you_mean

Choice = TypeVar("Choice", bound=StrEnum)

PHRASE_KEYS = ("text", "weight")
_SENTENCE_ENDS = (".", "?", "!")
# Pasting from a web page leaves them between words. After a number or in French they are meant.
_STRAY_NO_BREAK_SPACE = re.compile(r"(?<![\d«])\xa0(?![?!:;»])")


class Reader:
    def __init__(self, text: str, path: Path) -> None:
        self.problems: list[Problem] = []
        self._lines = text.split("\n")
        self._folder = path.parent

    def report(self, where: Location, message: str, remedy: str) -> None:
        self.problems.append(Problem(where, message, remedy))

    def named(self, node: Node, what: str) -> Iterator[tuple[str, Location, Node]]:
        """The entries of a mapping whose keys are the user's own names."""
        if node.value is not None and not isinstance(node.value, dict):
            remedy = "Write `name: value` lines, indented and with no dash in front."
            self.report(node.where, f"Expected {what}, found {_describe(node)}.", remedy)
        for name, value in node.entries.items():
            yield name, node.key_locations[name], value

    def check_keys(self, node: Node, keys: Collection[str], required: Collection[str] = ()) -> bool:
        """Whether `node` is a mapping with the required keys and no others than `keys`."""
        problems_before = len(self.problems)
        for key, where, value in self.named(node, f"keys such as `{next(iter(keys))}:`"):
            if key not in keys:
                cut_at_comma = node.bare and value.value is None
                remedy = PUT_IN_QUOTES if cut_at_comma else did_you_mean(key, keys)
                self.report(where, f"Unknown key `{key}`.", remedy)
        if len(self.problems) == problems_before:
            for key in required:
                if node[key].value is None:
                    self.report(node.where, f"`{key}` is missing.", f"Add `{key}:` with a value.")
        return len(self.problems) == problems_before

    def text(self, node: Node) -> str | None:
        if isinstance(node.value, list | dict):
            remedy = PUT_IN_QUOTES if node.entries else "Give a single value."
            self.report(node.where, f"Expected text, found {_describe(node)}.", remedy)
        elif node.text is not None and not node.text.strip():
            self.report(node.where, "The text is empty.", "Fill it in, or remove it.")
        elif node.text is not None:
            return node.text.strip()
        return None

    def texts(self, node: Node) -> tuple[str, ...]:
        return tuple(text for item in node.items if (text := self.text(item)))

    def path(self, node: Node) -> Path | None:
        text = self.text(node)
        # Path.expanduser raises on an unknown user, where this leaves the name as it is.
        return self._folder / os.path.expanduser(text) if text else None  # noqa: PTH111

    def paths(self, node: Node) -> tuple[Path, ...]:
        return tuple(path for item in node.items if (path := self.path(item)))

    def name(self, node: Node, what: str, known: Collection[str]) -> str | None:
        """One of the `known` names."""
        name = self.text(node)
        if name is None or name in known:
            return name
        self.report(node.where, f"Unknown {what} `{name}`.", did_you_mean(name, known))
        return None

    def names(self, node: Node, what: str, known: Collection[str]) -> tuple[str, ...]:
        names = (self.name(item, what, known) for item in node.items)
        return tuple(dict.fromkeys(name for name in names if name))

    def choice(self, node: Node, what: str, choices: type[Choice]) -> Choice | None:
        names = [choice.value for choice in choices]
        name = node.written.lower()
        name = name if name in names else self.name(node, what, names) or ""
        return choices(name) if name else None

    def positive_number(self, node: Node, default: float) -> float:
        value = node.value
        if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < math.inf:
            return float(value)
        if value is not None:
            message = f"Expected a number above 0, found {_describe(node)}."
            self.report(node.where, message, "Write one such as 0.5 or 2.")
        return default

    def phrase(self, node: Node, other_keys: Collection[str] = ()) -> Phrase | None:
        """Text, or a mapping with `text` and `weight`."""
        keys, weight = (*PHRASE_KEYS, *other_keys), 1.0
        if any(key in node.entries for key in keys):
            if not self.check_keys(node, keys, required=["text"]):
                return None
            node, weight = node["text"], self.positive_number(node["weight"], weight)
        text = self.text(node)
        if text is None:
            return None
        line = self._lines[min(node.where.line or 1, len(self._lines)) - 1]
        _, cut, comment = line.partition(f"{text} #")
        if node.bare and cut and comment[:1].strip() and not text.endswith(_SENTENCE_ENDS):
            self.report(node.where, f"YAML cuts `{text}` short at the `#`.", PUT_IN_QUOTES)
        return Phrase(_STRAY_NO_BREAK_SPACE.sub(" ", text), node.where, weight)

    def phrases(self, node: Node) -> tuple[Phrase, ...]:
        if node.items and all(item.value is None for item in node.items):
            self.report(node.where, "The list has only empty items.", "Fill it in, or remove it.")
        return tuple(phrase for item in node.items if (phrase := self.phrase(item)))

    def sentences(self, node: Node) -> tuple[Phrase, ...]:
        """Phrases that are whole sentences, so that one cut in two by a comma can be told."""
        for first, second in pairwise(node.items if node.bare else ()):
            head, tail = first.written, second.written
            unfinished = head and not head.endswith(_SENTENCE_ENDS)
            if first.bare and second.bare and unfinished and tail.endswith(_SENTENCE_ENDS):
                message = f"YAML cuts `{head}, {tail}` in two at the comma."
                self.report(first.where, message, PUT_IN_QUOTES)
        return self.phrases(node)


def _describe(node: Node) -> str:
    if isinstance(node.value, dict):
        return "what YAML reads as a mapping"
    return "a list" if isinstance(node.value, list) else f"`{node.written[:60]}`"
