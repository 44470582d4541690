"""Finds the details of a trip in a message, by patterns, as the first paper's agent does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .times import DAY, HOUR, TIME
from .timetable import OTHER_SPELLINGS, STATIONS

_ORDINALS = {"first": "1", "earliest": "1", "second": "2", "third": "3", "last": "0"}
_FILLER = r"(?:(?:the|number|train|about|around|maybe|um|uh|ok|okay|i'll take|book|take),? )*"
# In order: what one pattern takes, no later one sees.
_PATTERNS = [
    ("date", rf"\b(?P<value>{DAY})\b"),
    ("time", rf"\b(?P<value>{TIME})(?!\w)"),
    ("seat_class", r"\b(?P<value>(?:first|1st|second|2nd)[ -]class|standard|economy|business)\b"),
    ("time", rf"\b(?:at|by|before|after|until|between|and|it) (?P<value>{HOUR})\b(?! ?[a-z]+s\b)"),
    ("city", rf"\b(?P<value>{'|'.join([*STATIONS, *OTHER_SPELLINGS])})\b"),
    # A place that no train serves, so that the user can be told.
    ("city", r"\b(?:from|to) (?P<value>(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?))"),
    ("number", rf"\b(?P<value>{'|'.join(_ORDINALS)})(?: one| train|,? please|[.!]*$)"),
    ("number", rf"^{_FILLER}(?P<value>\d{{3}}|{HOUR})(?:,? please)?[.!]*$"),
    ("number", r"\btrain (?:number )?(?P<value>\d{3})\b"),
]
_ROLE_BEFORE_CITY = re.compile(
    r"\b(?:(?P<from>from|leav\w+|depart\w*|out of|start\w* (?:in|at)|i'?m in|i am in|origin\b.*)"
    r"|(?P<to>to|for|arriv\w+ (?:in|at)|visit\w*|reach\w*|destination\b.*)) $",
    re.IGNORECASE,
)
_CUES_OF_TIME = re.compile(
    r"\b(?:(?P<departure>leav\w+|depart\w*|after|between|set off|start\w*)"
    r"|(?P<arrival>arriv\w+|by|before|until|latest|(?:get|be) (?:there|in)))\b",
    re.IGNORECASE,
)
_REJECTS = re.compile(
    r"\b(?:not|instead of|rather than) (?:(?:from|to|at|on|by) )?$", re.IGNORECASE
)


class Detail(NamedTuple):
    entity: str
    value: str
    start: int
    end: int
    role: str | None = None


def find_details(message: str) -> list[Detail]:
    found = sorted(_matches(message), key=lambda detail: detail.start)
    details: list[Detail] = []
    for previous, detail in zip([None, *found], found, strict=False):
        since = previous.end if previous else 0
        if not _REJECTS.search(message[since : detail.start]):
            details.append(detail._replace(role=_role(detail, message, details)))
    return details


def _matches(message: str) -> Iterator[Detail]:
    rest = message
    for entity, pattern in _PATTERNS:
        for match in re.finditer(pattern, rest, re.IGNORECASE):
            start, end = match.span("value")
            rest = rest[:start] + "_" * (end - start) + rest[end:]
            yield Detail(entity, _ORDINALS.get(match["value"].lower(), match["value"]), start, end)


def _role(detail: Detail, message: str, earlier: list[Detail]) -> str | None:
    before, after = message[: detail.start], message[detail.end :]
    alike = [each for each in earlier if each.entity == detail.entity]
    if detail.entity == "city":
        if re.search(r"(?i)\b(?:origin|departure city)\b", before) and not alike:
            return "from"
        cue = _ROLE_BEFORE_CITY.search(before)
        return cue.lastgroup if cue else "from" if re.match(r" to (?!\d)", after) else None
    if detail.entity == "time":
        cues = list(_CUES_OF_TIME.finditer(before, alike[-1].end if alike else 0))
        if cues:
            # "leave by 9" and "arrive after 1" go by their verb.
            verbs = [cue for cue in cues if re.match("(?i)leav|depart|arriv", cue[0])]
            return (verbs or cues)[-1].lastgroup
        return "arrival" if alike else None
    return None
