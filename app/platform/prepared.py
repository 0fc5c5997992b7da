"""The few statements of every order and poll, which go straight to the database's driver.

SQLAlchemy still writes the SQL and converts the values. What is saved is its work around each
execution, which costs several times as much as SQLite's own.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from sqlalchemy import ClauseElement, Connection, Dialect, exc
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.orm import Session
from sqlalchemy.sql.compiler import SQLCompiler

_Values = tuple[Any, ...] | dict[str, Any]


class _Compiled(NamedTuple):
    sql: str
    constants: Mapping[str, object]
    conversions: list[tuple[str, Callable[[Any], object] | None]]


class Prepared:
    """Always give it the same parameters. Rows come back as the driver has them, unconverted."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, _Compiled] = {}

    def run(self, through: Session | Connection, parameters: Mapping[str, object]) -> DBAPICursor:
        connection = through if isinstance(through, Connection) else _connection_of(through)
        return on_driver(connection, *self._bound(connection.dialect, parameters))

    def for_rows(
        self, dialect: Dialect, rows: Sequence[Mapping[str, object]]
    ) -> Callable[[Session], None]:
        """Converts the values now, and gives the function that runs the statement for each row."""
        bound = [self._bound(dialect, row) for row in rows]
        values: list[Any] = [each for _, each in bound]

        def run_all(session: Session) -> None:
            _connection_of(session).exec_driver_sql(bound[0][0], values)

        return run_all

    def _bound(self, dialect: Dialect, parameters: Mapping[str, object]) -> tuple[str, _Values]:
        if dialect.name not in self._compiled:
            self._compiled[dialect.name] = self._compile(dialect, [*parameters])
        sql, constants, conversions = self._compiled[dialect.name]
        given = {**constants, **parameters}
        values = [convert(given[x]) if convert else given[x] for x, convert in conversions]
        if dialect.positional:
            return sql, tuple(values)
        return sql, {name: value for (name, _), value in zip(conversions, values, strict=True)}

    def _compile(self, dialect: Dialect, keys: list[str]) -> _Compiled:
        compiled = cast(SQLCompiler, self._statement.compile(dialect=dialect, column_keys=keys))
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        return _Compiled(
            compiled.string,
            {name: bind.value for name, bind in binds.items() if not bind.required},
            [
                (name, binds[name].type.dialect_impl(dialect).bind_processor(dialect))
                for name in compiled.positiontup or binds
            ],
        )


def _connection_of(session: Session) -> Connection:
    """A writer's session is given its connection, with the transaction begun."""
    return session.bind if isinstance(session.bind, Connection) else session.connection()


def on_driver(connection: Connection, sql: str, values: _Values = ()) -> DBAPICursor:
    """It fails as SQLAlchemy would, but never quotes the values."""
    failure = connection.dialect.loaded_dbapi.Error
    try:
        cursor = connection.connection.cursor()
        cursor.execute(sql, values)
    except failure as error:
        raise exc.DBAPIError.instance(sql, None, error, failure) from error
    return cursor
