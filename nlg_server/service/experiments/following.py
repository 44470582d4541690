"""Keeps a worker's view of the tests in step with the database."""

import logging
from functools import partial
from pathlib import Path

from nlg_server.experiments.assignment import Experiment, Schedule
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.service.last_copy import LastCopy
from nlg_server.store.conversations import record_sightings
from nlg_server.store.experiments import EXPERIMENTS, load_experiments
from nlg_server.store.store import Store
from nlg_server.store.transaction import Transaction

logger = logging.getLogger(__name__)


def follow_experiments(store: Store, data_folder: Path) -> LiveExperiments:
    """Call it before the store starts.

    A copy of the list is kept on disk, so that a restart during an outage moves nobody's arm.
    """
    copy = LastCopy(data_folder, "experiments", store.database, list[Experiment])
    known = copy.read()
    schedule = None if known is None else Schedule(known)
    live = LiveExperiments(schedule, partial(store.writer.submit, record_sightings))

    def load(transaction: Transaction) -> None:
        experiments = load_experiments(transaction)
        live.schedule = Schedule(experiments)
        copy.write(experiments)
        for name in live.schedule.keeping_canned():
            logger.warning("Prompts are canned, as was chosen when the test `%s` stopped.", name)

    store.watcher.watch(EXPERIMENTS, load)
    return live
