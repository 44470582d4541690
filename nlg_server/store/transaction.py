"""A transaction, with what SQLite and PostgreSQL spell differently."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from zlib import crc32

from sqlalchemy import Connection, Table, func, select

from nlg_server.store.tables.installation import changes
from nlg_server.store.upsert import Insert, adding, insert_into

_ADD_VERSIONS = adding(changes, "version")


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

    def insert(self, table: Table) -> Insert:
        return insert_into(table, self.connection.dialect.name)

    def lock(self, name: str) -> None:
        """Keep out other writers that take this lock, until the transaction ends."""
        if not self.is_sqlite:  # There, a writing transaction is alone anyway.
            key = crc32(f"nlg-server {name}".encode())
            self.connection.execute(select(func.pg_advisory_xact_lock(key)))

    def announce(self, topic: str) -> None:
        """Once this commits, every process that watches the topic loads it again."""
        _ADD_VERSIONS.write(self.connection, [{"topic": topic, "version": 1}])
