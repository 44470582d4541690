"""What the benchmarks of the database share."""

import sys
import tempfile
import time
from contextlib import contextmanager
from random import Random

from sqlalchemy import text

from nlg_server.evolution.evidence import Feedback, Source
from nlg_server.experiments.conversations import Sighting
from nlg_server.rasa.progress import Progress
from nlg_server.service.experiments.managing import start_experiment
from nlg_server.service.experiments.requests import Start
from nlg_server.store.conversations import record_sightings
from nlg_server.store.experiments import load_experiments
from nlg_server.store.feedback import save_feedback

CONVERSATIONS = 1_000_000
AT_ONCE = 400
"""Conversations under way, and so requests in a batch: 0.2 s of them at 2,000 a second."""


@contextmanager
def chosen_url():
    """The command line's, or else that of a scratch SQLite file."""
    with tempfile.TemporaryDirectory() as folder:
        yield sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/benchmark.db"


def new_experiment(database, name, bot):
    start_experiment(database, Start(name), bot.config.tasks)
    with database.reading() as transaction:
        (experiment,) = load_experiments(transaction)
    return experiment


def cpu_seconds_of(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def write(database, save, items):
    with database.writing() as transaction:
        save(transaction, items)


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
    if not database.file:  # As autovacuum would long since have done, had they come one by one.
        with database.writing() as transaction:
            transaction.connection.execute(text("ANALYZE"))
