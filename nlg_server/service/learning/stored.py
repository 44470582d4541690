"""The stored feedback, as `nlg-server feedback` lists it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from nlg_server.store.database import Database
from nlg_server.store.feedback import feedback_page


def stored_feedback(database: Database) -> Iterator[dict[str, Any]]:
    """Oldest first. No transaction stays open while the caller reads."""
    after = 0
    while True:
        with database.reading() as transaction:
            page = list(feedback_page(transaction, after))
        if not page:
            return
        after = page[-1]["id"]
        for row in page:
            at = datetime.fromtimestamp(row["created_at"], UTC)
            yield row | {"created_at": at.isoformat(timespec="seconds")}
