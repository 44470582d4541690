"""What the workers count, in memory that they share.

Each worker has a row, and each cell has one thread that writes it, so there is no lock. A worker
that replaces a dead one takes over its row, so no count is lost and none goes down.
"""

import mmap
from bisect import bisect_left
from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import count, product
from typing import Literal, NamedTuple

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.evidence import Feedback, Source

LATENCY_BOUNDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0)
_CELL_BYTES = 8
_free_cells = count()


class Fallback(StrEnum):
    """Why a response that has a goal got its canned text."""

    UNSAYABLE_VALUE = "unsayable_value"
    NO_SENTENCE = "no_sentence"
    DATABASE = "database"
    ERROR = "error"


class Metric(NamedTuple):
    name: str
    kind: Literal["counter", "gauge", "histogram"]
    meaning: str
    labels: tuple[str, ...]
    cells: dict[tuple[str, ...], int]
    """Where in a row each series is, by its labels' values. There can be no other."""
    combine: Callable[[Iterable[float]], float]
    """Makes the server's figure out of the workers'."""


METRICS: list[Metric] = []


def _declare(
    name: str,
    kind: Literal["counter", "gauge", "histogram"],
    meaning: str,
    combine: Callable[[Iterable[float]], float] = sum,
    **labels: Iterable[str],
) -> dict[tuple[str, ...], int]:
    cells = dict(zip(product(*labels.values()), _free_cells, strict=False))
    METRICS.append(Metric(name, kind, meaning, tuple(labels), cells, combine))
    return cells


*_BUCKETS, _SECONDS = _declare(
    "nlg_reply_seconds",
    "histogram",
    "From a request's headers to its finished reply.",
    le=[*map(str, LATENCY_BOUNDS), "+Inf", "sum"],
).values()
_GENERATED, _CANNED, _EMPTY = _declare(
    "nlg_replies_total", "counter", "Replies to Rasa.", source=["generated", "canned", "empty"]
).values()
_FALLBACKS = _declare(
    "nlg_fallbacks_total", "counter", "Canned replies in place of generated ones.", cause=Fallback
)
_REFUSALS = _declare(
    "nlg_refused_requests_total",
    "counter",
    "Requests to /nlg that got an error status.",
    status=["400", "401", "403", "413"],
)
_FEEDBACK = _declare(
    "nlg_feedback_total",
    "counter",
    "Customers' feedback, counted when it is first stored.",
    source=[Source.INTENT, Source.WIDGET],
    rating=["good", "poor"],
)
(_QUEUED,) = _declare(
    "nlg_write_queue_depth", "gauge", "Writes that wait for the database."
).values()
(_DROPPED,) = _declare(
    "nlg_dropped_writes_total", "counter", "Writes lost to a full queue, or refused."
).values()
(_OUTAGE,) = _declare(
    "nlg_database_failing", "gauge", "1 while a worker cannot read or write the database.", max
).values()
(_EDIT_REFUSED,) = _declare(
    "nlg_edit_refused", "gauge", "1 while an edit does not load, and older files are served.", max
).values()
(_STARTS,) = _declare(
    "nlg_worker_starts_total", "counter", "Workers started, replacements included."
).values()
_ROW_LENGTH = next(_free_cells)


class Meters:
    def __init__(self, workers: int = 1) -> None:
        """Make it before the workers are forked."""
        cells = memoryview(mmap.mmap(-1, workers * _ROW_LENGTH * _CELL_BYTES)).cast("d")
        self.rows = [cells[n * _ROW_LENGTH : (n + 1) * _ROW_LENGTH] for n in range(workers)]

    def read(self, metric: Metric) -> dict[tuple[str, ...], float]:
        """The whole server's figures, by their labels' values."""
        return {
            labels: metric.combine(row[cell] for row in self.rows)
            for labels, cell in metric.cells.items()
        }


class Meter:
    """Writes one worker's row."""

    def __init__(self, meters: Meters | None = None, worker: int = 0) -> None:
        self.meters = meters or Meters()
        self._row = self.meters.rows[worker]
        self._dropped_before = self._row[_DROPPED]
        self._row[_STARTS] += 1

    def count_reply(self, message: dict[str, object], seconds: float) -> None:
        row = self._row
        row[_GENERATED if "nlg" in message else _CANNED if message else _EMPTY] += 1
        row[_BUCKETS[bisect_left(LATENCY_BOUNDS, seconds)]] += 1
        row[_SECONDS] += seconds

    def count_fallback(self, cause: Fallback) -> None:
        self._row[_FALLBACKS[cause,]] += 1

    def count_refusal(self, status: int) -> None:
        if (cell := _REFUSALS.get((str(status),))) is not None:
            self._row[cell] += 1

    def count_feedback(self, items: Iterable[Feedback]) -> None:
        for item in items:
            self._row[_FEEDBACK[item.source, "poor" if item.score < TOP_SCORE / 2 else "good"]] += 1

    def show_store(self, queued: int, dropped: int, is_failing: bool) -> None:
        """`dropped` is since this worker started."""
        self._row[_QUEUED] = queued
        self._row[_DROPPED] = self._dropped_before + dropped
        self._row[_OUTAGE] = is_failing

    def show_edit(self, is_refused: bool) -> None:
        self._row[_EDIT_REFUSED] = is_refused
