"""Alembic revisions. `versions/0002_what.py` holds revision "0002", which follows "0001"."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

_FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    """Oldest first. Read off the file names, so that most starts need not import Alembic."""
    return sorted(file.name.partition("_")[0] for file in _FOLDER.glob("versions/[0-9]*.py"))


def current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("nlg_schema_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM nlg_schema_version"))
    return revision


def upgrade(connection: Connection) -> None:
    """Within the caller's transaction, which must keep other processes out."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
