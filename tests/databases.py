"""Fixtures that run a test once on SQLite and once on PostgreSQL."""

import pytest

from nlg_server.store.database import Database
from nlg_server.store.urls import database_url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_option(request, tmp_path):
    """An empty database, as `--database` takes it."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def database(database_option, tmp_path):
    opened = Database(database_url(database_option, tmp_path))
    yield opened
    opened.close()
