"""Opens the database for the commands that work on it directly."""

from pathlib import Path
from typing import TYPE_CHECKING

from nlg_server.cli.options import chosen_config
from nlg_server.store.errors import StoreError

if TYPE_CHECKING:
    from nlg_server.store.database import Database


def chosen_database(config: Path | None, url: str | None) -> "Database":
    """It reads no config, so that a test can be stopped while the config is broken."""
    from nlg_server.config.schema import Config
    from nlg_server.service.storage import open_database

    return open_database(Config(config if url else chosen_config(config)), url)


def existing_database(config: Path | None, url: str | None) -> "Database":
    """A slip in a path must not pass for a database with nothing in it."""
    database = chosen_database(config, url)
    if database.is_absent:
        raise StoreError(
            f"There is no database at {database.name}. Give the -c or --database of the server."
        )
    return database
