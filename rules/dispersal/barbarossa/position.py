"""This game's answers to the family's questions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Goal
from rules.core.refusal import Refusal
from rules.core.ruleset import Fault
from rules.core.steps import UnitId
from rules.core.units import Nation, Side, Unit
from rules.dispersal.barbarossa import economy
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.barbarossa.scenario import BarbarossaScenario
from rules.dispersal.strategic.position import Price, StrategicLedger, StrategicPosition

FROM_ROMANIA = "from_romania"
"""The mark of an Axis unit that has been in Romania during the turn of surprise."""

_RIVALS = {Nation.HUNGARIAN: Nation.ROMANIAN, Nation.ROMANIAN: Nation.HUNGARIAN}


@dataclass(frozen=True)
class BarbarossaLedger(StrategicLedger):
    opening_turn: int | None = None
    """The first turn that is played, once the Axis has chosen it."""
    rail_credits_used: int = 0
    playing_on: tuple[Side, ...] = ()
    """The sides that have agreed to go past the usual last turn."""
    stopped: bool = False
    built_under_siege: Mapping[UnitId, str] = field(default_factory=dict)
    """The latest replacements in cut-off cities, each with the pool that paid for it."""


class BarbarossaPosition(StrategicPosition):
    scenario: BarbarossaScenario

    @property
    def ledger(self) -> BarbarossaLedger:
        return cast(BarbarossaLedger, self.state.ledger)

    @property
    def last_turn(self) -> int:
        """Rules 10.3 to 10.5."""
        if self.ledger.stopped:
            return self.state.turn
        agreed = set(self.ledger.playing_on) == set(Side)
        return self.scenario.last_turn if agreed else self.scenario.usual_last_turn

    @property
    def may_gamble(self) -> bool:
        return self.scenario.settings.get("siberian_gamble") is True

    @property
    def is_first_turn(self) -> bool:
        return self.state.turn == self.ledger.opening_turn

    @property
    def is_surprise(self) -> bool:
        """Rule 11.5."""
        return self.is_first_turn and self.scenario.opening.historical

    @property
    def siberians_have_entered(self) -> bool:
        return economy.has_drawn_on_siberians(self)

    def income(self, side: Side) -> Mapping[str, int]:
        return economy.income(self, side)

    def price(self, unit: Unit, hex: Hex | None = None) -> Price | None:
        return economy.price(self, unit, hex)

    def can_afford(self, unit: Unit) -> bool:
        places = (None, *map(self.scenario.town, self.scenario.soviet.self_reliant))
        return any(self.can_pay(self.price(unit, hex)) for hex in places)

    @cached_property
    def victory_cities(self) -> dict[str, Side | None]:
        """The side for which each counts: its owner, if that side supplies it overland."""

        def counts_for(hex: Hex) -> Side | None:
            owner = self.state.control.get(hex)
            return owner if owner and self.has_overland_supply(owner, hex) else None

        return {name: counts_for(self.scenario.town(name)) for name in self.scenario.victory.cities}

    def objectives(self) -> Iterable[Goal]:
        values, town = self.scenario.victory.cities, self.scenario.town
        cities = self.victory_cities.items()
        return [Goal(name, frozenset({town(name)}), values[name], side) for name, side in cities]

    def victory_points(self, side: Side) -> int:
        values = self.scenario.victory.cities
        return sum(values[name] for name, owner in self.victory_cities.items() if owner is side)

    def victory(self, side: Side) -> str | None:
        """Rules 10.1 and 10.2."""
        terms, points = self.scenario.victory, self.victory_points(side)
        too_soon = side is Side.SOVIET and self.state.turn < terms.soviet_from_turn
        if too_soon or points < terms.needed[side]:
            return None
        return f"The {side.label} side holds cities worth {points} victory points, in supply."

    def off_limits(self, unit: Unit) -> frozenset[Hex]:
        return self.scenario.romania if unit.counter.nation is Nation.HUNGARIAN else frozenset()

    def why_barred(self, unit: Unit, hex: Hex) -> Refusal | None:
        """Rule 3.4."""
        rival = _RIVALS.get(unit.counter.nation)
        if rival is None:
            return None
        if hex in self.off_limits(unit):
            return Refusal(OwnRule.HUNGARIANS, f"{unit.name} may never enter Romania")
        if any(other.counter.nation is rival for other in self.stack(hex)):
            return Refusal(OwnRule.HUNGARIANS, "Hungarians and Romanians never share a hex")
        return None

    def why_held_back(self, unit: Unit) -> Refusal | None:
        """Rule 11.5."""
        if FROM_ROMANIA in self.after_travel(unit, [unit.hex]).marks:
            reason = f"{unit.name} may not attack out of Romania until the second turn"
            return Refusal(OwnRule.SURPRISE, reason)
        return None

    def after_travel(self, unit: Unit, path: Sequence[Hex]) -> Unit:
        is_bound = self.is_surprise and unit.side is Side.AXIS
        if is_bound and not self.scenario.romania.isdisjoint(path):
            return unit.marked(FROM_ROMANIA)
        return unit

    def fords(self, unit: Unit) -> frozenset[Hexside]:
        surprises = self.is_surprise and unit.counter.nation is Nation.GERMAN
        return self.scenario.border_rivers if surprises else frozenset()

    def may_recover(self, unit: Unit) -> bool:
        """Rule 11.4."""
        early = self.state.turn < self.scenario.opening.latest_turn
        return not (early and unit.id in self.scenario.setup.late_starters)


def national_faults(position: BarbarossaPosition) -> Iterator[Fault]:
    for unit in position.on_map(Side.AXIS):
        if position.why_barred(unit, unit.hex):
            label = position.board.label(unit.hex)
            yield Fault(
                f"{unit.name} stands in {label}, against rule {OwnRule.HUNGARIANS}", unit.hex
            )


BarbarossaPlay = Play[BarbarossaPosition]
