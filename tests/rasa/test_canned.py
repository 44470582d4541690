import json
from random import Random

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.rasa.canned import CannedResponses
from nlg_server.rasa.templates import compile_format
from tests.rasa.requests import REPLY_SCHEMA, request

VIP = [{"type": "slot", "name": "tier", "value": "VIP"}]
JINJA = {"template": "jinja"}


@pytest.fixture
def canned_of(domain_of):
    def build(*variations, **others):
        responses = {"utter_a": variations, **others}
        return CannedResponses(domain_of(json.dumps({"responses": responses})))

    return build


def answer(canned, *args, **kwargs):
    return canned.answer(request("utter_a", *args, **kwargs), Random(0))


def texts(canned, *args):
    asked, random = request("utter_a", *args), Random(0)
    return {canned.answer(asked, random).message["text"] for _ in range(50)}


@pytest.mark.parametrize(
    ("tier", "channel", "text"),
    [
        ("vip", "slack", "both"),
        (None, "slack", "slack"),
        ("vip", "sms", "sms"),
        ("vip", "rest", "vip"),
        ("other", "rest", "default"),
    ],
)
def test_order_of_choice(canned_of, tier, channel, text):
    canned = canned_of(
        {"text": "default"},
        {"text": "vip", "condition": VIP},
        {"text": "sms", "channel": "sms"},
        {"text": "slack", "channel": "slack"},
        {"text": "both", "channel": "slack", "condition": VIP},
    )
    found = answer(canned, {"tier": tier}, channel=channel)
    assert (found.message["text"], found.specific) == (text, text != "default")


def test_nothing_to_say_is_an_empty_message(canned_of):
    canned = canned_of({"text": "vip", "condition": VIP})
    assert answer(canned).message == {}
    assert canned.answer(request("utter_restart"), Random(0)).message == {}


def test_each_message_is_the_callers_own(canned_of):
    canned = canned_of({"text": "Hi"})
    answer(canned).message["text"] = "changed"
    assert answer(canned).message == {"text": "Hi"}


def test_rich_parts_are_filled_and_keep_their_types(canned_of):
    button = {"title": "{n}", "payload": '/a{{"n": {n}}}'}
    custom = {"rows": [1, True, None, {"n": "{n}", "raw": '/a{"n": 1}'}]}
    canned = canned_of({"buttons": [button], "custom": custom, "elements": [{"title": "{n}"}]})
    assert answer(canned, {"n": 1}, {"n": 2, "buttons": [{"title": "Rasa adds this"}]}).message == {
        "buttons": [{"title": "2", "payload": '/a{"n": 2}'}],
        "custom": {"rows": [1, True, None, {"n": "2", "raw": '/a{"n": 1}'}]},
        "elements": [{"title": "{n}"}],
    }


@given(st.text() | st.sampled_from(["a0[1]", "{other}", "%s", "{{ 1 + 1 }}"]))
def test_a_value_is_opaque_text(value):
    template = compile_format("100% {a}, {other}")
    assert template.fill({"a": value, "other": 0}) == f"100% {value}, 0"


@pytest.mark.parametrize("text", ["Smile :}", "{} {0}", "{}", "{a.__class__}", "{a} {unknown}"])
def test_text_that_is_no_template_stays_whole(canned_of, text):
    assert answer(canned_of({"text": text}), {"a": "secret"}).message == {"text": text}


def test_a_variation_whose_slots_are_filled_is_preferred(canned_of):
    canned = canned_of({"text": "Hi {name}"}, {"text": "Hi"}, {"text": "Hi {unknown}"})
    assert texts(canned, {"name": None}) == {"Hi"}
    assert texts(canned, {"name": 0}) == {"Hi", "Hi 0"}
    assert texts(canned_of({"text": "Hi {name}"}), {"name": None}) == {"Hi None"}


def test_parts_on_which_rasa_would_raise_are_left_out(canned_of):
    parts = {"text": 42, "id": 7, "custom": [1], "attachment": "a.pdf", "buttons": ["yes"]}
    message = answer(canned_of(parts)).message
    assert message == {"text": "42", "id": "7"}
    assert answer(canned_of({"text": None, "custom": {"a": 1}})).message == {"custom": {"a": 1}}
    jsonschema.validate(message, REPLY_SCHEMA)


@pytest.mark.parametrize("condition", ["slots.age >= 18", "{{ slots.age }} >= 18"])
def test_pro_string_conditions(canned_of, condition):
    canned = canned_of({"text": "adult", "condition": condition}, {"text": "child"})
    found = [texts(canned, {"age": age}) for age in (18, 17, None)]
    assert found == [{"adult"}, {"child"}, {"child"}]


def test_pro_apologises_when_no_variation_fits(canned_of):
    canned = canned_of({"text": "A", "condition": VIP}, utter_internal_error_rasa=[{"text": "Oh"}])
    assert texts(canned) == {"Oh"}


def test_pro_jinja_sees_slots_and_the_flows_context(canned_of):
    text = "{{ name | upper }}: {{ context.names | join(' or ') }}, {{ context.collect }}"
    stack = [
        {"type": "flow", "names": ["hidden"]},
        {"type": "pattern_clarification", "names": ["a", "b"]},
        {"type": "pattern_collect_information", "collect": "c"},
    ]
    found = answer(canned_of({"text": text, "metadata": JINJA}), {"name": "{{x}}"}, stack=stack)
    assert found.message["text"] == "{{X}}: a or b, c"


@pytest.mark.parametrize("text", ["{{ a.__class__.__mro__ }}", "{{ a.pop() }}", "{{ b.c.d }}"])
def test_jinja_that_fails_or_leaves_the_sandbox_stays_whole(canned_of, text):
    assert texts(canned_of({"text": text, "metadata": JINJA}), {"a": [1]}) == {text}


@pytest.mark.parametrize("broken", [{"metadata": JINJA}, {"condition": "slots.a >"}])
def test_a_syntax_error_is_refused_with_its_place(canned_of, broken):
    with pytest.raises(ConfigError, match=r"domain\.yml:1: .*`utter_a` does not parse"):
        canned_of({"text": "{% if %}", **broken})


def test_pro_translations_follow_the_language_slot(canned_of):
    button = {"title": "Yes", "payload": "/yes", "translation": {"de": {"title": "Ja"}}}
    translated = {"text": "Hi {a}", "translation": {"de": "Hallo {a}"}, "buttons": [button]}
    canned = canned_of(translated, {"text": "Hello"})
    assert texts(canned, {"language": "de", "a": 1}) == {"Hallo 1"}
    assert texts(canned, {"language": "en", "a": 1}) == {"Hi 1", "Hello"}
    german = answer(canned, {"language": "de", "a": 1})
    assert german.message == {"text": "Hallo 1", "buttons": [{"title": "Ja", "payload": "/yes"}]}
    assert german.specific
