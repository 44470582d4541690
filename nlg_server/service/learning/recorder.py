"""Hands what a worker has heard to its store. It runs in the event loop that serves."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Callable
from itertools import count

from nlg_server.evolution.evidence import Feedback
from nlg_server.service.learning.signals import Counts, Inbox
from nlg_server.service.metrics import Meter
from nlg_server.store.feedback import save_feedback
from nlg_server.store.tallies import Tally, save_tallies
from nlg_server.store.transaction import Transaction
from nlg_server.store.writer import Writer

_TALLY_SECONDS = 1.0


class Recorder:
    def __init__(
        self, inbox: Inbox, writer: Writer, meter: Meter, on_evidence: Callable[[], object]
    ) -> None:
        """`on_evidence` hears of this worker's own feedback sooner than a poll would tell."""
        self._inbox, self._writer, self._meter = inbox, writer, meter
        self._on_evidence = on_evidence
        self._name, self._batches = secrets.token_hex(8), count(1)
        self._timer: asyncio.TimerHandle

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_TALLY_SECONDS, self.start)
        # In an outage they go on adding up in the inbox, where they take no more room.
        if not self._writer.is_stalled:
            self._submit_counts()

    def stop(self) -> None:
        """Before the store stops."""
        self._timer.cancel()
        self._submit_counts()

    async def commit_feedback(self) -> bool:
        """Whether what the inbox held is now committed. If not, it is queued."""
        items = list(self._inbox.feedback)
        self._inbox.feedback.clear()
        committed = [await self._writer.commit(self._save, item) for item in items]
        if any(item.trains for item in items):
            self._on_evidence()
        return all(committed)

    def _save(self, transaction: Transaction, items: list[Feedback]) -> None:
        new = save_feedback(transaction, items)
        transaction.after_commit.append(lambda: self._meter.count_feedback(new))

    def _submit_counts(self) -> None:
        responses, outcomes = self._inbox.counts
        if responses or outcomes:
            self._inbox.counts = Counts(Counter(), {})
            batch = next(self._batches)
            tally = Tally(self._name, batch, time.time(), responses, list(outcomes.values()))
            self._writer.submit(save_tallies, tally)
