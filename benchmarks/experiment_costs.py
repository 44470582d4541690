"""What an A/B test adds to a request, and how long a report over a million conversations takes.

Usage: python -m benchmarks.experiment_costs [DATABASE_URL]. The database must be an empty one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from nlg_server.evolution.evidence import Feedback, Source
from nlg_server.experiments.assignment import Arm, Schedule
from nlg_server.experiments.conversations import Sighting
from nlg_server.rasa.progress import Progress
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.experiments.managing import report_on, start_experiment
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.experiments.requests import Start
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.database import Database
from nlg_server.store.experiments import load_experiments
from nlg_server.store.feedback import save_feedback
from nlg_server.store.urls import database_url

ROOT = Path(__file__).parent.parent
TRAFFIC = Path(os.environ.get("NLG_REFERENCE_DATA", ROOT.parent / "shared")) / "rasa-traffic"
CONVERSATIONS = 1_000_000
AT_ONCE = 400
"""Conversations under way, and so requests in a batch: 0.2 s of them at 2,000 a second."""


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def write(database, save, items):
    with database.writing() as transaction:
        save(transaction, items)


def reply_to_all(responder, requests):
    for request in requests:
        responder.reply(request)


def print_request_cost(bot, database, schedule, label):
    """No batch holds two requests of one conversation, which would share a write."""
    bodies = (TRAFFIC / "requests.jsonl").read_bytes().splitlines()
    sightings = []
    idle = Responder(bot, Random(0))
    testing = Responder(bot, Random(0), experiments=LiveExperiments(schedule, sightings.append))
    rounds = []
    for round_number in range(5):
        without = added = background = 0.0
        for body in bodies:
            requests = [decode_request(body) for _ in range(AT_ONCE)]
            for number, request in enumerate(requests):
                request.tracker.sender_id = f"{label}-{round_number}-{number}"
            without += cpu_seconds(reply_to_all, idle, requests)
            added += cpu_seconds(reply_to_all, testing, requests)
            if sightings:
                background += cpu_seconds(write, database, record_sightings, sightings)
                sightings.clear()
        rounds.append((without, added - without, background))
    medians = (sorted(each)[2] * 1e6 / AT_ONCE / len(bodies) for each in zip(*rounds, strict=True))
    print(
        "{}: a reply {:.0f} us; the test adds {:.0f}, and its writer {:.0f}".format(label, *medians)
    )


def fill(database, experiment):
    """One in ten gives feedback."""
    random, prompts = Random(0), [f"utter_ask_{number}" for number in range(6)]
    for first in range(0, CONVERSATIONS, 50_000):
        senders = [str(number) for number in range(first, first + 50_000)]
        sightings = []
        for sender in senders:
            turns = random.randrange(6, 12) if random.random() < 0.7 else None
            progress = Progress(0.0, 0, turns is not None, turns, random.randrange(3))
            arm, prompt = experiment.arm_of(sender), random.choice(prompts)
            sightings.append(Sighting(experiment.id, sender, arm, time.time(), prompt, progress))
        for start in range(0, len(sightings), 25_000):
            write(database, record_sightings, sightings[start : start + 25_000])
        thumbs = [
            Feedback(
                "", time.time(), each, Source.WIDGET, random.choice((0, 10)), None, None, False
            )
            for each in senders[::10]
        ]
        write(database, save_feedback, thumbs)


def print_report_time(database, url):
    started = time.perf_counter()
    report = report_on(database, "costs")
    middle = time.perf_counter()
    command = [Path(sys.executable).with_name("nlg-server"), "experiment", "report", "costs"]
    printed = subprocess.check_output([*command, "--json", "--database", url])
    whole = time.perf_counter() - middle
    size = sum(json.loads(printed)["arms"][arm]["conversations"] for arm in Arm)
    rated = sum(arm.with_feedback for arm in report.arms.values())
    print(f"A report over {size:,} conversations, {rated:,} with feedback: ", end="")
    print(f"{middle - started:.2f} s, or {whole:.2f} s for the whole command")


def main(url):
    bot = load_bot(ROOT / "config/nlg.yml", [TRAFFIC / "domain.yml"])
    database = Database(database_url(url, ROOT))
    start_experiment(database, Start("costs"), bot.config.tasks)
    with database.reading() as transaction:
        schedule = Schedule(load_experiments(transaction))
    print_request_cost(bot, database, schedule, "Empty")
    fill(database, schedule.running[0])
    print_request_cost(bot, database, schedule, "Full")
    print_report_time(database, url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/costs.db")
