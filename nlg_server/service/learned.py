"""A generator that says what a running server would, for commands that run beside it."""

from dataclasses import replace

from nlg_server.evolution.guidance import Guidance
from nlg_server.evolution.taste import Taste
from nlg_server.planning.state import State
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator, Table
from nlg_server.service.learning.fitter import Fitter
from nlg_server.store.database import Database
from nlg_server.store.guidance import held_by_task, read_guidance, read_holds


class SettledGenerator(Generator):
    """It makes at once the thorough search that a server makes in the background."""

    def table(self, state: State) -> Table:
        return self.search(state, self.guidance, thorough=not self.guidance.taste.is_blank)


def learned_generator(bot: Bot, database: Database) -> Generator:
    """With the stored feedback, populations, pins and bans. It stores nothing of its own."""
    taste = Fitter(database).fit(bot.config.feedback) or Taste()
    with database.reading() as transaction:
        guidance = read_guidance(transaction, Guidance())
        holds = read_holds(transaction)
    generator = SettledGenerator(bot.planners, bot.config.evolution)
    generator.guidance = replace(guidance, taste=taste, held=held_by_task(holds, taste))
    return generator
