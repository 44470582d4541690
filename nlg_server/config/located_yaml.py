"""YAML 1.2, read into nodes that remember where they were written.

PyYAML parses; the nodes are built here from its events. Its own loader speaks YAML 1.1 (`No` is
false, `12:30` is 750), keeps the last of two equal keys, and puts no bound on aliases or nesting.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import yaml

from nlg_server.config.errors import ConfigError, Location, Problem

MAX_DEPTH = 100
MAX_ALIASED_SIZE = 500_000
"""How much a file's aliases may repeat, counted in values, long texts counting for more."""
PUT_IN_QUOTES = "If it is a sentence, put it in quotes."

_CHARACTERS_PER_VALUE = 32
_CONSTANTS = {
    spelling: value
    for word, value in [("null", None), ("true", True), ("false", False)]
    for spelling in (word, word.title(), word.upper())
} | {"": None, "~": None}
_NUMBER = re.compile(
    r"[-+]?(?:(?P<decimal>[0-9][0-9_]{0,99})"
    r"|(?P<based>0x[0-9a-fA-F]{1,99}|0o[0-7]{1,99}|0b[01]{1,99})"
    r"|(?:[0-9][0-9_]*(?:\.[0-9_]*)?|\.[0-9][0-9_]*)(?:[eE][-+]?[0-9]+)?)"
)
_NEEDS_QUOTES = re.compile(r"""^[\s-]*(?:[\w/.-]+:\s+)?(?:[{*&!%@`]|\[.*\{|[^"'\s].*:(?:\s|$))""")
_NO_BREAK_SPACE_AS_SYNTAX = re.compile(r"^[ -]*(?:[\w/.-]+:)?\xa0")

Scalar = str | int | float | bool | None


@dataclass(slots=True)
class Node:
    value: "Scalar | list[Node] | dict[str, Node]"
    where: Location
    written: str = ""
    """A scalar as it was spelt: `007`, where the value is 7."""
    bare: bool = False
    """A scalar without quotes, or a collection in brackets."""
    key_locations: dict[str, Location] = field(default_factory=dict)
    size: int = 1
    height: int = 0

    @property
    def entries(self) -> "dict[str, Node]":
        """A mapping's entries; none for anything else."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        """A list's items. A single value counts as a list of one, and null as an empty list."""
        if isinstance(self.value, list):
            return self.value
        return [] if self.value is None else [self]

    @property
    def text(self) -> str | None:
        """A scalar as text; None for null and for collections."""
        return None if self.value is None or isinstance(self.value, list | dict) else self.written

    def __getitem__(self, key: str) -> "Node":
        """The entry under `key`, or a null at this node's place."""
        return self.entries.get(key) or Node(None, self.where)

    def scalars(self) -> "Iterator[Node]":
        if isinstance(self.value, list | dict):
            for child in self.value if isinstance(self.value, list) else self.value.values():
                yield from child.scalars()
        else:
            yield self

    def data(self) -> Any:
        """The value as plain lists, dicts and scalars."""
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data() for node in self.value]
        return self.value


