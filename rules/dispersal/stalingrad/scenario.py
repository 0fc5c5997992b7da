"""The data that this game adds to the family's."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.data import Data
from rules.core.hexes import Edge, Hex
from rules.core.units import Side
from rules.dispersal.scenario import DispersalScenario, Figure, HomeEdges, Selector


class City(Data):
    hexes: tuple[str, ...] = Field(min_length=1)
    factory: str
    river: str
    ruins: dict[int, Figure] = Field(default_factory=dict)
    """Optional: the columns that the ruins are worth, by the turn from which they are."""

    def ruins_shift(self, turn: int) -> int:
        return self.ruins.get(max((x for x in self.ruins if x <= turn), default=turn), 0)


class SupplyFigures(HomeEdges):
    edge_line: Figure


class EdgeEntry(Data):
    """A side's reinforcements of these turns enter in these hexes."""

    side: Side
    turns: tuple[int, ...]
    hexes: tuple[str, ...] = Field(min_length=1)


class ArrivalFigures(Data):
    replacements_from_turn: int
    edge_entries: tuple[EdgeEntry, ...] = ()
    promoted: tuple[str, ...] = ()
    rail_blockers: tuple[Selector, ...]


class Victory(Data):
    """Without `soviet_from_turn`, holding the city does not end the game for the Soviets."""

    soviet_from_turn: int | None = None
    otherwise: Side | Literal["draw"]


class StalingradScenario(DispersalScenario):
    city: City
    supply: SupplyFigures
    arrivals: ArrivalFigures
    victory: Victory
    opening_entrenchment: bool = False

    @cached_property
    def city_hexes(self) -> frozenset[Hex]:
        return frozenset(map(self.board.find, self.city.hexes))

    @cached_property
    def edge_hexes(self) -> frozenset[Hex]:
        return self.board.along(Edge)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        entries = [label for entry in self.arrivals.edge_entries for label in entry.hexes]
        for label in (*self.city.hexes, self.city.factory, *entries):
            self.board.find(label)
        for unit_id in self.arrivals.promoted:
            self.counter(unit_id)
        if self.city.river not in self.board.courses:
            raise ValueError(f"there is no river {self.city.river} to supply the city")
        return self
