import json
from dataclasses import replace

import pytest

from nlg_server.rasa.events import History
from nlg_server.rasa.progress import Course, read_progress
from nlg_server.rasa.protocol import decode_request

QUESTIONS = {"ask_a", "ask_b"}
COURSE = Course({"form": ("a", "b")}, {"form"}, QUESTIONS, QUESTIONS, {"booked"}, {"praise"})
BEGUN = "user | action form | active_loop form | bot ask_a | user | slot a 1"
FILLED = f"{BEGUN} | bot ask_b | user | slot b 2 | action form"


def progress(script, response, course=COURSE):
    """`script` lists events as `kind name value`."""
    tracker = {"slots": {}, "events": []}
    for step in script.split("|"):
        kind, name, value, *_ = [*step.split(), None, None]
        event = {"event": kind, "name": name, "value": value}
        if kind == "user":
            event["parse_data"] = {"intent": {"name": name}}
        elif kind == "bot":
            event["metadata"] = {"utter_action": name}
        elif kind == "slot":
            tracker["slots"][name] = value
        elif kind == "active_loop":
            tracker["active_loop"] = {"name": name}
        elif kind == "reset_slots":
            tracker["slots"] = {}
        tracker["events"].append(event)
    return progress_in(json.dumps({"response": response, "tracker": tracker}).encode(), course)


def progress_in(body, course):
    request = decode_request(body)
    return read_progress(request, History(request.tracker.events), course)


@pytest.mark.parametrize(
    "ending",
    [
        "active_loop",
        "active_loop | action submit | reset_slots",
        "active_loop | action submit | slot a | slot b",
        "active_loop | action other_form | active_loop other_form",
        "active_loop | action submit | bot | user thanks | bot | user bye",
    ],
)
def test_a_form_that_closes_with_its_slots_filled_is_finished(ending):
    found = progress(f"{FILLED} | {ending}", "done")
    assert (found.completed, found.turns) == (True, 2)


@pytest.mark.parametrize(
    "script",
    [
        FILLED,
        f"{FILLED} | slot b",
        f"{FILLED} | action action_deactivate_loop | active_loop",
        f"{BEGUN} | bot ask_b | user stop | action action_cancel | active_loop",
        f"{BEGUN} | bot ask_b | user stop | active_loop | bot stopped | user | slot b 2",
        "user | slot a 1 | slot b 2 | active_loop other_form | active_loop",
        f"{FILLED} | active_loop | restart | user",
    ],
)
def test_a_running_cancelled_or_other_form_is_not(script):
    assert not progress(script, "done").completed


def test_a_goal_response_finishes_whatever_the_slots():
    found = progress(BEGUN, "booked")
    assert (found.completed, found.turns) == (True, 1)


def test_a_flow_is_finished_by_its_last_slot():
    flow, begun = replace(COURSE, forms=()), "user | bot ask_a | user | slot a 1"
    assert not progress(begun, "ask_b", flow).completed
    assert progress(f"{begun} | bot ask_b | user | slot b 2", "done", flow).turns == 2


def test_a_form_longer_than_the_events_read_is_still_finished():
    detour = " | bot ask_b | user" * 300
    assert progress(f"{BEGUN}{detour} | slot b 2 | action form | active_loop", "done").completed


@pytest.mark.parametrize(
    ("rest", "reasks", "fallbacks"),
    [
        ("bot ask_b", 0, 0),
        ("bot ask_b | user | slot b", 1, 0),
        ("bot ask_b | user | bot ask_b | user", 2, 0),
        ("bot ask_b | user praise | bot thanks", 0, 0),
        ("bot ask_b | user nlu_fallback | action action_default_fallback | bot default", 1, 1),
        ("bot ask_b | user | action action_default_fallback | bot default | rewind | user", 1, 1),
        ("bot ask_b | user stop | active_loop | bot stopped | user | active_loop form", 0, 0),
    ],
)
def test_reasks_and_fallbacks(rest, reasks, fallbacks):
    found = progress(f"user nlu_fallback | bot default | {BEGUN} | {rest}", "ask_b")
    assert (found.reasks, found.fallbacks) == (reasks, fallbacks)


def test_a_conversation_recorded_from_rasa(reference_data):
    slots = ("origin", "destination", "date", "departure_time", "arrival_time", "seat_class")
    asks = {f"utter_ask_{slot}" for slot in slots}
    course = Course({"travel_form": slots}, {"travel_form"}, asks, asks, (), {"feedback_negative"})
    bodies = (reference_data / "rasa-traffic/requests.jsonl").read_bytes().splitlines()
    seen = [progress_in(body, course) for body in bodies]
    first = next(index for index, each in enumerate(seen) if each.completed)
    assert json.loads(bodies[first])["response"] == "utter_offer"
    assert (seen[first].turns, seen[first].reasks, seen[first].fallbacks) == (8, 2, 1)
