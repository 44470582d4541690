"""A damaged request gets a 400 or a good reply, and what it tells can be stored and learned."""

import json
import time
from random import Random

import msgspec
import pytest

from benchmarks.raters import VALUES
from nlg_server.evolution.fitting import fit
from nlg_server.evolution.outcomes import lesson_of
from nlg_server.experiments.assignment import Schedule
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.rasa.protocol import BadRequestError, decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.experiments.managing import report_on, start_experiment
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.experiments.requests import Start
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.experiments import load_experiments
from nlg_server.store.feedback import read_evidence, save_feedback
from nlg_server.store.tallies import Tally, read_outcomes, save_tallies
from tests.conversations import Conversation
from tests.fuzz.mutations import damaged_text, damaged_value, odd_value, repeatedly, seeds
from tests.fuzz.replies import check_reply
from tests.learning import travel_config

EXTRA_CONFIG = "feedback: {intents: {rate: {entity: score}}}\n"
INTENTS = ["inform", "feedback_positive", "feedback_negative", "rate", "nlu_fallback", "deny"]
OFFER = {
    "train": "105",
    "from_station": {"name": "Yongsan", "city": "Seoul"},
    "leaves": "09:30",
    "fare": {"value": 59800, "unit": "KRW"},
}
OTHER_EVENTS = [
    *({"event": name} for name in ("rewind", "undo", "restart", "reset_slots", "session_started")),
    {"event": "action", "name": "action_default_fallback"},
    {"event": "active_loop", "name": "travel_form"},
    {"event": "active_loop", "name": None},
    {"event": "slot", "name": "requested_slot", "value": "date"},
]


def travel_bot(folder):
    return load_bot(travel_config(folder, lambda text: text + EXTRA_CONFIG), ())


def sound_request(bot_responder, random):
    """From a conversation with answers, re-asks and feedback."""
    talk = Conversation(bot_responder, "travel_form", sender=str(random.random()))
    for slot in list(VALUES)[: random.randint(1, 4)]:
        talk.bot(f"utter_ask_{slot}")
        talk.user(intent := random.choice(INTENTS))
        talk.events[-1]["parse_data"]["entities"] = [{"entity": "score", "value": 7}]
        if intent == "inform":
            talk.set(**{slot: VALUES[slot]})
        if random.random() < 0.2:
            talk.events.append(dict(random.choice(OTHER_EVENTS)))
    for at, event in enumerate(talk.events):
        event["timestamp"] = 1.8e9 + at
    response = random.choice([response for response, _ in bot_responder.bot.goals])
    body = json.loads(talk.body(response, **(OFFER if "offer" in response else {})))
    body["tracker"]["latest_message"] = talk.events[-1].get("parse_data", {})
    body["tracker"]["stack"] = [{"type": "flow", "flow_id": "travel_form"}]
    return body


def alter_record(random, metadata):
    """Sometimes with a checksum that fits, as another version of the server would have made."""
    metadata["nlg"] = repeatedly(damaged_value, random, metadata["nlg"])
    if random.random() < 0.5:
        try:
            record = msgspec.json.decode(json.dumps(metadata["nlg"]), type=PromptRecord)
        except msgspec.DecodeError:
            return
        metadata["nlg"] = msgspec.to_builtins(record.sealed())


def damaged_request(random, body):
    tracker = body["tracker"]
    records = [e["metadata"] for e in tracker["events"] if "nlg" in e.get("metadata", {})]
    match random.randrange(6):
        case 0:
            return damaged_text(random, json.dumps(body)).encode()
        case 1:
            body = repeatedly(damaged_value, random, body)
        case 2:
            tracker["events"][-3:] = repeatedly(damaged_value, random, tracker["events"][-3:])
        case 3 if records:
            alter_record(random, records[-1])
        case 4 if body["arguments"]:
            body["arguments"] = repeatedly(damaged_value, random, body["arguments"])
        case _:
            for slot in random.sample(list(VALUES), 2):
                tracker["slots"][slot] = odd_value(random)
                tracker["events"].append({"event": "slot", "name": slot, "value": "x"})
    return json.dumps(body).encode()


class Trial:
    def __init__(self, bot, database):
        start_experiment(database, Start("fuzz", share=0.9), bot.config.tasks)
        with database.reading() as transaction:
            schedule = Schedule(load_experiments(transaction))
        self.database, self.sightings = database, []
        self.sound = Responder(bot, Random(0))
        self.responder = Responder(bot, Random(0), LiveExperiments(schedule, self.sightings.append))

    def send(self, body):
        """Whether it is answered."""
        try:
            request = decode_request(body)
        except BadRequestError:
            return False
        check_reply(self.responder, self.responder.reply(request))
        return True

    def store_and_learn(self):
        inbox = self.responder.signals.inbox
        responses, outcomes = inbox.counts
        with self.database.writing() as transaction:
            record_sightings(transaction, self.sightings)
            save_feedback(transaction, list(inbox.feedback))
            tally = Tally("fuzz", 1, time.time(), responses, list(outcomes.values()))
            save_tallies(transaction, [tally])
            lesson = lesson_of(read_outcomes(transaction), 0.1)
            taste = fit(read_evidence(transaction, 3).judgements, 3, lesson)
        assert not taste.is_blank
        assert all(arm.conversations for arm in report_on(self.database, "fuzz").arms.values())


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return travel_bot(tmp_path_factory.mktemp("travel"))


def test_requests(bot, database):
    trial, answered = Trial(bot, database), []
    for seed in seeds(600):
        random = Random(seed)
        body = damaged_request(random, sound_request(trial.sound, random))
        try:
            answered.append(trial.send(body))
        except Exception as error:
            error.add_note(f"Seed {seed}: {body[:5000]!r}")
            raise
    assert 0.6 < sum(answered) / len(answered) < 1
    trial.store_and_learn()
