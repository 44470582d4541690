"""Insert or update rows, for the writes that traffic causes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from sqlalchemy import Connection, Row, Table, UpdateBase

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

    Insert: TypeAlias = sqlite.Insert | postgresql.Insert
else:  # A dialect takes megabytes, and only the one in use is imported.
    from sqlalchemy import Insert

Values = Mapping[str, Any]


def insert_into(table: Table, dialect: str) -> Insert:
    """One that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    statement: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return statement


class Upsert:
    """Compiled once. Building a statement and binding its rows costs SQLAlchemy several times what
    the database spends on them. So rows hold only numbers and text, and every column but a serial.
    """

    def __init__(self, table: Table, finish: Callable[[Insert], UpdateBase]) -> None:
        """`finish` adds the conflict clause. Its constants must be `literal_column`s."""
        self._table = table
        self._finish = finish
        self._compiled = cache(self._compile)

    def write(self, connection: Connection, rows: Iterable[Values]) -> None:
        sql, in_order = self._compiled(connection.dialect.name)
        if parameters := list(map(in_order, rows)):
            connection.exec_driver_sql(sql, parameters)

    def write_one(self, connection: Connection, row: Values) -> Row[Any] | None:
        """For a statement with a `returning` clause."""
        sql, in_order = self._compiled(connection.dialect.name)
        return connection.exec_driver_sql(sql, in_order(row)).first()

    def _compile(self, dialect: str) -> tuple[str, Callable[[Values], tuple[Any, ...]]]:
        table = self._table
        names = [column.name for column in table.c if column is not table.autoincrement_column]
        style = "qmark" if dialect == "sqlite" else "format"
        by_position = import_module(f"sqlalchemy.dialects.{dialect}").dialect(paramstyle=style)
        statement = self._finish(insert_into(table, dialect).inline())
        compiled: Any = statement.compile(dialect=by_position, column_keys=names)
        order: Sequence[str] = compiled.positiontup
        return str(compiled), itemgetter(*order)


def overwriting(key: Any, *columns: str) -> Callable[[Insert], Insert]:
    return lambda new: new.on_conflict_do_update(
        index_elements=key, set_={name: new.excluded[name] for name in columns}
    )


def adding(table: Table, column: str) -> Upsert:
    """A row that exists has the new value added to its own."""
    return Upsert(
        table,
        lambda new: new.on_conflict_do_update(
            index_elements=table.primary_key, set_={column: table.c[column] + new.excluded[column]}
        ),
    )