def read_text(path: Path) -> str:
    """The text of a file that the user named."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        where = Location(path, error.object.count(b"\n", 0, error.start) + 1)
        problem = Problem(where, "The file is not UTF-8 text.", "Save it as UTF-8.")
    except OSError as error:
        message = f"The file cannot be read: {error.strerror}."
        problem = Problem(Location(path), message, "Check its path and permissions.")
    raise ConfigError(problem)


def parse_yaml(text: str, path: Path) -> Node:
    builder = _Builder(path)
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise ConfigError(_syntax_problem(error, text, path)) from None
    except yaml.reader.ReaderError as error:
        where = Location(path, text.encode().count(b"\n", 0, error.position) + 1)
        message = "The line holds a control character."
        raise ConfigError(Problem(where, message, "Remove it, and save as UTF-8.")) from None
    return builder.root


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, path: Path) -> Problem:
    lines = text.split("\n")
    # An unclosed quote or bracket is noticed far below the line that needs mending.
    unclosed = error.context and "block" not in error.context
    mark = error.context_mark if unclosed else error.problem_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    if "\t" in lines[index][: len(lines[index]) - len(lines[index].lstrip())]:
        remedy = "Indent with spaces, not tabs."
    elif any(_NO_BREAK_SPACE_AS_SYNTAX.search(line) for line in lines[: index + 1]):
        remedy = "Replace the no-break spaces here or above with plain ones."
    elif lines[index].startswith("```"):
        remedy = "Remove the Markdown fence."
    elif _NEEDS_QUOTES.match(lines[index]):
        remedy = "If a sentence starts with a sign such as `{` or holds `: `, put it in quotes."
    else:
        remedy = "Check the indentation, quotes and brackets here and just above."
    return Problem(Location(path, index + 1), f"This is not valid YAML: {error.problem}.", remedy)


def _resolve(written: str) -> Scalar:
    if written in _CONSTANTS:
        return _CONSTANTS[written]
    number = _NUMBER.fullmatch(written)
    if number is None:
        return written
    if number["based"]:
        return int(written, 0)
    digits = written.replace("_", "")
    return int(digits) if number["decimal"] else float(digits)


@dataclass(slots=True)
class _OpenCollection:
    node: Node
    anchor: str | None
    key: Node | None = None
    merged: list[Node] = field(default_factory=list)


class _Builder:
    def __init__(self, path: Path) -> None:
        self.root = Node(None, Location(path))
        self._path = path
        self._open: list[_OpenCollection] = []
        self._anchors: dict[str | None, Node] = {}
        self._aliased_size = 0

    def take(self, event: Any) -> None:
        where = Location(self._path, event.start_mark.line + 1)
        if isinstance(event, yaml.ScalarEvent):
            bare = not event.style and not (event.tag or "").endswith(":str")
            node = Node(_resolve(event.value) if bare else event.value, where, event.value, bare)
            node.size += len(event.value) // _CHARACTERS_PER_VALUE
            self._add(node, event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            node = Node({} if is_mapping else [], where, bare=bool(event.flow_style))
            self._check_depth(1, where)
            self._open.append(_OpenCollection(node, event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self._open.pop())
        elif isinstance(event, yaml.AliasEvent):
            self._add(self._follow(event.anchor, where), None)

    def _follow(self, anchor: str | None, where: Location) -> Node:
        node = self._anchors.get(anchor)
        if node is None:
            _refuse(where, f"No complete `&{anchor}` comes before `*{anchor}`.", PUT_IN_QUOTES)
        self._aliased_size += node.size
        if self._aliased_size > MAX_ALIASED_SIZE:
            message = f"The aliases expand to more than {MAX_ALIASED_SIZE:,} values."
            _refuse(where, message, "Use fewer aliases inside anchored values.")
        self._check_depth(node.height, where)
        return node

    def _check_depth(self, height: int, where: Location) -> None:
        if len(self._open) + height > MAX_DEPTH:
            _refuse(where, f"The nesting is deeper than {MAX_DEPTH} levels.", "Flatten it.")

    def _close(self, collection: _OpenCollection) -> None:
        node = collection.node
        for source in collection.merged:
            if not isinstance(source.value, dict):
                _refuse(source.where, "`<<` merges mappings only.", "Give it a mapping's alias.")
            for key, value in source.value.items():
                node.entries.setdefault(key, value)
                node.key_locations.setdefault(key, source.key_locations[key])
        self._add(node, collection.anchor)

    def _add(self, node: Node, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = node
        if not self._open:
            self._set_root(node)
            return
        parent = self._open[-1]
        parent.node.size += node.size
        parent.node.height = max(parent.node.height, node.height + 1)
        if isinstance(parent.node.value, list):
            parent.node.value.append(node)
        elif parent.key is None:
            parent.key = node
        else:
            _add_entry(parent, parent.key, node)
            parent.key = None

    def _set_root(self, node: Node) -> None:
        if node.value is None:
            return
        if self.root.value is not None:
            _refuse(node.where, "A second YAML document starts here.", "Remove the `---` above.")
        self.root = node


def _add_entry(mapping: _OpenCollection, key: Node, value: Node) -> None:
    name, locations = key.written, mapping.node.key_locations
    if isinstance(key.value, list | dict):
        _refuse(key.where, "YAML reads these brackets as a key.", PUT_IN_QUOTES)
    if name == "<<" and key.bare:
        mapping.merged += value.items
    elif name in locations:
        message = f"`{name}` is already given on line {locations[name].line}."
        _refuse(key.where, message, "Keep one of the two.")
    else:
        mapping.node.entries[name] = value
        locations[name] = key.where


def _refuse(where: Location, message: str, remedy: str) -> NoReturn:
    raise ConfigError(Problem(where, message, remedy))
