"""Deleting raw rows: the old ones, and those of one sender."""

from sqlalchemy import delete, select, tuple_

from nlg_server.store.conversations import withdraw_sender
from nlg_server.store.tables import metadata
from nlg_server.store.tables.base import EXPIRY, SENDER
from nlg_server.store.transaction import Transaction

ERASURES = "erasures"
"""The topic for whoever holds something that was derived from a sender's rows."""
MOST_DELETED_AT_ONCE = 5_000


def delete_expired(transaction: Transaction, oldest: float) -> int:
    """Some of the rows from before `oldest`, so that no writer waits long. Repeat until 0."""
    deleted = 0
    for table in metadata.sorted_tables:
        if expired := table.info.get(EXPIRY):
            keys = select(*table.primary_key).where(expired(oldest)).limit(MOST_DELETED_AT_ONCE)
            statement = delete(table).where(tuple_(*table.primary_key).in_(keys.correlate(None)))
            deleted += transaction.connection.execute(statement).rowcount
    return deleted


def erase_sender(transaction: Transaction, sender_id: str) -> dict[str, int]:
    """Returns how many rows each table lost."""
    sender = transaction.hash_sender(sender_id)
    withdraw_sender(transaction, sender)
    erased = {
        table.name: transaction.connection.execute(
            delete(table).where(table.c[SENDER] == sender)
        ).rowcount
        for table in metadata.sorted_tables
        if SENDER in table.c
    }
    transaction.announce(ERASURES)
    return erased
