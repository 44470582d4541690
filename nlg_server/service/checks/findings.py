"""What a check finds."""

from dataclasses import dataclass
from enum import StrEnum

from nlg_server.config.errors import Location, Problem


class Severity(StrEnum):
    ERROR = "error"
    """The server would refuse the files, or something that they ask for can never be said."""
    WARNING = "warning"
    """Probably a slip."""
    NOTE = "note"
    """Worth knowing, and no fault."""


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    file: str
    line: int | None
    message: str
    remedy: str


def finding(severity: Severity, problem: Problem) -> Finding:
    where = problem.where
    return Finding(severity, str(where.file), where.line, problem.message, problem.remedy)


def error(where: Location, message: str, remedy: str) -> Finding:
    return finding(Severity.ERROR, Problem(where, message, remedy))


def warning(where: Location, message: str, remedy: str) -> Finding:
    return finding(Severity.WARNING, Problem(where, message, remedy))


def note(where: Location, message: str, remedy: str) -> Finding:
    return finding(Severity.NOTE, Problem(where, message, remedy))
