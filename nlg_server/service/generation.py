"""A task's trees, and the prompts that they give in each state met so far."""

import time
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from nlg_server.config.schema import EvolutionConfig
from nlg_server.evolution.guidance import GroupGuidance, Guidance
from nlg_server.evolution.population import GroupKey, Population, first_population
from nlg_server.evolution.ranking import Ranking
from nlg_server.evolution.records import record_of
from nlg_server.evolution.shortlist import shortlist
from nlg_server.planning.candidates import Candidate
from nlg_server.planning.planner import Planner, forget_wordings
from nlg_server.planning.seeding import seed_population, staple_trees
from nlg_server.planning.selector import Selector
from nlg_server.planning.state import Repeat, State
from nlg_server.planning.trees import Tree, tree_id
from nlg_server.rasa.prompt_record import PromptRecord

REMEMBERED_STATES = 512
"""At 50 to 90 KB each, this keeps a worker under 150 MB."""
_SEEDING_SECONDS = 0.5
_RECENT_STATES = 192


class Table:
    """One state's candidates, ranked under one guidance. Immutable, but for what it memoises."""

    __slots__ = ("_records", "group_guidance", "ranking", "selector", "state")

    def __init__(self, state: State, ranking: Ranking | None, guidance: GroupGuidance) -> None:
        self.state = state
        self.ranking = ranking
        self.group_guidance = guidance
        self.selector = None
        if ranking:
            taste, pinned = guidance.taste, guidance.marks.pinned
            chances = None if guidance.is_untaught else ranking.chances(taste, pinned)
            self.selector = Selector(ranking.candidates, state.repeat is not Repeat.NO, chances)
        self._records: dict[int, PromptRecord] = {}

    def reranked(self, guidance: GroupGuidance) -> "Table":
        table = Table(self.state, self.ranking, guidance)
        table._records = self._records
        return table

    def record(self, candidate: Candidate, filled: tuple[str, ...]) -> PromptRecord:
        """The `nlg` key for one of the selector's candidates."""
        record = self._records.get(id(candidate))
        if record is None:
            record = self._records[id(candidate)] = record_of(candidate, self.state)
        return record if record.filled == filled else replace(record, filled=filled)


class _Entry:
    """Where the cache keeps a state's table, so that the background can put in a better one."""

    __slots__ = ("guidance", "key", "searched_in", "table")

    def __init__(self, table: Table, guidance: Guidance) -> None:
        self.table = table
        self.key = (table.state.goal.task, table.state.group)
        self.guidance = guidance
        self.searched_in = 0
        """When it was last searched thoroughly, on the count that `outdate` uses too."""


