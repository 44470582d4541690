"""Opens a bot's database, and erases a sender from it."""

import logging
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

from sqlalchemy import URL

from nlg_server.config.schema import Config
from nlg_server.service.bot import data_folder
from nlg_server.store.database import Database
from nlg_server.store.errors import UnavailableError
from nlg_server.store.retention import erase_sender
from nlg_server.store.urls import database_url
from nlg_server.store.writer import GATHER_SECONDS

logger = logging.getLogger(__name__)


def open_database(config: Config, url: str | None) -> Database:
    """With no `url`, the SQLite file beside the config."""
    return Database(database_url(url, data_folder(config)))


def prepare_for_serving(database: Database) -> None:
    """Before the workers start. One that is down is no reason to leave the bot silent."""
    try:
        # In a process of its own, or each worker would hold Alembic's 10 MB for good.
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            pool.submit(_prepare, database.url).result()
    except UnavailableError as error:
        logger.warning("%s Serving without it until it is back.", error)


def _prepare(url: URL) -> None:
    with closing(Database(url)) as database:
        database.prepare()


def erase(database: Database, sender_id: str) -> dict[str, int]:
    """Returns how many rows each table lost."""
    time.sleep(2 * GATHER_SECONDS)  # The sender's last requests may still be in workers' queues.
    with database.writing() as transaction:
        return erase_sender(transaction, sender_id)
