"""The database as one serving process uses it."""

import logging
import threading
import time

from nlg_server.store.database import Database
from nlg_server.store.errors import StoreError
from nlg_server.store.retention import delete_expired
from nlg_server.store.tallies import DAY_SECONDS
from nlg_server.store.watcher import Watcher
from nlg_server.store.writer import Writer

logger = logging.getLogger(__name__)

_FIRST_READ_SECONDS = 1.0
_FIRST_SWEEP_SECONDS = 5.0
_SWEEP_SECONDS = 3_600.0
_SWEEP_PAUSE_SECONDS = 0.2


class Store:
    def __init__(self, database: Database, retention_days: float | None = None) -> None:
        """With no `retention_days`, raw rows are kept for ever."""
        self.database = database
        self.writer = Writer(database)
        self.watcher = Watcher(database)
        self._retention_days = retention_days
        self._stopped = threading.Event()

    def start(self) -> None:
        """After any fork, and after the `watcher.watch` calls, whose first loads it waits for."""
        self.writer.start()
        self.watcher.start()
        if days := self._retention_days:
            threading.Thread(target=self._sweep, args=[days], name="retention", daemon=True).start()
        self.watcher.has_tried.wait(_FIRST_READ_SECONDS)

    def stop(self) -> None:
        self._stopped.set()
        self.watcher.stop()
        self.writer.stop()
        self.database.close()

    def _sweep(self, days: float) -> None:
        pause = _FIRST_SWEEP_SECONDS
        while not self._stopped.wait(pause):
            pause = _SWEEP_SECONDS
            try:
                with self.database.writing() as transaction:
                    if delete_expired(transaction, time.time() - days * DAY_SECONDS):
                        pause = _SWEEP_PAUSE_SECONDS
            except StoreError as error:
                logger.warning("Old rows are kept for another hour. %s", error)
