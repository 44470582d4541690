"""Breeding and ranking with the real planner."""

from random import Random

import pytest

from benchmarks.random_trees import random_tree
from nlg_server.config.schema import EvolutionConfig
from nlg_server.evolution.breeding import appraised, next_generation
from nlg_server.evolution.fitness import Appraiser
from nlg_server.evolution.guidance import GroupGuidance, Marks
from nlg_server.evolution.population import first_population
from nlg_server.evolution.ranking import FAULTS, MOST_FAULTS, Ranking
from nlg_server.evolution.records import LEANINGS
from nlg_server.evolution.shortlist import shortlist
from nlg_server.evolution.taste import Taste
from nlg_server.planning.priors import WEIGHTS
from nlg_server.planning.seeding import seed_population
from nlg_server.service.bot import load_bot
from nlg_server.service.learning.moments import typical_states
from tests.learning import travel_config

KEY = ("travel_form", 3)
CONFIG = EvolutionConfig()


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return load_bot(travel_config(tmp_path_factory.mktemp("bot")), [])


@pytest.fixture(scope="module")
def planner(bot):
    return bot.planners[KEY[0]]


def random_population(planner, seed=0):
    random = Random(seed)
    return first_population(planner.task, 3, [random_tree(planner.task, random) for _ in range(20)])


def test_the_priors_that_are_named_here_exist():
    assert WEIGHTS.keys() >= FAULTS | LEANINGS


def test_generations_keep_their_best_their_size_and_their_variety(bot, planner):
    taste = Taste.from_snapshot({"slot:origin": 4, "slot:date": -4})
    appraise = Appraiser(planner, typical_states(bot, KEY), taste)
    population, random = appraised(random_population(planner), appraise), Random(0)
    start = population
    for _ in range(6):
        parents, population = population, next_generation(population, appraise, CONFIG, random)
        assert appraise(population.trees[0]).fitness >= appraise(parents.trees[0]).fitness
        assert len(set(population.trees)) == CONFIG.population
        for child in population.members:
            if child.born == population.generation:
                assert set(child.parents) <= {each.id for each in parents.members}
    assert population.score > start.score + 1
    assert population.diversity > 0.3
    said = appraise(population.trees[0]).sayings[0].candidate.draft.says
    assert ("origin" in said, "date" in said) == (True, False)


def test_the_pinned_survive_and_the_banned_do_not(bot, planner):
    appraise = Appraiser(planner, typical_states(bot, KEY), Taste())
    population = appraised(random_population(planner), appraise)
    best, *_, worst = (each.id for each in population.members)
    for seed in range(3):
        population = next_generation(population, appraise, CONFIG, Random(seed), {worst}, {best})
    assert {best, worst} & {each.id for each in population.members} == {worst}


def served(bot, planner, taste, trees):
    state = typical_states(bot, KEY)[0]
    found = shortlist(planner, state, trees, GroupGuidance(None, taste, Marks()), thorough=True)
    ranking = Ranking(state, found)
    return [
        (candidate, faults, chance)
        for candidate, faults, chance in zip(
            found, ranking.faults, ranking.chances(taste), strict=True
        )
        if chance
    ]


def test_no_taste_gets_a_clumsy_sentence_said(bot, planner):
    wordy = Taste.from_snapshot({"length:words": 3, "form:conjoin": 5})
    trees = [*seed_population(planner, 3), *random_population(planner).trees]
    said = served(bot, planner, wordy, trees)
    assert sum(chance for each, _, chance in said if len(each.draft.says) > 1) > 0.5
    assert min(faults for _, faults, _ in said) >= -MOST_FAULTS


def test_the_strongest_taste_leaves_some_variety(bot, planner):
    taste = Taste.from_snapshot({"length:words": -3})
    assert len(served(bot, planner, taste, seed_population(planner, 3))) >= 4
