"""Designers' pins and bans, the tastes that A/B tests hold still, and all of it read as one."""

from collections import defaultdict
from dataclasses import replace
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, select

from nlg_server.evolution.guidance import Guidance
from nlg_server.evolution.population import GroupKey, Population
from nlg_server.evolution.taste import Taste
from nlg_server.store.populations import POPULATIONS, is_group, read_groups, read_population
from nlg_server.store.tables.experiments import experiments
from nlg_server.store.tables.learning import held_tastes, marks
from nlg_server.store.transaction import Transaction


class MarkKind(StrEnum):
    PIN = "pin"
    BAN = "ban"


class Mark(msgspec.Struct, frozen=True):
    task: str
    group: int
    kind: MarkKind
    tree: str | None
    sentence: str | None

    @property
    def id(self) -> str:
        return self.tree or blake2b((self.sentence or "").encode(), digest_size=8).hexdigest()


def put_mark(transaction: Transaction, mark: Mark) -> None:
    """It replaces any other mark on the same tree or sentence."""
    values = {"kind": mark.kind.value, "tree": mark.tree, "sentence": mark.sentence}
    new = transaction.insert(marks).values(task=mark.task, filled=mark.group, id=mark.id, **values)
    transaction.connection.execute(
        new.on_conflict_do_update(index_elements=marks.primary_key, set_=values)
    )
    transaction.announce(POPULATIONS)


def remove_mark(transaction: Transaction, key: GroupKey, mark_id: str) -> bool:
    statement = delete(marks).where(is_group(marks, key), marks.c.id == mark_id)
    transaction.announce(POPULATIONS)
    return transaction.connection.execute(statement).rowcount > 0


def read_marks(transaction: Transaction) -> list[Mark]:
    rows = transaction.connection.execute(select(marks).order_by(*marks.primary_key))
    return [Mark(row.task, row.filled, MarkKind(row.kind), row.tree, row.sentence) for row in rows]


def read_guidance(transaction: Transaction, known: Guidance) -> Guidance:
    """`known` with the stored populations, freezes and marks. Only what has changed is decoded."""
    groups = read_groups(transaction)
    populations: dict[GroupKey, Population] = {}
    for key, group in groups.items():
        population = known.populations.get(key)
        if group.generation is not None:
            if population is None or population.generation != group.generation:
                population = read_population(transaction, key, group.generation)
            populations |= {key: population} if population else {}
    frozen = frozenset(key for key, group in groups.items() if group.frozen)
    guidance = replace(known, populations=populations, frozen=frozen)
    return with_marks(guidance, read_marks(transaction))


def with_marks(guidance: Guidance, given: list[Mark]) -> Guidance:
    pinned: dict[GroupKey, frozenset[str]] = defaultdict(frozenset)
    banned: dict[str, frozenset[str]] = defaultdict(frozenset)
    for mark in given:
        names = set(filter(None, (mark.tree, mark.sentence)))
        if mark.kind is MarkKind.PIN:
            pinned[mark.task, mark.group] |= names
        else:
            banned[mark.task] |= names
    return replace(guidance, pinned=dict(pinned), banned=dict(banned))


class Hold(NamedTuple):
    """A running A/B test that was started with --freeze."""

    experiment_id: int
    tasks: list[str]
    """Empty for all."""
    taste: Taste | None
    """None until some process has stored the one at its start."""


def read_holds(transaction: Transaction) -> list[Hold]:
    column = experiments.c
    query = (
        select(column.id, column.tasks, held_tastes.c.weights)
        .outerjoin(held_tastes, held_tastes.c.experiment_id == column.id)
        .where(column.frozen, column.stopped_at.is_(None))
    )
    return [
        Hold(number, tasks, Taste.from_snapshot(msgspec.json.decode(weights)) if weights else None)
        for number, tasks, weights in transaction.connection.execute(query)
    ]


def held_by_task(holds: list[Hold], present: Taste) -> dict[str | None, Taste]:
    held: dict[str | None, Taste] = {}
    for hold in holds:
        for task in hold.tasks or (None,):
            held[task] = hold.taste or present
    return held


def hold_tastes(transaction: Transaction, items: list[tuple[int, dict[str, float]]]) -> None:
    """For each experiment's id, the first process to get here decides for all."""
    for experiment_id, weights in items:
        row = {"experiment_id": experiment_id, "weights": msgspec.json.encode(weights).decode()}
        transaction.connection.execute(
            transaction.insert(held_tastes).on_conflict_do_nothing(), row
        )
    transaction.announce(POPULATIONS)
