"""Feedback and outcomes, read from conversations as Rasa records them."""

import json

import pytest

from nlg_server.rasa.protocol import decode_request
from nlg_server.service.learning.signals import Inbox
from nlg_server.service.responder import Responder
from tests.conversations import Conversation, responder_for

CONFIG = """
tasks:
  order:
    slots:
      size: {statement: "You want a {size} pizza.", question: "What size do you want?"}
      count: {statement: "You want {count} pizzas.", question: "How many do you want?"}
      name: {question: "What is your name?"}
feedback:
  intents:
    grumble: 2
    rate: {entity: score}
    opinion: {entity: feedback_value}
    feedback_positive: false
"""
NAMES = ["utter_thanks", "utter_done", "utter_default", "utter_ask_extra"]
DOMAIN = {"responses": {name: [{"text": "Canned."}] for name in NAMES}}


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return responder_for(tmp_path_factory.mktemp("bot"), CONFIG, DOMAIN)


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def chat(template, inbox):
    responder = Responder(template.bot, template._random, None, template.generator, inbox)
    return Conversation(responder, "order").user(size="large")


def outcomes(inbox):
    return {key: count for key, count in inbox.counts.responses.items() if key[1] != "asked"}


def tallied(inbox):
    outcomes = inbox.counts.outcomes.values()
    return [(each.prompt.asks, each.successes, each.failures) for each in outcomes]


def test_feedback_counts_once_and_for_the_prompt_before_it(chat, inbox):
    first = chat.bot("utter_ask_count")["nlg"]
    chat.user("feedback_negative").bot("utter_thanks")
    second = chat.bot("utter_ask_count")["nlg"]
    chat.user("grumble").bot("utter_thanks")
    found = [(each.prompt.id, each.score, each.response, each.trains) for each in inbox.feedback]
    assert found == [
        (first["id"], 0, "utter_ask_count", True),
        (second["id"], 2, "utter_ask_count", True),
    ]
    assert outcomes(inbox) == {}


def test_a_second_opinion_is_about_the_prompt_and_not_the_thanks(chat, inbox):
    said = chat.bot("utter_ask_count")["nlg"]
    for _ in range(2):
        chat.user("grumble").bot("utter_thanks")
    assert [each.prompt.id for each in inbox.feedback] == [said["id"]] * 2


def test_feedback_on_canned_text_is_kept_but_trains_nothing(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user(count=2).bot("utter_ask_extra")
    chat.user("grumble").bot("utter_thanks")
    (item,) = inbox.feedback
    assert (item.response, item.prompt, item.trains) == ("utter_ask_extra", None, False)


@pytest.mark.parametrize(
    ("intent", "confidence", "entities", "scores"),
    [
        ("rate", 1, [{"entity": "other", "value": 1}, {"entity": "score", "value": "7"}], [7]),
        ("rate", 1, [{"entity": "score", "value": 0}], [0]),
        *(
            ("rate", 1, [{"entity": "score", "value": v}], [])
            for v in (11, -1, "nan", "x", [], True)
        ),
        ("rate", 1, None, []),
        ("opinion", 1, [{"entity": "feedback_value", "value": "Positive"}], [10]),
        ("grumble", 0.39, [], []),
        ("feedback_positive", 1, [], []),
    ],
)
def test_scores(chat, inbox, intent, confidence, entities, scores):
    chat.bot("utter_ask_count")
    parsed = {"intent": {"name": intent, "confidence": confidence}, "entities": entities}
    chat.user().events[-1]["parse_data"] = parsed
    chat.bot("utter_thanks")
    assert [each.score for each in inbox.feedback] == scores


@pytest.mark.parametrize("change", [{"template": "I am Kim"}, {"task": "x"}, {"leaning": 1e300}])
def test_a_changed_record_or_a_strange_name_is_never_stored(chat, inbox, change):
    nlg = chat.bot("utter_ask_count")["nlg"]
    chat.events[-1]["metadata"] = {"utter_action": "I am Kim", "nlg": nlg | change}
    chat.user("grumble").bot("I am Kim")
    (item,) = inbox.feedback
    assert (item.response, item.prompt, item.trains) == (None, None, False)
    assert "Kim" not in repr(inbox.counts)


def test_answers_count_once_up_to_the_end_of_the_form(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user(count=2).peek("utter_ask_name")
    chat.bot("utter_ask_name")
    chat.user(name="Kim").form = None
    chat.bot("utter_done")
    chat.bot("utter_thanks")
    assert tallied(inbox) == [(("count",), 1, 0), (("name",), 1, 0)]


def test_an_answer_that_a_validator_refuses_is_a_re_ask(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user(count=99).bot("utter_thanks")
    chat.set(count=None).bot("utter_ask_count")
    assert outcomes(inbox) == {("utter_ask_count", "reasked"): 1}
    assert tallied(inbox) == [(("count",), 0, 1)]


def test_a_fallback_counts_once(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user("nlu_fallback").bot("utter_default")
    chat.bot("utter_ask_count")
    assert outcomes(inbox) == {("utter_ask_count", "misunderstood"): 1}


def test_small_talk_is_no_failure(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user("greet").bot("utter_thanks")
    chat.bot("utter_ask_count")
    assert outcomes(inbox) == {}


def test_a_correction_counts_against_the_prompt_that_got_the_wrong_answer(chat, inbox):
    chat.bot("utter_ask_count")
    chat.user(count=2).bot("utter_ask_name")
    chat.user(count=3).bot("utter_ask_name")
    assert tallied(inbox) == [(("count",), 1, 1)]
    assert ("utter_ask_name", "reasked") not in outcomes(inbox)


def test_one_conversations_outcomes_are_capped(chat, inbox):
    for _ in range(60):
        chat.bot("utter_ask_count")
        chat.user()
    assert sum(failures for *_, failures in tallied(inbox)) == 30


def test_real_rasas_requests(chat, inbox, reference_data):
    for line in (reference_data / "rasa-traffic/requests.jsonl").read_text().splitlines():
        body = json.loads(line.replace('"name": "feedback_positive"', '"name": "grumble"'))
        chat.responder.reply(decode_request(json.dumps(body).encode()))
    assert [each.score for each in inbox.feedback] == [0, 8, 2]
