"""The conversations of A/B tests. Totals change with them, so that no report has to scan them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ARRAY, JSON, BigInteger, Row, bindparam, func, select, true, update

from nlg_server.experiments.conversations import (
    Conversation,
    Sighting,
    Standing,
    Totals,
    totals_of,
)
from nlg_server.store.tables.experiments import conversations, experiments, totals
from nlg_server.store.transaction import Transaction
from nlg_server.store.upsert import Upsert, adding, overwriting

_FIELDS = Conversation.__struct_fields__
_OF_THE_TEST = select(conversations.c.sender, *(conversations.c[name] for name in _FIELDS)).where(
    conversations.c.experiment_id == bindparam("id")
)
# With a parameter for each sender, SQLite would keep a large statement for every size of batch.
_LISTED = func.json_each(bindparam("senders", type_=JSON)).table_valued("value")
_FROM_SQLITE = _OF_THE_TEST.where(conversations.c.sender.in_(select(_LISTED.c.value)))
# Until it has statistics on a new test, PostgreSQL would answer that `IN` by scanning the test.
_SENDERS = func.unnest(bindparam("senders", type_=ARRAY(BigInteger))).table_valued("sender")
_WANTED = _SENDERS.render_derived()
_ONE = _OF_THE_TEST.where(conversations.c.sender == _WANTED.c.sender).limit(1).lateral()
_FROM_POSTGRESQL = select(_ONE).select_from(_WANTED.join(_ONE, true()))
_EXPERIMENT = (
    select(experiments)
    .where(experiments.c.id == bindparam("id"))
    .with_for_update()  # Its writers take turns, since each reads rows and then replaces them.
)
_REPLACE_CONVERSATIONS = Upsert(conversations, overwriting(conversations.primary_key, *_FIELDS))
_ADD_TOTALS = adding(totals, "conversations")


def record_sightings(transaction: Transaction, sightings: list[Sighting]) -> None:
    by_experiment = defaultdict(list)
    for sighting in sightings:
        by_experiment[sighting.experiment_id].append(sighting)
    for number in sorted(by_experiment):
        if experiment := transaction.connection.execute(_EXPERIMENT, {"id": number}).first():
            end = experiment.stopped_at
            in_time = [each for each in by_experiment[number] if end is None or each.at <= end]
            if in_time:
                _record(transaction, experiment, in_time)


def withdraw_sender(transaction: Transaction, sender: int) -> None:
    """Take a sender's conversations out of the totals, ahead of deleting them."""
    numbers = transaction.connection.scalars(select(experiments.c.id).order_by(experiments.c.id))
    for number in numbers.all():
        experiment = transaction.connection.execute(_EXPERIMENT, {"id": number}).one()
        for conversation in _load(transaction, number, [sender]).values():
            _add_to_totals(transaction, number, {conversation.standing(experiment.started_at): -1})


def load_totals(transaction: Transaction, experiment_id: int) -> tuple[Totals, list[str]]:
    """With the names of the prompts that they number."""
    execute = transaction.connection.execute
    rows = execute(select(totals).where(totals.c.experiment_id == experiment_id))
    counts = {(row.arm, row.measure, row.bin): row.conversations for row in rows}
    prompts = execute(select(experiments.c.prompts).where(experiments.c.id == experiment_id))
    return counts, prompts.scalar_one()


def _record(transaction: Transaction, experiment: Row[Any], sightings: Sequence[Sighting]) -> None:
    numbers = _number_prompts(transaction, experiment, sightings)
    by_sender = defaultdict(list)
    for sighting in sightings:
        by_sender[transaction.hash_sender(sighting.sender_id)].append(sighting)
    number, started_at = experiment.id, experiment.started_at
    known = _load(transaction, number, by_sender)
    moves: Counter[Standing | None] = Counter()
    moves.subtract(conversation.standing(started_at) for conversation in known.values())
    rows, standings = [], []
    for sender in sorted(by_sender):
        seen = by_sender[sender]
        conversation = known.get(sender) or Conversation(str(seen[0].arm))
        for sighting in seen:
            conversation.merge(sighting, numbers.get(sighting.prompt))
        standings.append(conversation.standing(started_at))
        rows.append(row := asdict(conversation))
        row.update(experiment_id=number, sender=sender, prompts=f"{conversation.prompts:x}")
    moves.update(standings)
    _REPLACE_CONVERSATIONS.write(transaction.connection, rows)
    _add_to_totals(transaction, number, moves)


def _number_prompts(
    transaction: Transaction, experiment: Row[Any], sightings: Sequence[Sighting]
) -> dict[str | None, int]:
    seen = [sighting.prompt for sighting in sightings if sighting.prompt]
    prompts = list(dict.fromkeys(experiment.prompts + seen))
    if prompts != experiment.prompts:
        statement = update(experiments).where(experiments.c.id == experiment.id)
        transaction.connection.execute(statement.values(prompts=prompts))
    return {prompt: number for number, prompt in enumerate(prompts)}


def _load(
    transaction: Transaction, experiment_id: int, senders: Collection[int]
) -> dict[int, Conversation]:
    parameters = {"id": experiment_id, "senders": list(senders)}
    query = _FROM_SQLITE if transaction.is_sqlite else _FROM_POSTGRESQL
    found = {}
    for sender, *fields in transaction.connection.execute(query, parameters).all():
        found[sender] = conversation = Conversation(*fields)
        conversation.prompts = int(str(conversation.prompts), 16)
    return found


def _add_to_totals(
    transaction: Transaction, experiment_id: int, moves: Mapping[Standing | None, int]
) -> None:
    names = totals.c.keys()
    rows = [
        dict(zip(names, (experiment_id, *key, count), strict=True))
        for key, count in totals_of(moves).items()
    ]
    _ADD_TOTALS.write(transaction.connection, rows)
