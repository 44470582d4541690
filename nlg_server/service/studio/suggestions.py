"""The statements that `init` drafted but left in comments, for the designer to judge."""

import re
from contextlib import suppress
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from nlg_server.config.errors import ConfigError
from nlg_server.config.located_yaml import Node, parse_yaml
from nlg_server.service.studio.notices import keys_at

_WITHHELD = re.compile(
    r"^ +# Not said back: (?P<caution>.*)\n(?P<lines> +# statement:.*\n(?: +#  +\S.*\n)*)",
    re.MULTILINE,
)
_COMMENT_SIGN = re.compile(r"^( +)#", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Suggestion:
    task: str
    slot: str
    statement: Any
    """As a config would write it."""
    caution: str
    """Why it was not switched on."""


def suggestions(text: str, root: Node) -> list[Suggestion]:
    found = []
    for withheld in _WITHHELD.finditer(f"{text}\n"):
        match keys_at(root, text.count("\n", 0, withheld.start()) + 1):
            case ("tasks", task, "slots", slot, *_):
                lines = dedent(_COMMENT_SIGN.sub(r"\1", withheld["lines"]))
                with suppress(ConfigError):  # A comment need not be YAML.
                    statement = parse_yaml(lines, root.where.file)["statement"].data()
                    found.append(Suggestion(task, slot, statement, withheld["caution"]))
    return [each for each in found if each.statement]
