import json

import pytest

from tests import hotel
from tests.hotel import run


def slots(config):
    return config["tasks"]["hotel_form"]["slots"]


def rename(mapping, old, new):
    mapping[new] = mapping.pop(old)


def misspelt_key(config, domain):
    rename(slots(config)["city"], "statement", "statment")


def misspelt_form(config, domain):
    rename(config["tasks"], "hotel_form", "hotel_from")
    del config["responses"]


def misspelt_slot(config, domain):
    rename(slots(config), "pin", "pinn")


def misspelt_response(config, domain):
    rename(config["responses"], "utter_confirm", "utter_confrim")


def slot_outside_the_form(config, domain):
    domain["forms"]["hotel_form"]["required_slots"].remove("pin")


def no_asking_response(config, domain):
    del domain["responses"]["utter_ask_city"]


def only_a_channel(config, domain):
    domain["responses"]["utter_ask_city"][0]["channel"] = "slack"


def statement_without_value(config, domain):
    slots(config)["city"]["statement"] = "You are going away."


def unknown_value(config, domain):
    slots(config)["room"]["statement"] = {"single": "It is small.", "duoble": "It is big."}


def clashing_statements(config, domain):
    slots(config)["room"]["statement"] = "You want a {room} room in {city}."
    slots(config)["nights"]["statement"] = "You stay {nights} nights in {city}."


def another_language(config, domain):
    config["language"] = "de"


def secret(config, domain):
    slots(config)["pin"]["statement"] = "It is {pin}."


def whole_sentence(config, domain):
    slots(config)["city"]["statement"] = "You are only going to {city}."


def lost_terms(config, domain):
    domain["responses"]["utter_confirm"] = [{"text": "We take a $20 deposit. Is that right?"}]


def no_denial(config, domain):
    slots(config)["room"]["statement"] = "We may upgrade you."


def loose_pronoun(config, domain):
    slots(config)["city"]["statement"] = "You want a hotel in {city}."
    slots(config)["nights"]["question"] = "How many nights is it for?"


def impossible_condition(config, domain):
    condition = [{"type": "slot", "name": "room", "value": "triple"}]
    domain["responses"]["utter_bye"] = [{"text": "Bye.", "condition": condition}]


def findings(folder, edit):
    config, domain = hotel.config(), hotel.domain()
    edit(config, domain)
    result = run("check", "-c", hotel.save_bot(folder, config, domain), "--json")
    return result.exit_code, json.loads(result.stdout)["findings"]


@pytest.mark.parametrize(
    ("edit", "severity", "words", "on_line"),
    [
        (misspelt_key, "error", "Did you mean `statement`?", "statment:"),
        (misspelt_form, "warning", "Did you mean `hotel_form`?", "hotel_from:"),
        (misspelt_slot, "error", "Did you mean `pin`?", "pinn:"),
        (misspelt_response, "warning", "Did you mean `utter_confirm`?", "utter_confrim:"),
        (slot_outside_the_form, "warning", "not among the slots", "pin:"),
        (no_asking_response, "warning", "would never ask", "city:"),
        (only_a_channel, "warning", "which win", "city:"),
        (statement_without_value, "warning", "does not say {city}", "going away"),
        (unknown_value, "warning", "Did you mean `double`?", "duoble:"),
        (clashing_statements, "warning", "never be said together", "You stay"),
        (another_language, "error", "CONFIRM_QUESTION", "utter_confirm:"),
        (secret, "warning", "password or code", "It is {pin}"),
        (whole_sentence, "note", 'stays whole: "only"', "only going"),
        (lost_terms, "warning", "$20 deposit", "utter_confirm:"),
        (no_denial, "warning", "a no is not said back", "may upgrade"),
        (loose_pronoun, "note", "could be misread", "is it for"),
        (impossible_condition, "warning", "can never match", "Bye."),
    ],
)
def test_slips_are_found_with_line_and_remedy(tmp_path, edit, severity, words, on_line):
    status, found = findings(tmp_path, edit)
    [one] = [each for each in found if words in f"{each['message']} {each['remedy']}"]
    assert one["severity"] == severity
    assert on_line in (tmp_path / one["file"]).read_text().splitlines()[one["line"] - 1]
    assert status == (severity == "error")


def test_a_sound_bot_passes_strictly(tmp_path):
    assert run("check", "--strict", "-c", hotel.save_bot(tmp_path)).exit_code == 0


def test_strict_fails_on_a_warning(tmp_path):
    findings(tmp_path, secret)
    result = run("check", "--strict", "-c", tmp_path / "nlg.yml")
    assert result.exit_code == 1
    assert "Failed: 0 errors, 1 warning" in result.output


def test_values_may_arrive_as_arguments(tmp_path):
    def offer(config, domain):
        config["tasks"]["offer"] = {"slots": {"price": {"statement": "It costs {price}."}}}
        config["responses"]["utter_offer"] = {"task": "offer", "intention": "inform"}
        domain["responses"]["utter_offer"] = [{"text": "I found one."}]

    assert {each["severity"] for each in findings(tmp_path, offer)[1]} <= {"note"}
