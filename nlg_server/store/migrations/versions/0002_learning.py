"""Feedback, outcomes, populations and designers' marks."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "feedback",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("identity", sa.BigInteger, nullable=False, unique=True),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
        sa.Column("sender", sa.BigInteger, index=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("response", sa.Text),
        sa.Column("prompt", sa.Text),
        sa.Column("rival", sa.Text),
        sa.Column("expected", sa.Double, nullable=False),
        sa.Column("trains", sa.Text),
        sa.Index("ix_feedback_trains_id", "trains", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "prompt_outcomes",
        sa.Column("prompt_id", sa.Text, primary_key=True),
        sa.Column("prompt", sa.Text, nullable=False),
        sa.Column("successes", sa.Double, nullable=False),
        sa.Column("failures", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_table(
        "response_counts",
        sa.Column("day_start", sa.Double, primary_key=True),
        sa.Column("response", sa.Text, primary_key=True),
        sa.Column("measure", sa.Text, primary_key=True),
        sa.Column("total", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tallies",
        sa.Column("worker", sa.Text, primary_key=True),
        sa.Column("batch", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_table(
        "tree_groups",
        *_group_key(),
        sa.Column("generation", sa.Integer),
        sa.Column("frozen", sa.Boolean, nullable=False),
        sa.Column("breeder", sa.Text),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("bred_on", sa.Text),
    )
    op.create_table(
        "generations",
        *_group_key(),
        sa.Column("generation", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("restores", sa.Integer),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("best_score", sa.Double, nullable=False),
        sa.Column("diversity", sa.Double, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "marks",
        *_group_key(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("tree", sa.Text),
        sa.Column("sentence", sa.Text),
    )
    op.create_table(
        "held_tastes",
        sa.Column("experiment_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("weights", sa.Text, nullable=False),
    )


def _group_key() -> list[sa.Column[Any]]:
    return [
        sa.Column("task", sa.Text, primary_key=True),
        sa.Column("filled", sa.Integer, primary_key=True, autoincrement=False),
    ]
