"""The promises, in every state of the example's form."""

import re
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.config.schema import Intention
from nlg_server.planning.goals import Goal
from nlg_server.planning.state import Known, Repeat, State
from nlg_server.planning.trees import Join, Leaf, Operator, Recall
from nlg_server.service.bot import load_bot
from nlg_server.service.responder import Responder
from tests.conftest import ROOT
from tests.conversations import Conversation

VALUES = {
    "origin": "Seoul",
    "destination": "Pusan",
    "date": "October 10",
    "departure_time": "9 AM",
    "arrival_time": "1 PM",
    "seat_class": "first class",
}
# What must stand before each value, for it to be in its own role.
ROLES = {
    "origin": r"(from|leave|leaving) $",
    "destination": r"(to|for|arrive in|arriving in) $",
    "date": r"on $",
    "departure_time": r"(leave|leaving)(?!.*(arriv|get))[^.]* at $",
    "arrival_time": r"(arriv|get)[^.]* by $",
    "seat_class": r"in $",
}
QUESTIONS = {
    "origin": r"(where|city).* from",
    "destination": r"(where|city).* (going|to)\b",
    "date": r"(day|date).* (leav|travel)|date|day",
    "departure_time": r"time.* leav",
    "arrival_time": r"time.* (arriv|get)",
    "seat_class": r"class (do|would)",
}


@pytest.fixture(scope="module")
def bot():
    return load_bot(ROOT / "config/nlg.yml", [])


def confirmed_slots(text, known, asked):
    """The slots that the text says, having checked that it keeps the promises."""
    lower = text.lower()
    assert "{" not in text
    assert text.endswith("?")
    if asked:
        assert re.search(QUESTIONS[asked], re.split(r"(?<=[.?]) ", lower)[-1]), text
    said = {slot for slot, value in VALUES.items() if value in text}
    assert said <= set(known), text
    for slot in said:
        assert text.count(VALUES[slot]) == 1, text
        assert re.search(ROLES[slot], lower[: text.index(VALUES[slot])]), text
    return said


def test_every_state_is_generated_varied_and_confirming(bot):
    responder = Responder(bot, Random(0))
    texts, confirming, with_something_known, states = set(), 0, 0, 0
    for asked in VALUES:
        others = [slot for slot in VALUES if slot != asked]
        for known in (chosen for size in range(6) for chosen in combinations(others, size)):
            states += 1
            chat = Conversation(responder, "travel_form").user(**{s: VALUES[s] for s in known})
            for _ in range(5):
                reply = chat.peek(f"utter_ask_{asked}")
                assert reply["nlg"]["source"] == "generated"
                assert not any(value in str(reply["nlg"]) for value in VALUES.values())
                said = confirmed_slots(reply["text"], known, asked)
                assert said == set(reply["nlg"]["says"])
                texts.add(reply["text"])
                confirming += bool(said)
                with_something_known += bool(known)
    assert states == 192
    assert len(texts) >= 300
    assert confirming / with_something_known >= 0.8


slots = st.sampled_from(list(VALUES))
trees = st.recursive(
    st.builds(Leaf, slots, st.integers(0, 3), st.sampled_from(Recall), st.booleans()),
    lambda children: st.builds(Join, st.sampled_from(Operator), children, children),
    max_leaves=10,
)


@settings(max_examples=600)
@given(trees, st.none() | slots, st.sets(slots), st.sets(slots), st.sets(slots), st.booleans())
def test_any_tree_keeps_the_promises_in_any_state(bot, tree, asked, known, new, corrected, again):
    known = (known - {asked}) or ({"date"} if asked is None else set())
    corrected &= known & new
    goal = (
        Goal("travel_form", Intention.REQUEST, (asked,))
        if asked
        else Goal("travel_form", Intention.CONFIRM, tuple(VALUES))
    )
    entries = tuple(Known(slot) for slot in VALUES if slot in known)
    repeat = Repeat.FAILED if again else Repeat.NO
    state = State(goal, len(known), entries, frozenset(new & known), frozenset(corrected), repeat)
    candidates = bot.planners["travel_form"].candidates(state, [tree])
    assert candidates
    for candidate in candidates:
        said = confirmed_slots(candidate.wording.template.text.format(**VALUES), known, asked)
        assert said >= (corrected if asked else known)
