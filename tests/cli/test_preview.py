import json
from collections import Counter
from random import Random

import pytest

from nlg_server.service.bot import load_bot
from nlg_server.service.responder import Responder
from tests import hotel
from tests.conversations import Conversation
from tests.hotel import run


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    content = hotel.config()
    content["tasks"]["hotel_form"]["slots"]["nights"]["help"] = "Type a number of nights."
    return hotel.save_bot(tmp_path_factory.mktemp("hotel"), content)


def preview(config, *arguments):
    result = run("preview", "-c", config, "--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def texts(config, *arguments):
    return [each["text"] for each in preview(config, *arguments)["sentences"]]


def test_chances_are_those_of_real_requests(config):
    shown = preview(config, "utter_ask_room", "city=Oslo")
    talk = Conversation(Responder(load_bot(config, ()), Random(1)), "hotel_form").user(city="Oslo")
    served = Counter(talk.peek("utter_ask_room")["text"] for _ in range(2000))
    chances = {each["text"]: each["chance"] for each in shown["sentences"]}
    assert served.keys() <= chances.keys()
    assert all(abs(served[text] / 2000 - chance) < 0.03 for text, chance in chances.items())
    assert shown["canned"] == "What type of room do you want?"


def test_values_are_new_old_or_corrected(config):
    assert "Oslo" in texts(config, "--ask", "nights", "city=Oslo")[0]
    assert "Oslo" not in texts(config, "--ask", "nights", "--old", "city=Oslo")[0]
    corrected = texts(config, "--ask", "nights", "room=single", "--corrected", "city=Oslo")
    assert all("Oslo" in text for text in corrected)


def test_repeated_failures_bring_the_help(config):
    assert "Type a number" not in texts(config, "--ask", "nights", "--again", 1)[0]
    assert "Type a number" in texts(config, "--ask", "nights", "--again", 2)[0]


def test_samples_stand_in_for_values(config):
    assert preview(config, "--ask", "nights")["scene"]["values"] == {
        "city": "Lisbon",
        "room": "single",
    }
    assert preview(config, "--ask", "nights", "--empty")["scene"]["values"] == {}


def test_with_no_arguments_it_plays_the_form(config):
    tour = preview(config, "nights=1")
    assert [each["scene"]["response"] for each in tour] == list(hotel.domain()["responses"])
    assert "1 night" in tour[-1]["served"]
    assert "1 nights" not in tour[-1]["served"]


def test_the_seed_fixes_the_draw(config):
    drawn = [preview(config, "--ask", "room", "--seed", seed)["served"] for seed in (0, 0, 1, 2, 3)]
    assert drawn[0] == drawn[1]
    assert len(set(drawn)) > 1


def test_explaining_changes_nothing_and_accounts_for_the_score(config):
    arguments = ("--ask", "nights", "city=Oslo", "room=double")
    explained = preview(config, *arguments, "--explain")
    assert [each["text"] for each in explained["sentences"]] == texts(config, *arguments)
    best = explained["sentences"][0]
    assert sum(best["explanation"]["scores"].values()) == pytest.approx(best["score"])
    assert explained["rejected"]
    assert {each["text"] for each in explained["rejected"]}.isdisjoint(texts(config, *arguments))
    assert "─ city: " in run("preview", "-c", config, *arguments, "--explain").output


def test_it_says_why_a_reply_is_canned(config):
    result = run("preview", "-c", config, "utter_confirm", "city=" + "x" * 500)
    assert "Not generated: one of its values cannot be said." in result.output


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [(["utter_ask_rom"], "utter_ask_room"), (["--ask", "rom"], "room"), (["cty=Oslo"], "city")],
)
def test_misspelt_names_get_a_suggestion(config, arguments, meant):
    result = run("preview", "-c", config, *arguments)
    assert result.exit_code == 1
    assert f"Did you mean `{meant}`?" in result.output
