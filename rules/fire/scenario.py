"""The tables that every game of the family prints."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.assessment import DIE
from rules.core.board import Hexside, RiverKind, Terrain
from rules.core.data import Data, Flaw, require_flawless
from rules.core.hexes import Edge, Hex
from rules.core.scenario import Scenario, Weather
from rules.core.units import Counter, Kind, Side, Size
from rules.fire.table import FireTable

Figure = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]

_ARMOR = frozenset({Kind.ARMOR, Kind.ASSAULT_GUN, Kind.MECHANIZED})


class FireCounter(Counter):
    """It has one strength, which `attack` and `defense` both give."""

    heavy: bool = False

    @property
    def is_armor(self) -> bool:
        return self.kind in _ARMOR

    @model_validator(mode="after")
    def _check_factors(self) -> Self:
        if self.kind is Kind.AIR:
            raise ValueError(f"{self.name} is an air unit, and this game has none")
        if not 0 < self.attack == self.defense:
            raise ValueError(
                f"{self.name} has attack {self.attack} and defense {self.defense}; "
                "both should be its strength, of 1 or more"
            )
        if self.heavy and not self.is_armor:
            raise ValueError(f"{self.name} is {self.kind}, and only armor can be heavy")
        return self


class WeatherEffects(Data):
    halves_movement: bool = False
    river_shift: Figure


class GroundEffects(Data):
    """Movement points to enter, and columns in a defender's favour."""

    cost: Positive
    shift: Figure


class Stacking(Data):
    """A hex holds `mixed` units of any formations, or `same_formation` of one.

    Without `same_formation`, it holds a whole formation. Sizes that stand `alone` never stack.
    """

    mixed: Positive
    same_formation: Positive | None = None
    alone: tuple[Size, ...] = ()


class Army(Data):
    """How one side fights. A stack stands, and does not retreat, on rolls up to `stands_on`."""

    edges: tuple[Edge, ...] = Field(min_length=1)
    stacking: Stacking
    fire_shift: Figure = 0
    stands_on: Annotated[int, Field(ge=0, le=len(DIE))]


class FireScenario(Scenario):
    counters: tuple[FireCounter, ...]
    fire_table: FireTable
    armies: dict[Side, Army]
    weather: dict[Weather, WeatherEffects]
    terrain: dict[Terrain, GroundEffects]
    crossings: dict[RiverKind, Figure]
    """The movement points that a river adds, where no road bridges it."""
    road_cost: Positive
    advance: dict[Kind, Positive]
    """The hexes that each kind of unit may advance after combat."""
    armor_step: Positive
    """The strength that one loss takes from armor."""
    heavy_armor_shift: Figure
    zone_losses: Figure
    """The losses for each hex of an enemy zone of control that a retreat enters."""

    @cached_property
    def contested(self) -> frozenset[Hex]:
        """No rule of the family asks who owns a hex."""
        return frozenset()

    @cached_property
    def homes(self) -> dict[Side, frozenset[Hex]]:
        """Each side's friendly edge hexes. A corner that both could claim is the Axis's."""
        axis, soviet = (self.board.along(self.armies[side].edges) for side in Side)
        return {Side.AXIS: axis, Side.SOVIET: soviet - axis}

    @cached_property
    def step_costs(self) -> dict[Hexside, int]:
        """Rule 4.2: the movement points from each hex to each of its neighbours."""
        board = self.board
        return {(x, y): self._step_cost(x, y) for x in board.hexes for y in board.neighbours[x]}

    def _step_cost(self, origin: Hex, hex: Hex) -> int:
        if hex in self.board.road_links.get(origin, ()):
            return self.road_cost
        river = self.board.rivers.get((origin, hex))
        crossing = self.crossings[river.kind] if river else 0
        return self.terrain[self.board.terrain[hex]].cost + crossing

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        seasons = {weather for turn in self.calendar for weather in turn.possible_weather}
        gaps: dict[str, set[str]] = {
            "armies": {*Side} - self.armies.keys(),
            "weather": {*seasons} - self.weather.keys(),
            "terrain": {*self.board.terrain.values()} - self.terrain.keys(),
            "crossings": {river.kind for river in self.map.rivers} - self.crossings.keys(),
            "advance": {counter.kind for counter in self.counters} - self.advance.keys(),
        }
        require_flawless(
            Flaw(f"the {table} table has no entry for {entry}", (table,))
            for table, missing in gaps.items()
            for entry in sorted(missing)
        )
        return self
