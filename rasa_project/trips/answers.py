"""Puts what the user said into the form's slots, and refuses what cannot be."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from .times import read_day, read_time, write_time
from .timetable import STATIONS, city_named

CITIES = ("origin", "destination")
TIMES = ("departure_time", "arrival_time")
SLOTS = (*CITIES, "date", *TIMES, "seat_class")

_CORRECTS = re.compile(r"\b(?:instead|actually|make (?:it|that)|change|meant?|sorry|no)\b", re.I)
_REFUSALS = {
    **dict.fromkeys(CITIES, "utter_unknown_city"),
    **dict.fromkeys(TIMES, "utter_bad_time"),
    "date": "utter_bad_date",
    "seat_class": "utter_bad_seat_class",
}


@dataclass
class Verdict:
    slots: dict[str, str | None]
    refused: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """The responses that say what was refused."""
    arguments: dict[str, str] = field(default_factory=lambda: {"cities": ", ".join(STATIONS)})

    def refuse(self, slot: str, response: str | None = None) -> None:
        self.slots[slot] = None
        self.refused.append(slot)
        if (response := response or _REFUSALS[slot]) not in self.remarks:
            self.remarks.append(response)


def judge(
    slots: Mapping[str, Any], text: str, entities: Sequence[Mapping[str, Any]], today: date
) -> Verdict:
    """`slots` already holds the entities that had a role."""
    verdict = Verdict({slot: slots.get(slot) for slot in SLOTS})
    for entity in entities:
        if not entity.get("role"):
            _place(
                verdict, entity["entity"], str(entity["value"]), slots.get("requested_slot"), text
            )
    trip = verdict.slots
    for slot, value in trip.items():
        if value is not None:
            trip[slot] = _read(slot, str(value), trip, today)
            if trip[slot] is None:
                verdict.refuse(slot)
    if trip["origin"] and trip["origin"] == trip["destination"]:
        just_left_from = any(entity.get("role") == "from" for entity in entities)
        is_origin = slots.get("requested_slot") == "origin" and not just_left_from
        verdict.refuse("origin" if is_origin else "destination", "utter_same_city")
    leaves, arrives = (read_time(trip[slot] or "") for slot in TIMES)
    if leaves is not None and arrives is not None and arrives <= leaves:
        verdict.refuse("arrival_time", "utter_arrival_too_early")
    return verdict


def _place(verdict: Verdict, entity: str, value: str, asked: str | None, text: str) -> None:
    """A bare city, time or number answers the question, unless the message is a correction."""
    trip = verdict.slots
    if entity == "number" and asked == "seat_class":
        trip[asked] = {"1": "first", "2": "standard"}.get(value, value)
    pair = {"city": CITIES, "time": TIMES}.get(entity, TIMES if asked in TIMES else ())
    if not pair or entity not in ("city", "time", "number"):
        return
    empty = [slot for slot in pair if trip[slot] is None]
    filled = [slot for slot in pair if trip[slot] is not None]
    if empty and not (filled and _CORRECTS.search(text)):
        trip[asked if asked in empty else empty[0]] = value
    elif len(filled) == 1:
        trip[filled[0]] = value
    elif entity == "city":
        verdict.remarks.append("utter_which_end")
        verdict.arguments["city"] = city_named(value) or value
    else:
        wanted = read_time(value) or 0
        trip[min(filled, key=lambda slot: abs((read_time(trip[slot] or "") or 0) - wanted))] = value


def _read(slot: str, value: str, trip: Mapping[str, str | None], today: date) -> str | None:
    if slot in CITIES:
        return city_named(value)
    if slot == "date":
        return read_day(value, today)
    if slot == "seat_class":
        if re.match("first|1st|business", value.lower()):
            return "first class"
        return "standard class" if re.match("standard|second|2nd|economy", value.lower()) else None
    is_arrival = slot == "arrival_time"
    after = read_time(trip["departure_time"] or "") if is_arrival else None
    minutes = read_time(value, latest=is_arrival, after=after)
    return None if minutes is None else write_time(minutes)
