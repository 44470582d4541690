"""Loads a bot for the commands that show what it would say."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from nlg_server.cli.options import chosen_config
from nlg_server.cli.stored import existing_database

if TYPE_CHECKING:
    from nlg_server.service.bot import Bot
    from nlg_server.service.generation import Generator


def load_generator(
    config: Path | None, domain: list[Path] | None, url: str | None
) -> "tuple[Bot, Generator]":
    """With all that the server has learned, if it has a database yet."""
    from nlg_server.service.bot import data_folder, load_bot
    from nlg_server.service.generation import Generator

    config = chosen_config(config, domain)
    bot = load_bot(config, domain or ())
    # Looking for the file spares a designer who has none the wait for SQLAlchemy.
    if not (bot.config.tasks and (url or (data_folder(bot.config) / "nlg.db").exists())):
        return bot, Generator(bot.planners, bot.config.evolution)
    from nlg_server.service.learned import learned_generator

    with closing(existing_database(config, url)) as database:
        return bot, learned_generator(bot, database)
