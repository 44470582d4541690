"""Slot values in the words that a person would use for them."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import date

import msgspec
from babel import Locale
from babel.lists import format_list
from babel.numbers import get_currency_symbol

from nlg_server.config.schema import Kind
from nlg_server.realization.inflection import plural, word_classes
from nlg_server.realization.numerals import NumberWriter
from nlg_server.realization.shapes import Number, Shape
from nlg_server.realization.time_phrases import word_time_phrase
from nlg_server.realization.timestamps import ISO_DATE, TimestampWriter, read_moment
from nlg_server.realization.vocabulary import FUNCTION_WORDS, word_set
from nlg_server.realization.worded import Worded

__all__ = ["ValueWriter", "Worded"]

LONGEST_TEXT = 120
LONGEST_LIST_TEXT = 240
MOST_ITEMS = 12
MOST_KEYS = 100
DEEPEST_NESTING = 3
_REMEMBERED_VALUES = 4096
_LONGEST_KEY = 2048

_PLAIN = Shape()
_LIST = Shape(Number.LIST)
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_UNPRINTABLE = re.compile("[\x00-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = "\u200b\u2060\ufeff"
_PAYLOAD = re.compile(r"/[^\W\d][\w.+-]*(?:/\w+(?=[{]))?\s*(?:[{(@].*)?")
_CATEGORY_ID = re.compile(r"[a-z0-9]+(?:_[a-z0-9]+)+")
_PLACE_PREPOSITION = re.compile(
    r"([Ff]rom|[Tt]o|in|at|near|with|behind|under|outside|on(?= the )) (?!(?:n|and|&) )(.+)"
)
_INTRODUCTION = re.compile(r"[Mm]y name(?: is|['\u2019]s) (?=\w)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SURFACE = re.compile(r"(?:the|a|my) (?:[\w-]+ )?(?:floor|balcony|terrace|stairs|roof|doorstep)")
_PLACE_ADVERBS = word_set("home here there online abroad overseas nearby anywhere downtown") | {
    "in person",
    "in store",
    "on site",
}
_UNIT = re.compile(r"\S(?:[\w /]{0,20}\S)?")
_DUCKLING_KEYS = word_set("type value values grain unit normalized from to")


class ValueWriter:
    """Words values in one language: a Babel locale, or None for one that is not known."""

    def __init__(self, language: str | None, today: Callable[[], date] = date.today) -> None:
        self._locale = Locale.parse(language.replace("-", "_")) if language else None
        self._english = self._locale is not None and self._locale.language == "en"
        self._today = today
        self._numbers = NumberWriter(self._locale, self._english)
        self._timestamps = TimestampWriter(self._locale, self._english, today)
        self._remembered: dict[Hashable, tuple[Worded | None, date | None]] = {}

    def word(self, value: object, kind: Kind) -> Worded | None:
        """The value in words, or None if it cannot be said."""
        source = value if isinstance(value, str) else _encoded(value)
        if source is None or len(source) > _LONGEST_KEY:
            return self._word(value, kind, 0)
        key = (source, kind)
        if entry := self._remembered.get(key):
            worded, day = entry
            if day is None or day == self._today():
                return worded
        if len(self._remembered) >= _REMEMBERED_VALUES:
            self._remembered.clear()
        # Whether a date needs its year depends on the day.
        day = self._today() if ISO_DATE.search(str(source)) else None
        worded = self._word(value, kind, 0)
        self._remembered[key] = (worded, day)
        return worded

    def _word(self, value: object, kind: Kind, depth: int) -> Worded | None:
        if isinstance(value, str):
            return self._text(value, kind)
        if isinstance(value, bool):
            yes, no = ("yes", "no") if self._english else ("\u2713", "\u2717")
            return Worded(Shape(truth=value), yes if value else no)
        if isinstance(value, int | float):
            return self._numbers.word(value, kind)
        if isinstance(value, date):
            return self._text(value.isoformat(), kind)
        if depth < DEEPEST_NESTING:
            if isinstance(value, list | tuple):
                return self._list(value, kind, depth + 1)
            if isinstance(value, Mapping):
                return self._mapping(value, kind, depth + 1)
        return None

    def _text(self, text: str, kind: Kind) -> Worded | None:
        text = text.strip()
        if not text.strip(_INVISIBLE) or len(text) > LONGEST_TEXT:
            return None
        if _UNPRINTABLE.search(text) or _PAYLOAD.fullmatch(text):
            return None
        if kind is Kind.TEXT and (truth := _TRUTHS.get(text.lower())) is not None:
            is_literal = self._english and text.lower() in ("true", "false")
            return self._word(truth, kind, 0) if is_literal else Worded(Shape(truth=truth), text)
        if kind is Kind.DATE and self._english and _YEAR.fullmatch(text):
            return Worded(_PLAIN, text, f"in {text}")
        if known := self._numbers.read(text, kind) or self._timestamps.read(text, kind):
            return known
        if kind is not Kind.NAME and _CATEGORY_ID.fullmatch(text) and self._is_words(text, kind):
            spaced = text.replace("_", " ")
            return replace(self._phrase(spaced, kind), verbatim=text)
        return self._phrase(text, kind)

    def _is_words(self, category: str, kind: Kind) -> bool:
        """Tell `first_class` from a user name or a code."""
        words = category.split("_")
        if kind is Kind.PLACE:
            return all(word.isalpha() for word in words)
        if words[0].isdigit() and len(words[0]) < 3:
            del words[0]
        return self._english and all(word in FUNCTION_WORDS or word_classes(word) for word in words)

    def _phrase(self, text: str, kind: Kind) -> Worded:
        if not self._english:
            return Worded(_PLAIN, text)
        if kind in (Kind.PLACE, Kind.TEXT) and text in _PLACE_ADVERBS:
            return Worded(_PLAIN, text, adverbial="at home" if text == "home" else text)
        if kind is Kind.NAME and (introduction := _INTRODUCTION.match(text)):
            return Worded(_PLAIN, text[introduction.end() :])
        if kind in (Kind.DATE, Kind.TIME, Kind.TEXT):
            return word_time_phrase(text, declared=kind is not Kind.TEXT) or Worded(_PLAIN, text)
        if kind is Kind.PLACE and _SURFACE.fullmatch(text):
            return Worded(_PLAIN, text, f"on {text}")
        if kind is Kind.PLACE and (own := _PLACE_PREPOSITION.fullmatch(text)):
            preposition, place = own[1].lower(), own[2]
            text = f"{preposition} {place}"
            if preposition not in ("from", "to", "in", "at"):
                return Worded(_PLAIN, text, adverbial=text)
            return Worded(_PLAIN, text, text if preposition in ("in", "at") else "", place)
        return Worded(_PLAIN, text)

    def _list(self, values: Sequence[object], kind: Kind, depth: int) -> Worded | None:
        """A list is said whole or not at all, since part of it would misstate it."""
        if len(values) > MOST_ITEMS:
            return None
        items = []
        for value in values:
            if value is None or (isinstance(value, str) and not value.strip()):
                continue
            item = self._word(value, kind, depth)
            if item is None or not item.text:
                return None
            items.append(item)
        if len(items) < 2:
            return items[0] if items else None
        texts = [item.text for item in items]
        text = self._join(texts)
        if len(text) > LONGEST_LIST_TEXT:
            return None
        alternatives = format_list(texts, "or", self._locale) if self._english else ""
        return Worded(_LIST._replace(lead=items[0].shape.lead), text, alternatives=alternatives)

    def _join(self, texts: list[str]) -> str:
        if not self._locale:
            return ", ".join(texts)
        return format_list(texts, locale=self._locale)

    def _mapping(self, value: Mapping[object, object], kind: Kind, depth: int) -> Worded | None:
        if len(value) > MOST_KEYS:
            return None
        members = {}
        for key, entry in value.items():
            member = self._word(entry, _kind_of_part(key, kind), depth)
            if member and member.text:
                members[str(key)] = member
        whole = self._known_form(value, kind) or Worded(_PLAIN, "")
        if not members and not whole.text:
            return None
        return replace(whole, shape=whole.shape._replace(parts=frozenset(members)), members=members)

    def _known_form(self, value: Mapping[object, object], kind: Kind) -> Worded | None:
        if value.keys() == {"amount", "currency"}:
            return self._amount(value["amount"], value["currency"], Kind.MONEY)
        unit, content = value.get("unit"), value.get("value")
        # A duration repeats its number under the name of its unit.
        if any(key not in _DUCKLING_KEYS and key != unit for key in value):
            return None
        if isinstance(content, str):
            return self._timestamps.read(content, kind, value.get("grain")) or (
                None if unit else self._text(content, kind)
            )
        if content is not None:
            return self._amount(content, unit, kind)
        return self._interval(value.get("from"), value.get("to"), kind)

    def _interval(self, start: object, end: object, kind: Kind) -> Worded | None:
        ends = [edge if isinstance(edge, Mapping) else {"value": edge} for edge in (start, end)]
        first, last = (read_moment(edge.get("value")) for edge in ends)
        if first or last:
            return self._timestamps.interval(first, last, kind)
        low, high = (self._amount(edge.get("value"), edge.get("unit"), kind) for edge in ends)
        if low and high:
            return Worded(_PLAIN, f"{low.text}{' to ' if self._english else '-'}{high.text}")
        if self._english and low and end is None:
            return Worded(low.shape, f"at least {low.text}")
        if self._english and high and start is None:
            return Worded(high.shape, f"up to {high.text}")
        return None

    def _amount(self, amount: object, unit: object, kind: Kind) -> Worded | None:
        if isinstance(amount, bool) or not isinstance(amount, int | float):
            return None
        if unit is None or unit == "unknown":
            return self._numbers.word(amount, kind)
        if not isinstance(unit, str) or not _UNIT.fullmatch(unit) or not unit.isprintable():
            return None
        is_money = unit.isupper() or not unit[-1].isalpha()
        number = self._numbers.word(amount, Kind.MONEY if is_money else Kind.COUNT)
        if not number:
            return None
        if is_money:
            sign = get_currency_symbol(unit, self._locale) if self._locale else unit
            in_front = self._english and not sign[-1].isalpha() and amount >= 0
            return Worded(_PLAIN, sign + number.text if in_front else f"{number.text} {sign}")
        if not self._english:
            return None  # Duckling names its units in English.
        if unit in ("celsius", "fahrenheit"):
            return Worded(_PLAIN, f"{number.text}\u00b0{unit[0].upper()}")
        return Worded(number.shape, f"{number.text} {unit if amount == 1 else plural(unit)}")


_KINDS_OF_PARTS = {
    **dict.fromkeys(("price", "amount", "cost", "total", "fare", "fee", "balance"), Kind.MONEY),
    **dict.fromkeys(("count", "quantity"), Kind.COUNT),
    "date": Kind.DATE,
    "time": Kind.TIME,
    "name": Kind.NAME,
}


def _kind_of_part(key: object, kind: Kind) -> Kind:
    """An entry's key is the only hint of its kind."""
    if key in ("value", "from", "to"):
        return kind
    return _KINDS_OF_PARTS.get(str(key).rpartition("_")[2], Kind.TEXT)


def _encoded(value: object) -> bytes | None:
    """A cache key that tells True from 1, and serves for lists and mappings too."""
    try:
        return msgspec.json.encode(value)
    except (TypeError, ValueError, RecursionError, OverflowError):
        return None
