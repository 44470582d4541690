"""Values in sentences, through each step that a reply takes: word, agree, fit and fill."""

from datetime import date

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from nlg_server.config.schema import Kind
from nlg_server.realization.agreement import agree
from nlg_server.realization.prepositions import fit_prepositions
from nlg_server.realization.symbols import read_symbols
from nlg_server.realization.template import Template
from nlg_server.realization.values import ValueWriter

WRITER = ValueWriter("en", today=lambda: date(2027, 1, 2))


def say(sentence, value, kind="text", slot="v"):
    worded = WRITER.word(value, Kind(kind))
    shapes = {slot: worded.shape}
    symbols = fit_prepositions(agree(read_symbols(sentence), shapes), shapes)
    return Template(symbols, english=True).fill({slot: worded})


def test_reference_cases(reference_data):
    cases = yaml.safe_load((reference_data / "english-cases.yml").read_text())["values"]
    said = [say(case["sentence"], case["value"], case["kind"]) for case in cases]
    assert said == [case["gives"] for case in cases]


@pytest.mark.parametrize(
    ("sentence", "value", "kind", "said"),
    [
        ("It is for {v}.", "my mum", "name", "It is for your mum."),
        ("It is for {v}.", "me", "text", "It is for you."),
        ("It is for {v}.", "my wife, Joan", "name", "It is for your wife, Joan."),
        ("It is for {v}.", "Joan (my wife)", "name", "It is for Joan (your wife)."),
        ("It is for {v}.", "Me and my two sons", "name", "It is for you and your two sons."),
        ("You want {v}.", "Me and My Dog", "name", "You want Me and My Dog."),
        ("It is called {v}.", "my way", "name", "It is called my way."),
        ("It was {v}.", "my GP", "name", "It was your GP."),
        ("You want {v}.", "Love of my life", "text", "You want Love of my life."),
        ("It is on your {v}.", "the back of my neck", "text", "It is on the back of your neck."),
        ("We'll cone off {v} bays.", 0, "count", "We'll cone off no bays."),
        ("{v} child lives with you.", 1, "count", "1 child lives with you."),
        ("You want to {v}.", "close my account", "text", "You want to close your account."),
        ("{v} will drive.", "my wife and I", "name", "You and your wife will drive."),
        ("{v} is the driver.", "me", "name", "You are the driver."),
        ("We deliver to {v}.", "us", "place", "We deliver to you."),
        ("You want {v} written on it.", "to my wife", "text", "You want to my wife written on it."),
        ("Your {v} was stolen.", "car keys", "text", "Your car keys were stolen."),
        ("{v} is your subject.", "physics", "text", "Physics is your subject."),
        ("You have a {v} allergy.", "none", "text", "You have no allergy."),
        ("You are allergic to {v}.", "none", "text", "You are allergic to nothing."),
        ("Wifi is set to {v}.", False, "text", "Wifi is set to no."),
        ("You want a {v} seat.", "any", "text", "You want any seat."),
        ("It hurts in your {v}.", "both knees", "text", "It hurts in both knees."),
        ("You don't eat {v}.", "no pork", "text", "You don't eat pork."),
        ("{v} of the items are damaged.", 1, "count", "1 of the items is damaged."),
        ("You have {v} years' experience.", 1, "count", "You have 1 year's experience."),
        ("There have been {v} claims.", 1, "count", "There has been 1 claim."),
        ("It is left at {v}.", "with a neighbour", "place", "It is left with a neighbour."),
        ("You pay by {v}.", "with PayPal", "text", "You pay with PayPal."),
        ("You pay {v}.", "myself", "name", "You pay yourself."),
        ("{v} is driving.", "myself", "name", "You are driving."),
        ("It goes in the {v}.", "with my cat", "place", "It goes with your cat."),
        ("You travel with {v}.", "alone", "name", "You travel alone."),
        ("You bought it on {v}.", "2019", "date", "You bought it in 2019."),
        ("It has hurt since {v}.", "for 3 days", "date", "It has hurt for 3 days."),
        ("You are moving in {v}.", "June", "date", "You are moving in June."),
        ("You run {v} times a week.", "twice", "count", "You run twice a week."),
        ("You earn ${v} a year.", "$60,000 per year", "money", "You earn $60,000 per year."),
        ("You need {v} days off.", "half a day", "count", "You need half a day off."),
        ("You can spend up to ${v}.", "up to 300", "money", "You can spend up to $300."),
        ("You want {v} GB.", "20GB", "count", "You want 20GB."),
        ("You want a new {v}.", "a card", "text", "You want a new card."),
        ("You live in {v}.", "UK", "place", "You live in the UK."),
        ("You are a {v}.", "I'm a teacher", "text", "You are a teacher."),
        ("Your name is {v}.", "my name is Sam", "name", "Your name is Sam."),
        ("It was {v}.", "a friend of mine", "name", "It was a friend of yours."),
        ("{v} will come.", "I", "name", "You will come."),
        ("You were in {v}.", "the second floor", "place", "You were on the second floor."),
        ("You lend a {v}.", "silverware", "text", "You lend silverware."),
        ("We see your {v} trees.", "conifers", "text", "We see your conifer trees."),
        ("We see your {v} accounts.", "savings", "text", "We see your savings accounts."),
        ("It is due on {v}.", "the end of May", "date", "It is due at the end of May."),
        ("It is free from {v}.", "immediately", "date", "It is free immediately."),
        ("Your id is {v}.", "my passport", "text", "Your id is your passport."),
        ("It is {v}.", "the pub behind us", "text", "It is the pub behind you."),
        ("You want {v}.", "Stand by me", "text", "You want Stand by me."),
        ("It is called {v}.", "Who Cares?", "name", 'It is called "Who Cares?"'),
        ("It is on {v}.", "a week on Tuesday", "date", "It is a week on Tuesday."),
        ("You keep {v} hens.", "a couple", "count", "You keep a couple of hens."),
        ("You use a {v}.", "my own laptop", "text", "You use your own laptop."),
        ("You want a {v}.", "guinea pigs", "text", "You want guinea pigs."),
        ("You want a {v}.", "box of chocolates", "text", "You want a box of chocolates."),
        ("You drive a {v}.", "Mercedes", "text", "You drive a Mercedes."),
        ("You pay ${v} a month.", "about 150", "money", "You pay about $150 a month."),
        ("You pay ${v}.", "100 to 1,200.50", "money", "You pay $100 to $1,200.50."),
        ("You pay ${v}.", "fifty", "money", "You pay fifty dollars."),
        ("We'll throw in {v} balloons.", 0, "count", "We'll throw in no balloons."),
        ("It isn't ours. You charge {v} cars.", 0, "count", "It isn't ours. You charge no cars."),
        ("You can't open {v}.", ["Mail", "Maps"], "text", "You can't open Mail or Maps."),
        ("You can't stay and want {v}.", ["A", "B"], "text", "You can't stay and want A and B."),
        ("You want {v}.", "My Fair Lady", "name", "You want My Fair Lady."),
        ('The card says "{v}".', "my hero!", "text", 'The card says "my hero!"'),
        ('The card says "{v}".', "my hero", "text", 'The card says "my hero".'),
        ("You come {v} times a week.", 2, "count", "You come twice a week."),
        ("You come {v} times a week.", 3, "count", "You come 3 times a week."),
        ("{v} cars were involved.", 0, "count", "No cars were involved."),
        ("You switch on {v}.", "today", "date", "You switch today."),
        ("We switch it on {v}.", "today", "date", "We switch it on today."),
        ("It was on {v}.", "last tuesday", "date", "It was last Tuesday."),
        ("It is on {v}.", "3rd of june", "date", "It is on 3rd of June."),
    ],
)
def test_the_users_words_are_said_as_the_bot_would_say_them(sentence, value, kind, said):
    assert say(sentence, value, kind) == said


