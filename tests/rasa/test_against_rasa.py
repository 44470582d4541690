"""On generated bots, we give the answers of real Rasa's importer and generator."""

import json
import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from nlg_server.rasa.canned import CannedResponses
from nlg_server.rasa.domain import load_domain
from tests.rasa.generated_bots import write_bot
from tests.rasa.requests import REPLY_SCHEMA, request

pytestmark = pytest.mark.rasa

BOTS = int(os.environ.get("NLG_TEST_BOTS", 40))
UNFILLED = re.compile(r"None|\{[\w.\\-]+\}")
ENVIRONMENT = {"NLG_TEST_HOST": "https://example.org", "RASA_TELEMETRY_ENABLED": "false"}


class Draw(Random):
    def __init__(self, share):
        self.share = share

    def random(self):
        return self.share


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    return [write_bot(Random(seed), tmp_path_factory.mktemp("bot")) for seed in range(BOTS)]


@pytest.fixture(scope="module")
def oracle(rasa_python, bots):
    # -I keeps this folder, with its requests.py, off the oracle's import path.
    command = [rasa_python, "-I", Path(__file__).with_name("rasa_oracle.py")]
    env = os.environ | ENVIRONMENT
    run = subprocess.run(command, input=json.dumps(bots), capture_output=True, text=True, env=env)
    assert run.returncode == 0, run.stderr[-3000:]
    return json.loads(run.stdout.splitlines()[-1])


def as_set(messages):
    """As JSON, so that 1, 1.0 and true differ."""
    return {json.dumps(message, sort_keys=True) for message in messages}


def test_answers_agree(bots, oracle, monkeypatch):
    monkeypatch.setenv("NLG_TEST_HOST", ENVIRONMENT["NLG_TEST_HOST"])
    identical = 0
    for bot, results in zip(bots, oracle["bots"], strict=True):
        canned = CannedResponses(load_domain([Path(bot["domain"])]))
        for case, theirs in zip(bot["cases"], results, strict=True):
            asked = request(case["response"], case["slots"], case["arguments"], case["channel"])
            ours = as_set(canned.answer(asked, Draw(n / 10 + 0.01)).message for n in range(10))
            # The documented differences: values that make `0[`, and variations with a gap.
            for ours_alone in ours - as_set(theirs):
                assert "0[" in ours_alone, (bot["domain"], case)
            for passed_over in as_set(theirs) - ours:
                assert UNFILLED.search(passed_over), (bot["domain"], case)
            identical += ours == as_set(theirs)
    assert identical > 0.7 * sum(len(bot["cases"]) for bot in bots)


def test_the_reply_schema_in_these_tests_is_rasas(oracle):
    assert oracle["reply_schema"] == REPLY_SCHEMA
