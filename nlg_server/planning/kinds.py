"""Reads a slot's kind off its question or name, where the designer gave none."""

import re
from collections.abc import Iterable

from nlg_server.config.schema import Kind

_LEAD = r"(?:^|[.!?,] )(?:and |so )?(?:(?:at|by|for|from|in|on|to|until) )?"
_BY_QUESTION = {
    Kind.TIME: rf"{_LEAD}(?:what|which) time\b(?! zone)",
    Kind.DATE: rf"{_LEAD}(?:what|which) (?:day|date)\b",
    Kind.COUNT: rf"{_LEAD}how many\b",
    Kind.MONEY: rf"{_LEAD}(?:how much (?:money|do|would|does|is|are)|what amount)\b",
    Kind.PLACE: rf"{_LEAD}(?:where|(?:what|which) (?:city|town|country|airport|station))\b",
}
_BY_NAME = {
    Kind.TIME: {"time"},
    Kind.DATE: {"date", "day"},
    Kind.COUNT: {"count", "quantity"},
    Kind.MONEY: {"amount", "price", "budget"},
    Kind.PLACE: {"origin", "destination", "city", "location", "address"},
    Kind.NAME: {"name"},
}


def infer_kind(slot: str, questions: Iterable[str]) -> Kind:
    text = ". ".join(questions).lower()
    for kind, pattern in _BY_QUESTION.items():
        if re.search(pattern, text):
            return kind
    words = re.split(r"[\W_]+", slot.lower())
    if words[-1] == "address" and len(words) > 1 and words[-2] in {"email", "mail", "ip", "web"}:
        return Kind.TEXT
    for kind, names in _BY_NAME.items():
        if words[-1] in names:
            return kind
    return Kind.DATE if re.match(r"when\b", text) else Kind.TEXT
