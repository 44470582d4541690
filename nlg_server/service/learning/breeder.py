"""Breeds one group's next generation and stores it, unless another process is doing so."""

import secrets
import time
from collections.abc import Sequence
from random import Random

from nlg_server.evolution.breeding import appraised, next_generation
from nlg_server.evolution.fitness import Appraiser
from nlg_server.evolution.guidance import GroupGuidance
from nlg_server.evolution.population import GroupKey, Population
from nlg_server.evolution.taste import Taste
from nlg_server.planning.state import State
from nlg_server.service.generation import Generator
from nlg_server.store.database import Database
from nlg_server.store.guidance import read_guidance
from nlg_server.store.populations import add_generation, end_lease, take_lease


class Breeder:
    def __init__(self, database: Database, random: Random) -> None:
        self._database = database
        self._random = random
        self._name = secrets.token_hex(8)

    def breed(
        self,
        generator: Generator,
        key: GroupKey,
        states: Sequence[State],
        evidence: str,
        again: bool = False,
    ) -> bool:
        """Whether the group changed. Of all processes one breeds it on a given `evidence`, and
        that one may do so `again`.
        """
        with self._database.writing() as transaction:
            taken = take_lease(
                transaction, key, self._name, None if again else evidence, time.time()
            )
            if taken is None:
                return False
            guidance = read_guidance(transaction, generator.guidance).of(key)
        parents = generator.lineup(key, guidance)
        pinned, banned, _ = guidance.marks
        appraise = Appraiser(generator.planners[key[0]], states, guidance.taste, banned)
        children = next_generation(
            parents, appraise, generator.config, self._random, pinned, banned
        )
        changed = set(children.trees) != set(parents.trees)
        founders = None if guidance.population else founding(generator, key, states, guidance)
        with self._database.writing() as transaction:
            if not (end_lease(transaction, key, self._name, taken, evidence) and changed):
                return False
            for population in filter(None, (founders, children)):
                add_generation(transaction, population, time.time())
        return True


def founding(
    generator: Generator, key: GroupKey, states: Sequence[State], guidance: GroupGuidance
) -> Population:
    """Generation 0 as it is stored: scored by today's taste, but served as it was before any."""
    seeds = generator.lineup(key, guidance)
    scored = appraised(seeds, Appraiser(generator.planners[key[0]], states, guidance.taste))
    return scored._replace(members=seeds.members, weights=Taste().snapshot())
