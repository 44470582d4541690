"""A second question changes the dialogue, so only designers can call for one."""

import pytest

from nlg_server.evolution.guidance import Guidance
from nlg_server.evolution.taste import Taste
from tests.conversations import Conversation, responder_for

CONFIG = """
tasks:
  t:
    slots:
      size: {question: "What size do you want?"}
      day: {question: "What day do you want to come?"}
"""
DOMAIN = """
entities: [size, day]
slots:
  size: {type: text, mappings: [{type: from_entity, entity: size}]}
  day: {type: text, mappings: [{type: from_entity, entity: day}]}
forms:
  t: {required_slots: [size, day]}
"""


@pytest.mark.parametrize(("liked", "asks"), [("length:words", 1), ("form:extra_questions", 2)])
def test_it_takes_a_taste_for_two_questions_and_not_for_length(tmp_path, liked, asks):
    responder = responder_for(tmp_path, CONFIG, DOMAIN)
    responder.generator.guidance = Guidance(Taste.from_snapshot({liked: 2.0}))
    chat = Conversation(responder, "t").user()
    assert max(len(chat.peek("utter_ask_size")["nlg"]["asks"]) for _ in range(100)) == asks
