import pytest

from nlg_server.planning.trees import Operator
from tests.planning.english.sentences import joined


def cases(table):
    """Lines of `sentence + sentence = result`. With no result, the join must be declined."""
    rows = [
        line.strip().partition(" = ") for line in table.replace("\n        =", " =").split("\n")
    ]
    parsed = [(left.split(" + "), result) for left, _, result in rows if left]
    return pytest.mark.parametrize(
        ("texts", "result"), [(texts, result or " ".join(texts)) for texts, result in parsed]
    )


@cases("""
    You leave at {time}. + Your bike goes in coach {coach}.
        = You leave at {time} and your bike goes in coach {coach}.
    Your bike goes in coach {coach}. + When do you travel?
        = Your bike goes in coach {coach}. And when do you travel?
    When do you travel? + Who is joining you? = When do you travel, and who is joining you?
    What's your name? + Do you have a car? = What's your name, and do you have a car?
    The room is {size}. + The room costs {money}. = The room is {size} and it costs {money}.
    Your doctor is {name}. + Your doctor starts at {time}.
        = Your doctor is {name} and your doctor starts at {time}.
    You don't want {topping}. + Your name is {name}.
    You pay {money} if you cancel. + Your name is {name}.
    Your name is {name}. + Please tell me the day.
    Thanks! Where to? + When do you leave?
""")
def test_conjoin(texts, result):
    assert joined(Operator.CONJOIN, *texts) == result


@cases("""
    You leave at {time}. + You need {count} seats. = You leave at {time} and need {count} seats.
    You're leaving at {time}. + You're bringing {luggage}.
        = You are leaving at {time} and bringing {luggage}.
    You need {count} seats. + You are leaving at {time}.
        = You need {count} seats and are leaving at {time}.
    You'd like to leave at {time}. + You'd like to pay by {method}.
        = You would like to leave at {time} and pay by {method}.
    You are allergic to {food}. + You are interested in {topic}.
        = You are allergic to {food} and are interested in {topic}.
    The van holds {count} boxes. + The van costs {money}. + The van leaves at {time}.
        = The van holds {count} boxes, costs {money}, and leaves at {time}.
    You leave at {time}. + You don't want {meal}. = You leave at {time} and you don't want {meal}.
    You want a {size} pizza. + You want it at {time}.
        = You want a {size} pizza and want it at {time}.
    You want to leave at {time}. + You work in {place}.
        = You want to leave at {time} and you work in {place}.
    You can bring {count} bags. + You pay {money}. = You can bring {count} bags and you pay {money}.
    You leave at {time}. + What time do you want to arrive?
        = Leaving at {time}, what time do you want to arrive?
    You leave at {time}. + Which class do you want?
        = You leave at {time}. And which class do you want?
    What time do you leave? + What time do you arrive? = What time do you leave and arrive?
    What do you like? + What do you hate? = What do you like and hate?
    When are you checking in? + When are you checking out?
        = When are you checking in and checking out?
    Where do you leave from? + Where are you going?
        = Where do you leave from, and where are you going?
""")
def test_share_subject(texts, result):
    assert joined(Operator.SHARE_SUBJECT, *texts) == result