@pytest.mark.parametrize(
    ("sentence", "one", "three"),
    [
        ("You need {v} adult tickets.", "You need 1 adult ticket.", None),
        ("It is for {v} people.", "It is for 1 person.", None),
        ("You are {v} years old.", "You are 1 year old.", None),
        ("You need {v} box(es).", "You need 1 box.", "You need 3 boxes."),
        ("You stay {v} night.", None, "You stay 3 nights."),
        ("You want {v} large pizza.", None, "You want 3 large pizzas."),
        ("You order {v} kids meals.", "You order 1 kids meal.", None),
        ("You want {v} paninis.", "You want 1 panini.", None),
        ("You want {v} SUVs.", "You want 1 SUV.", None),
        ("You'd like to book {v} rooms.", "You'd like to book 1 room.", None),
        ("Booking {v} tickets now.", "Booking 1 ticket now.", None),
        ("There are only {v} seats left.", "There is only 1 seat left.", None),
        ("There is {v} seat.", None, "There are 3 seats."),
        ("Are there {v} seats?", "Is there 1 seat?", None),
        ("{v} people are coming.", "1 person is coming.", None),
        ("{v} people need a ride.", "1 person needs a ride.", None),
        ("{v} guest needs a cot.", None, "3 guests need a cot."),
        ("{v} bags of ice are ready.", "1 bag of ice is ready.", None),
        ("Do {v} people need help?", "Does 1 person need help?", None),
        ("You bring {v} kids who need seats.", "You bring 1 kid who needs seats.", None),
        ("It is a {v} bedroom flat.", None, None),
        ("It is a {v}-day pass.", None, None),
        ("You are in room {v} upstairs.", None, None),
        ("It is a party of {v}.", None, None),
        ("Flight {v} leaves at noon.", None, None),
        ("{v} works for me.", None, None),
        ("You want {v} star hotels.", None, None),
        ("You take the {v} bus.", None, None),
        ("You give it {v} out of 5 stars.", None, None),
        ("You pay {v} percent.", None, None),
    ],
)
def test_agreement_with_a_count(sentence, one, three):
    """None stands for the sentence as it was written."""
    assert say(sentence, 1, "count") == (one or sentence.format(v=1))
    assert say(sentence, 3, "count") == (three or sentence.format(v=3))


