"""One generation: breed many, let the preference model judge them, and keep the fit and the odd."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import fmean

from nlg_server.config.schema import EvolutionConfig
from nlg_server.evolution.fitness import UNFIT, Appraiser
from nlg_server.evolution.population import Member, Origin, Population
from nlg_server.evolution.variation import crossover, mutate, with_recall
from nlg_server.planning.trees import Recall, Tree, tree_id

_TOURNAMENT = 3
_GUIDED_SLOTS = 3
_GUIDING_WEIGHT = 0.3
_INCUMBENCY = 0.05
"""A newcomer must be this much fitter, so that a settled population stays as it is."""
_CROWDING = 1.0


def next_generation(
    population: Population,
    appraise: Appraiser,
    config: EvolutionConfig,
    random: Random,
    pinned: Collection[str] = (),
    banned: Collection[str] = (),
) -> Population:
    """`pinned` and `banned` hold trees' ids."""
    generation = population.generation + 1
    parents = sorted(population.members, key=lambda member: -appraise(member.tree).fitness)
    brood = [
        *_guided(parents[0], appraise),
        *(_child(parents, appraise, config, random) for _ in range(config.population)),
    ]
    pool = {child.tree: child._replace(born=generation) for child in brood}
    pool |= {parent.tree: parent for parent in parents}
    allowed = [member for member in pool.values() if member.id not in banned]
    members = _survivors(allowed, generation, appraise, config, pinned)
    return appraised(population._replace(generation=generation, members=members), appraise)


def appraised(population: Population, appraise: Appraiser) -> Population:
    """With its figures, and its members in order."""
    members = sorted(population.members, key=lambda member: -appraise(member.tree).fitness)
    appraisals = [appraise(member.tree) for member in members]
    scores = [each.score for each in appraisals] or [0.0]
    traits = [each.traits for each in appraisals]
    return population._replace(
        members=tuple(members),
        score=fmean(scores),
        best_score=max(scores),
        diversity=fmean([_distance(*pair) for pair in combinations(traits, 2)] or [0.0]),
        weights=appraise.taste.snapshot(),
    )


def _child(
    ranked: Sequence[Member], appraise: Appraiser, config: EvolutionConfig, random: Random
) -> Member:
    def tournament() -> Member:
        return ranked[min(random.randrange(len(ranked)) for _ in range(_TOURNAMENT))]

    mother = child = tournament()
    if random.random() < config.crossover:
        father = tournament()
        tree = crossover(mother.tree, father.tree, random)
        child = Member(tree, origin=Origin.CROSSOVER, parents=(mother.id, father.id))
    if random.random() < config.mutation:
        tree = mutate(child.tree, appraise.task, random)
        unmixed = Member(tree, origin=Origin.MUTATION, parents=(mother.id,))
        child = unmixed if child is mother else child._replace(tree=tree)
    return child


def _guided(best: Member, appraise: Appraiser) -> Iterator[Member]:
    """The best tree with other habits of confirming: for all slots, or for those liked or not.

    Blind mutation would need dozens of generations to change one given leaf in the right way.
    """
    slots = appraise.task.slots
    liking = {slot: appraise.taste.weights.get(f"slot:{slot}", 0.0) for slot in slots}
    marked = sorted(slots, key=lambda slot: -abs(liking[slot]))[:_GUIDED_SLOTS]
    habits = {
        slot: Recall.ALWAYS if liking[slot] > 0 else Recall.NEVER
        for slot in marked
        if abs(liking[slot]) > _GUIDING_WEIGHT
    }
    changes = [dict.fromkeys(slots, recall) for recall in Recall]
    for slot, recall in habits.items():
        changes += [{slot: recall}, dict.fromkeys(slots, Recall.NEW) | {slot: recall}]
    for change in (*changes, habits):
        yield Member(with_recall(best.tree, change), origin=Origin.GUIDED, parents=(best.id,))


def _survivors(
    pool: Sequence[Member],
    generation: int,
    appraise: Appraiser,
    config: EvolutionConfig,
    pinned: Collection[str],
) -> tuple[Member, ...]:
    """The pinned and the elites; then the fit, less so if crowded; then the most unlike those."""
    members = {member.tree: member for member in pool}
    fitness = {
        tree: appraise(tree).fitness + _INCUMBENCY * (member.born < generation)
        for tree, member in members.items()
    }
    traits = {tree: appraise(tree).traits for tree in members}
    waiting = dict.fromkeys(sorted(members, key=lambda tree: -fitness[tree]), 1.0)
    """Each tree's distance from the nearest survivor."""
    kept: list[Member] = []

    def keep(tree: Tree) -> None:
        kept.append(members[tree])
        del waiting[tree]
        for other, nearest in waiting.items():
            waiting[other] = min(nearest, _distance(traits[tree], traits[other]))

    def uncrowded_fitness(tree: Tree) -> float:
        return fitness[tree] + _CROWDING * waiting[tree] - (_CROWDING if not waiting[tree] else 0)

    def novelty(tree: Tree) -> tuple[bool, float, float]:
        is_old = members[tree].born < generation
        return fitness[tree] > UNFIT / 2, waiting[tree] + is_old * _INCUMBENCY, fitness[tree]

    for tree in [t for at, t in enumerate(waiting) if at < config.elites or tree_id(t) in pinned]:
        keep(tree)
    while waiting and len(kept) < config.population:
        by_fitness = len(kept) < config.population * (1 - config.diversity)
        keep(max(waiting, key=uncrowded_fitness) if by_fitness else max(waiting, key=novelty))
    return tuple(kept)


def _distance(one: frozenset[object], other: frozenset[object]) -> float:
    shared = len(one & other)
    return 1 - shared / (len(one) + len(other) - shared) if one or other else 0.0