@cases("""
    You leave at {time}. + You leave {place}. = You leave {place} at {time}.
    You leave at {time}. + You leave on {date}. = You leave on {date} at {time}.
    You fly to {place}. + You fly from {place2}. = You fly from {place2} to {place}.
    You want {count} tickets. + You want {seats}. = You want {count} tickets and {seats}.
    You want {count} tickets. + You want tickets for {show}. = You want {count} tickets for {show}.
    You want a {size} coffee. + You want a {roast} coffee. = You want a {size} {roast} coffee.
    You want a {size} pizza. + You'd like {count} pizzas. = You want {count} {size} pizzas.
    You want a table at {time}. + You want a table for {count}. + You want {area} seating.
        = You want a table for {count} at {time} and {area} seating.
    You are sending {money}. + You are sending money to {name}.
        = You are sending {money} to {name}.
    You are staying for {count} nights. + You are staying in {place}. + You are staying at {name}.
        = You are staying at {name} in {place} for {count} nights.
    There are {count} adults. + There are {count2} children.
        = There are {count} adults and {count2} children.
    The table is for {count} adults. + The table is for {count2} children.
        = The table is for {count} adults and {count2} children.
    The event is in {place}. + The event is on {date}. = The event is in {place} on {date}.
    You leave {place}. + What day do you leave? = What day do you leave {place}?
    You leave {place}. + What time do you want to leave? = What time do you want to leave {place}?
    You leave at {time}. + Where do you leave from? = Where do you leave from at {time}?
    You fly to {place}. + Where do you fly from? = Where do you fly to {place} from?
    The parcel arrives on {date}. + What time does the parcel arrive?
        = What time does the parcel arrive on {date}?
    You want {count} tickets. + Which show do you want tickets for?
        = Which show do you want {count} tickets for?
    You want tickets for {show}. + How many tickets do you want?
        = How many tickets do you want for {show}?
    You are sending {money}. + Who are you sending the money to? = Who are you sending {money} to?
    You would like to pick up the keys on {date}. + What time would you like to pick up the keys?
        = What time would you like to pick up the keys on {date}?
    We'll deliver the food on {date}. + What time should we deliver the food?
        = What time should we deliver the food on {date}?
    The plan includes {count} GB of data. + The plan includes {extra}.
        = The plan includes {extra} and {count} GB of data.
    What day do you leave? + What time do you leave? = What day and what time do you leave?
    What size do you want? + What crust do you want? = What size and what crust do you want?
    Where are you flying from? + Where are you flying to? = Where are you flying from and to?
""")
def test_share_verb(texts, result):
    assert joined(Operator.SHARE_VERB, *texts) == result


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("You are checking in on {date}.", "You are checking out on {date2}."),
        ("You want a flight on {date}.", "You want a return flight on {date2}."),
        ("You want {count} tickets.", "You want to {action}."),
        ("You want {count} tickets.", "You want no {extra}."),
        ("You want the {time} showing.", "What time do you want?"),
        ("You work at {name}.", "You want to work in {place}."),
        ("You are {count} years old.", "You are from {place}."),
        ("You are from {place}.", "You are in {place2}."),
        ("You leave the hotel at {time}.", "You leave from {place}."),
        ("You leave at {time}.", "When do you leave?"),
        ("You prefer {name}.", "What time do you prefer?"),
        ("You want a {size} pizza.", "Do you want a drink?"),
        ("You want {count} tickets.", "What do you want?"),
        ("You are staying at {name}.", "Where are you staying?"),
        ("You are staying at {name}.", "Which city are you staying in?"),
        ("The ride is to {place}.", "How many people is the ride for?"),
        ("You are sending {money}.", "Why are you sending money?"),
        ("You want a {size} pizza.", "You want {topping} on your pizza."),
        ("You want to pay with {card}.", "How do you want to pay?"),
        ("You work from {time} to {time2}.", "How many hours do you work?"),
        ("The meeting is about {topic}.", "The meeting is on {date}."),
        ("You are sending the rent every {period}.", "Who are you sending the rent to?"),
        ("You paid {money}.", "When do you pay?"),
    ],
)
def test_a_verb_is_not_shared_where_the_meaning_could_change(first, second):
    assert joined(Operator.SHARE_VERB, first, second) == joined(
        Operator.SHARE_SUBJECT, first, second
    )


@cases("""
    You want a {size} table. + The table is for {count}. = You want a {size} table for {count}.
    The show is on {date}. + You want seats for {name_of_show}.
        = You want seats for {name_of_show} on {date}.
    You want to cancel a {size} table. + The table is on {date}.
        = You want to cancel a {size} table and the table is on {date}.
""")
def test_share_noun(texts, result):
    assert joined(Operator.SHARE_NOUN, *texts) == result


@cases("""
    You board at {place}. + I board at {place}. = We board at {place}.
    The adult ticket is valid on {date}. + The child ticket is valid on {date}.
        = The adult ticket and the child ticket are valid on {date}.
    The van leaves at {time}. + The bus leaves at {time}. = The van and the bus leave at {time}.
    When does he board? + When does she board? = When do they board?
    He boards at {time}. + When does she board? = He boards at {time}. And when does she board?
    You board at {place}. + I board at {place2}. = You board at {place} and I board at {place2}.
    The van costs {money}. + The bus costs {money}.
        = The van costs {money} and the bus costs {money}.
""")
def test_merge_subjects(texts, result):
    assert joined(Operator.MERGE_SUBJECTS, *texts) == result


@cases("""
    You leave {place}. + You are going to {place2}. = You are traveling from {place} to {place2}.
    You are going to {place2}. + You leave {place}. = You are traveling from {place} to {place2}.
    You leave {place}. + Where are you going? = Where are you traveling to from {place}?
    Where do you leave from? + Where are you going? = Where are you traveling from and to?
    You leave {place}. + You are going to {place2}. + What time do you leave?
        = What time do you leave {place} for {place2}?
    You leave {place}. + You are going to {place2}. + You leave on {date}. + You leave at {time}.
        = You are traveling from {place} to {place2} on {date} at {time}.
    You are going to {place}. + What time do you want to arrive?
        = What time do you want to get to {place}?
    You leave {name}. + You are going to {name2}. = You leave {name} and are going to {name2}.
    You leave {place}. + You are going to pay by {method}.
        = You leave {place} and are going to pay by {method}.
""")
def test_cover_verbs(texts, result):
    assert joined(Operator.COVER_VERBS, *texts) == result


@cases("""
    The van leaves at {time}. + The van has {count} seats.
        = The van leaves at {time}. It has {count} seats.
    The tickets cost {money}. + The tickets are for {name}.
        = The tickets cost {money}. They are for {name}.
    The event is in {place}. + What time is the event?
    You need the car for {count} days. + When will you pick up the car?
        = You need the car for {count} days. When will you pick it up?
    You want the keys at {time}. + Where do you want the keys?
        = You want the keys at {time}. Where do you want them?
    You see the doctor at {time}. + Where do you see the doctor?
    When do you leave? + You need {count} seats. = You need {count} seats. When do you leave?
""")
def test_full_stop(texts, result):
    assert joined(Operator.STOP, *texts) == result
