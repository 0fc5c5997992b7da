"""This game's replacement pools and victory condition."""

from collections.abc import Iterable, Mapping

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Goal
from rules.core.units import Side, Status, Unit
from rules.dispersal.marks import is_armor
from rules.dispersal.moscow.scenario import MoscowScenario
from rules.dispersal.scenario import picks
from rules.dispersal.strategic.position import Price, StrategicPosition

INFANTRY, TANKS = "Soviet infantry", "Soviet tank units"


class MoscowPosition(StrategicPosition):
    scenario: MoscowScenario
    second_combat_phase = "Blitzkrieg combat"

    @property
    def siberians(self) -> list[Unit]:
        safe = self.scenario.siberians_safe_from_turn
        return [unit for unit in self.forces(Side.SOVIET) if unit.counter.arrives == safe]

    @property
    def siberians_have_entered(self) -> bool:
        """One that entered and was sent back for lack of room is due later than the others."""
        return any(
            unit.status in (Status.ACTIVE, Status.ELIMINATED)
            or (unit.status is Status.WAITING and unit.due != self.siberians_from_turn)
            for unit in self.siberians
        )

    def income(self, side: Side) -> Mapping[str, int]:
        figures = self.scenario.replacements
        gains = {INFANTRY: figures.infantry_points, TANKS: figures.tank_units}
        return gains if side is Side.SOVIET else {}

    def price(self, unit: Unit, hex: Hex | None = None) -> Price | None:
        """Rule 9.4: infantry goes by its attack factor, and tanks by the unit."""
        if unit.side is not Side.SOVIET or unit.flies:
            return None
        if is_armor(unit):
            return Price(1, (TANKS,))
        if picks(self.scenario.replacements.infantry, unit.counter):
            return Price(unit.counter.attack, (INFANTRY,))
        return None

    def objectives(self) -> Iterable[Goal]:
        side = Side.AXIS if self.victory(Side.AXIS) else Side.SOVIET
        return [Goal(self.scenario.capital, frozenset({self.capital}), None, side)]

    def victory(self, side: Side) -> str | None:
        """Rule 10.1. The Soviets win only by lasting."""
        held = side is Side.AXIS and self.capital in self.towns(side)
        if held and self.has_overland_supply(side, self.capital):
            return f"The Axis side holds {self.scenario.capital}, in supply."
        return None


MoscowPlay = Play[MoscowPosition]
