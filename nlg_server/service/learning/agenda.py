"""Which groups are to be bred next, and whether the evidence calls for it at all."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from nlg_server.evolution.outcomes import Lesson
from nlg_server.evolution.population import GroupKey
from nlg_server.evolution.taste import Taste
from nlg_server.planning.state import State
from nlg_server.service.bot import Bot
from nlg_server.service.learning.moments import groups_of
from nlg_server.store.feedback import Evidence

_LITTLE_NEWS, _MUCH_NEWS = 0.04, 0.5
"""Shares of the evidence. Between them, it is worth a generation if it has moved the taste."""
_NOTABLE_MOVE = 0.25
_GENERATIONS_PER_NEWS = 3
_SMALL_TASK_GROUPS = 11


class Basis(NamedTuple):
    """What a round of breeding goes by."""

    evidence: Evidence
    lesson: Lesson
    taste: Taste


class Turn(NamedTuple):
    key: GroupKey
    nth: int
    """Of the group's generations in this round."""


class Agenda:
    def __init__(self) -> None:
        self.round = ""
        """The same in every process that breeds on the same evidence."""
        self._basis: Basis | None = None
        self._turns: deque[Turn] = deque()

    def forget_basis(self) -> None:
        """The next evidence is news, whatever it says."""
        self._basis = None

    def is_news(self, latest: Basis) -> bool:
        basis, judgements = self._basis, latest.evidence.judgements
        if basis is None or basis.lesson.name != latest.lesson.name:
            return True
        new = latest.evidence.newest_id - basis.evidence.newest_id
        if new <= 0:
            return False
        share = new / len(judgements)
        has_moved = share >= _LITTLE_NEWS and latest.taste.distance(basis.taste) > _NOTABLE_MOVE
        return has_moved or share >= _MUCH_NEWS or judgements[-1].conversation is None

    def plan(self, basis: Basis, bot: Bot, recent: Sequence[State]) -> None:
        """The groups that were rated or served come first, and those still waiting before all."""
        evidence = basis.evidence
        self._basis = basis._replace(evidence=evidence._replace(judgements=[]))
        self.round = f"{evidence.newest_id}/{basis.lesson.name}"
        keys = [turn.key for turn in self._turns]
        keys += [(each.prompt.task, each.prompt.group) for each in evidence.judgements[::-1]]
        keys += [(state.goal.task, state.group) for state in recent]
        for task in {task: None for task, _ in keys if task in bot.planners}:
            groups = groups_of(bot, task)
            keys += groups if len(groups) <= _SMALL_TASK_GROUPS else []
        self._turns = deque(Turn(key, 1) for key in dict.fromkeys(keys))

    @property
    def can_wait(self) -> bool:
        """All groups have had one generation, and none is halfway through its others."""
        return not self._turns or self._turns[0].nth == 2

    def next_turn(self) -> Turn | None:
        return self._turns.popleft() if self._turns else None

    def follow_up(self, turn: Turn) -> None:
        """The group has changed, so it may have another generation."""
        if turn.nth < _GENERATIONS_PER_NEWS:
            add = self._turns.append if turn.nth == 1 else self._turns.appendleft
            add(turn._replace(nth=turn.nth + 1))
