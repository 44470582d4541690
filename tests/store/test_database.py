import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from nlg_server.store import urls
from nlg_server.store.database import Database
from nlg_server.store.errors import StoreError, UnavailableError
from nlg_server.store.migrations import current_revision, known_revisions
from nlg_server.store.tables import metadata
from nlg_server.store.tables.base import EXPIRY, SENDER
from nlg_server.store.urls import database_url
from tests.postgresql import PASSWORD

PRINT_A_HASH = """
import pathlib, sys, alembic.command
from nlg_server.store.database import Database
from nlg_server.store.urls import database_url
database = Database(database_url(sys.argv[1], pathlib.Path()))
print(flush=True)
input()
with database.reading() as transaction:
    print(transaction.hash_sender("ann"))
"""


def test_migrations_give_the_declared_schema(database):
    with database.reading() as transaction:
        connection = transaction.connection
        options = {"version_table": "nlg_schema_version", "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
        assert current_revision(connection) == known_revisions()[-1]
        for table in metadata.sorted_tables:
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == [column.name for column in table.primary_key]


def test_every_table_that_names_a_sender_expires():
    tables = [table for table in metadata.sorted_tables if SENDER in table.c]
    assert tables
    assert [table.name for table in tables if EXPIRY not in table.info] == []


def test_processes_that_start_at_once_agree_on_the_salt(database_option):
    command = [sys.executable, "-c", PRINT_A_HASH, database_option]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert len({int(process.communicate()[0]) for process in processes}) == 1


def test_installations_hash_a_sender_differently(database, tmp_path):
    other = Database(database_url(None, tmp_path / ".nlg"))
    with database.reading() as here, other.reading() as there:
        assert here.hash_sender("ann") != there.hash_sender("ann")
        assert there.connection.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_newer_database_is_refused(database, database_option, tmp_path):
    with database.writing() as transaction:
        transaction.connection.execute(text("UPDATE nlg_schema_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer nlg-server"):
        Database(database_url(database_option, tmp_path)).prepare()


def test_another_programs_tables_are_left_alone(database, database_option, tmp_path):
    with database.writing() as transaction:
        transaction.connection.execute(text("DROP TABLE nlg_schema_version"))
    with pytest.raises(StoreError, match="a database of its own"):
        Database(database_url(database_option, tmp_path)).prepare()


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "nlg.db").write_text("not a database " * 100)
    with pytest.raises(UnavailableError, match=r"nlg\.db is unavailable: file is not a database"):
        Database(database_url(None, tmp_path)).prepare()


@pytest.mark.parametrize(
    "written",
    [
        "hunter2",
        "sqlite://",
        "mysql://ann:hunter2@localhost/nlg",
        "postgresql://ann:a@hunter2@localhost/nlg",
        "postgresql://ann:hunter2/nlg",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(written, tmp_path):
    with pytest.raises(StoreError, match="--database") as refusal:
        database_url(written, tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_wrong_password_is_not_shown(postgresql, tmp_path):
    written = postgresql.new_database().replace(PASSWORD, "hunter2")
    with pytest.raises(UnavailableError, match="password authentication failed") as refusal:
        Database(database_url(written, tmp_path)).prepare()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(urls, "find_spec", lambda _: None)
    with pytest.raises(StoreError, match=r"psycopg\[binary\]"):
        database_url("postgresql://localhost/nlg", tmp_path)
