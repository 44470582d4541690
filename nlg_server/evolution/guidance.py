"""All that feedback and designers have decided so far, as one value that is swapped whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nlg_server.evolution.population import GroupKey, Population
from nlg_server.evolution.taste import Taste


class Marks(NamedTuple):
    """A designer's word on one group. The sets hold trees' ids and sentences."""

    pinned: frozenset[str] = frozenset()
    banned: frozenset[str] = frozenset()
    frozen_at: int | None = None
    """The generation at which it is held."""


class GroupGuidance(NamedTuple):
    population: Population | None
    """None while it has its seeds."""
    taste: Taste
    marks: Marks

    @property
    def is_untaught(self) -> bool:
        return self.taste.is_blank and not self.marks.pinned


@dataclass(frozen=True, eq=False)
class Guidance:
    taste: Taste = field(default_factory=Taste)
    populations: Mapping[GroupKey, Population] = field(default_factory=dict)
    frozen: frozenset[GroupKey] = frozenset()
    pinned: Mapping[GroupKey, frozenset[str]] = field(default_factory=dict)
    banned: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By task: what is banned in one group must not turn up in the next."""
    held: Mapping[str | None, Taste] = field(default_factory=dict)
    """The tasks that an A/B test holds still, with the taste at its start. None is every task."""
    _groups: dict[GroupKey, GroupGuidance] = field(default_factory=dict, init=False)

    def holds(self, task: str) -> bool:
        return task in self.held or None in self.held

    def of(self, key: GroupKey) -> GroupGuidance:
        if key not in self._groups:
            population = self.populations.get(key)
            taste = self.held.get(key[0]) or self.held.get(None) or self.taste
            marks = Marks(self.pinned.get(key, frozenset()), self.banned.get(key[0], frozenset()))
            if population and key in self.frozen:
                taste = Taste.from_snapshot(population.weights)
                marks = marks._replace(frozen_at=population.generation)
            self._groups[key] = GroupGuidance(population, taste, marks)
        return self._groups[key]