class Generator:
    """New guidance re-ranks a state's table when it is next asked for, which is quick. Finding
    it new candidates is slow, and is left to `improve`, which a background thread calls.
    """

    def __init__(
        self, planners: Mapping[str, Planner], config: EvolutionConfig | None = None
    ) -> None:
        self.planners = planners
        self.config = config or EvolutionConfig()
        self.guidance = Guidance()
        self.reranking_seconds = 0.0
        """What new guidance has cost the requests so far."""
        self._editions = count(1)
        self._outdated: dict[GroupKey | None, int] = {None: 0}
        self._seeds: dict[GroupKey, Population] = {}
        self._staples = lru_cache(None)(lambda task: staple_trees(planners[task].task))
        self._entry = lru_cache(REMEMBERED_STATES)(self._new_entry)
        self._recent: deque[_Entry] = deque(maxlen=_RECENT_STATES)

    def table(self, state: State) -> Table:
        entry = self._entry(state)
        while entry.guidance is not self.guidance:
            self._rerank(entry)
        return entry.table

    def population(self, task: str, group: int) -> list[Tree]:
        """The trees that feed the group's tables, in the order in which they are tried."""
        return self._trees((task, group), self.guidance.of((task, group)))

    def lineup(self, key: GroupKey, guidance: GroupGuidance) -> Population:
        """The group's generation, fitted to the task as it is now; or else its seeds."""
        planner = self.planners[key[0]]
        fitted = guidance.population.fitted_to(planner.task) if guidance.population else None
        if fitted and fitted.members:
            return fitted
        if key not in self._seeds:
            trees = seed_population(planner, key[1], self.config.population)
            self._seeds[key] = first_population(planner.task, key[1], trees)
        return self._seeds[key]._replace(generation=fitted.generation if fitted else 0)

    def seed_ahead(self) -> None:
        """Spare requests the wait for seeding, as far as a quick start allows."""
        deadline = time.thread_time() + _SEEDING_SECONDS
        tasks = self.planners.items()
        keys = [(name, group) for name, each in tasks for group in range(len(each.task.slots) + 1)]
        for key in sorted(keys, key=lambda key: key[1]):
            if time.thread_time() > deadline:
                break
            self.population(*key)

    def forget(self) -> None:
        """Let go of all that it has worked out, as another takes its place."""
        self._entry.cache_clear()
        self._recent.clear()
        forget_wordings()

    def recent_states(self) -> list[State]:
        """Some of those lately asked for, newest first."""
        return list(dict.fromkeys(entry.table.state for entry in reversed(self._recent.copy())))

    def outdate(self, key: GroupKey | None = None) -> None:
        """The guidance has changed so much that a group's tables, or all, need a new search."""
        self._outdated[key] = next(self._editions)

    def improve(self) -> bool:
        """Search thoroughly for the recent state that has waited longest. False if none waits."""
        outdated = self._outdated
        waiting = (
            entry
            for entry in reversed(self._recent.copy())
            if entry.searched_in < max(outdated[None], outdated.get(entry.key, 0))
        )
        entry = min(waiting, key=lambda each: each.searched_in, default=None)
        if entry is None:
            return False
        entry.searched_in, guidance = next(self._editions), self.guidance
        table = self.search(entry.table.state, guidance, thorough=True)
        entry.table, entry.guidance = table, guidance
        return True

    def search(self, state: State, guidance: Guidance, thorough: bool = False) -> Table:
        """A table made afresh, which leaves no trace."""
        key = (state.goal.task, state.group)
        own = guidance.of(key)
        found = shortlist(self.planners[key[0]], state, self._trees(key, own), own, thorough)
        return Table(state, Ranking(state, found) if found else None, own)

    def _new_entry(self, state: State) -> _Entry:
        guidance = self.guidance
        entry = _Entry(self.search(state, guidance), guidance)
        self._recent.append(entry)
        return entry

    def _rerank(self, entry: _Entry) -> None:
        started = time.perf_counter()
        guidance = self.guidance
        table = before = entry.table
        state, own = table.state, guidance.of(entry.key)
        if own.marks != table.group_guidance.marks:
            # A ban or a roll-back must hold from the very next reply.
            table, entry.searched_in = self.search(state, guidance), 0
        elif own.taste is not table.group_guidance.taste:
            table = table.reranked(own)
        if entry.table is before:  # Or `improve` has put in a better one meanwhile.
            entry.table, entry.guidance = table, guidance
        if entry not in self._recent:
            self._recent.append(entry)
        self.reranking_seconds += time.perf_counter() - started

    def _trees(self, key: GroupKey, guidance: GroupGuidance) -> list[Tree]:
        trees = self.lineup(key, guidance).trees
        if guidance.population:
            # Trees are bred on a few states. The staples see to it that every other has a good
            # prompt too, and that no kind of content dies out.
            first, *others = self._staples(key[0])
            trees = list(dict.fromkeys([*trees[:2], first, *trees[2:], *others]))
        marks = guidance.marks
        if marks.pinned or marks.banned:
            trees = [tree for tree in trees if tree_id(tree) not in marks.banned]
            trees.sort(key=lambda tree: tree_id(tree) not in marks.pinned)
        return trees
