"""What an A/B test adds to a request, and how long a report over a million conversations takes.

Usage: python -m benchmarks.experiment_costs [DATABASE_URL]. The database must be an empty one.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from benchmarks.databases import AT_ONCE, chosen_url, cpu_seconds_of, fill, new_experiment, write
from benchmarks.measuring import ROOT, reference_data
from nlg_server.experiments.assignment import Arm, Schedule
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.experiments.managing import report_on
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.database import Database
from nlg_server.store.urls import database_url


def reply_to_all(responder, requests):
    for request in requests:
        responder.reply(request)


def print_request_cost(bot, database, schedule, label):
    """No batch holds two requests of one conversation, which would share a write."""
    bodies = (reference_data() / "rasa-traffic/requests.jsonl").read_bytes().splitlines()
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
            without += cpu_seconds_of(reply_to_all, idle, requests)
            added += cpu_seconds_of(reply_to_all, testing, requests)
            if sightings:
                background += cpu_seconds_of(write, database, record_sightings, sightings)
                sightings.clear()
        rounds.append((without, added - without, background))
    medians = (sorted(each)[2] * 1e6 / AT_ONCE / len(bodies) for each in zip(*rounds, strict=True))
    print(
        "{}: a reply {:.0f} us; the test adds {:.0f}, and its writer {:.0f}".format(label, *medians)
    )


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
    bot = load_bot(ROOT / "config/nlg.yml", [reference_data() / "rasa-traffic/domain.yml"])
    database = Database(database_url(url, ROOT))
    schedule = Schedule([new_experiment(database, "costs", bot)])
    print_request_cost(bot, database, schedule, "Empty")
    fill(database, schedule.running[0])
    print_request_cost(bot, database, schedule, "Full")
    print_report_time(database, url)


if __name__ == "__main__":
    with chosen_url() as url:
        main(url)
