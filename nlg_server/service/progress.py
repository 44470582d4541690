"""Tells of a long training run, and keeps quiet about a short one."""

import time
from collections.abc import Callable

from nlg_server.realization.corpus import Progress

_SECONDS_BETWEEN_REPORTS = 2.0


def training_progress(say: Callable[[str], object]) -> Progress:
    reported = time.monotonic()

    def report(lines: int) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            say(f"Building the n-gram: read {lines:,} sentences...")

    return report
