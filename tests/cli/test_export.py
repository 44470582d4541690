import json
import os
import subprocess
from itertools import product

import pytest
import yaml

from tests import hotel
from tests.conftest import ROOT
from tests.hotel import run

STATES = [
    {"city": city, "room": room, "nights": nights, "pin": None}
    for city, room, nights in product([None, "Oslo"], [None, "single", "double"], [None, 1.0])
]


def exported(folder, config=None, domain=None):
    result = run("export", "-c", hotel.save_bot(folder, config, domain))
    assert result.exit_code == 0, result.output
    return result.stdout


def responses(*arguments):
    return yaml.safe_load(exported(*arguments))["responses"]


@pytest.mark.rasa
def test_real_rasa_says_only_what_is_true_in_every_state(tmp_path, rasa_python):
    text = exported(tmp_path)
    folder = tmp_path / "bot"
    folder.mkdir()
    (folder / "responses.yml").write_text(text)
    names = list(yaml.safe_load(text)["responses"])
    rest = hotel.domain()
    rest["responses"] = {
        name: each for name, each in rest["responses"].items() if name not in names
    }
    hotel.save(folder / "domain.yml", rest)
    cases = [
        {"response": name, "slots": slots, "channel": "rest", "arguments": {}}
        for name, slots in product(names, STATES)
    ]
    oracle = subprocess.run(
        [rasa_python, "-I", ROOT / "tests" / "rasa" / "rasa_oracle.py"],
        input=json.dumps([{"domain": str(folder), "data": "", "cases": cases}]),
        capture_output=True,
        text=True,
        env=os.environ | {"RASA_TELEMETRY_ENABLED": "false"},
    )
    assert oracle.returncode == 0, oracle.stderr[-3000:]
    confirmed = set()
    for case, answers in zip(
        cases, json.loads(oracle.stdout.splitlines()[-1])["bots"][0], strict=True
    ):
        for answer in answers:
            said = {
                word for word in ("Oslo", "single", "double", "None", "{") if word in answer["text"]
            }
            assert said <= set(case["slots"].values())
            assert answer["text"].endswith("?")
            confirmed |= said
            if case["response"] == "utter_ask_room":
                assert answer["buttons"] == [
                    {"title": "No", "payload": '/inform{"room": "single"}'}
                ]
    assert confirmed == {"Oslo", "single", "double"}


def test_values_that_rasa_cannot_word_are_not_said(tmp_path):
    text = exported(tmp_path)
    assert "{city}" in text
    assert "{nights}" not in text
    assert "# Not here: utter_confirm" in text


def test_a_sentence_whose_article_depends_on_the_value_is_not_exported(tmp_path):
    domain = hotel.domain()
    domain["slots"]["room"] = hotel.from_entity("room")
    assert "{room}" not in exported(tmp_path, None, domain)


def test_the_bots_own_conditions_stay_and_still_win(tmp_path):
    domain = hotel.domain()
    own = {"text": "Sea view?", "condition": [{"type": "slot", "name": "city", "value": "Nice"}]}
    domain["responses"]["utter_ask_room"].append(own)
    variations = responses(tmp_path, None, domain)["utter_ask_room"]
    assert [each for each in variations if "condition" in each] == [own]
    assert not any("{" in each["text"] for each in variations)


def test_a_response_that_two_forms_share_gets_the_forms_name(tmp_path):
    domain = hotel.domain()
    domain["forms"]["other_form"] = {"required_slots": ["room"]}
    names = responses(tmp_path, None, domain).keys()
    assert "utter_ask_hotel_form_room" in names
    assert "utter_ask_room" not in names


def test_it_never_overwrites_the_domain(tmp_path):
    config = hotel.save_bot(tmp_path)
    assert run("export", "-c", config, "-o", tmp_path / "domain.yml", "--force").exit_code == 1
    assert run("export", "-c", config, "-o", tmp_path / "out.yml").exit_code == 0
    assert "utter_ask_city" in (tmp_path / "out.yml").read_text()
