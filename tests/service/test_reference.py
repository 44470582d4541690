"""A designer's pronouns keep their meaning, and a no is said as well as a yes."""

import pytest

from nlg_server.config.schema import Kind
from nlg_server.planning.english.denials import denial
from nlg_server.planning.english.reference import Referents
from nlg_server.realization.symbols import read_symbols, write_symbols
from tests.conversations import Conversation, responder_for

HIRE = """
tasks:
  t:
    slots:
      tool: {statement: "You are hiring a {tool}.", question: "What are you hiring?"}
      extra: {statement: "We will add a {extra}.", question: "What shall we add?"}
      used: {statement: "You have used one before.", question: "Have you used one before?"}
responses: {utter_confirm: {task: t, intention: confirm}}
"""


@pytest.fixture
def chat(tmp_path):
    chat = Conversation(responder_for(tmp_path, HIRE), "t").user(tool="drill")
    chat.bot("utter_ask_extra")
    return chat.user(extra="helmet")


def test_a_pronoun_is_not_asked_after_another_thing(chat):
    assert not any("helmet" in text for text in chat.texts("utter_ask_used"))


def test_it_is_asked_after_its_own(tmp_path):
    chat = Conversation(responder_for(tmp_path, HIRE), "t").user(tool="drill")
    assert all("drill" in text for text in chat.texts("utter_ask_used"))


def test_a_confirmation_keeps_a_pronoun_by_its_thing(chat):
    for text in chat.user(used=True).texts("utter_confirm"):
        assert text.index("drill") < text.index("used one") < text.index("helmet")


def test_after_a_correction_the_thing_is_named_again(chat):
    chat.bot("utter_ask_used")
    for text in chat.user(extra="mask").texts("utter_ask_used"):
        assert text.index("mask") < text.index("drill") < text.index("used one")


def test_they_is_kept_from_other_people(tmp_path):
    config = """
tasks:
  t:
    slots:
      who: {kind: name, statement: "You are visiting {who}."}
      kids: {kind: count, statement: "You are bringing {kids} children."}
      ward: {kind: place, statement: "They are in {ward}."}
responses: {utter_confirm: {task: t, intention: confirm}}
"""
    chat = Conversation(responder_for(tmp_path, config), "t").user(who="Lee", kids=2, ward="Ward 4")
    for text in chat.texts("utter_confirm"):
        assert text.index("Lee") < text.index("Ward 4") < text.index("children")


@pytest.mark.parametrize(
    ("sentence", "pronoun"),
    [
        ("It's made by {v}.", "it"),
        ("You want ham on it.", "it"),
        ("Where did they get in?", "they"),
        ("Have you used one before?", "one"),
        ("You want one ticket.", None),
        ("You leave at one.", None),
        ("Is it okay to call you?", None),
        ("We hold a deposit, and you get it back.", None),
    ],
)
def test_loose_pronouns(sentence, pronoun):
    assert Referents([], [], {"v": Kind.NAME}).loose_pronoun(read_symbols(sentence)) == pronoun


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("It's still covered.", "It isn't covered."),
        ("You already have an account.", "You don't have an account."),
        ("Your neighbours were missed too.", "Your neighbours weren't missed."),
        ("There's somewhere to park.", "There isn't anywhere to park."),
        ("Someone was hurt.", "Nobody was hurt."),
        ("You'd like some help.", "You don't want any help."),
        ("You've got a cooker.", "You haven't got a cooker."),
        ("A drone will be flown.", "No drone will be flown."),
        ("It's happened before.", "It hasn't happened before."),
        ("It's passed the test.", "It hasn't passed the test."),
        ("You saw a doctor.", "You didn't see a doctor."),
        ("You have paid the fee.", "You haven't paid the fee."),
        ("You have checked baggage.", None),
        ("You hit another car.", None),
        ("Your order's arrived.", None),
        ("You do shift work.", None),
        ("You'd like us to do the packing.", "You don't want us to do the packing."),
        ("We may take photos.", None),
        ("You want still water.", None),
        ("You are too young.", None),
        ("Some bags are heavy.", None),
    ],
)
def test_denials(yes, no):
    denied = denial(read_symbols(yes), {})
    assert (denied and write_symbols(denied)) == no
