"""A/B tests, their conversations, and the running totals that reports read."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Integer,
    Table,
    Text,
    select,
)

from nlg_server.store.tables.base import expiring, metadata, sender_column

experiments = Table(
    "experiments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("salt", Text, nullable=False),
    Column("share", Double, nullable=False),
    Column("tasks", JSON, nullable=False),
    Column("channels", JSON, nullable=False),
    Column("frozen", Boolean, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("stopped_at", Double),
    Column("kept", Text),
    Column("kept_at", Double),
    # The prompts met so far. Conversations and totals name one by its place in this list.
    Column("prompts", JSON, nullable=False),
)

conversations: Table = Table(
    "experiment_conversations",
    metadata,
    Column("experiment_id", Integer, primary_key=True, autoincrement=False),
    sender_column(primary_key=True),
    Column("arm", Text, nullable=False),
    Column("exposed_at", Double),
    Column("completed_at", Double),
    Column("turns", Integer),
    Column("reasks", Integer, nullable=False),
    Column("fallbacks", Integer, nullable=False),
    # A set of bits in hexadecimal, since a bot may have more than 64 prompts.
    Column("prompts", Text, nullable=False),
    Column("last_message_at", Double, nullable=False),
    Column("last_event_count", Integer, nullable=False),
    Column("last_prompt", Integer, nullable=False),
    sqlite_with_rowid=False,
    # While a test runs, these rows are what makes a conversation count once.
    info=expiring(
        lambda oldest: conversations.c.experiment_id.in_(
            select(experiments.c.id).where(experiments.c.stopped_at < oldest)
        )
    ),
)

totals = Table(
    "experiment_totals",
    metadata,
    Column("experiment_id", Integer, primary_key=True, autoincrement=False),
    Column("arm", Text, primary_key=True),
    Column("measure", Text, primary_key=True),
    Column("bin", Integer, primary_key=True, autoincrement=False),
    Column("conversations", BigInteger, nullable=False),
)
