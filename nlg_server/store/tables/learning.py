"""Feedback, outcomes, populations and designers' marks. Prompts are value-free records in JSON."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from nlg_server.store.tables.base import expiring, metadata, sender_column

feedback: Table = Table(
    "feedback",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    # A salted hash of what makes it one piece of feedback, however often it is reported.
    Column("identity", BigInteger, nullable=False, unique=True),
    Column("created_at", Double, nullable=False, index=True),
    sender_column(nullable=True, index=True),
    Column("source", Text, nullable=False),
    Column("score", Double, nullable=False),
    Column("response", Text),
    Column("prompt", Text),
    Column("rival", Text),
    Column("expected", Double, nullable=False),
    # Whose evidence it is, "customers" or "designers". Null if it trains nothing.
    Column("trains", Text),
    Index(None, "trains", "id"),
    sqlite_autoincrement=True,
    # A designer's ratings are work done on the bot, and nobody's personal data.
    info=expiring(lambda oldest: (feedback.c.created_at < oldest) & feedback.c.sender.is_not(None)),
)

outcomes: Table = Table(
    "prompt_outcomes",
    metadata,
    Column("prompt_id", Text, primary_key=True),
    Column("prompt", Text, nullable=False),
    Column("successes", Double, nullable=False),
    Column("failures", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    info=expiring(lambda oldest: outcomes.c.updated_at < oldest),
)

counts: Table = Table(
    "response_counts",
    metadata,
    Column("day_start", Double, primary_key=True),
    Column("response", Text, primary_key=True),
    Column("measure", Text, primary_key=True),
    Column("total", BigInteger, nullable=False),
    info=expiring(lambda oldest: counts.c.day_start < oldest),
)

# Each worker's last batch of counts, so that one that is written twice is added once.
tallies: Table = Table(
    "tallies",
    metadata,
    Column("worker", Text, primary_key=True),
    Column("batch", BigInteger, nullable=False),
    Column("updated_at", Double, nullable=False),
    info=expiring(lambda oldest: tallies.c.updated_at < oldest),
)

groups = Table(
    "tree_groups",
    metadata,
    Column("task", Text, primary_key=True),
    Column("filled", Integer, primary_key=True, autoincrement=False),
    Column("generation", Integer),
    Column("frozen", Boolean, nullable=False),
    Column("breeder", Text),
    Column("leased_until", Double, nullable=False),
    Column("bred_on", Text),
)

# One row holds a whole population, so that no crash can leave half of one.
generations = Table(
    "generations",
    metadata,
    Column("task", Text, primary_key=True),
    Column("filled", Integer, primary_key=True, autoincrement=False),
    Column("generation", Integer, primary_key=True, autoincrement=False),
    Column("created_at", Double, nullable=False),
    Column("restores", Integer),
    Column("score", Double, nullable=False),
    Column("best_score", Double, nullable=False),
    Column("diversity", Double, nullable=False),
    Column("content", Text, nullable=False),
)

marks = Table(
    "marks",
    metadata,
    Column("task", Text, primary_key=True),
    Column("filled", Integer, primary_key=True, autoincrement=False),
    # A hash of the tree or else of the sentence, which may be too long for a key.
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("tree", Text),
    Column("sentence", Text),
)

held_tastes = Table(
    "held_tastes",
    metadata,
    Column("experiment_id", Integer, primary_key=True, autoincrement=False),
    Column("weights", Text, nullable=False),
)
