"""Counts of what was said and how it fared. They hold nothing of any one conversation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import UpdateBase, case, func, literal_column, select

from nlg_server.evolution.evidence import Outcomes
from nlg_server.store.feedback import decode_prompt, encode_prompt
from nlg_server.store.tables.learning import counts, outcomes, tallies
from nlg_server.store.transaction import Transaction
from nlg_server.store.upsert import Insert, Upsert, adding

OUTCOMES = "outcomes"
DAY_SECONDS = 86_400
MOST_OUTCOMES = 3000
_REMEMBERED_TRIES = 5000.0
"""Of one prompt. Past that, its older outcomes count for ever less."""


class Tally(NamedTuple):
    """What one worker has counted since its last batch."""

    worker: str
    batch: int
    at: float
    counts: Mapping[tuple[str, str], int]
    """By response and measure."""
    outcomes: Sequence[Outcomes]


def save_tallies(transaction: Transaction, items: list[Tally]) -> None:
    transaction.lock("tallies")  # Or two workers' batches could deadlock on each other's rows.
    for tally in items:
        if _is_new(transaction, tally):
            _add_counts(transaction, tally)
            _add_outcomes(transaction, tally)


def read_outcomes(transaction: Transaction) -> list[Outcomes]:
    """Those of the prompts said most."""
    column = outcomes.c
    busiest = (column.successes + column.failures).desc()
    query = select(column.prompt, column.successes, column.failures)
    rows = transaction.connection.execute(
        query.order_by(busiest, column.prompt_id).limit(MOST_OUTCOMES)
    )
    return [Outcomes(decode_prompt(prompt), *figures) for prompt, *figures in rows]


def counts_by_response(transaction: Transaction, since: float) -> dict[str, dict[str, int]]:
    query = (
        select(counts.c.response, counts.c.measure, func.sum(counts.c.total))
        .where(counts.c.day_start > since - DAY_SECONDS)
        .group_by(counts.c.response, counts.c.measure)
    )
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for response, measure, total in transaction.connection.execute(query):
        found[response][measure] = int(total)
    return dict(found)


def _if_later(new: Insert) -> UpdateBase:
    return new.on_conflict_do_update(
        index_elements=["worker"],
        set_={"batch": new.excluded.batch, "updated_at": new.excluded.updated_at},
        where=tallies.c.batch < new.excluded.batch,
    ).returning(tallies.c.batch)


def _fading_older(new: Insert) -> Insert:
    column, most = outcomes.c, literal_column(str(_REMEMBERED_TRIES), outcomes.c.successes.type)
    tries = column.successes + column.failures
    kept = case((tries > most, most / tries), else_=literal_column("1"))
    more = {
        "successes": kept * column.successes + new.excluded.successes,
        "failures": kept * column.failures + new.excluded.failures,
        "updated_at": new.excluded.updated_at,
    }
    return new.on_conflict_do_update(index_elements=["prompt_id"], set_=more)


_NOTE_BATCH = Upsert(tallies, _if_later)
_ADD_COUNTS = adding(counts, "total")
_ADD_OUTCOMES = Upsert(outcomes, _fading_older)


def _is_new(transaction: Transaction, tally: Tally) -> bool:
    row = {"worker": tally.worker, "batch": tally.batch, "updated_at": tally.at}
    return _NOTE_BATCH.write_one(transaction.connection, row) is not None


def _add_counts(transaction: Transaction, tally: Tally) -> None:
    day_start = tally.at - tally.at % DAY_SECONDS
    rows = (
        {"day_start": day_start, "response": response, "measure": measure, "total": total}
        for (response, measure), total in tally.counts.items()
    )
    _ADD_COUNTS.write(transaction.connection, rows)


def _add_outcomes(transaction: Transaction, tally: Tally) -> None:
    rows = [
        {
            "prompt_id": each.prompt.id,
            "prompt": encode_prompt(each.prompt),
            "successes": each.successes,
            "failures": each.failures,
            "updated_at": tally.at,
        }
        for each in tally.outcomes
    ]
    if rows:
        _ADD_OUTCOMES.write(transaction.connection, rows)
        transaction.announce(OUTCOMES)
