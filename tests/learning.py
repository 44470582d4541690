"""The travel form on a real server with a database, for the tests of learning."""

import json
import subprocess

import yaml

from benchmarks.raters import VALUES
from tests.conftest import ROOT
from tests.servers import NLG_SERVER, running_server

GROUP = "/api/groups/travel_form/2"


def travel_config(folder, change=str):
    """The example's sentences over a bare domain, saved in `folder`."""
    example = (ROOT / "config/nlg.yml").read_text(encoding="utf-8")
    config = "domain: domain.yml\n" + change(example[example.index("tasks:") :])
    responses = [*(f"utter_ask_{slot}" for slot in VALUES), "utter_thanks_for_feedback"]
    domain = {
        "forms": {"travel_form": {"required_slots": list(VALUES)}},
        "responses": {name: [{"text": "Canned."}] for name in responses},
    }
    for name, text in (("domain.yml", yaml.safe_dump(domain)), ("nlg.yml", config)):
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "nlg.yml"


def travel_server(folder, database=None, *options):
    config = folder / "nlg.yml" if (folder / "nlg.yml").exists() else travel_config(folder)
    return running_server("-c", config, "--database", database or sqlite_in(folder), *options)


def sqlite_in(folder):
    return f"sqlite:///{folder}/nlg.db"


def asking_date(sender="customer"):
    """The request of the first typical state of `GROUP`."""
    slots = {"origin": "Seoul", "destination": "Pusan"}
    events = [
        {"event": "slot", "name": "origin", "value": "Seoul"},
        {"event": "bot", "metadata": {"utter_action": "utter_ask_destination"}},
        {"event": "user"},
        {"event": "slot", "name": "destination", "value": "Pusan"},
    ]
    tracker = {"sender_id": sender, "slots": slots, "events": events}
    return {"response": "utter_ask_date", "tracker": tracker}


def templates(server, draws=150):
    return [server.reply(asking_date())["nlg"]["template"] for _ in range(draws)]


def listed_feedback(database):
    command = [NLG_SERVER, "feedback", "--json", "--database", database]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def api(server, method, path, body=None):
    reply = server.http.request(method, path, json=body)
    assert reply.is_success, reply.text
    return reply.json()
