import re
from random import Random

import pytest

from nlg_server.config.loader import load_config
from nlg_server.service.bot import load_bot
from nlg_server.service.responder import Responder
from tests import hotel
from tests.conversations import Conversation
from tests.hotel import run


def drafted(folder, domain):
    """The config that `init` writes, which must pass `check`."""
    output = folder / "config" / "nlg.yml"
    result = run("init", "-d", hotel.save(folder / "domain.yml", domain), "-o", output)
    assert result.exit_code == 0, result.output
    checked = run("check", "-c", output)
    assert checked.exit_code == 0, checked.output
    return load_config(output)


def with_question(*variations):
    domain = hotel.domain()
    domain["responses"]["utter_ask_nights"] = [
        each if isinstance(each, dict) else {"text": each} for each in variations
    ]
    return domain


def test_harmless_slots_are_said_back_and_the_rest_are_comments(tmp_path):
    config = drafted(tmp_path, hotel.domain())
    slots = config.tasks["hotel_form"].slots
    assert slots["city"].statements[0].text == "You are going to {city}."
    assert slots["nights"].statements[0].text == "You want to stay {nights} nights."
    assert not slots["pin"].statements
    text = config.path.read_text()
    assert '# statement: "Your PIN is {pin}."' in text
    assert 'domain: "../domain.yml"' in text


def test_commented_lines_work_once_uncommented(tmp_path):
    path = drafted(tmp_path, hotel.domain()).path
    path.write_text(re.sub(r"# (statement|responses|  utter_)", r"\1", path.read_text()))
    config = load_config(path)
    assert config.tasks["hotel_form"].slots["pin"].statements
    assert "utter_confirm" in config.responses


def test_it_overwrites_only_when_asked(tmp_path):
    domain, output = hotel.save(tmp_path / "domain.yml", hotel.domain()), tmp_path / "nlg.yml"
    output.write_text("mine")
    assert run("init", "-d", domain, "-o", output).exit_code == 1
    assert output.read_text() == "mine"
    assert (
        "url: http://127.0.0.1:5056/nlg"
        in run("init", "-d", domain, "-o", output, "--force").output
    )
    assert run("init", "-d", domain, "-o", domain, "--force").exit_code == 1


@pytest.mark.parametrize(
    "text",
    [
        'Nights: "how many" #?',
        "One more!\n\n**How many** nights? \\o/ \U0001f6cf\u2028Tell me.",
        "How many nights in {city}?",
    ],
)
def test_questions_keep_the_bots_words(tmp_path, text):
    slots = drafted(tmp_path, with_question(text, "How long?")).tasks["hotel_form"].slots
    assert [each.text for each in slots["nights"].questions] == [text, "How long?"]


@pytest.mark.parametrize(
    "variations",
    [
        ["Your PIN is {pin}. How many nights?"],
        ["How many nights, {guest}?"],
        ["Type <NUMBER> of nights."],
        ["How many nights in {{ slots.city }}?"],
        [{"text": "How many nights?", "channel": "slack"}],
        [{"custom": {"widget": "nights"}}],
        ["How many nights?", {"text": "Just one?", "buttons": [{"title": "Yes", "payload": "1"}]}],
    ],
)
def test_prompts_that_generation_would_spoil_stay_canned(tmp_path, variations):
    config = drafted(tmp_path, with_question(*variations))
    nights = config.tasks["hotel_form"].slots.get("nights")
    assert nights is None or not nights.questions
    assert "# nights keeps its canned prompt" in config.path.read_text()


def test_a_flow_may_ask_with_any_response(tmp_path):
    domain = hotel.domain()
    del domain["forms"]
    domain["responses"]["utter_where_to"] = domain["responses"].pop("utter_ask_city")
    steps = [{"collect": "city", "utter": "utter_where_to"}, {"collect": "nights"}]
    config = drafted(tmp_path, domain | {"flows": {"book": {"steps": steps}}})
    assert config.responses["utter_where_to"].slots == ("city",)
    assert config.tasks["book"].slots["city"].statements


def test_a_bot_with_no_forms_is_told_what_to_do(tmp_path):
    domain = hotel.save(tmp_path / "domain.yml", {"responses": hotel.domain()["responses"]})
    result = run("init", "-d", domain, "-o", tmp_path / "nlg.yml")
    assert result.exit_code == 1
    assert "nlg-server serve -d" in result.output
    assert not (tmp_path / "nlg.yml").exists()


def test_a_german_bot_gets_no_english(tmp_path):
    domain = hotel.domain()
    questions = ["Wohin möchten Sie?", "Welches Zimmer?", "Wie viele Nächte?", "Ihre PIN?"]
    for slot, text in zip(domain["slots"], questions, strict=True):
        domain["responses"][f"utter_ask_{slot}"] = [{"text": text}]
    config = drafted(tmp_path, domain)
    talk = Conversation(Responder(load_bot(config.path, ()), Random(0)), "hotel_form")
    talk.bot("utter_ask_city")
    assert talk.user(city="Bonn").texts("utter_ask_room") == {"Welches Zimmer?"}


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("astro-virtual-assistant/data", set()),
        ("carbon-bot/domain.yml", {"travel_departure", "travel_destination"}),
        ("financial-demo/domain.yml", {"time"}),
        ("helpdesk-assistant/domain.yml", {"priority"}),
    ],
)
def test_public_bots_pass_check_generate_and_keep_secrets(reference_data, tmp_path, bot, said):
    output = tmp_path / "nlg.yml"
    assert run("init", "-d", reference_data / "bots" / bot, "-o", output).exit_code == 0
    assert run("check", "-c", output).exit_code == 0
    responder = Responder(load_bot(output, ()), Random(0))
    heard = set()
    for form, task in responder.bot.config.tasks.items():
        for slot in task.slots:
            values = {
                name: f"Q{name}Q" for name in responder.bot.domain.forms[form] if name != slot
            }
            response = f"utter_ask_{form}_{slot}"
            if response not in responder.bot.domain.responses:
                response = f"utter_ask_{slot}"
            replies = [
                Conversation(responder, form).user(**values).peek(response) for _ in range(9)
            ]
            assert all(reply["nlg"]["source"] == "generated" for reply in replies)
            heard |= {name for reply in replies for name in re.findall(r"Q(\S+)Q", reply["text"])}
    assert heard == said
