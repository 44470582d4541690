"""Canned text with holes in it, compiled once: Rasa's `{slot}`, and Rasa Pro's Jinja."""

import logging
import re
from collections.abc import Callable, Mapping
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

logger = logging.getLogger(__name__)

Values = Mapping[str, Any]

_PLACEHOLDER = re.compile(r"{([^\n{}]+?)}")
_LOOKUP = re.compile(r"0\[([^\]]+)\]")
_SLOT_NAME = re.compile(r"[\w.-]+")


class TemplateError(ValueError):
    """A template or condition does not parse."""


class Template:
    """A part of a message that depends on values."""

    __slots__ = ("fill", "names")

    def __init__(self, fill: Callable[[Values], Any], names: frozenset[str] = frozenset()) -> None:
        self.fill = fill
        self.names = names
        """The slots that it is sure to print."""


def compile_part(part: Any, compile_text: Callable[[str], str | Template]) -> Any:
    """A `Template` for `part`, or else the constant that it always comes to."""
    if isinstance(part, str):
        return compile_text(part)
    if not isinstance(part, list | dict):
        return part
    keys = range(len(part)) if isinstance(part, list) else part
    compiled = {key: compile_part(part[key], compile_text) for key in keys}
    return with_holes(list(compiled.values()) if isinstance(part, list) else compiled)


def with_holes(container: Any) -> Any:
    """A `Template` that fills those in a list or dict; the container itself if it holds none."""
    entries = enumerate(container) if isinstance(container, list) else container.items()
    holes = [(key, value) for key, value in entries if isinstance(value, Template)]
    if not holes:
        return container

    def fill(values: Values) -> Any:
        filled = container.copy()
        for key, template in holes:
            filled[key] = template.fill(values)
        return filled

    return Template(fill, frozenset().union(*(template.names for _, template in holes)))


def compile_format(source: str) -> str | Template:
    """Rasa rewrites `{name}` to `{0[name]}` for `str.format`; its corner cases come from that."""
    if "{" not in source and "}" not in source:
        return source
    try:
        pieces = list(Formatter().parse(_PLACEHOLDER.sub(r"{0[\1]}", source)))
        if all(field is None for _, field, _, _ in pieces):
            return source.format()
    except (ValueError, LookupError):
        return source
    if "0[" in "\0".join(literal for literal, *_ in pieces):
        return source
    layout, names = "", []
    for literal, field, specification, conversion in pieces:
        layout += literal.replace("%", "%%")
        if field is not None:
            lookup = _LOOKUP.fullmatch(field)
            if not lookup or lookup[1].isdecimal() or specification or conversion:
                return source
            layout += "%s"
            names.append(lookup[1])

    def fill(values: Values) -> str:
        try:
            return layout % tuple(map(values.__getitem__, names))
        except KeyError:
            return source

    # A JSON payload in single braces looks like one unknown name, and is meant to stay whole.
    return Template(fill, frozenset(filter(_SLOT_NAME.fullmatch, names)))


def compile_jinja(source: str) -> str | Template:
    if "{" not in source:
        return source.removesuffix("\n")  # As Jinja would.
    from jinja2 import TemplateSyntaxError

    try:
        template = _sandbox().from_string(source)
    except TemplateSyntaxError as error:
        raise TemplateError(error.message) from None

    def fill(values: Values) -> str:
        try:
            return template.render(values)
        except Exception as error:
            # Only the error's type: its message may quote a value.
            logger.warning("%s in the template %r; left whole.", type(error).__name__, source)
            return source

    return Template(fill)


@cache
def _sandbox() -> "Environment":
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    return ImmutableSandboxedEnvironment()
