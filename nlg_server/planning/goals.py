"""Goal frames, and the response names that stand for them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from nlg_server.config.schema import Config, Intention, ResponseConfig

CONFIRM_QUESTION = "CONFIRM_QUESTION"


class Goal(NamedTuple):
    task: str
    intention: Intention
    slots: tuple[str, ...]
    """To ask for in a request; otherwise to say."""
    closer: str = CONFIRM_QUESTION
    """The grammar's rule that ends a confirmation."""


def closer_of(response: ResponseConfig) -> str:
    return f"{response.name}?" if response.questions else CONFIRM_QUESTION


class Goals:
    def __init__(self, config: Config, forms: Collection[str]) -> None:
        self._forms = frozenset(forms)
        self._named: dict[str, Goal] = {}
        self._by_slot: dict[str, list[Goal]] = defaultdict(list)
        for task in config.tasks.values():
            for slot in task.slots.values():
                if slot.questions:
                    goal = Goal(task.name, Intention.REQUEST, (slot.name,))
                    self._named[f"utter_ask_{task.name}_{slot.name}"] = goal
                    self._by_slot[f"utter_ask_{slot.name}"].append(goal)
        for name, response in config.responses.items():
            slots = response.slots or tuple(config.tasks[response.task].slots)
            self._named[name] = Goal(response.task, response.intention, slots, closer_of(response))

    def find(self, response: str, active: str | None) -> Goal | None:
        """`active` is the running form or flow, which tells apart tasks that share a slot."""
        if goal := self._named.get(response):
            return goal
        goals = self._by_slot.get(response, ())
        for goal in goals:
            if goal.task == active:
                return goal
        # One form's statements would be out of place in another form.
        possible = [goal for goal in goals if not (active and goal.task in self._forms)]
        return possible[0] if len(possible) == 1 else None

    def __iter__(self) -> Iterator[tuple[str, Goal]]:
        """Each response name with each goal that it can have."""
        yield from self._named.items()
        for name, goals in self._by_slot.items():
            if name not in self._named:
                yield from ((name, goal) for goal in goals)
