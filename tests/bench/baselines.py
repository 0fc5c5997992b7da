"""The two baselines: the same uvicorn and engine, with none of Hexpost's work."""

import threading
from contextlib import closing, nullcontext

from fastapi import FastAPI, Response
from sqlalchemy import Column, Integer, MetaData, Table, bindparam, insert, select, update

from app.platform.database import Database
from app.platform.settings import Settings
from tests.bench.load import request

ROWS = 20
EMPTY = request("GET", "/healthz")
WRITES = [request("POST", f"/write/{row}") for row in range(ROWS)]

_TABLES = MetaData()
_COUNTERS = Table(
    "counters", _TABLES, Column("id", Integer, primary_key=True), Column("value", Integer)
)
_ENTRIES = Table(
    "entries",
    _TABLES,
    Column("counter", Integer, primary_key=True),
    Column("value", Integer, primary_key=True),
)
_READ = select(_COUNTERS.c.value).where(_COUNTERS.c.id == bindparam("row")).with_for_update()
_UPDATE = update(_COUNTERS).where(_COUNTERS.c.id == bindparam("row"))
_INSERT = insert(_ENTRIES)


def create_tables(url):
    with (
        closing(Database(Settings(database_url=url).database_url)) as database,
        database.engine.begin() as connection,
    ):
        _TABLES.create_all(connection)
        connection.execute(insert(_COUNTERS), [{"id": row, "value": 0} for row in range(ROWS)])


def create_app():
    app, engine = FastAPI(), Database(Settings().database_url).engine
    is_sqlite = engine.dialect.name == "sqlite"
    # SQLite's own writers wait by sleeping, which would slow the baseline.
    turn = threading.Lock() if is_sqlite else nullcontext()

    @app.get("/healthz")
    async def empty():
        return {}

    @app.post("/write/{row}")
    def write(row: int):
        with turn, engine.begin() as connection:
            if is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            value = connection.scalar(_READ, {"row": row}) + 1
            connection.execute(_UPDATE, {"row": row, "value": value})
            connection.execute(_INSERT, {"counter": row, "value": value})
        return Response(b"{}", media_type="application/json")

    return app
