"""What the checks find, each at the field of the editor that it is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nlg_server.config.errors import ConfigError
from nlg_server.config.located_yaml import Node, parse_yaml
from nlg_server.service.checks.findings import Finding, Severity, finding


@dataclass(frozen=True, slots=True)
class Notice:
    severity: Severity
    message: str
    remedy: str
    file: str | None
    """None for the config itself."""
    line: int | None
    path: tuple[str, ...]
    """The keys that lead to that line."""


def notices(findings: Iterable[Finding], text: str, path: Path) -> list[Notice]:
    try:
        root = parse_yaml(text, path)
    except ConfigError:
        root = None
    found = []
    for each in findings:
        is_own = each.file == str(path)
        keys = keys_at(root, each.line) if root and is_own and each.line else ()
        file = None if is_own else Path(each.file).name
        found.append(Notice(each.severity, each.message, each.remedy, file, each.line, keys))
    return found


def refusal_notices(refusal: ConfigError, text: str, path: Path) -> list[Notice]:
    return notices((finding(Severity.ERROR, each) for each in refusal.problems), text, path)


def keys_at(node: Node, line: int) -> tuple[str, ...]:
    lines = {key: where.line or 0 for key, where in node.key_locations.items()}
    nearest = max((each for each in lines.values() if each <= line), default=None)
    keys = [key for key, each in lines.items() if each == nearest]
    return (keys[0], *keys_at(node[keys[0]], line)) if len(keys) == 1 else ()
