from datetime import date

import pytest

from rasa_project.trips.answers import judge
from rasa_project.trips.details import find_details
from rasa_project.trips.timetable import rides

MAPPINGS = {
    ("city", "from"): "origin",
    ("city", "to"): "destination",
    ("time", "departure"): "departure_time",
    ("time", "arrival"): "arrival_time",
    ("date", None): "date",
    ("seat_class", None): "seat_class",
}


def heard(text, asked=None, **known):
    """What the form holds after a message, with the domain's mappings applied as Rasa would."""
    details = find_details(text)
    mapped = {
        MAPPINGS[d.entity, d.role]: d.value for d in details if (d.entity, d.role) in MAPPINGS
    }
    slots = known | mapped | {"requested_slot": asked}
    verdict = judge(slots, text, [detail._asdict() for detail in details], date(2027, 1, 2))
    return [value for value in verdict.slots.values() if value], verdict.remarks


@pytest.mark.parametrize(
    ("text", "asked", "values"),
    [
        ("I am traveling from Seoul to Pusan", None, ["Seoul", "Pusan"]),
        ("I want to go to busan from seoul please", None, ["Seoul", "Pusan"]),
        ("seoul to daegu next friday", None, ["Seoul", "Daegu", "next Friday"]),
        ("Seoul", "origin", ["Seoul"]),
        ("not Seoul, Daegu", "origin", ["Daegu"]),
        ("on the 10th of oct", "date", ["October 10"]),
        ("May 3 at 9", "date", ["May 3", "9 AM"]),
        ("2027-03-05", "date", ["March 5"]),
        ("9am", "departure_time", ["9 AM"]),
        ("around 4", "departure_time", ["4 PM"]),
        ("14:30", "arrival_time", ["2:30 PM"]),
        ("9 a.m.", "departure_time", ["9 AM"]),
        ("between 9 and 1", "departure_time", ["9 AM", "1 PM"]),
        ("leave by 9:15 and arrive at noon", None, ["9:15 AM", "12 PM"]),
        ("at seven in the evening", "departure_time", ["7 PM"]),
        ("any time", "arrival_time", ["11:59 PM"]),
        ("first", "seat_class", ["first class"]),
        ("second class is fine", "seat_class", ["standard class"]),
        ("good morning, I want to travel", None, []),
    ],
)
def test_free_text_fills_the_right_slots(text, asked, values):
    assert heard(text, asked) == (values, [])


def test_a_correction_changes_what_was_said_last():
    assert heard("make it 10am instead", "arrival_time", departure_time="9 AM")[0] == ["10 AM"]
    both = {"departure_time": "9 AM", "arrival_time": "5 PM"}
    assert heard("no, 6pm", None, **both)[0] == ["9 AM", "6 PM"]


@pytest.mark.parametrize(
    ("text", "asked", "known", "remark"),
    [
        ("to Atlantis", "destination", {}, "utter_unknown_city"),
        ("Seoul", "destination", {"origin": "Seoul"}, "utter_same_city"),
        ("Daegu", None, {"origin": "Seoul", "destination": "Pusan"}, "utter_which_end"),
        ("yesterday", "date", {}, "utter_bad_date"),
        ("February 30", "date", {}, "utter_bad_date"),
        ("May 3, 2020", "date", {}, "utter_bad_date"),
        ("25:00", "departure_time", {}, "utter_bad_time"),
        ("8am", "arrival_time", {"departure_time": "9 AM"}, "utter_arrival_too_early"),
    ],
)
def test_an_impossible_answer_is_refused_and_nothing_else_is_lost(text, asked, known, remark):
    assert heard(text, asked, **known) == (list(known.values()), [remark])


def test_rides_run_in_the_asked_direction_and_in_order():
    found = rides("Pusan", "Daejeon")
    assert [ride.leaves for ride in found] == sorted(ride.leaves for ride in found)
    assert {ride.arrives - ride.leaves for ride in found} == {105}
    assert rides("Daegu", "Gwangju") == []