@pytest.mark.parametrize(
    ("sentence", "value", "expected"),
    [
        ("The train has {v} changes.", 0, "The train has no changes."),
        ("There are {v} seats.", "none", "There are no seats."),
        ("It is for {v} people.", 0, "It is for 0 people."),
        ("You are {v} years old.", 0, "You are 0 years old."),
        ("You have {v} dollars.", 0, "You have 0 dollars."),
        ("You don't have {v} bags.", 0, "You don't have 0 bags."),
        ("You stay {v} hour.", 1.5, "You stay 1.5 hours."),
        ("You need {v} tickets.", "a", "You need one ticket."),
        ("You need {v} adult tickets.", "2 tickets", "You need 2 adult tickets."),
        ("You need {v} tickets.", "1 ticket", "You need 1 ticket."),
        ("You need {v} tickets.", "2 adults", "You need tickets for 2 adults."),
        ("It is for {v} people.", "2 adults", "It is for 2 adults."),
        ("It is for {v} people.", "just me", "It is for 1 person."),
        ("You stay {v} nights.", "2 weeks", "You stay 2 weeks."),
    ],
)
def test_counts(sentence, value, expected):
    assert say(sentence, value, "count") == expected


@pytest.mark.parametrize("kind", ["date", "time", "text"])
@pytest.mark.parametrize(
    ("value", "after_on", "after_until"),
    [
        ("Tomorrow", "tomorrow", "tomorrow"),
        ("next Friday", "next Friday", "next Friday"),
        ("this evening", "this evening", "this evening"),
        ("day after tomorrow", "the day after tomorrow", "the day after tomorrow"),
        ("now", "now", "now"),
        ("on Friday", "on Friday", "Friday"),
        ("at 9", "at 9", "9"),
        ("7 pm", "at 7 pm", "7 pm"),
        ("after 5pm", "after 5pm", "after 5pm"),
        ("in two days", "in two days", "two days from now"),
        ("in the morning", "in the morning", "the morning"),
        ("morning", "in the morning", "the morning"),
        ("March", "in March", "March"),
        ("March 5th", "on March 5th", "March 5th"),
    ],
)
def test_dates_and_times_take_the_right_preposition(kind, value, after_on, after_until):
    assert say("Go on {v}.", value, kind) == f"Go {after_on}."
    assert say("Stay until {v}.", value, kind) == f"Stay until {after_until}."


