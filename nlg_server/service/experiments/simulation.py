"""Simulated users, who show what a report looks like. Their habits are given, not found out."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from random import Random

import msgspec

from nlg_server.experiments.assignment import Arm, Schedule
from nlg_server.experiments.conversations import Sighting
from nlg_server.experiments.report import Report
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import Bot
from nlg_server.service.dialogue import Ask, Dialogue
from nlg_server.service.experiments.courses import required_slots
from nlg_server.service.experiments.errors import ExperimentError
from nlg_server.service.experiments.managing import report_on, start_experiment
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.experiments.requests import Start
from nlg_server.service.preview.scenes import sample_values
from nlg_server.service.prompts import asking_responses
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.database import Database
from nlg_server.store.experiments import load_experiments
from nlg_server.store.urls import database_url
from nlg_server.store.writer import LARGEST_BATCH

_NAME = "simulated"
_MISUNDERSTOOD = 0.04
_REFUSED = 0.04


class SimulatedUsers:
    """Each answers a form's questions in turn, and finishes as often as its arm's rate says."""

    def __init__(self, bot: Bot, completion: Mapping[Arm, float]) -> None:
        tasks = [task for task in bot.config.tasks if required_slots(bot, task)]
        if not tasks:
            raise ExperimentError("No task of the config asks a question, so none can be finished.")
        self.task = task = tasks[0]
        self._completion = completion
        samples, asking = sample_values(bot, task), asking_responses(bot.domain, task)
        self._steps = [
            (slot, asking.get(slot) or f"utter_ask_{slot}", samples.get(slot, slot))
            for slot in required_slots(bot, task)
        ]

    def converse(self, sender_id: str, ask: Ask, random: Random) -> tuple[Arm, bool]:
        """Returns the arm that the replies were from, and whether the user finished."""
        dialogue = Dialogue(sender_id, ask)
        dialogue.user("start")
        dialogue.loop(self.task)
        for slot, response, value in self._steps:
            dialogue.bot(response)
            if random.random() < _MISUNDERSTOOD:
                dialogue.user("nlu_fallback")
                dialogue.bot(response)
            if random.random() < _REFUSED:
                dialogue.user("inform", {slot: None})
                dialogue.bot(response)
            if random.random() >= self._completion[dialogue.arm] ** (1 / len(self._steps)):
                return dialogue.arm, False
            dialogue.user("inform", {slot: value})
        dialogue.loop(None)
        dialogue.bot("utter_submit")
        return dialogue.arm, True


def simulate(bot: Bot, users: int, completion: Mapping[Arm, float], seed: int) -> Report:
    """Through the server's own path from request to report, in a database that is thrown away."""
    random = Random(seed)
    crowd = SimulatedUsers(bot, completion)
    with tempfile.TemporaryDirectory() as folder:
        database = Database(database_url(None, Path(folder)))
        start = Start(_NAME, tasks=(crowd.task,), freeze=True)
        start_experiment(database, start, bot.config.tasks, salt=f"{seed}:")
        sightings: list[Sighting] = []
        with database.writing() as transaction:
            live = LiveExperiments(Schedule(load_experiments(transaction)), sightings.append)
            responder = Responder(bot, Random(seed), experiments=live)
            for user in range(1, users + 1):
                crowd.converse(
                    str(user), lambda body: responder.reply(decode_request(body)), random
                )
                if len(sightings) >= LARGEST_BATCH or user == users:
                    record_sightings(transaction, sightings)
                    sightings.clear()
        report = report_on(database, _NAME)
        database.close()
    return msgspec.structs.replace(report, simulated=True)
