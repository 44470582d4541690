"""One database, brought up to date on first use. Its calls block: keep them off the event loop."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, exc, select

from nlg_server.store import migrations
from nlg_server.store.errors import StoreError, UnavailableError
from nlg_server.store.tables.installation import salts
from nlg_server.store.transaction import Transaction
from nlg_server.store.urls import public_name

LOCK_WAIT_SECONDS = 3.0
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_MIGRATING = threading.Lock()  # Alembic keeps its context in a global.


class Database:
    def __init__(self, url: URL) -> None:
        """Connects to nothing yet."""
        self.url = url
        self.name = public_name(url)
        self.file = Path(self.name) if url.drivername == "sqlite" else None
        options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None} if self.file else {}
        self._engine = create_engine(url, connect_args=options, hide_parameters=True)
        event.listen(self._engine, "connect", _set_up_sqlite if self.file else _set_up_postgresql)
        self._salt: bytes | None = None

    @property
    def is_absent(self) -> bool:
        """Whether it is known to hold nothing, with no need to reach it."""
        return self.file is not None and not self.file.is_file()

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction(self.prepare(), writes=False)

    def writing(self) -> AbstractContextManager[Transaction]:
        """Commits at the end of the block, unless that raises."""
        return self._transaction(self.prepare(), writes=True)

    def prepare(self) -> bytes:
        """Migrate if need be, and return the salt. Any number of processes may do so at once."""
        if (salt := self._salt) is not None:
            return salt
        with self._transaction(b"", writes=False) as transaction:
            behind = self._is_behind(transaction.connection)
        if behind:
            with _MIGRATING, self._transaction(b"", writes=True) as transaction:
                transaction.lock("migrations")
                if self._is_behind(transaction.connection):
                    self._migrate(transaction.connection)
        with self._transaction(b"", writes=False) as transaction:
            query = select(salts.c.salt).where(salts.c.purpose == "senders")
            self._salt = salt = bytes(transaction.connection.execute(query).scalar_one())
        return salt

    def close(self) -> None:
        """It can be used again afterwards. Call this before a fork."""
        self._engine.dispose()

    def _is_behind(self, connection: Connection) -> bool:
        current, known = migrations.current_revision(connection), migrations.known_revisions()
        if current is not None and current not in known:
            raise StoreError(
                f"The database {self.name} has schema {current}, from a newer nlg-server; "
                f"this one knows up to {known[-1]}. Upgrade nlg-server, or name another --database."
            )
        return current != known[-1]

    def _migrate(self, connection: Connection) -> None:
        try:
            migrations.upgrade(connection)
        except exc.DBAPIError as error:
            if isinstance(error, _OUTAGES) and "already exists" not in _cause(error):
                raise
            raise StoreError(
                f"The tables cannot be made in {self.name}: {_cause(error)}. "
                "Give nlg-server a database of its own, in which it may create tables."
            ) from None

    @contextmanager
    def _transaction(self, salt: bytes, writes: bool) -> Iterator[Transaction]:
        try:
            if self.file and not salt:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.begin() as connection:
                if self.file:
                    # A transaction that only later asked to write could not wait for its turn.
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield (transaction := Transaction(connection, salt))
        except (exc.SQLAlchemyError, OSError) as error:
            # SQLite reports a damaged file as a plain DatabaseError.
            if not (isinstance(error, (*_OUTAGES, OSError)) or type(error) is exc.DatabaseError):
                raise
            self._salt = None  # What comes back may be another database.
            message = f"The database {self.name} is unavailable: {_cause(error)}."
            raise UnavailableError(message) from None
        for call in transaction.after_commit:
            call()


def _cause(error: Exception) -> str:
    """The driver's first line. Later ones may quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL").close()
            break
        except sqlite3.OperationalError as error:
            # When several processes switch a new file at once, SQLite does not wait by itself.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")


def _set_up_postgresql(connection: Any, _: object) -> None:
    with closing(connection.cursor()) as cursor:
        cursor.execute(f"SET lock_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
        # A frozen process must not keep its locks from all the others.
        cursor.execute("SET idle_in_transaction_session_timeout = '30s'")
    connection.commit()
