"""What is said when, over whole conversations."""

import logging
import re

import pytest

from nlg_server.realization.template import Template
from tests.conversations import Conversation, responder_for

CONFIG = """
tasks:
  order:
    slots:
      size:
        statement: You want a {size} pizza.
        question: What size do you want?
      count:
        statement: You want {count} pizzas.
        question: How many pizzas do you want?
      time:
        statement: You are picking up the order at {time}.
        question: [What time are you picking up the order?, When will you collect it?]
        help: Give me a time such as 7pm.
      name:
        statement: Your name is {name}.
        question: What is your name?
      card:
        question: What is your card number?
      cutlery:
        statement: You need cutlery.
        question: Do you need cutlery?
responses:
  utter_confirm: {task: order, intention: confirm}
  utter_recap: {task: order, intention: inform, slots: [size, count]}
  utter_ask_pizzas: {task: order, intention: request, slots: [size, count]}
"""
DOMAIN = """
entities: [size, count, time]
slots:
  size: {type: text, mappings: [{type: from_entity, entity: size}]}
  count: {type: float, mappings: [{type: from_entity, entity: count}]}
  time: {type: text, mappings: [{type: from_entity, entity: time}]}
  name: {type: text, mappings: [{type: from_text}]}
forms:
  order: {required_slots: [size, count, time, name, card, cutlery]}
  survey: {required_slots: [name]}
responses:
  utter_greet: [{text: Hello!}]
  utter_ask_size:
    - {text: Size?, buttons: [{title: Large, payload: /large}], image: sizes.png}
  utter_ask_count:
    - text: Count?
    - {text: Count by voice?, channel: phone}
    - {text: Two for one today!, condition: [{type: slot, name: size, value: family}]}
  utter_ask_time: [{text: Time?}]
  utter_ask_name: [{text: Name?}]
  utter_confirm: [{text: All good?}]
"""


@pytest.fixture(scope="module")
def responder(tmp_path_factory):
    return responder_for(tmp_path_factory.mktemp("bot"), CONFIG, DOMAIN)


@pytest.fixture
def chat(responder):
    return Conversation(responder, "order")


def asked_for_time(chat):
    chat.user(size="large").bot("utter_ask_count")
    return chat.user(count=2).bot("utter_ask_time")["text"]


def test_a_response_with_no_goal_is_canned(chat):
    assert chat.peek("utter_greet") == {"text": "Hello!"}
    assert chat.peek("utter_unknown") == {}


def test_a_generated_reply_keeps_the_canned_parts(chat):
    reply = chat.peek("utter_ask_size")
    assert reply["nlg"]["source"] == "generated"
    assert (reply["buttons"], reply["image"]) == (
        [{"title": "Large", "payload": "/large"}],
        "sizes.png",
    )


def test_a_conditional_or_channel_variation_wins(chat, responder):
    assert chat.user(size="family").texts("utter_ask_count") == {"Two for one today!"}
    by_phone = Conversation(responder, "order", channel="phone")
    assert by_phone.texts("utter_ask_count") == {"Count by voice?"}


def test_a_slot_that_another_form_asks_for_is_canned(responder):
    assert Conversation(responder, "survey").peek("utter_ask_name") == {"text": "Name?"}


def test_what_is_new_is_confirmed_and_what_is_old_is_not(chat):
    asked_for_time(chat)
    for text in chat.user(time="7pm").texts("utter_ask_name"):
        assert "7pm" in text
        assert "large" not in text


def test_a_correction_is_said_back_first(chat):
    asked_for_time(chat)
    texts = chat.user(size="small").texts("utter_ask_time")
    assert all("small pizza" in text.split("?")[0] and "large" not in text for text in texts)
    assert all("now" in text.lower() or "I've" in text for text in texts)


def test_a_value_given_again_is_no_correction(chat):
    asked_for_time(chat)
    assert not any("large" in text for text in chat.user(size="large").texts("utter_ask_time"))


def test_a_correction_that_a_fallback_undid_counts_when_it_is_repeated(chat):
    asked_for_time(chat)
    chat.user("nlu_fallback", size="small").events.append({"event": "rewind"})
    assert all("small" in text for text in chat.user(size="small").texts("utter_ask_time"))


def test_a_second_order_corrects_nothing(chat):
    asked_for_time(chat)
    chat.set(size=None, count=None).user(size="small")
    for text in chat.texts("utter_ask_count"):
        assert "small" in text
        assert "now" not in text.lower()
        assert "I've" not in text


def test_a_refused_answer_is_asked_again_briefly_in_other_words_and_then_with_help(chat):
    first = asked_for_time(chat)
    chat.user(time="never").refuse("time")
    for text in chat.texts("utter_ask_time"):
        assert ("collect" in first) != ("collect" in text)
        assert not any(value in text for value in ("large", "2", "never", "7pm"))
    chat.bot("utter_ask_time")
    chat.user(time="later").refuse("time")
    assert chat.texts("utter_ask_time") == {"Give me a time such as 7pm."}


