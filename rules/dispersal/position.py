"""The position in a game of the family, and the questions that each game answers for itself."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar, cast

from rules.core.board import Hexside, River
from rules.core.hexes import Hex
from rules.core.position import Position, once_per_position
from rules.core.refusal import Refusal
from rules.core.supply import OverlayRules, Supply
from rules.core.units import Side, Unit
from rules.dispersal.marks import Mark, is_dispersed
from rules.dispersal.rulebook import Rule
from rules.dispersal.scenario import DispersalScenario, Selector, WeatherEffects, picks
from rules.mechanics.supply import SupplyLines


@dataclass(frozen=True)
class Ledger:
    soviet_no_retreat: bool = False


class Cause(Enum):
    BATTLE = auto()
    DISBANDED = auto()
    ISOLATION = auto()


class Shift(NamedTuple):
    """Columns in the attacker's favour."""

    columns: int
    reason: str
    rule: str


class DispersalPosition(Position):
    scenario: DispersalScenario
    overlay_rules = OverlayRules(Rule.ZONES, Rule.SUPPLY_LINES, Rule.SUPPLY_STATUS)
    second_combat_phase: ClassVar[str] = "operational attacks"
    """Its name, for the log."""
    airdrop_recipient: ClassVar[str]
    """Whom an airdrop is for, in words."""

    @abstractmethod
    def ground_status(self, side: Side, hex: Hex) -> Supply:
        """Supply from any source on the ground, for a unit that stands or would stand in `hex`."""

    @abstractmethod
    def ground_line(self, side: Side, hex: Hex) -> tuple[Hex, ...]:
        """The line that gives a unit its `ground_status`, unless it is isolated."""

    @abstractmethod
    def overland_status(self, side: Side, hex: Hex) -> Supply:
        """Supply from the side's own map edge, for a unit that stands or would stand in `hex`."""

    @abstractmethod
    def airdrop_hexes(self, unit: Unit) -> Iterable[Hex]:
        """The hexes on which a drop would supply an Axis unit."""

    @abstractmethod
    def victory(self, side: Side) -> str | None:
        """Why a side has won, if it meets its victory condition."""

    @abstractmethod
    def special_shifts(self, target: Hex) -> Iterable[Shift]:
        """Shifts beyond those of the shared rules, for an attack on `target`."""

    @abstractmethod
    def fallen(self, unit: Unit, cause: Cause) -> Unit:
        """What becomes of an eliminated unit."""

    @abstractmethod
    def turned_back(self, unit: Unit) -> Unit:
        """What becomes of an arrival for which there is no room."""

    def zone_of_control(self, side: Side) -> frozenset[Hex]:
        return _zone_of_control(self, side)

    def supplied_area(self, side: Side) -> frozenset[Hex]:
        return _supplied_area(self, side)

    def supply(self, unit: Unit) -> Supply:
        if Mark.AIR_SUPPLIED in unit.marks:
            return Supply.SUPPLIED
        return self.ground_status(unit.side, unit.hex)

    def supply_line(self, unit: Unit) -> tuple[Hex, ...]:
        """A unit that depends on an airdrop has its source in its own hex."""
        status = self.ground_status(unit.side, unit.hex)
        if status is not self.supply(unit):
            return (unit.hex,)
        return () if status is Supply.ISOLATED else self.ground_line(unit.side, unit.hex)

    def is_stronghold(self, hex: Hex) -> bool:
        """Whether a hex is safe from overrun, with "No Retreat!" chosen there attack by attack."""
        return False

    def off_limits(self, unit: Unit) -> frozenset[Hex]:
        """The hexes that a unit may not even pass through."""
        return frozenset()

    def why_barred(self, unit: Unit, hex: Hex) -> Refusal | None:
        """What keeps a unit from stopping in a hex, beyond the stacking limit."""
        return None

    def why_held_back(self, unit: Unit) -> Refusal | None:
        """What keeps a unit from attacking, beyond the shared rules."""
        return None

    def after_travel(self, unit: Unit, path: Sequence[Hex]) -> Unit:
        """A unit with any mark that it earns by going along a path, however it goes."""
        return unit

    def fords(self, unit: Unit) -> frozenset[Hexside]:
        """The hexsides, either way round, whose water does not hinder a unit."""
        return frozenset()

    def may_recover(self, unit: Unit) -> bool:
        return True

    def has_overland_supply(self, side: Side, hex: Hex) -> bool:
        return self.overland_status(side, hex) is Supply.SUPPLIED

    def supply_lines(self, side: Side) -> SupplyLines:
        return _supply_lines(self, side)

    def home(self, side: Side) -> frozenset[Hex]:
        """The side's own map edges."""
        return self.scenario.homes[side]

    @property
    def ledger(self) -> Ledger:
        return cast(Ledger, self.state.ledger)

    @property
    def weather(self) -> WeatherEffects:
        return self.scenario.weather[self.state.weather]

    @cached_property
    def frozen_rivers(self) -> frozenset[str]:
        """Rule 4.4."""
        if not self.weather.freezes_rivers:
            return frozenset()
        late, turn = self.scenario.late_freezes, self.state.turn
        return frozenset(name for name in self.board.courses if turn >= late.get(name, turn))

    def open_water(self, one: Hex, other: Hex) -> River | None:
        """The river or lake between two hexes, unless it is frozen."""
        river = self.board.rivers.get((one, other))
        return None if river is None or river.name in self.frozen_rivers else river

    def in_good_order(self, side: Side, selectors: tuple[Selector, ...]) -> list[Unit]:
        """The side's UnDispersed units on the map that one of the selectors picks."""
        return [
            unit
            for unit in self.on_map(side)
            if not is_dispersed(unit) and picks(selectors, unit.counter)
        ]


D = TypeVar("D", bound=DispersalPosition)


@once_per_position
def _supply_lines(position: DispersalPosition, side: Side) -> SupplyLines:
    """Rule 8.2: UnDispersed enemy units interdict the empty hexes beside them."""
    enemies = (x.hex for x in position.in_good_order(side.enemy, position.scenario.interdiction))
    return SupplyLines(position.board, denied_to(position, side, position.board.beside(enemies)))


@once_per_position
def _supplied_area(position: DispersalPosition, side: Side) -> frozenset[Hex]:
    free = position.board.hexes - position.occupied(side.enemy)
    return frozenset(x for x in free if position.ground_status(side, x) is Supply.SUPPLIED)


@once_per_position
def _zone_of_control(position: DispersalPosition, side: Side) -> frozenset[Hex]:
    """Rule 3.3."""
    units = position.in_good_order(side, position.scenario.zones_of_control)
    return position.board.beside(unit.hex for unit in units)


def denied_to(position: DispersalPosition, side: Side, zone: frozenset[Hex]) -> frozenset[Hex]:
    """The enemy's hexes, and those of an enemy `zone` in which no friendly unit stands."""
    return position.occupied(side.enemy) | (zone - position.occupied(side))