@pytest.mark.parametrize(
    ("sentence", "value", "kind", "expected"),
    [
        ("You check in {v}.", "tomorrow", "date", "You check in tomorrow."),
        ("You check in {v}.", "March 5", "date", "You check in on March 5."),
        ("You check in on {v}.", "tomorrow", "date", "You check in tomorrow."),
        ("You decided on {v}.", "tomorrow", "date", "You decided on tomorrow."),
        ("You leave {v}.", "at 9", "time", "You leave at 9."),
        ("You prefer {v}.", "on Friday", "date", "You prefer Friday."),
        ("You need it by {v}.", "asap", "date", "You need it asap."),
        ("On {v}, got it.", "tomorrow", "date", "Tomorrow, got it."),
        ("We email you on {v}.", "7 pm", "time", "We email you at 7 pm."),
        ("Take the {v} train.", "morning", "time", "Take the morning train."),
        ("Take the {v} train.", "tomorrow", "date", "Take tomorrow's train."),
        ("Go in the {v}.", "this evening", "time", "Go this evening."),
        ("Go in the {v}.", "night", "time", "Go at night."),
        ("You leave from {v}.", "from Seoul", "place", "You leave from Seoul."),
        ("You leave for {v}.", "To Busan", "place", "You leave for Busan."),
        ("You stay in {v}.", "near the zoo", "place", "You stay near the zoo."),
        ("You are going to {v}.", "home", "place", "You are going home."),
        ("You pay by {v}.", "by card", "text", "You pay by card."),
        ("You want a {v} seat.", "aisle", "text", "You want an aisle seat."),
        ("You want an {v}.", "a sedan", "text", "You want a sedan."),
        ("You want a {v} pizza.", "A large", "text", "You want a large pizza."),
        ("You are an {v} donor.", "A positive", "text", "You are an A positive donor."),
        ("You stay at the {v}.", "The Ritz", "name", "You stay at The Ritz."),
        ("Use your {v} account.", "my savings account", "text", "Use your savings account."),
        ("You fly {v} class.", "first_class", "text", "You fly first class."),
        ("You see Dr. {v}.", "Dr. Lee", "name", "You see Dr. Lee."),
        ("You are in room {v}.", "room 12", "text", "You are in room 12."),
        ("Your username is {v}.", "cool_cat", "text", "Your username is cool_cat."),
        ("You pay ${v}.", "$50", "money", "You pay $50."),
        ("You pay ${v}.", "50 euros", "money", "You pay 50 euros."),
        ("You have ${v}.", -5, "money", "You have -$5."),
        ("You pay {v} dollars.", "$50", "money", "You pay $50."),
        ("You tip {v}%.", "15%", "text", "You tip 15%."),
        ("You live on {v}.", "Main St.", "place", "You live on Main St."),
        ("Is it {v}?", "9 a.m.", "time", "Is it 9 a.m.?"),
        ("Thanks. {v} is on it.", ["ham", "egg"], "text", "Thanks. Ham and egg are on it."),
        ("{v} is the device.", "iPad", "name", "iPad is the device."),
        ("{v} is yours.", "ann@example.com", "text", "ann@example.com is yours."),
    ],
)
def test_neighbouring_words(sentence, value, kind, expected):
    assert say(sentence, value, kind) == expected


@pytest.mark.parametrize("kind", ["text", "name", "place"])
@pytest.mark.parametrize(
    "name", ["On the Border", "Next Level Fitness", "At Home", "After Midnight", "Now TV", "Sun"]
)
def test_names_are_not_read_as_dates(name, kind):
    assert say("Meet at {v}.", name, kind) == f"Meet at {name}."


def test_a_slot_name_can_show_that_a_value_is_a_code():
    assert say("{promo_code} is on.", "free_ride", slot="promo_code") == "free_ride is on."


def test_the_sentence_agrees_with_parts_of_a_mapping():
    order = {"count": 1, "size": "extra large", "date": "today", "price": 9.5}
    sentence = "You get {v.count} pizzas in a {v.size} box on {v.date} for ${v.price}."
    assert say(sentence, order) == "You get 1 pizza in an extra large box today for $9.50."


def test_several_values_and_the_value_free_text():
    template = Template(read_symbols("You want a {size} {roast} coffee at {time}."), english=True)
    values = {"size": "extra large", "roast": "dark", "time": "9 a.m."}
    filled = template.fill({slot: WRITER.word(text, Kind.TEXT) for slot, text in values.items()})
    assert filled == "You want an extra large dark coffee at 9 a.m."
    assert template.text == "You want a {size} {roast} coffee at {time}."


def test_another_language_gets_no_english():
    template = Template(read_symbols("Vas a {v}."), english=False)
    assert template.fill({"v": ValueWriter("es").word("EE. UU.", Kind.PLACE)}) == "Vas a EE. UU."


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.dates().map(str),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["from", "to", "value", "unit", "grain", "amount", "currency", "x"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=6,
)
WORDS = "{v} {v} {w} a the on in to by there are is who room Dr . , ? $ ( s ) tickets night of"


@given(JSON, st.sampled_from(Kind), st.sampled_from(["en", "de", None]))
def test_any_json_value_is_worded_or_declined(value, kind, language):
    worded = ValueWriter(language).word(value, kind)
    assert worded is None or worded.text or worded.parts


@given(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8),
    st.sampled_from([0, 1, 3, "tomorrow", "at 9", "a", "the", "2 adults", ["x", "y"], "$5"]),
    st.sampled_from(Kind),
)
def test_any_sentence_is_filled(words, value, kind):
    values = dict.fromkeys("vw", WRITER.word(value, kind))
    shapes = {slot: worded.shape for slot, worded in values.items()}
    symbols = fit_prepositions(agree(read_symbols(" ".join(words)), shapes), shapes)
    assert "{" not in Template(symbols, english=True).fill(values)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), max_size=40))
def test_opaque_text_survives(text):
    value = f"Q{text}{{v}}"
    assert say("You said {v} to me.", value) == f"You said {value} to me."
