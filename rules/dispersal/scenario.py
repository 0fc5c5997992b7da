"""The tables that every game of the family prints."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.assessment import DIE
from rules.core.board import RiverKind, Terrain
from rules.core.data import Data
from rules.core.scenario import Scenario, Weather
from rules.core.units import Counter, Kind, Nation, Side, Size
from rules.mechanics.odds import OddsTable

Figure = Annotated[int, Field(ge=0, le=1000)]


class Code(StrEnum):
    """A cell of the combat table."""

    BR = "BR"
    DE = "DE"
    R2 = "R2"
    R1 = "R1"
    D = "D"
    S = "S"
    NONE = "-"
    AD = "AD"
    D_AE = "D/AE"
    AE = "AE"


class AirCode(StrEnum):
    """A cell of the air table."""

    HIT = "hit"
    KNOCKED_OUT = "knocked out"
    INTERCEPTED = "intercepted"
    NONE = "-"
    FLIER_LOST = "flier knocked out"


AirColumn = Annotated[tuple[AirCode, ...], Field(min_length=len(DIE), max_length=len(DIE))]


class AirTable(Data):
    """Each column lists its cells for the rolls 1 to 6."""

    fortified: AirColumn
    open: AirColumn
    soviet_air: AirColumn
    axis_air: AirColumn


class Selector(Data):
    """Picks counters. A list that is left out matches every counter."""

    sides: tuple[Side, ...] = tuple(Side)
    nations: tuple[Nation, ...] = tuple(Nation)
    kinds: tuple[Kind, ...] = tuple(Kind)
    sizes: tuple[Size, ...] = tuple(Size)

    def matches(self, counter: Counter) -> bool:
        return (
            counter.size in self.sizes
            and counter.side in self.sides
            and counter.nation in self.nations
            and counter.kind in self.kinds
        )


class MovementLimit(Selector):
    points: Figure


class WeatherEffects(Data):
    """The first of `movement` that matches a counter caps its allowance."""

    supply_line: Figure
    armor_advance: Annotated[int, Field(ge=1, le=2)]
    overrun: tuple[Side, ...]
    movement: tuple[MovementLimit, ...] = ()
    air_units: dict[Side, Figure] = Field(default_factory=dict)
    freezes_rivers: bool = False


class GroundEffects(Data):
    """Movement points to enter or cross, and the percentage added to the defence."""

    cost: Annotated[int, Field(ge=1, le=100)]
    defense: Figure


class DispersalScenario(Scenario):
    combat_table: OddsTable[Code]
    exchange_rates: dict[Code, Annotated[float, Field(ge=0, le=100)]]
    air_table: AirTable
    airdrop_radius: Figure
    weather: dict[Weather, WeatherEffects]
    terrain: dict[Terrain, GroundEffects]
    crossings: dict[RiverKind, GroundEffects]
    entrenchment_defense: Figure
    late_freezes: dict[str, int] = Field(default_factory=dict)
    """The first turn on which a river can freeze, by its name."""
    zones_of_control: tuple[Selector, ...]
    mutual_support: tuple[Selector, ...]

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        for table, used, listed in (
            (
                "weather",
                {x for entry in self.calendar for x in entry.possible_weather},
                self.weather,
            ),
            ("terrain", set(self.board.terrain.values()), self.terrain),
            ("crossings", {river.kind for river in self.map.rivers}, self.crossings),
        ):
            if missing := set[str](used).difference(listed):
                raise ValueError(f"the {table} table has no entry for {min(missing)}")
        if strays := self.late_freezes.keys() - self.board.courses.keys():
            raise ValueError(f"there is no river {min(strays)} to freeze late")
        return self
