"""Writes text into YAML so that every parser reads it back exactly."""

import json
import re

_PLAIN_KEY = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\w-]*")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def quoted(text: str) -> str:
    return '"' + "".join(map(_escaped, text)) + '"'


def key(name: str) -> str:
    return name if _PLAIN_KEY.fullmatch(name) else quoted(name)


def _escaped(character: str) -> str:
    if character in _ESCAPES or character.isprintable():
        return _ESCAPES.get(character, character)
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def block(content: object) -> list[str]:
    """The lines of a mapping or list, in block style."""
    if isinstance(content, dict) and content:
        lines = []
        for name, value in content.items():
            nested = block(value)
            if isinstance(value, dict | list) and value:
                lines += [f"{key(name)}:", *(f"  {line}" for line in nested)]
            else:
                lines.append(f"{key(name)}: {nested[0]}")
        return lines
    if isinstance(content, list) and content:
        items = map(block, content)
        return [f"{'  ' if at else '- '}{line}" for item in items for at, line in enumerate(item)]
    return [quoted(content) if isinstance(content, str) else json.dumps(content)]
