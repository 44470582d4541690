"""Bots to try things on. They know what the server has learned, and leave no trace in it."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from nlg_server.config.errors import ConfigError, Location, Problem
from nlg_server.config.loader import read_config
from nlg_server.config.located_yaml import parse_yaml
from nlg_server.config.schema import Config, EvolutionConfig
from nlg_server.evolution.guidance import Guidance
from nlg_server.planning.phrasebook import Phrasebook
from nlg_server.planning.state import State
from nlg_server.realization.ngram import NgramModel
from nlg_server.service.bot import Bot, assemble_bot, load_model
from nlg_server.service.generation import Table
from nlg_server.service.learned import SettledGenerator

_FILE_KEYS = ("domain", "corpus", "model")


class Trial(SettledGenerator):
    """A bot, with a generator of its own."""

    def __init__(self, bot: Bot, evolution: EvolutionConfig) -> None:
        super().__init__(bot.planners, evolution)
        self.bot = bot
        self._tables = lru_cache(32)(super().table)

    def table(self, state: State) -> Table:
        return self._tables(state)

    def follow(self, guidance: Guidance) -> "Trial":
        if guidance is not self.guidance:
            self.guidance = guidance
            self._tables.cache_clear()
        return self


class Workbench:
    """For one thread."""

    def __init__(
        self, path: Path, live_bot: Callable[[], Bot], guidance: Callable[[], Guidance]
    ) -> None:
        self.path = path
        self._live_bot, self._guidance = live_bot, guidance
        self._copied: Bot | None = None
        self._served: Trial
        self._model: NgramModel | None
        self._drafted = lru_cache(2)(self._assemble)

    def served(self) -> Trial:
        """The config that is being served."""
        bot = self._live_bot()
        if bot is not self._copied:
            phrasebook = Phrasebook(bot.config)
            self._model = load_model(bot.config, phrasebook)
            copy = assemble_bot(bot.config, bot.domain, phrasebook, self._model)
            self._copied, self._served = bot, Trial(copy, bot.config.evolution)
            self._drafted.cache_clear()
        return self._served.follow(self._guidance())

    def drafted(self, text: str, exact: bool = False) -> Trial:
        """An `exact` one trains its n-gram as saving will, which is too slow for each key press."""
        self.served()
        return self._drafted(text, exact).follow(self._guidance())

    def _assemble(self, text: str, exact: bool) -> Trial:
        config = read_config(text, self.path)
        self._check_same_files(config, text)
        phrasebook = Phrasebook(config)
        model = load_model(config, phrasebook) if exact else self._model
        bot = assemble_bot(config, self._served.bot.domain, phrasebook, model)
        return Trial(bot, config.evolution)

    def _check_same_files(self, config: Config, text: str) -> None:
        """The studio's credential is for wording, and must not open the server's other files."""
        for key in _FILE_KEYS:
            if getattr(config, key) != getattr(self._served.bot.config, key):
                where = parse_yaml(text, self.path).key_locations.get(key, Location(self.path, 1))
                message = f"The studio does not change `{key}`, which names files on the server."
                remedy = "Put it back, and change it in the file itself."
                raise ConfigError(Problem(where, message, remedy))
