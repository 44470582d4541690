import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.planning.english.clauses import Clause, Whole, key_of
from nlg_server.planning.english.linearization import linearize
from nlg_server.planning.english.words import uncontracted
from nlg_server.realization.symbols import read_symbols, write_symbols
from nlg_server.realization.vocabulary import word_set
from tests.planning.english.sentences import plain_text, sentence


def words(text):
    return key_of(uncontracted(read_symbols(text)))


@pytest.mark.parametrize(
    ("text", "subject", "verb"),
    [
        ("You're flying to {place}.", "you", "fly"),
        ("You'll pick up the car at {time}.", "you", "pick up"),
        ("You'd like to be picked up at {time}.", "you", "picked up"),
        ("You've booked {count} rooms.", "you", "book"),
        ("You have {count} bags.", "you", "have"),
        ("You have to leave by {time}.", "you", "leave"),
        ("You can't come on {date}.", "you", "come"),
        ("You do not want {extra}.", "you", "want"),
        ("You are going to pay by {method}.", "you", "pay"),
        ("You are allergic to {food}.", "you", "allergic"),
        ("You paid {money}.", "you", "pay"),
        ("There are {count} guests.", "there", "be"),
        ("Your order ships on {date}.", "your order", "ship"),
        ("The name on the booking is {name}.", "the name on the booking", "be"),
        ("Order {id} arrives on {date}.", "order {id}", "arrive"),
        ("{count} people are coming.", "{count} people", "come"),
        ("The accident happened on {date}.", "the accident", "happen"),
        ("Delivery is at {time}.", "delivery", "be"),
        ("Which hotel are you staying at?", "you", "stay"),
        ("In which city do you live?", "you", "live"),
        ("What time does the delivery window start?", "the delivery window", "start"),
        ("When should the cleaner come?", "the cleaner", "come"),
        ("When did the problem start?", "the problem", "start"),
        ("How many rooms would you like to book?", "you", "book"),
        ("When is the parcel arriving?", "the parcel", "arrive"),
        ("What is the name of your bank?", "the name of your bank", "be"),
        ("What date is the event?", "the event", "be"),
    ],
)
def test_what_designers_write_is_understood(text, subject, verb):
    clause = sentence(text).clauses[0]
    assert isinstance(clause, Clause), clause.reason
    assert (clause.subject.key, clause.predicates[0].verbs.sense) == (subject, verb)
    assert words(plain_text(linearize([sentence(text)]))) == words(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Noted: {code}!", "not a full sentence"),
        ("Please tell me the day.", '"please"'),
        ("Tell me the day.", "does not open with a subject"),
        ("You leave at {time}. That is early.", "more than one sentence"),
        ("You pay {money} if you cancel.", '"if"'),
        ("You only want {size}.", '"only"'),
        ("You leave at {time}, sharp.", '","'),
        ("You said your name is {name}.", "second clause"),
        ("You <LEAVE> {place}.", "<LEAVE>"),
        ("Who is joining you?", "no subject"),
        ("How many people need a seat?", "its subject"),
        ("Do you want a drink?", "question word"),
        ("Tea or coffee?", '"or"'),
    ],
)
def test_an_unsure_sentence_stays_whole_and_says_why(text, reason):
    clause = sentence(text).clauses[0]
    assert isinstance(clause, Whole)
    assert reason in clause.reason
    assert write_symbols(linearize([sentence(text)])) == text


VOCABULARY = sorted(
    word_set("""you I it there the a your is are was do does did has have will would like want wants
    to be not leave leaves leaving left order tickets valid up in at on of what time how many where
    who {place} {count} {date} $ , -""")
)


@settings(max_examples=1500)
@given(
    st.sampled_from(["You", "The order", "Where", "What time do you", "Who is", "It's", "{name}"]),
    st.lists(st.sampled_from(VOCABULARY), max_size=6),
    st.sampled_from(".?"),
)
def test_analysis_of_any_words_loses_no_value(opening, rest, mark):
    text = " ".join([opening, *rest]) + mark
    said = plain_text(linearize([sentence(text)]))
    assert [word for word in words(said).split() if "{" in word] == [
        word for word in words(text).split() if "{" in word
    ]
    assert said.endswith(mark)
