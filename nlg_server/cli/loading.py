"""Loads a bot for the commands that show what it would say."""

from pathlib import Path
from typing import TYPE_CHECKING

from nlg_server.cli.options import chosen_config

if TYPE_CHECKING:
    from nlg_server.service.bot import Bot
    from nlg_server.service.generation import Generator


def load_generator(config: Path | None, domain: list[Path] | None) -> "tuple[Bot, Generator]":
    from nlg_server.service.bot import load_bot
    from nlg_server.service.generation import Generator

    bot = load_bot(chosen_config(config, domain), domain or ())
    return bot, Generator(bot.planners)
