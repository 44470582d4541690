"""Start, stop and report on A/B tests. These calls block."""

import secrets
import time
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from nlg_server.config.suggestions import did_you_mean
from nlg_server.experiments.assignment import Experiment
from nlg_server.experiments.report import Report, build_report
from nlg_server.service.experiments.errors import ConflictError, UnknownExperimentError
from nlg_server.service.experiments.requests import Start, Stop
from nlg_server.store.conversations import load_totals
from nlg_server.store.database import Database
from nlg_server.store.experiment_feedback import feedback_by_arm
from nlg_server.store.experiments import (
    EXPERIMENTS,
    add_experiment,
    load_experiments,
    update_experiment,
)
from nlg_server.store.transaction import Transaction
from nlg_server.store.watcher import POLL_SECONDS

PICK_UP_SECONDS = 5 * POLL_SECONDS
"""How long to wait after a change, before telling a script that it has taken effect."""


def start_experiment(
    database: Database, start: Start, known_tasks: Collection[str] | None, salt: str | None = None
) -> Report:
    start.check(known_tasks)
    experiment = Experiment(
        start.name,
        salt or secrets.token_hex(16),
        time.time(),
        start.share,
        tuple(dict.fromkeys(start.tasks)),
        tuple(dict.fromkeys(start.channels)),
        start.freeze,
    )
    with database.writing() as transaction:
        transaction.lock(EXPERIMENTS)
        for other in load_experiments(transaction):
            if other.name == start.name:
                raise ConflictError(f"There is already a test `{other.name}`. Pick another name.")
            if other.is_running and other.overlaps(experiment):
                raise ConflictError(
                    f"The running test `{other.name}` overlaps this one. "
                    "Stop it first, or keep the two to different tasks or channels."
                )
        add_experiment(transaction, experiment)
    return report_on(database, start.name)


def stop_experiment(database: Database, name: str, stop: Stop) -> Report:
    """On a test that has stopped already, this only changes the arm that is kept."""
    with database.writing() as transaction:
        transaction.lock(EXPERIMENTS)
        experiment, now = _named(name, load_experiments(transaction)), time.time()
        experiment = replace(experiment, stopped_at=experiment.stopped_at or now)
        if stop.keep:
            experiment = replace(experiment, kept=stop.keep, kept_at=now)
        update_experiment(transaction, experiment)
    return report_on(database, name)


def report_on(database: Database, name: str) -> Report:
    with database.reading() as transaction:
        return _report(transaction, _named(name, load_experiments(transaction)))


def all_reports(database: Database) -> list[Report]:
    """Newest first."""
    if database.is_absent:
        return []
    with database.reading() as transaction:
        return [_report(transaction, each) for each in reversed(load_experiments(transaction))]


def _report(transaction: Transaction, experiment: Experiment) -> Report:
    totals, prompts = load_totals(transaction, experiment.id)
    feedback = feedback_by_arm(transaction, experiment)
    return build_report(experiment, totals, prompts, feedback, time.time())


def _named(name: str, experiments: Sequence[Experiment]) -> Experiment:
    by_name = {each.name: each for each in experiments}
    if name not in by_name:
        remedy = did_you_mean(name, by_name) if by_name else "This database has none."
        raise UnknownExperimentError(f"There is no test `{name}`. {remedy}")
    return by_name[name]
