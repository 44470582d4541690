"""Notices what other processes change, by polling one small table of counters."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import select

from nlg_server.store.database import Database
from nlg_server.store.errors import StoreError
from nlg_server.store.tables.installation import changes
from nlg_server.store.transaction import Transaction

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.1
_RETRY_SECONDS = 0.5
_VERSIONS = select(changes.c.topic, changes.c.version)


@dataclass(slots=True)
class _Watch:
    topic: str
    load: Callable[[Transaction], object]
    version: int | None = None


class Watcher:
    def __init__(self, database: Database) -> None:
        self.is_reachable = True
        self.has_tried = threading.Event()
        """Set once the first poll has loaded every topic, or failed."""
        self._database = database
        self._watches: list[_Watch] = []
        self._stopped = threading.Event()

    def watch(self, topic: str, load: Callable[[Transaction], object]) -> None:
        """Call `load` at the first poll, and after each `Transaction.announce(topic)`.

        All topics load in one thread, so hand long work on to another.
        """
        self._watches.append(_Watch(topic, load))

    def start(self) -> None:
        threading.Thread(target=self._run, name="store-watcher", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def poll(self) -> None:
        with self._database.reading() as transaction:
            versions = {row.topic: row.version for row in transaction.connection.execute(_VERSIONS)}
        for watch in self._watches:
            if (version := versions.get(watch.topic, 0)) == watch.version:
                continue
            try:
                with self._database.reading() as transaction:
                    watch.load(transaction)
            except StoreError:
                raise
            except Exception:
                logger.exception("The stored %s cannot be loaded.", watch.topic)
            watch.version = version

    def _run(self) -> None:
        while not self._stopped.is_set():
            try:
                self.poll()
            except Exception as error:
                if self.is_reachable:
                    cause = error if isinstance(error, StoreError) else type(error).__name__
                    logger.error("Changes cannot be read for now. %s", cause)
                self.is_reachable = False
            else:
                if not self.is_reachable:
                    logger.info("The database can be read again.")
                self.is_reachable = True
            self.has_tried.set()
            self._stopped.wait(POLL_SECONDS if self.is_reachable else _RETRY_SECONDS)
