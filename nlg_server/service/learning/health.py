"""How each prompt is faring, the one most worth fixing first."""

import time
from dataclasses import dataclass

from nlg_server.rasa.feedback import Outcome
from nlg_server.service.bot import Bot
from nlg_server.service.learning.signals import ASKED, FELL_BACK
from nlg_server.store.database import Database
from nlg_server.store.feedback import feedback_by_response
from nlg_server.store.tallies import DAY_SECONDS, counts_by_response

_COMPLAINT_WEIGHT = 3


@dataclass(frozen=True, slots=True)
class PromptHealth:
    response: str
    task: str | None
    """None for a response that is always canned."""
    slots: tuple[str, ...]
    traffic: int
    feedback: int
    poor_feedback: int
    answered: int
    reasks: int
    misunderstood: int
    corrected: int
    fallbacks_to_canned: int

    @property
    def trouble(self) -> int:
        failures = self.reasks + self.misunderstood + self.corrected + self.fallbacks_to_canned
        return _COMPLAINT_WEIGHT * self.poor_feedback + failures


def prompt_health(bot: Bot, database: Database, days: float) -> list[PromptHealth]:
    since = time.time() - days * DAY_SECONDS
    with database.reading() as transaction:
        counts = counts_by_response(transaction, since)
        feedback = feedback_by_response(transaction, since)
    goals = dict(bot.goals)
    rows = []
    for response in sorted(counts.keys() | feedback.keys()):
        goal, counted = goals.get(response), counts.get(response, {})
        rows.append(
            PromptHealth(
                response,
                goal.task if goal else None,
                goal.slots if goal else (),
                counted.get(ASKED, 0),
                *feedback.get(response, (0, 0)),
                answered=counted.get(Outcome.ANSWERED, 0),
                reasks=counted.get(Outcome.REASKED, 0),
                misunderstood=counted.get(Outcome.MISUNDERSTOOD, 0),
                corrected=counted.get(Outcome.CORRECTED, 0),
                fallbacks_to_canned=counted.get(FELL_BACK, 0),
            )
        )
    return sorted(rows, key=lambda row: (-row.trouble, -row.traffic))
