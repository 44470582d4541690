"""Keeps a worker's view of the tests in step with the database."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from zlib import crc32

import msgspec

from nlg_server.experiments.assignment import Experiment, Schedule
from nlg_server.service.experiments.referee import LiveExperiments
from nlg_server.store.conversations import record_sightings
from nlg_server.store.experiments import EXPERIMENTS, load_experiments
from nlg_server.store.store import Store
from nlg_server.store.transaction import Transaction


def follow_experiments(store: Store, data_folder: Path) -> LiveExperiments:
    """Call it before the store starts.

    A copy of the list is kept on disk, so that a restart during an outage moves nobody's arm.
    """
    copy = data_folder / f"experiments-{crc32(store.database.name.encode()):08x}.json"
    live = LiveExperiments(
        Schedule() if store.database.is_absent else _read_copy(copy),
        partial(store.writer.submit, record_sightings),
    )

    def load(transaction: Transaction) -> None:
        experiments = load_experiments(transaction)
        live.schedule = Schedule(experiments)
        _write_copy(copy, experiments)

    store.watcher.watch(EXPERIMENTS, load)
    return live


def _read_copy(copy: Path) -> Schedule | None:
    try:
        return Schedule(msgspec.json.decode(copy.read_bytes(), type=list[Experiment]))
    except (OSError, msgspec.DecodeError):
        return None


def _write_copy(copy: Path, experiments: list[Experiment]) -> None:
    draft = copy.with_suffix(f".{os.getpid()}")
    with suppress(OSError):  # The folder may be read-only.
        copy.parent.mkdir(exist_ok=True)
        draft.write_bytes(msgspec.json.encode(experiments))
        draft.replace(copy)
