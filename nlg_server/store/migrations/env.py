"""Alembic runs this file, on the connection that `upgrade` hands it."""

from alembic import context

from nlg_server.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table="nlg_schema_version",
)
context.run_migrations()
