"""This game's answers to the family's questions."""

from collections.abc import Iterable

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Goal
from rules.core.supply import Supply
from rules.core.units import Kind, Side, Size, Status, Unit
from rules.dispersal.marks import Mark
from rules.dispersal.position import Cause, DispersalPosition, Shift
from rules.dispersal.stalingrad import supply
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.dispersal.stalingrad.scenario import StalingradScenario


def is_tank_corps(unit: Unit) -> bool:
    counter = unit.counter
    return (counter.side, counter.kind, counter.size) == (Side.SOVIET, Kind.ARMOR, Size.CORPS)


def is_soviet_army(unit: Unit) -> bool:
    return unit.side is Side.SOVIET and unit.counter.size is Size.ARMY and not unit.flies


class StalingradPosition(DispersalPosition):
    scenario: StalingradScenario
    airdrop_recipient = "isolated unit"

    def ground_status(self, side: Side, hex: Hex) -> Supply:
        return supply.ground_status(self, side, hex)

    def ground_line(self, side: Side, hex: Hex) -> tuple[Hex, ...]:
        return supply.ground_line(self, side, hex)

    def overland_status(self, side: Side, hex: Hex) -> Supply:
        return supply.edge_status(self, side, hex, own_edge=True)

    def airdrop_hexes(self, unit: Unit) -> Iterable[Hex]:
        """Rule 7.4: a drop helps only the isolated, who must trace a short line to it."""
        if self.supply(unit) is not Supply.ISOLATED:
            return ()
        return self.supply_lines(unit.side).lengths([unit.hex], self.scenario.airdrop_radius)

    def victory(self, side: Side) -> str | None:
        """Rules 10.1 and 10.2: both city hexes occupied, in supply from the side's own edge."""
        first = self.scenario.victory.soviet_from_turn
        if side is Side.SOVIET and (first is None or self.state.turn < first):
            return None
        if self._holds_the_city(side):
            return f"The {side.label} side holds all of Stalingrad, in supply."
        return None

    def objectives(self) -> Iterable[Goal]:
        holder = next(filter(self._holds_the_city, Side), None)
        return [Goal("Stalingrad", self.scenario.city_hexes, None, holder)]

    def _holds_the_city(self, side: Side) -> bool:
        city = self.scenario.city_hexes
        return city <= self.occupied(side) and all(self.has_overland_supply(side, x) for x in city)

    def is_stronghold(self, hex: Hex) -> bool:
        return hex in self.scenario.city_hexes

    def special_shifts(self, target: Hex) -> Iterable[Shift]:
        """Rule 5.6: where a scenario has ruins, they shelter a garrison that is not isolated."""
        shift = self.is_stronghold(target) and self.scenario.city.ruins_shift(self.state.turn)
        if shift and any(self.supply(unit) is not Supply.ISOLATED for unit in self.stack(target)):
            yield Shift(-shift, "The defenders hold the ruins", OwnRule.RUINS)

    def fallen(self, unit: Unit, cause: Cause) -> Unit:
        """Rule 9.4: a Soviet army goes on the calendar, as many turns ahead as its factor."""
        if not is_soviet_army(unit) or cause is Cause.ISOLATION:
            return unit.off_map(Status.ELIMINATED)
        turn = max(self.state.turn, self.scenario.arrivals.replacements_from_turn)
        return unit.off_map(Status.WAITING, turn + unit.counter.attack).marked(Mark.REPLACEMENT)

    def turned_back(self, unit: Unit) -> Unit:
        """Rule 3.2: it returns to where it came from."""
        waiting = unit.off_map(Status.WAITING, self.state.turn + 1)
        if Mark.REPLACEMENT not in unit.marks:
            return waiting
        if is_tank_corps(unit):
            return unit.off_map(Status.ELIMINATED)
        return waiting.marked(Mark.REPLACEMENT)


StalingradPlay = Play[StalingradPosition]
