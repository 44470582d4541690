"""A worker's one writing thread. Requests hand it items, and never touch the database."""

import asyncio
import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from nlg_server.store.database import Database
from nlg_server.store.errors import StoreError
from nlg_server.store.transaction import Transaction

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Write = Callable[[Transaction, list[Item]], object]
"""Stores a batch of items. It must be idempotent, as a commit whose answer is lost is repeated."""
_Entry = tuple[Write[Any], Any, Future[bool] | None]

MOST_QUEUED = 50_000
LARGEST_BATCH = 2_000
COMMIT_WAIT_SECONDS = 0.5
GATHER_SECONDS = 0.2
_FIRST_RETRY_SECONDS = 0.05
_LONGEST_RETRY_SECONDS = 1.0
_FLUSH_SECONDS = 8.0


class Writer:
    def __init__(self, database: Database, most_queued: int = MOST_QUEUED) -> None:
        self.dropped = 0
        """Items lost to a full queue, or refused by the database."""
        self.is_stalled = False
        """Whether the last write failed or is overdue."""
        self._database = database
        self._most_queued = most_queued
        self._ordinary: deque[_Entry] = deque()
        self._important: deque[_Entry] = deque()
        self._batch: deque[_Entry] = deque()
        self._wake = threading.Event()
        self._gather_until = 0.0
        self._stop_by: float | None = None
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)

    @property
    def depth(self) -> int:
        return len(self._ordinary) + len(self._important) + len(self._batch)

    def start(self) -> None:
        self._thread.start()

    def stop(self, seconds: float = _FLUSH_SECONDS) -> None:
        """Write what is queued, trying for so long."""
        self._stop_by = time.monotonic() + seconds
        self._wake.set()
        self._thread.join(seconds)
        if self.depth:
            logger.error("Stopping with %d writes that the database did not take.", self.depth)

    def submit(self, write: Write[Item], item: Item) -> None:
        """Soon `write` gets this item, in one list with the others that were submitted for it."""
        self._enqueue(self._ordinary, (write, item, None))

    async def commit(self, write: Write[Item], item: Item) -> bool:
        """Write this ahead of the rest. If not committed in time, it stays queued: then False."""
        done: Future[bool] = Future()
        if not self._enqueue(self._important, (write, item, done)) or self.is_stalled:
            return False
        self._wake.set()
        committed = asyncio.wrap_future(done)
        await asyncio.wait([committed], timeout=COMMIT_WAIT_SECONDS)
        if done.done():
            return done.result()
        self.is_stalled = True
        if done.done():  # It went through just now, and nothing else might clear the flag.
            self.is_stalled = False
        return False

    def _enqueue(self, queue: deque[_Entry], entry: _Entry) -> bool:
        if len(queue) < self._most_queued:
            queue.append(entry)
            return True
        self._count_drop("the queue is full")
        return False

    def _count_drop(self, cause: str, error: Exception | None = None) -> None:
        self.dropped += 1
        if self.dropped.bit_count() == 1:  # Ever more rarely, so as not to flood the log.
            logger.error("A write is lost (%d so far): %s.", self.dropped, cause, exc_info=error)

    def _run(self) -> None:
        pause = 0.0
        while self._stop_by is None or (self.depth and time.monotonic() < self._stop_by):
            if pause:
                time.sleep(pause)
            elif self._stop_by is None and self.depth < LARGEST_BATCH:
                self._wake.wait(self._gather_until - time.monotonic())
            self._wake.clear()
            try:
                self._write_batch()
            except StoreError as error:
                if not pause:
                    logger.error("%s Replies go on, and writes are kept for later.", error)
                self.is_stalled = True
                pause = min(2 * pause or _FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
            else:
                if pause:
                    logger.info("The database takes writes again.")
                pause = 0.0

    def _write_batch(self) -> None:
        batch = self._batch
        # An important write does not take the others along, as they are cheaper in large batches.
        now = time.monotonic()
        is_due = now >= self._gather_until or self.depth >= LARGEST_BATCH or self._stop_by
        if is_due:
            self._gather_until = now + GATHER_SECONDS
        for queue in (self._important, self._ordinary) if is_due else (self._important,):
            batch.extend(
                queue.popleft() for _ in range(min(len(queue), LARGEST_BATCH - len(batch)))
            )
        if batch:
            self._write_first(len(batch))
            self.is_stalled = False

    def _write_first(self, count: int) -> None:
        """Of the batch. A bad item is found by halving, so that it costs no other its place."""
        items: dict[Write[Any], list[Any]] = defaultdict(list)
        for (write, item, _), _ in zip(self._batch, range(count), strict=False):
            items[write].append(item)
        committed = True
        try:
            with self._database.writing() as transaction:
                for write, its_items in items.items():
                    write(transaction, its_items)
        except StoreError:
            raise
        except Exception as error:
            if count > 1:
                self._write_first(count // 2)
                self._write_first(count - count // 2)
                return
            committed = False
            self._count_drop("the database refuses it", error)
        for _ in range(count):
            if done := self._batch.popleft()[2]:
                done.set_result(committed)
