"""ISO dates, timestamps and Duckling's intervals in words, each in its own offset."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from babel import Locale
from babel.dates import parse_pattern

from nlg_server.config.schema import Kind
from nlg_server.realization.shapes import Shape
from nlg_server.realization.time_phrases import PREPOSITIONAL
from nlg_server.realization.worded import Worded

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIMESTAMP = re.compile(
    rf"{ISO_DATE.pattern}(?P<clock>[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?"
)
_CLOCK_WITH_SECONDS = re.compile(r"\d\d:\d\d:00")
_DUCKLING_ENDING = re.compile(r"\.000[+-]\d\d:\d\d$")
_DUCKLING_DAYTIMES = {
    (0, 12): "morning",
    (4, 12): "morning",
    (12, 19): "afternoon",
    (18, 0): "evening",
}
# Less than a year in all, so that a date with no year can mean only one day.
_DAYS_WITHOUT_YEAR = range(-14, 351)
_MIDNIGHT = time()
_DAY = timedelta(days=1)


class Moment(NamedTuple):
    at: datetime
    """On its own wall clock."""
    has_clock: bool
    from_duckling: bool

    @property
    def is_whole_day(self) -> bool:
        return self.at.time() == _MIDNIGHT


def read_moment(value: object) -> Moment | None:
    if not isinstance(value, str) or not (found := _TIMESTAMP.fullmatch(value)):
        return None
    try:
        at = datetime.fromisoformat(value).replace(tzinfo=None)
    except ValueError:
        return None
    return Moment(at, bool(found["clock"]), bool(_DUCKLING_ENDING.search(value)))


class TimestampWriter:
    def __init__(self, locale: Locale | None, english: bool, today: Callable[[], date]) -> None:
        self._locale = locale or Locale("en")
        self._english = english
        self._today = today
        if locale:
            skeletons = locale.datetime_skeletons
            self._full_date = locale.date_formats["long"]
            self._short_date = skeletons.get("MMMMd", self._full_date)
            self._month = skeletons.get("yMMMM", self._full_date)
            self._clock = locale.time_formats["short"]
        else:
            self._full_date = self._short_date = parse_pattern("yyyy-MM-dd")
            self._month = parse_pattern("yyyy-MM")
            self._clock = parse_pattern("HH:mm")

    def read(self, text: str, kind: Kind, grain: object = None) -> Worded | None:
        """Word a text that is a timestamp. `grain` is Duckling's measure of its precision."""
        if kind is Kind.TIME and _CLOCK_WITH_SECONDS.fullmatch(text):
            text = f"2000-01-01T{text}"
        moment = read_moment(text)
        if not moment:
            return None
        if grain == "year":
            return self._worded("in", str(moment.at.year))
        if grain == "month":
            return self._worded("in", self._month.apply(moment.at, self._locale))
        if grain == "week" and self._english:
            return self._worded("in", f"the week of {self._day(moment.at)}")
        if kind is Kind.TIME and moment.has_clock and grain not in ("day", "week"):
            return self._worded("at", self._time(moment.at))
        if kind is Kind.DATE or moment.is_whole_day:
            return self._worded("on", self._day(moment.at))
        return self._worded("on", self._day_and_time(moment.at))

    def interval(self, start: Moment | None, end: Moment | None, kind: Kind) -> Worded | None:
        if start and end:
            return self._closed_interval(start, end, kind) if start.at < end.at else None
        moment = start or end
        if not moment:
            return None
        if moment.is_whole_day:
            point = self._day(moment.at)
            if start and self._english:
                return Worded(PREPOSITIONAL, f"from {point}", nominal=point)
        else:
            point = self._time(moment.at) if kind is Kind.TIME else self._day_and_time(moment.at)
        if not self._english:
            return Worded(Shape(), f"{'>' if start else '<'} {point}")
        return Worded(PREPOSITIONAL, f"{'after' if start else 'before'} {point}")

    def _closed_interval(self, start: Moment, end: Moment, kind: Kind) -> Worded:
        first, last = start.at, _last_included(start, end)
        if end.at - first >= _DAY:
            if first.date() == last.date():
                return self._worded("on", self._day(first))
            say = self._day if kind is Kind.DATE or end.is_whole_day else self._day_and_time
            if not self._english:
                return Worded(Shape(), f"{say(first)} \u2013 {say(last)}")
            span = f"{say(first)} to {say(last)}"
            return Worded(PREPOSITIONAL, f"from {span}", nominal=span)
        if kind is Kind.DATE:
            return self._worded("on", self._day(first))
        if not self._english:
            span = f"{self._time(first)}\u2013{self._time(last)}"
            return Worded(Shape(), span if kind is Kind.TIME else f"{self._day(first)}, {span}")
        daytime = _daytime(start, end)
        hours = f"between {self._time(first)} and {self._time(last)}"
        if kind is not Kind.TIME:
            within = f"in the {daytime}" if daytime else hours
            return self._worded("on", f"{self._day(first)} {within}")
        if daytime:
            return Worded(PREPOSITIONAL, f"in the {daytime}", nominal=f"the {daytime}")
        return Worded(PREPOSITIONAL, hours)

    def _worded(self, preposition: str, text: str) -> Worded:
        return Worded(Shape(), text, f"{preposition} {text}" if self._english else "")

    def _day(self, at: datetime) -> str:
        is_near = (at.date() - self._today()).days in _DAYS_WITHOUT_YEAR
        return str((self._short_date if is_near else self._full_date).apply(at, self._locale))

    def _time(self, at: datetime) -> str:
        if self._english and at.time() == _MIDNIGHT:
            return "midnight"
        text = str(self._clock.apply(at, self._locale)).replace("\u202f", " ")
        return text.replace(":00 ", " ") if self._english else text

    def _day_and_time(self, at: datetime) -> str:
        return f"{self._day(at)}{' at' if self._english else ','} {self._time(at)}"


def _daytime(start: Moment, end: Moment) -> str | None:
    if not end.from_duckling or start.at.minute or end.at.minute:
        return None
    return _DUCKLING_DAYTIMES.get((start.at.hour, end.at.hour))


def _last_included(start: Moment, end: Moment) -> datetime:
    """Duckling ends an interval one day, hour or minute after the end that the user gave."""
    if not end.from_duckling or (end.at - start.at < _DAY and _daytime(start, end)):
        return end.at
    if end.is_whole_day and end.at - start.at >= _DAY:
        return end.at - _DAY
    if end.at.minute % 5 == 1:
        return end.at - timedelta(minutes=1)
    hour = timedelta(hours=1)
    on_the_hour = not start.at.minute and not end.at.minute
    return end.at - hour if on_the_hour and end.at - start.at > hour else end.at
