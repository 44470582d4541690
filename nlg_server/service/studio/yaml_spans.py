"""Where in a YAML text each value and comment stands, to the character."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

_COMMENT = re.compile(r"#[^\n]*")


@dataclass(slots=True)
class Span:
    start: int
    end: int
    kind: type | None = None
    """`dict` or `list`. None for a scalar or an alias."""
    in_brackets: bool = False
    """Whether its parent is written in brackets."""
    bracketed: bool = False
    style: str = ""
    anchor: str | None = None
    text: str = ""
    children: list["Span"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values in turn."""

    @property
    def entries(self) -> "dict[str, tuple[Span, Span]]":
        pairs = zip(self.children[::2], self.children[1::2], strict=True)
        return {key.text: (key, value) for key, value in pairs}


class Layout:
    """Of a text that is known to parse."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._scalars: list[Span] = []
        opened = [Span(0, 0)]
        event: Any
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            end = event.end_mark.index
            if isinstance(event, yaml.CollectionEndEvent):
                closed = opened.pop()
                closed.end = end if closed.bracketed else closed.children[-1].end
            elif isinstance(event, yaml.NodeEvent):
                span = self._span(event, opened[-1].bracketed)
                opened[-1].children.append(span)
                if span.kind:
                    opened.append(span)
        self.is_blank = not opened[0].children
        self.root = opened[0] if self.is_blank else opened[0].children[0]

    def _span(self, event: Any, in_brackets: bool) -> Span:
        span = Span(event.start_mark.index, event.end_mark.index, in_brackets=in_brackets)
        span.anchor = None if isinstance(event, yaml.AliasEvent) else event.anchor
        if isinstance(event, yaml.CollectionStartEvent):
            span.kind = dict if isinstance(event, yaml.MappingStartEvent) else list
            span.bracketed = bool(event.flow_style)
        elif isinstance(event, yaml.ScalarEvent):
            span.text, span.style, words = event.value, event.style or "", span
            if span.style in ("|", ">"):
                # It takes in the blank lines below it, and a comment may follow its sign.
                span.end = span.start + len(self.text[span.start : span.end].rstrip())
                words = Span(self.line_end(span.start), span.end)
            self._scalars.append(words)
        return span

    def comments(self, start: int = 0, end: int | None = None) -> list[str]:
        end = len(self.text) if end is None else end
        found = []
        for scalar in self._scalars:
            if start <= scalar.start < end:
                found += _COMMENT.findall(self.text, start, scalar.start)
                start = scalar.end
        return [each.rstrip() for each in found + _COMMENT.findall(self.text, start, end)]

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        end = self.text.find("\n", index)
        return len(self.text) if end < 0 else end

    def margin(self, index: int) -> str:
        """Spaces up to that character's column."""
        return " " * (index - self.line_start(index))
