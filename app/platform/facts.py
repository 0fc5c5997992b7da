"""A layer publishes what has happened, and those above it act on that in the same transaction."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy.orm import Session

_Fact = TypeVar("_Fact")


class Subscribers:
    """Those of one type of fact are called in the order in which they were added."""

    def __init__(self) -> None:
        self._by_type: defaultdict[type, list[Callable[[Session, Any], None]]] = defaultdict(list)

    def add(self, fact_type: type[_Fact], *subscribers: Callable[[Session, _Fact], None]) -> None:
        self._by_type[fact_type] += subscribers

    def of(self, fact: object) -> list[Callable[[Session, Any], None]]:
        return self._by_type[type(fact)]


def publish(session: Session, fact: object) -> None:
    """A subscriber that raises undoes the whole transaction."""
    subscribers: Subscribers | None = session.info["subscribers"]
    if subscribers is None:
        raise LookupError("this database was opened without its subscribers")
    for subscriber in subscribers.of(fact):
        subscriber(session, fact)