def test_a_digression_is_no_failure(chat):
    asked_for_time(chat)
    for _ in range(3):
        chat.user("greet").bot("utter_greet")
        text = chat.bot("utter_ask_time")["text"]
        assert "again" not in text
        assert "7pm" not in text


def test_the_stale_value_of_the_asked_slot_is_not_said(chat):
    assert not any("large" in text for text in chat.user(size="large").texts("utter_ask_size"))


def test_a_confirmation_says_all_but_the_slots_with_no_statement(chat):
    chat.user(size="large", count=1, time="7pm", name="Ada", card="4111", cutlery=False)
    for text in chat.texts("utter_confirm"):
        assert "1 large pizza" in text
        assert "pizzas" not in text
        assert text.count("7pm") == text.count("Ada") == text.count("don't need cutlery") == 1
        assert "4111" not in text
        assert text.endswith("?")


@pytest.mark.parametrize(
    ("statement", "denial"),
    [
        ("You'd like us to pack.", "You don't want us to pack."),
        ("You would like to pay now.", None),
        ("You'd like to pay by card.", "You don't want to pay by card."),
        ("There is a lift.", "There isn't a lift."),
        ("Someone was hurt.", "Nobody was hurt."),
        ("You must bring a helmet.", "You don't have to bring a helmet."),
    ],
)
def test_a_no_is_said_only_where_the_statement_has_a_plain_denial(tmp_path, statement, denial):
    config = {
        "tasks": {"t": {"slots": {"answer": {"statement": statement}}}},
        "responses": {"utter_recap": {"task": "t", "intention": "inform"}},
    }
    chat = Conversation(responder_for(tmp_path, config)).user(answer=False)
    assert chat.peek("utter_recap").get("text") == denial


def test_a_statement_that_gives_its_value_away_stays_out_of_the_record(chat):
    reply = chat.user(cutlery=True).peek("utter_confirm")
    assert "cutlery." in reply["text"]
    assert reply["nlg"]["template"] == "(says {cutlery})"


def test_nor_does_the_rest_of_the_record_tell_a_yes_from_a_no(chat):
    def records(answer):
        chat.user(size="large", cutlery=answer)
        return {chat.peek("utter_confirm")["nlg"]["id"] for _ in range(60)}

    assert records(True) == records(False)


def test_a_value_after_a_reset_corrects_nothing(chat):
    chat.user(size="large").bot("utter_confirm")
    chat.events.append({"event": "reset_slots"})
    chat.user("again").user(size="small")
    for text in chat.texts("utter_ask_count"):
        assert "small" in text
        assert not re.search(r"(?i)\b(now|updated|changed)\b", text)


def test_a_very_long_value_is_never_said(chat):
    chat.user(size="large", name="x" * 5000)
    assert not any("xxx" in text for text in chat.texts("utter_ask_time"))
    assert chat.peek("utter_confirm") == {"text": "All good?"}


def test_arguments_override_slots(chat):
    assert chat.user(size="large", name="Ada").texts("utter_recap", size="small", count=3) <= {
        f"You{verb} 3 small pizzas." for verb in (" want", "'d like", " would like")
    }


def test_slots_asked_together_are_asked_unless_known(chat):
    assert list(chat.peek("utter_ask_pizzas")["nlg"]["asks"]) == ["size", "count"]
    assert list(chat.user(size="large").peek("utter_ask_pizzas")["nlg"]["asks"]) == ["count"]


@pytest.mark.parametrize(
    ("known", "response", "further"),
    [
        ({"size": "large"}, "utter_ask_count", "time"),
        ({}, "utter_ask_size", None),  # It has buttons.
        ({"size": "large", "count": 2}, "utter_ask_time", None),  # A name is not an entity.
        ({"size": "large", "count": 2}, "utter_ask_name", None),  # It takes the whole answer.
    ],
)
def test_a_second_slot_may_be_asked_only_where_the_form_could_take_it(
    chat, responder, monkeypatch, known, response, further
):
    states = []
    table = responder.generator.table
    monkeypatch.setattr(responder.generator, "table", lambda s: states.append(s) or table(s))
    chat.user(**known).peek(response)
    assert states[0].may_ask == further


def test_a_failure_gives_the_canned_answer_and_logs_no_value(chat, responder, monkeypatch, caplog):
    def fail(self, values):
        raise KeyError(values["size"].text)

    monkeypatch.setattr(Template, "fill", fail)
    with caplog.at_level(logging.WARNING):
        assert chat.user(size="large").peek("utter_ask_time") == {"text": "Time?"}
    assert responder.fallbacks["utter_ask_time", "error"] == 1
    assert "KeyError" in caplog.text
    assert "large" not in caplog.text
