"""The data that this game adds to the strategic games'."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.core.board import Hexside
from rules.core.data import Data
from rules.core.hexes import Hex
from rules.core.scenario import SetUp
from rules.core.units import Nation, Side
from rules.dispersal.scenario import Figure
from rules.dispersal.strategic.scenario import StrategicScenario
from rules.mechanics.paths import Links

USSR, ROMANIA = "USSR", "Romania"
"""The map's regions that the rules refer to."""


class Arm(StrEnum):
    INFANTRY = "infantry"
    ARMOR = "armor"
    CAVALRY = "cavalry"


Points = dict[Arm, Figure]


class OffMapIncome(Data):
    from_turn: int
    points: Points


class SovietFigures(Data):
    cities: dict[str, Points]
    """The major cities, with what each yields in a turn."""
    self_reliant: tuple[str, ...]
    """The cities that keep their own points, and can build with them when surrounded."""
    siberia: tuple[OffMapIncome, ...]
    armored_reserve: Figure
    siberian_reserve: tuple[Points, ...]
    express_credits: Annotated[int, Field(ge=1)]


class AxisFigures(Data):
    points: Points
    depot: str
    national_depots: dict[Nation, str]
    allies_return_on: tuple[int, ...]


class Victory(Data):
    cities: dict[str, Figure]
    needed: dict[Side, Figure]
    soviet_from_turn: int
    stop_from_turn: int
    usual_last_turn: int


class Opening(Data):
    """Without `historical`, the set-up is free and there is no surprise."""

    historical: bool
    latest_turn: int
    germans_in_romania: Figure
    """Infantry corps in the historical set-up; units of any kind in the free one."""
    surprise_knocks_out_from: Annotated[int, Field(ge=1, le=6)] = 3


class BarbarossaSetUp(SetUp):
    late_starters: tuple[str, ...] = ()
    """The units marked "D"."""
    fixed_corps: tuple[str, ...] = ()
    """The Axis corps that the historical set-up does not leave to the player."""


class BarbarossaScenario(StrategicScenario):
    setup: BarbarossaSetUp
    opening: Opening
    replacements_from_turn: int
    soviet: SovietFigures
    axis: AxisFigures
    victory: Victory

    @property
    def usual_last_turn(self) -> int:
        return self.victory.usual_last_turn

    @property
    def usual_length(self) -> int:
        """Without the turn that an early invasion gains."""
        return self.usual_last_turn - self.opening.latest_turn + 1

    @cached_property
    def ussr(self) -> frozenset[Hex]:
        return self.board.regions[USSR]

    @cached_property
    def romania(self) -> frozenset[Hex]:
        return self.board.regions[ROMANIA]

    @cached_property
    def border_rivers(self) -> frozenset[Hexside]:
        return frozenset(x for x in self.board.rivers if len(self.ussr.intersection(x)) == 1)

    @cached_property
    def as_the_crow_flies(self) -> Links:
        """Each hex's neighbours by land or sea, for measuring distance."""
        everywhere = self.board.hexes | self.board.sea
        return {hex: everywhere.intersection(hex.around()) for hex in everywhere}

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        self.require_regions((USSR, ROMANIA))
        depots = (self.axis.depot, *self.axis.national_depots.values())
        for name in (*self.soviet.cities, *self.victory.cities, *depots):
            self.town(name)
        if strays := set(self.soviet.self_reliant) - self.soviet.cities.keys():
            raise ValueError(f"the self-reliant city {min(strays)} is not a major city")
        if missing := set(Side) - self.victory.needed.keys():
            raise ValueError(f"victory.needed has no figure for {min(missing)}")
        if not self.first_turn <= self.opening.latest_turn <= self.last_turn:
            raise ValueError(f"the opening turn {self.opening.latest_turn} is not in the scenario")
        if not self.opening.latest_turn <= self.usual_last_turn <= self.last_turn:
            raise ValueError(f"the usual last turn {self.usual_last_turn} is not in the scenario")
        for unit_id in (*self.setup.late_starters, *self.setup.fixed_corps):
            self.counter(unit_id)
        return self
