"""The salt, the change counters and A/B tests."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    salts = op.create_table(
        "salts",
        sa.Column("purpose", sa.Text, primary_key=True),
        sa.Column("salt", sa.LargeBinary, nullable=False),
    )
    op.bulk_insert(salts, [{"purpose": "senders", "salt": secrets.token_bytes(16)}])
    op.create_table(
        "changes",
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "experiments",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("salt", sa.Text, nullable=False),
        sa.Column("share", sa.Double, nullable=False),
        sa.Column("tasks", sa.JSON, nullable=False),
        sa.Column("channels", sa.JSON, nullable=False),
        sa.Column("frozen", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("stopped_at", sa.Double),
        sa.Column("kept", sa.Text),
        sa.Column("kept_at", sa.Double),
        sa.Column("prompts", sa.JSON, nullable=False),
    )
    op.create_table(
        "experiment_conversations",
        sa.Column("experiment_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("sender", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("arm", sa.Text, nullable=False),
        sa.Column("exposed_at", sa.Double),
        sa.Column("completed_at", sa.Double),
        sa.Column("turns", sa.Integer),
        sa.Column("reasks", sa.Integer, nullable=False),
        sa.Column("fallbacks", sa.Integer, nullable=False),
        sa.Column("prompts", sa.Text, nullable=False),
        sa.Column("last_message_at", sa.Double, nullable=False),
        sa.Column("last_event_count", sa.Integer, nullable=False),
        sa.Column("last_prompt", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "experiment_totals",
        sa.Column("experiment_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("arm", sa.Text, primary_key=True),
        sa.Column("measure", sa.Text, primary_key=True),
        sa.Column("bin", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("conversations", sa.BigInteger, nullable=False),
    )
