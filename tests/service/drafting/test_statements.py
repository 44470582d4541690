from pathlib import Path

import pytest

from nlg_server.config.errors import Location
from nlg_server.rasa.slots import Slot, SlotMapping
from nlg_server.rasa.variations import Variation
from nlg_server.service.drafting.statements import AskedSlot, draft_statement
from nlg_server.service.drafting.tasks import kind_of

HERE = Location(Path())
ENTITY = SlotMapping("from_entity", "thing")


def draft(name, question, mappings=(ENTITY,), form="a_form", buttons=None, **slot):
    declared = Slot(name, HERE, slot.pop("type", "text"), mappings=mappings, **slot)
    kind = kind_of(name, [question])
    variation = Variation({"text": question, "buttons": buttons}, HERE)
    return draft_statement(AskedSlot(form, declared, kind, [variation], False), english=True)


@pytest.mark.parametrize(
    ("name", "question", "statement"),
    [
        ("city", "Which city are you flying to?", "You are flying to {city}."),
        ("origin", "From which airport are you departing?", "You are departing from {origin}."),
        ("city", "Where would you like to go?", "You would like to go to {city}."),
        ("rooms", "How many rooms do you want?", "You want {rooms} rooms."),
        (
            "nights",
            "How many nights do you need the room?",
            "You need the room for {nights} nights.",
        ),
        ("guests", "How many guests will be joining?", "{guests} guests will be joining."),
        ("people", "For how many people?", "It is for {people} people."),
        ("time", "What time do you want to arrive?", "You want to arrive at {time}."),
        ("date", "Great! And when do you want to check in?", "You want to check in on {date}."),
        ("date", "When do you want to book a table?", "You want to book a table for {date}."),
        ("start", "Please enter your **check-in** date.", "Your check-in date is {start}."),
        ("size", "What size pizza would you like?", "You would like a {size} pizza."),
        ("size", "What is the size of your party?", "The size of your party is {size}."),
        ("days", "How many days do you want to rent?", "You want to rent for {days} days."),
        ("color", "What color car do you want?", "The car color is {color}."),
        ("room", "What type of room would you like?", "The room type is {room}."),
        ("cuisine", "What kind of food do you want (e.g. Thai)?", "You want {cuisine}."),
    ],
)
def test_harmless_statements_are_live(name, question, statement):
    assert draft(name, question) == (statement, None)


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("pin", "What is your PIN?"),
        ("code", "What is the number that we sent you?"),
        ("cardNumber", "Which one do you want?"),
        ("otp_count", "How many tickets do you want?"),
        ("date", "When were you born?"),
        ("dob", "What is the date?"),
        ("date", "When does your card expire?"),
        ("date", "When did the symptoms start?"),
        ("date", "When are you due?"),
        ("city", "Which city do you live in?"),
        ("city", "Where are you from?"),
        ("city", "What is your city?"),
        ("city", "In which city did you meet your spouse?"),
        ("address", "Where do you want the pizza to go?"),
        ("location", "Where should we deliver your order?"),
        ("color", "What is your favourite color?"),
        ("answer", "What was your first car?"),
        ("count", "How many pills do you take?"),
        ("count", "How many drinks do you have per week?"),
        ("count", "How many children do you have?"),
        ("amount", "How much do you earn?"),
        ("room", "What is your room number?"),
        ("type", "What is your blood type?"),
        ("name", "What is your name?"),
    ],
)
def test_anything_personal_is_withheld(name, question):
    assert draft(name, question).withheld


def test_a_withheld_statement_is_still_drafted():
    assert draft("name", "What's your name?").text == "Your name is {name}."


def test_a_form_that_verifies_identity_repeats_no_choice():
    assert draft("color", "Which color do you prefer?").withheld is None
    assert draft("color", "Which color do you prefer?", form="verify_form").withheld


@pytest.mark.parametrize(
    "question",
    [
        "What time should we pick you up?",
        "What time would you like us to call?",
        "What time can you come?",
        "What time do you leave? And how?",
        "What time do you want to set?",
        "What time do you want to reschedule?",
        "Time?",
    ],
)
def test_doubtful_wording_is_withheld(question):
    assert draft("time", question).withheld


@pytest.mark.parametrize(
    "mappings",
    [
        (),
        (SlotMapping("custom"),),
        (ENTITY, SlotMapping("custom")),
        (SlotMapping("from_text"),),
        (ENTITY, SlotMapping("from_intent", value="use_last")),
    ],
)
def test_a_value_that_the_user_may_not_have_given_is_withheld(mappings):
    assert draft("city", "Which city are you flying to?", mappings).withheld


def test_ids_are_said_by_their_buttons_titles():
    buttons = [
        {"title": title, "payload": f'/inform{{{{"thing": "{value}"}}}}'}
        for title, value in [("Small", "s"), ("Extra large", "xl"), ("Something else", "other")]
    ]
    statement = draft("size", "What size pizza do you want?", buttons=buttons)
    expected = {"s": "You want a small pizza.", "xl": "You want an extra large pizza."}
    assert statement == (expected, None)


def test_ids_with_no_words_are_withheld():
    assert draft("size", "What size do you want?", type="categorical", values=("s1", "s2")).withheld
