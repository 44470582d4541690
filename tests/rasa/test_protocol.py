import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_server.rasa.protocol import MAX_DEPTH, BadRequestError, decode_request
from tests.rasa.requests import body, request


def test_the_fields_are_typed_and_events_stay_undecoded():
    asked = request("utter_a", {"a": 1}, active_loop={"name": "f"}, events=[{"event": "user"}])
    assert (asked.response, asked.channel_name) == ("utter_a", "rest")
    assert (asked.tracker.sender_id, asked.tracker.form) == ("someone", "f")
    assert asked.tracker.events == [msgspec.Raw(b'{"event": "user"}')]
    assert request("utter_a", active_loop={}).tracker.form is None


def test_rasa_2_names_the_response_template():
    assert decode_request(b'{"template": "utter_a", "tracker": {}}').response == "utter_a"


def test_arguments_override_slots_but_an_actions_empty_parts_do_not():
    slots = {"city": "Seoul", "day": "Monday", "image": "cat.png"}
    asked = request("utter_a", slots, {"city": "Pusan", "day": None, "image": None, "text": None})
    assert asked.values == {"city": "Pusan", "day": None, "image": "cat.png", "text": None}
    assert asked.tracker.slots == slots


def test_what_python_writes_beyond_strict_json_is_read():
    events = [{"text": "\ud83d", "confidence": float("inf")}]
    asked = request("utter_a", {"score": float("nan"), "name": "Zoë\ud83d"}, events=events)
    assert asked.values == {"score": None, "name": "Zoë?"}
    assert msgspec.json.decode(asked.tracker.events[0]) == {"text": "?", "confidence": None}


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "malformed JSON"),
        (b'{"response": "secret', "malformed JSON"),
        (b'{"response": "secret\xff"}', "UTF-8"),
        (b'["secret"]', "Expected `object`"),
        (b'{"tracker": {}}', "`response`"),
        (b'{"response": ["secret"]}', "$.response"),
        (b'{"response": "a", "tracker": {"slots": "secret"}}', "$.tracker.slots"),
        (b'{"response": "a", "tracker": {"events": {}}}', "$.tracker.events"),
        (b'{"response": "a", "channel": "secret"}', "$.channel"),
        (b'{"response": "a", "arguments": ["secret"]}', "$.arguments"),
    ],
)
def test_a_bad_body_is_refused_by_field_and_not_quoted(content, named):
    with pytest.raises(BadRequestError) as caught:
        decode_request(content)
    assert named in str(caught.value)
    assert "secret" not in str(caught.value)


def nested(place, depth):
    return json.dumps(body("a", **place)).replace('"X"', "[" * depth + "]" * depth).encode()


@pytest.mark.parametrize("place", [{"slots": {"a": "X"}}, {"arguments": {"a": "X"}}])
def test_values_nest_up_to_the_limit(place):
    assert decode_request(nested(place, MAX_DEPTH)).values["a"]
    with pytest.raises(BadRequestError, match="nested"):
        decode_request(nested(place, MAX_DEPTH + 1))


@pytest.mark.parametrize("place", [{"events": ["X"]}, {"unknown": "X"}, {"slots": {"a": "X"}}])
def test_endless_nesting_is_refused_anywhere(place):
    with pytest.raises(BadRequestError, match="nested"):
        decode_request(nested(place, 1_000_000))


@given(st.integers(0, 200), st.integers(0, 10), st.binary(max_size=4))
def test_a_damaged_body_is_read_or_refused(start, length, junk):
    whole = json.dumps(body("utter_a", {"a": [1.5]}, {"b": "é"}, events=[{"c": None}])).encode()
    try:
        outcome = decode_request(whole[:start] + junk + whole[start + length :]).response
    except BadRequestError as error:
        outcome = str(error)
    assert outcome
