"""What the processes of one installation share."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text

from nlg_server.store.tables.base import metadata

salts = Table(
    "salts",
    metadata,
    Column("purpose", Text, primary_key=True),
    Column("salt", LargeBinary, nullable=False),
)

changes = Table(
    "changes",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),
)
