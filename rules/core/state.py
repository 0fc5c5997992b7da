"""The state of a game: a plain value that is never changed, only replaced."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules.core.data import Data
from rules.core.hexes import Hex
from rules.core.units import Side, Unit


class Result(Data):
    """How a game ended. A draw has no winner."""

    winner: Side | None
    reason: str


@dataclass(frozen=True)
class AgendaItem:
    """A step as the state holds it: its id, its side and its fields. `Step` adds what it does."""

    id: ClassVar[str]

    side: Side


@dataclass(frozen=True, slots=True)
class State:
    """Everything that both players may know.

    `agenda` holds what is left of the game turn, the current step first. `control` names the
    last occupant of each hex that has had one. `ledger` is the game's own bookkeeping, a frozen
    dataclass of the type that its ruleset declares.
    """

    turn: int
    weather: str
    units: Mapping[str, Unit]
    control: Mapping[Hex, Side]
    agenda: tuple[AgendaItem, ...]
    ledger: object
    result: Result | None = None

    @property
    def active(self) -> Side | None:
        """The side that must decide now."""
        return None if self.result else self.agenda[0].side
