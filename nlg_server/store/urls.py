"""Which database `--database` names."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from nlg_server.store.errors import StoreError

_FORMS = "Write it as sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME"
_POSTGRESQL_DEFAULTS = {
    "application_name": "nlg-server",
    "connect_timeout": "2",
    # A server that vanishes without a word must not hold a thread for TCP's quarter of an hour.
    "tcp_user_timeout": "10000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}


def database_url(written: str | None, data_folder: Path) -> URL:
    if not written:
        return _sqlite(data_folder / "nlg.db")
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise StoreError(f"The --database is no URL. {_FORMS}.") from None
    kind = url.get_backend_name()
    if kind == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise StoreError(f"The --database names no file. {_FORMS}.")
        return _sqlite(Path(url.database or ""))
    if kind not in ("postgresql", "postgres"):
        raise StoreError(f"The --database is neither SQLite nor PostgreSQL. {_FORMS}.")
    if "@" in f"{url.host}{url.database}":  # The rest of a password, which errors would show.
        raise StoreError("The --database has a second `@`. In a password, write it as %40.")
    if find_spec("psycopg") is None:
        raise StoreError("PostgreSQL needs a driver: pip install 'psycopg[binary]'")
    return url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_DEFAULTS, **url.query})


def public_name(url: URL) -> str:
    """For messages. It leaves out the query too, where a password may also be."""
    if url.drivername == "sqlite":
        return str(url.database)
    return str(URL.create("postgresql", host=url.host, port=url.port, database=url.database))


def _sqlite(file: Path) -> URL:
    return URL.create("sqlite", database=str(file.absolute()))
