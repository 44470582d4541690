"""Each group's generations, and the lease that lets one process at a time breed it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Table, delete, insert, or_, select, true, update

from nlg_server.evolution.population import GroupKey, Member, Origin, Population
from nlg_server.planning.trees import Join, Leaf, Operator, Recall, Tree
from nlg_server.store.tables.learning import generations, groups
from nlg_server.store.transaction import Transaction

POPULATIONS = "populations"
"""The topic for generations, freezes and marks."""
KEPT_GENERATIONS = 300
"""Of each group, besides its first."""
LEASE_SECONDS = 10.0


class Group(NamedTuple):
    generation: int | None
    frozen: bool
    bred_on: str | None
    """Names the evidence to which it was last bred."""


class Milestone(msgspec.Struct, frozen=True):
    generation: int
    created_at: float
    restores: int | None
    """The generation that a designer rolled back to."""
    score: float
    best_score: float
    diversity: float


def read_groups(transaction: Transaction) -> dict[GroupKey, Group]:
    rows = transaction.connection.execute(select(groups))
    return {(row.task, row.filled): Group(row.generation, row.frozen, row.bred_on) for row in rows}


def read_population(transaction: Transaction, key: GroupKey, generation: int) -> Population | None:
    found = is_group(generations, key) & (generations.c.generation == generation)
    row = transaction.connection.execute(select(generations).where(found)).first()
    if row is None:
        return None
    content = msgspec.json.decode(row.content)
    members = tuple(
        Member(_read_tree(tree), born, Origin(origin), tuple(parents))
        for tree, born, origin, parents in content["members"]
    )
    figures = (row.score, row.best_score, row.diversity)
    return Population(
        *key, generation, tuple(content["slots"]), members, *figures, content["weights"]
    )


def read_history(transaction: Transaction, key: GroupKey) -> list[Milestone]:
    query = select(*(generations.c[name] for name in Milestone.__struct_fields__))
    query = query.where(is_group(generations, key)).order_by(generations.c.generation)
    return [Milestone(*row) for row in transaction.connection.execute(query)]


def take_lease(
    transaction: Transaction, key: GroupKey, breeder: str, evidence: str | None, now: float
) -> Group | None:
    """None if the group is frozen, is another's for now, or has been bred on this evidence."""
    lock_group(transaction, key)
    free = or_(groups.c.breeder == breeder, groups.c.leased_until <= now)
    due = true() if evidence is None else groups.c.bred_on.is_distinct_from(evidence)
    row = transaction.connection.execute(
        update(groups)
        .where(is_group(groups, key), free, due, ~groups.c.frozen)
        .values(breeder=breeder, leased_until=now + LEASE_SECONDS)
        .returning(groups.c.generation, groups.c.frozen, groups.c.bred_on)
    ).first()
    return Group(*row) if row else None


def end_lease(
    transaction: Transaction, key: GroupKey, breeder: str, taken: Group, evidence: str | None
) -> bool:
    """Whether the breeder's result may be added: nobody has overtaken or overruled it since."""
    is_unchanged = lock_group(transaction, key) == taken
    own = is_group(groups, key) & (groups.c.breeder == breeder)
    bred_on = {"bred_on": evidence} if is_unchanged else {}
    statement = update(groups).where(own).values(breeder=None, leased_until=0, **bred_on)
    return transaction.connection.execute(statement).rowcount > 0 and is_unchanged


def lock_group(transaction: Transaction, key: GroupKey) -> Group:
    """Keeps other writers from it until the transaction ends."""
    new = transaction.insert(groups).values(
        task=key[0], filled=key[1], frozen=False, leased_until=0
    )
    transaction.connection.execute(new.on_conflict_do_nothing())
    query = select(groups.c.generation, groups.c.frozen, groups.c.bred_on)
    query = query.where(is_group(groups, key)).with_for_update()
    return Group(*transaction.connection.execute(query).one())


def add_generation(
    transaction: Transaction, population: Population, now: float, restores: int | None = None
) -> None:
    """It becomes the group's current one. Lock the group first."""
    members = [(_write_tree(tree), *rest) for tree, *rest in population.members]
    content = {"slots": population.slots, "members": members, "weights": population.weights}
    transaction.connection.execute(
        insert(generations).values(
            task=population.task,
            filled=population.group,
            generation=population.generation,
            created_at=now,
            restores=restores,
            score=population.score,
            best_score=population.best_score,
            diversity=population.diversity,
            content=msgspec.json.encode(content).decode(),
        )
    )
    old = generations.c.generation.between(1, population.generation - KEPT_GENERATIONS)
    transaction.connection.execute(
        delete(generations).where(is_group(generations, population.key), old)
    )
    change_group(transaction, population.key, {"generation": population.generation})


def change_group(transaction: Transaction, key: GroupKey, values: Mapping[str, object]) -> None:
    transaction.connection.execute(update(groups).where(is_group(groups, key)).values(**values))
    transaction.announce(POPULATIONS)


def is_group(table: Table, key: GroupKey) -> ColumnElement[bool]:
    return (table.c.task == key[0]) & (table.c.filled == key[1])


def _write_tree(tree: Tree) -> list[Any]:
    if isinstance(tree, Leaf):
        return list(tree)
    return [tree.operator, _write_tree(tree.left), _write_tree(tree.right)]


def _read_tree(node: list[Any]) -> Tree:
    if isinstance(node[1], list):
        return Join(Operator(node[0]), _read_tree(node[1]), _read_tree(node[2]))
    return Leaf(node[0], node[1], Recall(node[2]), node[3])
