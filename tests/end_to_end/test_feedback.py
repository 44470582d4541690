import pytest

from tests.learning import listed_feedback

pytestmark = pytest.mark.rasa


@pytest.mark.parametrize(
    ("message", "source", "score"),
    [("that was confusing", "intent", 0), ("/thumbs_up", "widget", 10)],
)
def test_feedback_in_mid_form_gives_one_row_for_the_prompt_before_it(
    travel_bot, travel_database, message, source, score
):
    sender = f"{source}-critic"
    travel_bot.say(sender, "I am traveling from Seoul to Pusan")
    before = len(listed_feedback(travel_database))
    _, asked_again = travel_bot.say(sender, message)
    assert asked_again["text"].endswith("?")
    travel_bot.say(sender, "tomorrow")

    (row,) = listed_feedback(travel_database)[before:]
    events = travel_bot.tracker(sender)["events"]
    prompt = next(each["metadata"]["nlg"] for each in events if each["event"] == "bot")
    assert (row["source"], row["score"], row["trains"]) == (source, score, True)
    assert (row["response"], row["template"]) == ("utter_ask_date", prompt["template"])
    assert row["tree"] == prompt["tree"]
