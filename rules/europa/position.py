"""The position in a game of the family, its ledger, and zones of control."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar, cast

from pydantic import Field, NonNegativeInt, PositiveInt

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Position, once_per_position
from rules.core.steps import MapHex, UnitId
from rules.core.supply import OverlayRules, Supply
from rules.core.units import Side, Unit
from rules.europa import supply
from rules.europa.counters import has_zone, is_cadre, is_headquarters
from rules.europa.rulebook import Rule
from rules.europa.scenario import HEADQUARTERS, EuropaScenario, UnitType, WeatherEffects


@dataclass(frozen=True)
class Pools:
    """What one side has left to spend. Rail capacity is in REs."""

    air: NonNegativeInt = 0
    rail: Annotated[float, Field(ge=0)] = 0
    replacements: NonNegativeInt = 0


@dataclass(frozen=True)
class Ledger:
    """`spent` holds this phase's movement points, and `exits` where units left the map.

    `taken` are the railway, city and edge hexes that have changed hands in this movement phase,
    and `loads` the capacity that each of a unit's REs has paid for in it. Under rule 12.1, units
    are `breaking_out` from an advance until they are `freed`, or their chance has passed.
    """

    pools: dict[Side, Pools] = field(default_factory=dict)
    spent: dict[UnitId, NonNegativeInt] = field(default_factory=dict)
    exits: dict[UnitId, MapHex] = field(default_factory=dict)
    taken: tuple[MapHex, ...] = ()
    loads: dict[UnitId, PositiveInt] = field(default_factory=dict)
    breaking_out: tuple[UnitId, ...] = ()
    freed: tuple[UnitId, ...] = ()


class EuropaPosition(Position):
    scenario: EuropaScenario
    overlay_rules = OverlayRules(Rule.ZONES, Rule.SUPPLY_LINES, Rule.OUT_OF_SUPPLY)

    def zone_of_control(self, side: Side) -> frozenset[Hex]:
        return _zone_of_control(self, side)

    def supplied_area(self, side: Side) -> frozenset[Hex]:
        return supply.supplied_area(self, side)

    def supply(self, unit: Unit) -> Supply:
        """What the unit's next supply check would find. Until then, its marks are in force."""
        return supply.status(self, unit)

    def supply_line(self, unit: Unit) -> tuple[Hex, ...]:
        return supply.line(self, unit)

    @property
    def ledger(self) -> Ledger:
        return cast(Ledger, self.state.ledger)

    @property
    def weather(self) -> WeatherEffects:
        return self.scenario.weather[self.state.weather]

    @property
    def frozen_rivers(self) -> frozenset[str]:
        return frozenset(self.board.courses if self.weather.freezes_rivers else ())

    def pools(self, side: Side) -> Pools:
        return self.ledger.pools.get(side, Pools())

    def type_of(self, unit: Unit) -> UnitType:
        if is_headquarters(unit):
            return HEADQUARTERS
        return self.scenario.unit_types[unit.counter.kind]

    def is_motorised(self, unit: Unit) -> bool:
        return self.type_of(unit).motorised

    def res(self, unit: Unit) -> float:
        """Rule 1.3: a unit's size in regimental equivalents."""
        if is_headquarters(unit):
            return 0
        if is_cadre(unit):
            return self.scenario.cadre_res
        return self.scenario.regimental_equivalents[unit.counter.size]

    def total_res(self, units: Iterable[Unit]) -> float:
        return sum(map(self.res, units))


E = TypeVar("E", bound=EuropaPosition)
EuropaPlay = Play[EuropaPosition]


@once_per_position
def _zone_of_control(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 3.2: the hexes around the side's divisions."""
    return position.board.beside({unit.hex for unit in position.on_map(side) if has_zone(unit)})
