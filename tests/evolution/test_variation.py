from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.random_trees import random_tree
from nlg_server.config.loader import load_config
from nlg_server.evolution.variation import crossover, mutate, refitted, with_recall
from nlg_server.planning.tasks import read_task
from nlg_server.planning.trees import Join, Leaf, Operator, Recall, leaves
from tests.conftest import ROOT


@pytest.fixture(scope="module")
def task():
    return read_task(load_config(ROOT / "config/nlg.yml").tasks["travel_form"], None)


def slots(tree):
    return [leaf.slot for leaf in leaves(tree)]


@given(st.integers())
def test_no_slot_ever_stands_twice_so_trees_cannot_bloat(task, seed):
    random = Random(seed)
    tree = random_tree(task, random)
    for _ in range(20):
        tree = mutate(crossover(tree, random_tree(task, random), random), task, random)
        assert len(set(slots(tree))) == len(slots(tree))


@given(st.integers())
def test_a_child_is_made_of_its_parents(task, seed):
    random = Random(seed)
    mother, father = random_tree(task, random), random_tree(task, random)
    child = set(leaves(crossover(mother, father, random)))
    assert child <= {*leaves(mother), *leaves(father)}
    assert child & set(leaves(father))


def test_mutation_reaches_operators_slots_and_every_gene_of_a_leaf(task):
    tree, random = Join(Operator.STOP, Leaf("origin"), Leaf("date")), Random(0)
    mutants = {mutate(tree, task, random) for _ in range(600)}
    assert {mutant.operator for mutant in mutants} == set(Operator)
    assert {slot for mutant in mutants for slot in slots(mutant)} == set(task.slots)
    assert {
        Leaf("origin", variant=1),
        Leaf("origin", recall=Recall.NEVER),
        Leaf("origin", asks_early=True),
        Leaf("date"),
    } <= {mutant.left for mutant in mutants}


def test_an_edit_drops_lost_slots_adds_new_ones_and_keeps_the_rest():
    kept = Leaf("a", 1, Recall.ALWAYS)
    tree = Join(Operator.CONJOIN, kept, Leaf("b"))
    assert list(leaves(refitted(tree, "abc", "acd"))) == [kept, Leaf("d")]
    assert refitted(Leaf("b"), "ab", "a") is None


def test_a_habit_of_confirming_can_be_given_to_a_missing_slot():
    tree = with_recall(Leaf("a"), {"b": Recall.ALWAYS, "c": Recall.NEVER})
    assert list(leaves(tree)) == [Leaf("a"), Leaf("b", recall=Recall.ALWAYS)]
