"""A group's trees in one generation, and where each came from."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from nlg_server.evolution.variation import refitted
from nlg_server.planning.tasks import Task
from nlg_server.planning.trees import Tree, tree_id

GroupKey = tuple[str, int]
"""A task's name, and the number of its filled slots."""


class Origin(StrEnum):
    SEED = "seed"
    CROSSOVER = "crossover"
    MUTATION = "mutation"
    GUIDED = "guided"
    """A mutation of the leaves that the preference model pointed to."""
    EDIT = "edit"
    """The task gained or lost a slot."""


class Member(NamedTuple):
    tree: Tree
    born: int = 0
    origin: Origin = Origin.SEED
    parents: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return tree_id(self.tree)


class Population(NamedTuple):
    task: str
    group: int
    generation: int
    slots: tuple[str, ...]
    """The task's slots when it was bred."""
    members: tuple[Member, ...]
    """The fittest first."""
    score: float = 0.0
    """The mean rating foreseen for its trees, from 0 to 10."""
    best_score: float = 0.0
    diversity: float = 0.0
    """The mean distance between what two of its trees say, from 0 to 1."""
    weights: Mapping[str, float] = {}
    """The taste that it was bred to, by which it is ranked while frozen."""

    @property
    def key(self) -> GroupKey:
        return self.task, self.group

    @property
    def trees(self) -> list[Tree]:
        return [member.tree for member in self.members]

    def fitted_to(self, task: Task) -> "Population":
        """With what still applies after an edit of the task."""
        if set(self.slots) == task.slots.keys():
            return self
        members = {
            tree: Member(tree, self.generation, Origin.EDIT, (member.id,))
            for member in self.members
            if (tree := refitted(member.tree, self.slots, task.slots))
        }
        return self._replace(slots=tuple(task.slots), members=tuple(members.values()))


def first_population(task: Task, group: int, trees: Iterable[Tree]) -> Population:
    members = tuple(Member(tree) for tree in dict.fromkeys(trees))
    return Population(task.name, group, 0, tuple(task.slots), members)
