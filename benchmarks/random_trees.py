"""Trees with no sense in them, from which to start a comparison or a property test."""

from random import Random

from nlg_server.planning.seeding import random_leaf
from nlg_server.planning.tasks import Task
from nlg_server.planning.trees import Join, Operator, Tree


def random_tree(task: Task, random: Random) -> Tree:
    """The paper's generation 0: any slots, in any order, under any operators."""
    slots = random.sample(list(task.slots), random.randint(1, len(task.slots)))
    nodes: list[Tree] = [random_leaf(task, slot, random) for slot in slots]
    while len(nodes) > 1:
        at = random.randrange(len(nodes) - 1)
        nodes[at : at + 2] = [Join(random.choice(list(Operator)), nodes[at], nodes[at + 1])]
    return nodes[0]
