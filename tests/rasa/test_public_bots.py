"""Four public bots get the answers that Rasa's own generator gave for them."""

import json
from random import Random

import pytest

from nlg_server.rasa.canned import CannedResponses
from nlg_server.rasa.domain import load_domain
from tests.rasa.requests import request

NOT_COMPARED = {"nlg", "id", "metadata", "condition", "channel"}
DOMAINS = {
    "astro-virtual-assistant": "data",
    "carbon-bot": "domain.yml",
    "financial-demo": "domain.yml",
    "helpdesk-assistant": "domain.yml",
}


@pytest.mark.parametrize("bot", DOMAINS)
def test_every_recorded_case(reference_data, bot):
    folder = reference_data / "bots" / bot
    canned = CannedResponses(load_domain([folder / DOMAINS[bot]]))
    slots = json.loads((folder / "slots.json").read_text())
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    random = Random(0)
    assert cases
    for case in cases:
        asked = request(case["response"], slots | case["slots"], case["arguments"], case["channel"])
        for _ in range(10):
            message = canned.answer(asked, random).message
            said = {key: part for key, part in message.items() if key not in NOT_COMPARED}
            assert said in case["any_of"], case["response"]
