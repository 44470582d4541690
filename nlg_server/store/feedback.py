"""Explicit feedback: thumbs, scores and pairs."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import case, delete, func, select

from nlg_server.config.schema import TOP_SCORE
from nlg_server.evolution.evidence import Feedback, Judgement
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.store.tables.learning import feedback
from nlg_server.store.transaction import Transaction
from nlg_server.store.upsert import Upsert, overwriting

FEEDBACK, RATINGS = "feedback", "ratings"
"""The topics that announce a change in the customers' evidence, and in the designers'."""
MOST_JUDGEMENTS = 1500
"""Of the customers', and again of the designers'. Older ones have faded anyway."""
_CUSTOMERS, _DESIGNERS = "customers", "designers"
_PAGE = 2000
_RESCORE = Upsert(
    feedback, lambda new: overwriting(["identity"], "score")(new).returning(feedback.c.created_at)
)

decode_prompt = msgspec.json.Decoder(PromptRecord).decode


class Evidence(NamedTuple):
    judgements: list[Judgement]
    """Oldest first."""
    newest_id: int


def save_feedback(transaction: Transaction, items: list[Feedback]) -> list[Feedback]:
    """Feedback that is reported again keeps its one row, with the later score. Returns the rest."""
    latest = {_identity(transaction, item.sender_id, item.identity): item for item in items}
    new = [
        item
        for identity, item in sorted(latest.items())
        if _RESCORE.write_one(transaction.connection, _row(transaction, identity, item))
        == (item.created_at,)
    ]
    for topic in sorted(
        {FEEDBACK if _by_customer(each) else RATINGS for each in items if each.trains}
    ):
        transaction.announce(topic)
    return new


def withdraw_rating(transaction: Transaction, identity: str) -> bool:
    """Whether there was such a rating or choice of a designer's."""
    found = feedback.c.identity == _identity(transaction, None, identity)
    statement = delete(feedback).where(found, feedback.c.sender.is_(None))
    deleted = transaction.connection.execute(statement).rowcount
    transaction.announce(RATINGS)
    return deleted > 0


def read_evidence(transaction: Transaction, conversation_weight: float) -> Evidence:
    """The latest feedback that trains. No conversation can crowd the others out of it."""
    column = feedback.c
    rows: list[Any] = []
    for raters in (_CUSTOMERS, _DESIGNERS):
        latest = select(feedback).where(column.trains == raters).order_by(column.id.desc())
        if raters == _CUSTOMERS:
            recent = latest.with_only_columns(column.id, column.sender)
            window = recent.limit(4 * MOST_JUDGEMENTS).subquery()
            nth = func.row_number().over(partition_by=window.c.sender, order_by=window.c.id.desc())
            ranked = select(window.c.id, nth.label("nth")).subquery()
            latest = latest.where(
                column.id.in_(
                    select(ranked.c.id).where(ranked.c.nth <= ceil(4 * conversation_weight))
                )
            )
        wanted = (column.id, column.prompt, column.score, column.sender, column.rival)
        query = latest.with_only_columns(*wanted, column.expected).limit(MOST_JUDGEMENTS)
        rows += transaction.connection.execute(query)
    rows.sort(key=lambda row: row[0])
    judgements = [
        Judgement(
            decode_prompt(prompt),
            score / TOP_SCORE,
            None if sender is None else str(sender),
            decode_prompt(rival) if rival else None,
            expected,
        )
        for _, prompt, score, sender, rival, expected in rows
    ]
    return Evidence(judgements, rows[-1][0] if rows else 0)


def feedback_page(transaction: Transaction, after: int) -> Iterator[dict[str, Any]]:
    """The next rows after that id, as plain values. Repeat until there are none."""
    query = select(feedback).where(feedback.c.id > after).order_by(feedback.c.id).limit(_PAGE)
    for row in transaction.connection.execute(query).all():
        prompt = decode_prompt(row.prompt) if row.prompt else None
        yield {
            "id": row.id,
            "created_at": row.created_at,
            "source": row.source,
            "score": row.score,
            "conversation": None if row.sender is None else f"{row.sender % 2**64:016x}",
            "response": row.response,
            "generated": prompt is not None,
            **{
                name: getattr(prompt, name, None)
                for name in ("task", "group", "tree", "template", "asks", "says")
            },
            "rival": decode_prompt(row.rival).template if row.rival else None,
            "trains": row.trains is not None,
        }


def feedback_by_response(transaction: Transaction, since: float) -> dict[str, tuple[int, int]]:
    """How much feedback customers gave on each response, and how much of it was poor."""
    poor = func.sum(case((feedback.c.score < TOP_SCORE / 2, 1), else_=0))
    query = (
        select(feedback.c.response, func.count(), poor)
        .where(feedback.c.created_at >= since, feedback.c.response.is_not(None))
        .group_by(feedback.c.response)
    )
    return {name: (total, int(bad)) for name, total, bad in transaction.connection.execute(query)}


def encode_prompt(prompt: PromptRecord) -> str:
    """Less `filled`, which its checksum does not vouch for."""
    return msgspec.json.encode(msgspec.structs.replace(prompt, filled=())).decode()


def _identity(transaction: Transaction, sender_id: str | None, identity: str) -> int:
    return transaction.hash_sender(repr((sender_id, identity)))


def _by_customer(item: Feedback) -> bool:
    return item.sender_id is not None


def _row(transaction: Transaction, identity: int, item: Feedback) -> dict[str, Any]:
    by_designer = not _by_customer(item)
    return {
        "identity": identity,
        "created_at": item.created_at,
        "sender": None if by_designer else transaction.hash_sender(item.sender_id or ""),
        "source": item.source.value,
        "score": item.score,
        "response": item.response,
        "prompt": encode_prompt(item.prompt) if item.prompt else None,
        "rival": encode_prompt(item.rival) if item.rival else None,
        "expected": item.expected,
        "trains": (_DESIGNERS if by_designer else _CUSTOMERS) if item.trains else None,
    }
