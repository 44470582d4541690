"""The trains, their stations and their fares."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

STATIONS = {
    "Seoul": "Yongsan Station",
    "Daejeon": "Daejeon Station",
    "Daegu": "Seodaegu Station",
    "Pusan": "Pusan Station",
    "Gwangju": "Songjeong Station",
}
OTHER_SPELLINGS = {"busan": "Pusan", "taegu": "Daegu", "taejon": "Daejeon", "kwangju": "Gwangju"}
_WON_A_MINUTE = {"first class": 500, "standard class": 360}


@dataclass(frozen=True)
class Ride:
    train: str
    leaves: int
    """Minutes after midnight."""
    arrives: int

    def fare(self, seat_class: str) -> str:
        return f"₩{(self.arrives - self.leaves) * _WON_A_MINUTE[seat_class]:,}"


def city_named(text: str) -> str | None:
    name = text.strip().lower()
    return name.title() if name.title() in STATIONS else OTHER_SPELLINGS.get(name)


def station_of(city: str) -> dict[str, str]:
    """With its city, unless the station is named after it."""
    name = STATIONS[city]
    return {"name": name} if name.startswith(city) else {"name": name, "city": city}


def rides(origin: str, destination: str) -> list[Ride]:
    """The earliest first."""
    found = [
        Ride(train, stops[origin], stops[destination])
        for train, stops in _trains().items()
        if origin in stops and stops[origin] < stops.get(destination, 0)
    ]
    return sorted(found, key=lambda ride: ride.leaves)


@cache
def _trains() -> dict[str, dict[str, int]]:
    trains = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()[1:]:
        train, *stops = line.split(", ")
        trains[train] = {stop[:-6]: int(stop[-5:-3]) * 60 + int(stop[-2:]) for stop in stops}
    return trains
