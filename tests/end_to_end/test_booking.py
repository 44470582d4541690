import re

import pytest

from tests.service.test_travel_form import VALUES, confirmed_slots

pytestmark = pytest.mark.rasa


def sources(bot, sender):
    """Each response that the bot has said, with where its text came from."""
    said = (each["metadata"] for each in bot.tracker(sender)["events"] if each["event"] == "bot")
    return [(each["utter_action"], each.get("nlg", {}).get("source")) for each in said]


def test_a_train_is_booked_in_generated_sentences(travel_bot):
    def say(text):
        return travel_bot.say("booker", text)

    known = ["origin", "destination"]
    (reply,) = say("I am traveling from Seoul to Pusan")
    assert confirmed_slots(reply["text"], known, "date") == set(known)
    for answer, slot, asked in [
        ("on October 10th", "date", "departure_time"),
        ("9am", "departure_time", "arrival_time"),
        ("by 1", "arrival_time", "seat_class"),
    ]:
        known.append(slot)
        (reply,) = say(answer)
        assert slot in confirmed_slots(reply["text"], known, asked)
    assert [button["title"] for button in reply["buttons"]] == ["First", "Standard"]

    (confirmation,) = say(reply["buttons"][0]["payload"])
    assert confirmed_slots(confirmation["text"], VALUES, None) == set(VALUES)

    first, second, choice = say("yes")
    assert re.fullmatch(
        r"Train 105 leaves .*Yongsan Station.* at 9:05 AM.* arrives at Pusan Station at 11:50 AM"
        r".* costs ₩82,500\.",
        first["text"],
    )
    assert first["text"].count("Seoul") == first["text"].count("Pusan") == 1
    assert "Train 107" in second["text"]
    assert len(choice["buttons"]) == 2
    assert "booked on train 107" in say(choice["buttons"][1]["payload"])[0]["text"]
    assert [source for _, source in sources(travel_bot, "booker")] == ["generated"] * 7 + [None] * 2


def test_a_correction_is_said_back_and_a_refusal_is_asked_in_other_words(travel_bot):
    def say(text):
        return [message["text"] for message in travel_bot.say("corrector", text)]

    say("I need a train ticket")
    say("Seoul")
    refusal, _ = say("seoul")
    assert "different cities" in refusal
    say("busan")
    (corrected,) = say("actually I am leaving from Daegu")
    assert re.search(r"(?i)(now|I've \w+ that\.) you('re| are) leaving Daegu", corrected)
    assert "Seoul" not in corrected
    _, again = say("yesterday")
    assert not any(word in again for word in ("Daegu", "Pusan", "yesterday"))
    assert again.split(". ")[-1] not in corrected


def test_with_no_train_the_bot_says_so(travel_bot):
    travel_bot.say("late", "from Seoul to Pusan tomorrow, between 10pm and 11pm, standard")
    (reply,) = travel_bot.say("late", "yes")
    assert reply["text"].startswith("Sorry, no train fits those times.")
