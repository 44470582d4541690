"""Changes one value of a YAML text, and leaves its comments, layout and other values alone.

The text is mended a splice at a time, and read again after each, until it says what is wanted.
So a value that only changed because it is an alias of the edited one is written out as it was.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from nlg_server.config.errors import ConfigError
from nlg_server.config.located_yaml import parse_yaml
from nlg_server.service import yaml_text
from nlg_server.service.studio.errors import StudioError
from nlg_server.service.studio.yaml_spans import Layout, Span

_MOST_SPLICES = 200
_PLAIN = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d_][^:#]*(?<! )")
_BRACKET_SIGNS = re.compile(r"[\[\]{},]")
_COMMA = re.compile(r"(?:\s|#[^\n]*\n)*, *")


def with_value(text: str, path: Sequence[str], value: Any) -> str:
    """`None` removes the key, and with it any mapping that is left empty."""
    old = _data(text)
    wanted = _replaced(old, path, value)
    if old == wanted:
        return text
    with suppress(ConfigError):
        layout = Layout(text if text.endswith("\n") else f"{text}\n")
        if layout.is_blank:
            return layout.text.lstrip("\n") + "\n".join([*yaml_text.block(wanted), ""])
        comments = Counter(layout.comments())
        for _ in range(_MOST_SPLICES):
            layout = Layout(_mended(layout, layout.root, old, wanted))
            if (old := _data(layout.text)) == wanted:
                if Counter(layout.comments()) == comments:
                    return layout.text
                break
    raise StudioError(
        f"`{path[-1]}` cannot be changed here without disturbing the rest of the file. "
        "Undo this change, and make it under File."
    )


def _data(text: str) -> Any:
    return parse_yaml(text, Path()).data()


def _replaced(data: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    entries = dict(data) if isinstance(data, dict) else {}
    entries[path[0]] = _replaced(entries.get(path[0]), path[1:], value)
    if entries[path[0]] is None:
        del entries[path[0]]
    return entries or None


def _mended(layout: Layout, span: Span, old: Any, new: Any) -> str:
    """The text with the first difference between `old` and `new` taken away."""
    if span.kind is dict and isinstance(new, dict) and new and span.children:
        return _mended_mapping(layout, span, old, new)
    if span.kind is list and isinstance(new, list) and new and span.children:
        return _mended_list(layout, span, old, new)
    written = _inline(new, span.in_brackets, plain=span.style not in ("'", '"'))
    if span.anchor:
        written = f"&{span.anchor} {written}"
    if span.start == span.end:
        written = f" {written}"
    elif span.kind and not span.bracketed:
        written = f"  {written}"  # A list may stand level with its key, which nothing else may.
    return _spliced(layout, span.start, span.end, written)


def _mended_mapping(layout: Layout, span: Span, old: dict[str, Any], new: dict[str, Any]) -> str:
    entries = span.entries
    for name, value in new.items():
        if name not in old or old[name] != value:
            if name in entries:
                return _mended(layout, entries[name][1], old[name], value)
            if span.bracketed:
                entry = f", {yaml_text.key(name)}: {_inline(value, in_brackets=True)}"
                return _spliced(layout, span.children[-1].end, span.children[-1].end, entry)
            margin = layout.margin(span.children[0].start)
            return _with_lines(layout, span.end, margin, yaml_text.block({name: value}))
    for name, (key, value) in entries.items():
        if name in old and name not in new:
            return _without(layout, span, key.start, value.end)
    raise ConfigError  # The key to remove is merged in from elsewhere.


def _mended_list(layout: Layout, span: Span, old: list[Any], new: list[Any]) -> str:
    was, now = ([json.dumps(item, sort_keys=True) for item in each] for each in (old, new))
    changes = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    for change, at, _, new_at, _ in changes:
        if change == "equal" or (change == "replace" and old[at] == new[new_at]):
            continue
        item = span.children[min(at, len(old) - 1)]
        if change == "replace":
            return _mended(layout, item, old[at], new[new_at])
        start = item.start if span.bracketed else layout.text.rfind("-", 0, item.start)
        if change == "delete":
            return _without(layout, span, start, item.end)
        written, margin = _inline(new[new_at], span.bracketed), layout.margin(start)
        if at < len(old):
            before = f"{written}, " if span.bracketed else f"- {written}\n{margin}"
            return _spliced(layout, start, start, before)
        if span.bracketed:
            return _spliced(layout, item.end, item.end, f", {written}")
        return _with_lines(layout, item.end, margin, [f"- {written}"])
    raise ConfigError


def _without(layout: Layout, parent: Span, start: int, end: int) -> str:
    text = layout.text
    if parent.bracketed:
        if comma := _COMMA.match(text, end):
            return _spliced(layout, start, comma.end(), "")
        earlier = [each.end for each in parent.children if each.end <= start]
        return _spliced(layout, max(earlier, default=start), end, "")
    first, last = layout.line_start(start), layout.line_end(end) + 1
    lead = text[first:start]
    kept = [f"{layout.margin(start)}{each}\n" for each in layout.comments(start, last)]
    return "".join([text[:first], f"{lead}\n" if lead.strip() else "", *kept, text[last:]])


def _with_lines(layout: Layout, after: int, margin: str, lines: Sequence[str]) -> str:
    end = layout.line_end(after)
    return _spliced(layout, end, end, "".join(f"\n{margin}{line}" for line in lines))


def _spliced(layout: Layout, start: int, end: int, written: str) -> str:
    """Comments that stood in what is replaced move to lines of their own above it."""
    text, line = layout.text, layout.line_start(start)
    lead = text[line:start]
    margin = lead[: len(lead) - len(lead.lstrip())]
    kept = [f"{margin}{each}\n" for each in layout.comments(start, end)]
    return "".join([text[:line], *kept, lead, written, text[end:]])


def _inline(value: Any, in_brackets: bool, plain: bool = True) -> str:
    if isinstance(value, dict):
        entries = (f"{yaml_text.key(name)}: {_inline(each, True)}" for name, each in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_inline(each, True) for each in value)}]"
    if not isinstance(value, str):
        return json.dumps(value)
    needs_quotes = not (value.isprintable() and _PLAIN.fullmatch(value)) or (
        in_brackets and _BRACKET_SIGNS.search(value)
    )
    return value if plain and not needs_quotes else yaml_text.quoted(value)
