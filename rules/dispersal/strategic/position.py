"""The strategic games' answers to the family's questions, and the questions that they add."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from pydantic import NonNegativeInt

from rules.core.board import River
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.supply import Supply
from rules.core.units import Nation, Side, Status, Unit
from rules.dispersal.marks import Mark
from rules.dispersal.position import Cause, DispersalPosition, Ledger, Shift
from rules.dispersal.strategic import supply
from rules.dispersal.strategic.rulebook import StrategicRule
from rules.dispersal.strategic.scenario import StrategicScenario, StrategicWeather


@dataclass(frozen=True)
class StrategicLedger(Ledger):
    points: Mapping[str, NonNegativeInt] = field(default_factory=dict)
    """Replacement points, by the name of their pool."""
    siberians_called_on: int | None = None
    """The turn from which the Siberians may enter, if they have been called early."""


class Price(NamedTuple):
    """What a replacement costs, and the pools that pay for it, in the order that they do."""

    points: int
    pools: tuple[str, ...]


class StrategicPosition(DispersalPosition):
    scenario: StrategicScenario
    airdrop_recipient = "German unit; choose a hex that is free of the enemy, on or beside one"

    @abstractmethod
    def income(self, side: Side) -> Mapping[str, int]:
        """The points that a side's pools gain in this turn's replacement phase."""

    @abstractmethod
    def price(self, unit: Unit, hex: Hex | None = None) -> Price | None:
        """What it costs to replace a unit, in `hex` or else as a rule; None if it never can be."""

    @property
    @abstractmethod
    def siberians_have_entered(self) -> bool:
        """Whether any of a Siberian Reserve that was called early has come into the game."""

    @property
    def ledger(self) -> StrategicLedger:
        return cast(StrategicLedger, self.state.ledger)

    @property
    def weather(self) -> StrategicWeather:
        return self.scenario.weather[self.state.weather]

    @property
    def capital(self) -> Hex:
        return self.scenario.town(self.scenario.capital)

    @property
    def may_gamble(self) -> bool:
        """Whether this game is played with the Siberian gamble."""
        return True

    @property
    def is_gambling(self) -> bool:
        """Rule 9.3: whether Siberians have entered, and it is not yet safe."""
        return self._siberians_are_early and self.siberians_have_entered

    @property
    def has_idle_siberians(self) -> bool:
        """Whether the Siberians may enter early, and none has."""
        return self._siberians_are_early and not self.siberians_have_entered

    @property
    def _siberians_are_early(self) -> bool:
        return self.siberians_from_turn <= self.state.turn < self.scenario.siberians_safe_from_turn

    @property
    def siberians_from_turn(self) -> int:
        called = self.ledger.siberians_called_on
        return self.scenario.siberians_safe_from_turn if called is None else called

    def points(self, *pools: str) -> int:
        return sum(self.ledger.points.get(pool, 0) for pool in pools)

    def can_pay(self, price: Price | None) -> bool:
        return price is not None and self.points(*price.pools) >= price.points

    def can_afford(self, unit: Unit) -> bool:
        """Whether a unit could be paid for in any place."""
        return self.can_pay(self.price(unit))

    def towns(self, side: Side) -> frozenset[Hex]:
        """The cities and towns that a side controls."""
        return self._towns[side]

    @cached_property
    def _towns(self) -> dict[Side, frozenset[Hex]]:
        return {side: self.controlled(side).intersection(self.board.towns) for side in Side}

    def ground_status(self, side: Side, hex: Hex) -> Supply:
        overland = self.overland_status(side, hex)
        if overland is Supply.SUPPLIED or side is Side.AXIS:
            return overland
        local = supply.status_from_strongpoints(self, hex)
        return overland if local is Supply.ISOLATED else local

    def ground_line(self, side: Side, hex: Hex) -> tuple[Hex, ...]:
        if self.ground_status(side, hex) is self.overland_status(side, hex):
            return supply.line_to_edges(self, side, hex, self.scenario.supply.of(side))
        return supply.line_to_strongpoint(self, hex)

    def overland_status(self, side: Side, hex: Hex) -> Supply:
        return supply.status_from_edges(self, side, hex, self.scenario.supply.of(side))

    def airdrop_hexes(self, unit: Unit) -> Iterable[Hex]:
        """Rule 7.4: German units only, whatever their supply."""
        if unit.counter.nation is not Nation.GERMAN:
            return ()
        hexes = frozenset({unit.hex})
        for _ in range(self.scenario.airdrop_radius):
            hexes |= self.board.beside(hexes)
        return hexes - self.occupied(Side.SOVIET)

    def feels_the_cold(self, *hexes: Hex) -> bool:
        """Whether the weather's shifts and ice reach all these hexes."""
        region = self.weather.only_in
        return region is None or self.board.regions[region].issuperset(hexes)

    def open_water(self, one: Hex, other: Hex) -> River | None:
        frozen = self.weather.freezes_rivers and self.feels_the_cold(one, other)
        return None if frozen else self.board.rivers.get((one, other))

    @cached_property
    def frozen_rivers(self) -> frozenset[str]:
        """Rule 4.4: the rivers that are frozen from end to end."""
        courses = self.board.courses.items()
        return frozenset(x for x, course in courses if not any(self.open_water(*y) for y in course))

    def special_shifts(self, target: Hex) -> Iterable[Shift]:
        """Rule 5.6: the cold favours the Soviets, except against defenders who have roofs."""
        if target in self.occupied(Side.SOVIET):
            columns = -self.weather.soviet_defense_shift
        else:
            columns = 0 if target in self.board.towns else self.weather.soviet_attack_shift
        if columns and self.feels_the_cold(target):
            yield Shift(columns, f"{self.state.weather.label} weather", StrategicRule.WINTER)

    def fallen(self, unit: Unit, cause: Cause) -> Unit:
        return unit.off_map(Status.ELIMINATED)

    def turned_back(self, unit: Unit) -> Unit:
        """Rule 3.2: it waits as what it was, and is not paid for again."""
        waiting = unit.off_map(Status.WAITING, self.state.turn + 1)
        return waiting.marked(*unit.marks & {Mark.REPLACEMENT})


S = TypeVar("S", bound=StrategicPosition)
StrategicPlay = Play[StrategicPosition]
