"""A task's trees, and the prompts that they give in each state met so far."""

from collections.abc import Mapping
from functools import lru_cache

from nlg_server.planning.planner import Planner
from nlg_server.planning.seeding import seed_population
from nlg_server.planning.selector import Selector
from nlg_server.planning.state import Repeat, State
from nlg_server.planning.trees import Tree

REMEMBERED_STATES = 2048


class Generator:
    def __init__(self, planners: Mapping[str, Planner]) -> None:
        self.planners = planners
        self._populations: dict[tuple[str, int], list[Tree]] = {}
        self.selector = lru_cache(REMEMBERED_STATES)(self._selector)

    def population(self, task: str, group: int) -> list[Tree]:
        if (task, group) not in self._populations:
            self._populations[task, group] = seed_population(self.planners[task], group)
        return self._populations[task, group]

    def _selector(self, state: State) -> Selector | None:
        task = state.goal.task
        candidates = self.planners[task].candidates(state, self.population(task, state.group))
        return Selector(candidates, state.repeat is not Repeat.NO) if candidates else None
