"""Pin, ban, freeze and roll back. These calls block, until every worker has had time to obey."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec

from nlg_server.evolution.population import GroupKey
from nlg_server.planning.candidates import MASKED
from nlg_server.service.learning.breeder import founding
from nlg_server.service.learning.errors import LearningError, NotFoundError
from nlg_server.service.learning.inspection import first_sentence, stored_generation
from nlg_server.service.learning.learner import Learner
from nlg_server.service.learning.moments import chosen_groups, typical_states
from nlg_server.store.guidance import Mark, MarkKind, put_mark, read_guidance, remove_mark
from nlg_server.store.populations import add_generation, change_group, lock_group
from nlg_server.store.transaction import Transaction
from nlg_server.store.watcher import POLL_SECONDS

Generation = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Marking(msgspec.Struct, forbid_unknown_fields=True):
    kind: MarkKind
    tree: str | None = None
    """A tree's id. Its first sentence is marked with it, since other trees may say the same."""
    template: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$", max_length=5000)] | None = None
    """A sentence, with `{slot}` for each value."""


class Freezing(msgspec.Struct, forbid_unknown_fields=True):
    frozen: bool = True


class RollBack(msgspec.Struct, forbid_unknown_fields=True):
    generation: Generation


def mark(learner: Learner, key: GroupKey, marking: Marking) -> str:
    """Returns the id by which the mark can be removed."""
    tree, template = marking.tree, marking.template
    if not (tree or template):
        raise LearningError("Give the `tree` or the `template` to mark.")
    if template and template.startswith(MASKED):
        raise LearningError("This stands for many sentences. Give a prompt's own `template`.")
    shown = first_sentence(learner, key, tree) if tree else None
    new = Mark(*key, marking.kind, tree or None, template or shown)
    with _changing(learner, key) as transaction:
        put_mark(transaction, new)
    return new.id


def unmark(learner: Learner, key: GroupKey, mark_id: str) -> None:
    with _changing(learner, key) as transaction:
        if not (mark_id.isalnum() and remove_mark(transaction, key, mark_id)):
            raise NotFoundError("The group has no such mark.")


def freeze(learner: Learner, key: GroupKey, frozen: bool) -> None:
    """Freezing stores a generation with today's taste, so that the ranking holds still too."""
    chosen_groups(learner.bot, *key)
    generator, known = learner.generator, learner.guidance.of(key)
    founders = None
    if frozen and known.population is None:  # Not in the transaction, which all writers wait for.
        founders = founding(generator, key, typical_states(learner.bot, key), known)
    with _changing(learner, key) as transaction:
        if frozen and not lock_group(transaction, key).frozen:
            guidance = read_guidance(transaction, learner.guidance).of(key)
            population = generator.lineup(key, guidance)
            if founders and guidance.population is None:
                population = founders
                add_generation(transaction, population, time.time())
            if (weights := guidance.taste.snapshot()) != population.weights:
                held = population._replace(generation=population.generation + 1, weights=weights)
                add_generation(transaction, held, time.time())
        change_group(transaction, key, {"frozen": frozen})


def roll_back(learner: Learner, key: GroupKey, generation: int) -> None:
    """To that generation's trees and taste. It freezes the group, which would else evolve back."""
    with _changing(learner, key) as transaction:
        current = lock_group(transaction, key).generation or 0
        population = stored_generation(learner, transaction, key, generation)
        restored = population._replace(generation=current + 1)
        add_generation(transaction, restored, time.time(), restores=generation)
        change_group(transaction, key, {"frozen": True})


@contextmanager
def _changing(learner: Learner, key: GroupKey) -> Iterator[Transaction]:
    chosen_groups(learner.bot, *key)
    database = learner.store.database
    with database.writing() as transaction:
        yield transaction
    with database.reading() as transaction:
        learner.load_guidance(transaction)
    time.sleep(2.5 * POLL_SECONDS)
