"""Counts of what was said and how it fared. They hold nothing of any one conversation."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import case, func, select

from nlg_server.evolution.evidence import Outcomes
from nlg_server.store.feedback import decode_prompt, encode_prompt
from nlg_server.store.tables.learning import counts, outcomes, tallies
from nlg_server.store.transaction import Transaction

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


def _is_new(transaction: Transaction, tally: Tally) -> bool:
    latest = {"batch": tally.batch, "updated_at": tally.at}
    statement = transaction.insert(tallies).values(worker=tally.worker, **latest)
    statement = statement.on_conflict_do_update(
        index_elements=["worker"], set_=latest, where=tallies.c.batch < tally.batch
    )
    return transaction.connection.execute(statement.returning(tallies.c.batch)).first() is not None


def _add_counts(transaction: Transaction, tally: Tally) -> None:
    day_start = tally.at - tally.at % DAY_SECONDS
    rows = [
        {"day_start": day_start, "response": response, "measure": measure, "total": total}
        for (response, measure), total in tally.counts.items()
    ]
    if rows:
        statement = transaction.insert(counts)
        more = {"total": counts.c.total + statement.excluded.total}
        transaction.connection.execute(
            statement.on_conflict_do_update(index_elements=counts.primary_key, set_=more), rows
        )


def _add_outcomes(transaction: Transaction, tally: Tally) -> None:
    rows = [
        {
            "prompt_id": prompt.id,
            "prompt": encode_prompt(prompt),
            "successes": successes,
            "failures": failures,
            "updated_at": tally.at,
        }
        for prompt, successes, failures in tally.outcomes
    ]
    if rows:
        statement, column = transaction.insert(outcomes), outcomes.c
        tries = column.successes + column.failures
        kept = case((tries > _REMEMBERED_TRIES, _REMEMBERED_TRIES / tries), else_=1.0)
        more = {
            "successes": kept * column.successes + statement.excluded.successes,
            "failures": kept * column.failures + statement.excluded.failures,
            "updated_at": statement.excluded.updated_at,
        }
        transaction.connection.execute(
            statement.on_conflict_do_update(index_elements=["prompt_id"], set_=more), rows
        )
        transaction.announce(OUTCOMES)
