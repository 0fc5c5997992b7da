"""The rows and figures of which a scenario's tables are made."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.data import Data
from rules.core.hexes import Edge
from rules.core.units import Side
from rules.eastern_front import (
    CalendarTurn,
    Nation,
    RiverKind,
)

Figure = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Modifier = Annotated[int, Field(ge=-9, le=9)]
Share = Annotated[float, Field(gt=0, le=1)]
REs = Annotated[float, Field(gt=0, le=100)]


class Costs(Data):
    """Movement points."""

    foot: Figure = 0
    motorised: Figure = 0

    def of(self, motorised: bool) -> int:
        return self.motorised if motorised else self.foot


class TerrainEffects(Data):
    """`attack` multiplies the strength of the units that attack the hex."""

    cost: Costs
    attack: Share = 1
    modifier: Modifier = 0
    cancels_armor: bool = False


class CrossingEffects(Data):
    """A river that is `frozen` counts as that kind; with none given, it vanishes."""

    cost: Costs
    attack: Share
    frozen: RiverKind | None = None


class WeatherEffects(Data):
    supply_leg: Figure
    off_road: Costs = Costs()
    modifier: Modifier = 0
    freezes_rivers: bool = False


class Capability(StrEnum):
    FULL = "full"
    NEUTRAL = "neutral"
    NONE = "none"


class UnitType(Data):
    motorised: bool = False
    aeca: Capability = Capability.NONE
    aecd: Capability = Capability.NONE
    atec: Capability = Capability.NONE


HEADQUARTERS = UnitType(
    motorised=True, aeca=Capability.NEUTRAL, aecd=Capability.NEUTRAL, atec=Capability.NEUTRAL
)
"""Rule 12.2 says what a headquarters is, so the scenario's tables have no entry for it."""


class Stacking(Data):
    units: Positive
    smaller_res: Figure
    artillery: Figure


class MovementFigures(Data):
    road: Positive
    leaving_zone: Costs
    overrun_odds: Positive
    overrun_cost: Figure
    low_capacity_load: Positive


class SupplyFigures(Data):
    low_capacity_hexes: Figure
    surrender_roll: Annotated[int, Field(ge=0, le=6)]


class Attrition(Data):
    res: REs
    ignored_in_zones: tuple[str, ...]


class SideFigures(Data):
    """`linked_cities` is how many major cities, joined by rail, make a source of supply."""

    supply_edges: tuple[Edge, ...] = Field(min_length=1)
    linked_cities: Positive | None = None
    fatal_edges: tuple[Edge, ...]
    rail_capacity: Figure
    replaceable: tuple[Nation, ...]


class EuropaTurn(CalendarTurn):
    air: dict[Side, Figure] = Field(default_factory=dict)
    replacements: dict[Side, Figure] = Field(default_factory=dict)
