"""How much one database takes, from one process and from several at once.

Usage: python -m benchmarks.capacity [DATABASE_URL]. The database must be an empty one. It first
gets a million conversations. The processes write as workers do, but serve no requests.
"""

import multiprocessing
import time
from pathlib import Path
from random import Random
from uuid import uuid4

import msgspec
from sqlalchemy import text

from benchmarks.databases import (
    AT_ONCE,
    CONVERSATIONS,
    chosen_url,
    cpu_seconds_of,
    fill,
    new_experiment,
    write,
)
from benchmarks.measuring import ROOT
from benchmarks.thumbs import moment
from nlg_server.evolution.evidence import Feedback, Outcomes, Source
from nlg_server.evolution.fitting import fit
from nlg_server.evolution.outcomes import NO_LESSON
from nlg_server.experiments.conversations import Sighting
from nlg_server.rasa.progress import Progress
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.rasa.protocol import decode_request
from nlg_server.service.bot import load_bot
from nlg_server.service.responder import Responder
from nlg_server.store.conversations import record_sightings
from nlg_server.store.database import Database
from nlg_server.store.errors import UnavailableError
from nlg_server.store.feedback import read_evidence, save_feedback
from nlg_server.store.tallies import Tally, save_tallies
from nlg_server.store.urls import database_url

SECONDS = 3
PROCESSES = (1, 4)


def sample_prompts(bot):
    responder, random = Responder(bot, Random(0)), Random(0)
    bodies = (msgspec.json.encode(moment(random)) for _ in range(300))
    replies = (responder.reply(decode_request(body)) for body in bodies)
    return list({r["nlg"]["id"]: msgspec.convert(r["nlg"], PromptRecord) for r in replies}.values())


def workloads(experiment, prompts):
    """By name: the write, how many items a transaction takes, and a maker of one."""

    def sighting(random):
        sender, progress = uuid4().hex, Progress(0.0, 0, False, None, 0)
        arm = experiment.arm_of(sender)
        return Sighting(experiment.id, sender, arm, time.time(), "utter_ask_0", progress)

    def thumb(random):
        about = (random.choice((0, 10)), "utter_ask_date", random.choice(prompts))
        return Feedback("", time.time(), uuid4().hex, Source.INTENT, *about, True)

    def tally(random):
        counts = {(f"utter_{number}", "asked"): 10 for number in range(20)}
        outcomes = [Outcomes(prompt, 3, 1) for prompt in random.sample(prompts, 100)]
        return Tally(uuid4().hex[:16], 1, time.time(), counts, outcomes)

    return {
        f"Requests in an A/B test, {AT_ONCE} a commit": (record_sightings, AT_ONCE, sighting),
        "Thumbs, one a commit": (save_feedback, 1, thumb),
        "Thumbs, 50 a commit": (save_feedback, 50, thumb),
        "Workers' tallies of 100 prompts": (save_tallies, 1, tally),
    }


def items_a_second(database, processes, save, size, make):
    """With how many there were in all."""
    context = multiprocessing.get_context("fork")
    written = context.Value("q")

    def work():
        random = Random()
        while time.monotonic() < started + SECONDS:
            try:
                write(database, save, [make(random) for _ in range(size)])
            except UnavailableError:  # It waited too long for a lock. A worker would try again.
                continue
            with written.get_lock():
                written.value += size

    database.close()  # Connections must not cross a fork.
    started = time.monotonic()
    writers = [context.Process(target=work) for _ in range(processes)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
        assert writer.exitcode == 0
    return written.value / (time.monotonic() - started), written.value


def stored_bytes(database):
    query = (
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if database.file
        else "SELECT pg_database_size(current_database())"
    )
    with database.reading() as transaction:
        return transaction.connection.execute(text(query)).scalar_one()


def refit(database):
    with database.reading() as transaction:
        fit(read_evidence(transaction, 3).judgements, 3, NO_LESSON)


def main(url):
    bot = load_bot(ROOT / "config/nlg.yml", ())
    database = Database(database_url(url, Path()))
    experiment = new_experiment(database, "capacity", bot)
    fill(database, experiment)
    print(f"{CONVERSATIONS:,} conversations take {stored_bytes(database) / 2**20:.0f} MB")
    for name, workload in workloads(experiment, sample_prompts(bot)).items():
        before = stored_bytes(database)
        rates, items = zip(
            *(items_a_second(database, n, *workload) for n in PROCESSES), strict=True
        )
        figures = ", ".join(
            f"{rate:,.0f} from {n}" for rate, n in zip(rates, PROCESSES, strict=True)
        )
        size = (stored_bytes(database) - before) / sum(items)
        print(f"{name}: a second, {figures}; {size:.0f} bytes each")
    seconds = min(cpu_seconds_of(refit, database) for _ in range(3))
    print(f"A worker reads the feedback and fits it in {seconds * 1000:.0f} ms of CPU")


if __name__ == "__main__":
    with chosen_url() as url:
        main(url)
