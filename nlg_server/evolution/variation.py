"""Subtree crossover and mutation, as in the paper's Figures 3 and 4."""

from collections.abc import Callable, Collection, Iterator, Mapping
from random import Random

from nlg_server.planning.seeding import random_leaf, variant_count
from nlg_server.planning.tasks import Task
from nlg_server.planning.trees import Join, Leaf, Operator, Recall, Tree, leaves

_Path = tuple[bool, ...]
"""The turns from the root to a node; True is to the right."""


def crossover(mother: Tree, father: Tree, random: Random) -> Tree:
    """The mother with one of her subtrees replaced by one of the father's.

    A slot may stand once only, so the graft's leaves displace hers.
    """
    path, _ = random.choice(list(_nodes(mother)))
    _, graft = random.choice(list(_nodes(father)))
    grafted = {leaf.slot for leaf in leaves(graft)}

    def rebuilt(tree: Tree, path: _Path) -> Tree:
        if not path or isinstance(tree, Leaf):
            return graft
        if path[0]:
            left, right = _without(tree.left, grafted), rebuilt(tree.right, path[1:])
            return Join(tree.operator, left, right) if left else right
        kept, changed = _without(tree.right, grafted), rebuilt(tree.left, path[1:])
        return Join(tree.operator, changed, kept) if kept else changed

    return rebuilt(mother, path)


def mutate(tree: Tree, task: Task, random: Random) -> Tree:
    """One node gets another operator, or one leaf another slot, sentence or habit."""
    path, node = random.choice(list(_nodes(tree)))
    if isinstance(node, Join):
        others = [operator for operator in Operator if operator is not node.operator]
        return _replaced(tree, path, node._replace(operator=random.choice(others)))
    change = random.choice(["slot", "variant", "recall", "recall", "asks_early"])
    if change == "slot":
        return _with_slot(tree, path, node, random_leaf(task, random.choice([*task.slots]), random))
    if change == "variant":
        leaf = node._replace(variant=random.randrange(variant_count(task, node.slot)))
    elif change == "recall":
        leaf = node._replace(recall=random.choice([r for r in Recall if r is not node.recall]))
    else:
        leaf = node._replace(asks_early=not node.asks_early)
    return _replaced(tree, path, leaf)


def with_recall(tree: Tree, habits: Mapping[str, Recall]) -> Tree:
    """A slot that the tree lacks, and should now confirm, gets a leaf."""
    had = {leaf.slot for leaf in leaves(tree)}
    for slot, recall in habits.items():
        if slot not in had and recall is not Recall.NEVER:
            tree = Join(Operator.COVER_VERBS, tree, Leaf(slot))
    return _with_leaves(tree, lambda leaf: leaf._replace(recall=habits.get(leaf.slot, leaf.recall)))


def _with_leaves(tree: Tree, change: Callable[[Leaf], Leaf]) -> Tree:
    if isinstance(tree, Leaf):
        return change(tree)
    return Join(tree.operator, _with_leaves(tree.left, change), _with_leaves(tree.right, change))


def refitted(tree: Tree, old_slots: Collection[str], slots: Collection[str]) -> Tree | None:
    """A tree of a task that has since lost or gained slots. None if nothing is left of it."""
    kept = _without(tree, {leaf.slot for leaf in leaves(tree) if leaf.slot not in slots})
    for slot in slots:
        if kept and slot not in old_slots:
            kept = Join(Operator.COVER_VERBS, kept, Leaf(slot))
    return kept


def _with_slot(tree: Tree, path: _Path, old: Leaf, new: Leaf) -> Tree:
    """A slot that the tree lacks joins the leaf; one that it has changes places with it."""
    other = next((leaf for leaf in leaves(tree) if leaf.slot == new.slot), None)
    if other is None:
        return _replaced(tree, path, Join(Operator.COVER_VERBS, old, new))
    swapped = {old: other, other: old}
    return _with_leaves(tree, lambda leaf: swapped.get(leaf, leaf))


def _nodes(tree: Tree) -> Iterator[tuple[_Path, Tree]]:
    pending: list[tuple[_Path, Tree]] = [((), tree)]
    while pending:
        path, node = pending.pop()
        yield path, node
        if isinstance(node, Join):
            pending += (((*path, True), node.right), ((*path, False), node.left))


def _replaced(tree: Tree, path: _Path, node: Tree) -> Tree:
    if not path or isinstance(tree, Leaf):
        return node
    if path[0]:
        return tree._replace(right=_replaced(tree.right, path[1:], node))
    return tree._replace(left=_replaced(tree.left, path[1:], node))


def _without(tree: Tree, slots: Collection[str]) -> Tree | None:
    if isinstance(tree, Leaf):
        return None if tree.slot in slots else tree
    left, right = _without(tree.left, slots), _without(tree.right, slots)
    return Join(tree.operator, left, right) if left and right else left or right
