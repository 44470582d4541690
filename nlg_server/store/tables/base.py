"""What all tables share. Times are seconds since the epoch, in `Double` columns."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import BigInteger, Column, ColumnElement, MetaData

SENDER = "sender"
EXPIRY = "expiry"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)


def sender_column(nullable: bool = False, **options: Any) -> Column[int]:
    """For `Transaction.hash_sender`. Erasing a sender covers every table that has this column."""
    return Column(SENDER, BigInteger, nullable=nullable, autoincrement=False, **options)


def expiring(condition: Callable[[float], ColumnElement[bool]]) -> dict[str, Any]:
    """A table's `info`. Given the oldest time to keep, `condition` picks the rows to delete."""
    return {EXPIRY: condition}
