"""A state seen together with its scenario: what the rules put their questions to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import Any, ClassVar, NamedTuple, TypeVar, TypeVarTuple

from rules.core.hexes import Hex
from rules.core.refusal import CoreRule, Refusal
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.supply import OverlayRules, Supply
from rules.core.units import Side, Unit


class Goal(NamedTuple):
    """A place that decides victory, and the side for which it counts at this moment."""

    name: str
    hexes: frozenset[Hex]
    points: int | None
    side: Side | None


class Position(ABC):
    """Read-only, so whatever is worked out from it stays true and can be kept."""

    overlay_rules: ClassVar[OverlayRules]

    def __init__(self, scenario: Scenario, state: State) -> None:
        self.scenario = scenario
        self.state = state
        self.board = scenario.board
        self.answers: dict[tuple[object, ...], Any] = {}

    @abstractmethod
    def zone_of_control(self, side: Side) -> frozenset[Hex]:
        """The hexes in which a side's units hinder the enemy's movement."""

    @abstractmethod
    def supplied_area(self, side: Side) -> frozenset[Hex]:
        """The hexes, free of the enemy, in which a unit of the side would be in supply."""

    @abstractmethod
    def supply(self, unit: Unit) -> Supply:
        """The standing of a unit on the map, as its line runs at this moment."""

    @abstractmethod
    def supply_line(self, unit: Unit) -> tuple[Hex, ...]:
        """From a unit's hex to its source: too long if it is unsupplied, and empty if isolated."""

    def objectives(self) -> Iterable[Goal]:
        """None, in a game that is decided by losses alone."""
        return ()

    @property
    def last_turn(self) -> int:
        """The turn after which the game ends, as things stand."""
        return self.scenario.usual_last_turn

    @cached_property
    def stacks(self) -> dict[Hex, tuple[Unit, ...]]:
        stacks: dict[Hex, tuple[Unit, ...]] = {}
        for unit in self.state.units.values():
            if unit.location is not None:
                stacks[unit.location] = (*stacks.get(unit.location, ()), unit)
        return stacks

    def stack(self, hex: Hex) -> tuple[Unit, ...]:
        return self.stacks.get(hex, ())

    def units(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [self.state.units[unit_id] for unit_id in unit_ids]

    def surviving(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [unit for unit in self.units(unit_ids) if unit.location is not None]

    def forces(self, side: Side) -> list[Unit]:
        """All of a side's units, on the map or not."""
        return [unit for unit in self.state.units.values() if unit.counter.side is side]

    def on_map(self, side: Side) -> list[Unit]:
        return [unit for unit in self.forces(side) if unit.location is not None]

    def occupied(self, side: Side) -> frozenset[Hex]:
        return self._occupied[side]

    def controlled(self, side: Side) -> frozenset[Hex]:
        return _controlled(self, side)

    def unit(self, unit_id: str) -> Unit:
        """The unit that a player names. Refuses if there is none."""
        if unit_id not in self.state.units:
            raise Refusal(CoreRule.UNITS, f"There is no unit {unit_id} in this game")
        return self.state.units[unit_id]

    def own_units(self, side: Side, unit_ids: Iterable[str]) -> list[Unit]:
        """The units that an order names. Refuses unless they all belong to `side`."""
        units = [self.unit(unit_id) for unit_id in unit_ids]
        for unit in units:
            if unit.side is not side:
                raise Refusal(CoreRule.UNITS, f"{unit.name} is not one of your units")
        return units

    def one_own_unit(self, side: Side, unit_ids: Iterable[str]) -> Unit:
        unit, *others = self.own_units(side, unit_ids)
        if others:
            raise Refusal(CoreRule.UNITS, "This order is given to one unit at a time")
        return unit

    @cached_property
    def _occupied(self) -> dict[Side, frozenset[Hex]]:
        return {
            side: frozenset(hex for hex, stack in self.stacks.items() if stack[0].side is side)
            for side in Side
        }


P = TypeVar("P", bound=Position)
_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


def once_per_position(
    question: Callable[[P, *_Arguments], _Answer],
) -> Callable[[P, *_Arguments], _Answer]:
    """Keep a function's answers on the position that it was asked about."""

    @wraps(question)
    def ask(position: P, *arguments: *_Arguments) -> _Answer:
        key = (question, *arguments)
        if key not in position.answers:
            position.answers[key] = question(position, *arguments)
        answer: _Answer = position.answers[key]
        return answer

    return ask


@once_per_position
def _controlled(position: Position, side: Side) -> frozenset[Hex]:
    return frozenset(hex for hex, owner in position.state.control.items() if owner is side)
