"""A transaction, with what SQLite and PostgreSQL spell differently."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from zlib import crc32

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite

from nlg_server.store.tables.installation import changes


@dataclass(frozen=True, slots=True)
class Transaction:
    connection: Connection
    salt: bytes = field(repr=False)
    after_commit: list[Callable[[], object]] = field(default_factory=list)
    """Called once it has committed, and never if it does not."""

    @property
    def is_sqlite(self) -> bool:
        return self.connection.dialect.name == "sqlite"

    def hash_sender(self, sender_id: str) -> int:
        """The only form in which a sender is stored. It is the same throughout an installation."""
        digest = blake2b(sender_id.encode(errors="replace"), digest_size=8, salt=self.salt).digest()
        return int.from_bytes(digest, signed=True)

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """One that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def lock(self, name: str) -> None:
        """Keep out other writers that take this lock, until the transaction ends."""
        if not self.is_sqlite:  # There, a writing transaction is alone anyway.
            key = crc32(f"nlg-server {name}".encode())
            self.connection.execute(select(func.pg_advisory_xact_lock(key)))

    def announce(self, topic: str) -> None:
        """Once this commits, every process that watches the topic loads it again."""
        statement = self.insert(changes).values(topic=topic, version=1)
        newer = {"version": changes.c.version + 1}
        self.connection.execute(
            statement.on_conflict_do_update(index_elements=["topic"], set_=newer)
        )
