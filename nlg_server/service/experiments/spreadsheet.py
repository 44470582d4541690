"""A report as rows, for spreadsheets."""

import csv
import io
from collections.abc import Iterator

from nlg_server.experiments.assignment import Arm
from nlg_server.experiments.report import Report

_COLUMNS = ("experiment", "verdict", "metric", "prompt", *Arm, "difference", "low", "high")
_COUNTS = ("conversations", "completed", "with_feedback")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def report_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for row in _rows(report):
        writer.writerow(map(_inert, (report.name, report.verdict, *row)))
    return text.getvalue()


def _rows(report: Report) -> Iterator[tuple[object, ...]]:
    no_effect = (None, None, None)
    for metric in (*_COUNTS, *report.effects):
        effect = report.effects.get(metric)
        interval = (effect.estimate, effect.low, effect.high) if effect else no_effect
        yield metric, None, *(getattr(report.arms[arm], metric) for arm in Arm), *interval
    for prompt in report.prompts:
        for metric in ("reached", "left"):
            counts = (getattr(prompt.arms[arm], metric) for arm in Arm)
            yield metric, prompt.response, *counts, *no_effect


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
