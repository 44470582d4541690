"""Sentence plan trees: slots at the leaves, joint operators inside."""

import hashlib
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Operator(StrEnum):
    STOP = "stop"
    CONJOIN = "conjoin"
    SHARE_SUBJECT = "share_subject"
    SHARE_VERB = "share_verb"
    SHARE_NOUN = "share_noun"
    MERGE_SUBJECTS = "merge_subjects"
    COVER_VERBS = "cover_verbs"
    ACKNOWLEDGE = "acknowledge"


class Recall(StrEnum):
    """When a leaf says its known value, in a prompt whose goal does not demand it."""

    NEW = "new"
    ALWAYS = "always"
    NEVER = "never"


class Leaf(NamedTuple):
    slot: str
    variant: int = 0
    """Which of the designer's alternative sentences to use, counted round."""
    recall: Recall = Recall.NEW
    asks_early: bool = False
    """It adds its question to another slot's, where the form could take both answers."""


class Join(NamedTuple):
    operator: Operator
    left: "Tree"
    right: "Tree"


Tree: TypeAlias = Leaf | Join


def leaves(tree: Tree) -> Iterator[Leaf]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Leaf):
            yield node
        else:
            pending += (node.right, node.left)


def tree_text(tree: Tree) -> str:
    """Such as `share_verb(origin[always], date[2])`. Only what is not the default shows."""
    if isinstance(tree, Join):
        return f"{tree.operator}({tree_text(tree.left)}, {tree_text(tree.right)})"
    marks = [
        str(tree.variant + 1) if tree.variant else "",
        tree.recall if tree.recall is not Recall.NEW else "",
        "early" if tree.asks_early else "",
    ]
    return f"{tree.slot}[{' '.join(filter(None, marks))}]" if any(marks) else tree.slot


def tree_id(tree: Tree) -> str:
    """A short name that is the same in every process."""
    return hashlib.blake2b(tree_text(tree).encode(), digest_size=6).hexdigest()
