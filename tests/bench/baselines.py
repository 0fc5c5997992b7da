"""The two baselines: the same server and database code, with none of Hexpost's work."""

from fastapi import FastAPI
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from app.platform.database import Database
from app.platform.settings import Settings

ROWS = 20


class Base(DeclarativeBase):
    pass


class Counter(Base):
    __tablename__ = "counters"

    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class Entry(Base):
    __tablename__ = "bare_entries"

    counter: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int] = mapped_column(primary_key=True)


def create_app():
    app, database = FastAPI(), Database(Settings().database_url)
    Base.metadata.create_all(database.engine)
    with database.writing() as session:
        session.add_all(Counter(id=row, value=0) for row in range(ROWS))

    @app.get("/healthz")
    async def empty():
        return {}

    @app.post("/write/{row}")
    def write(row: int):
        with database.writing() as session:
            counter = session.get_one(Counter, row)
            counter.value += 1
            session.add(Entry(counter=row, value=counter.value))
        return {}

    return app
