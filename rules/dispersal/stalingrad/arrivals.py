"""Section 9: who arrives in this game, and what the Soviet phase allows only once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer
from rules.core.units import Unit
from rules.dispersal.arrivals import Arrivals, ArrivalsAndRail, Entry
from rules.dispersal.marks import Mark, dispersed
from rules.dispersal.rail import Journeys
from rules.dispersal.stalingrad import rail, reinforcements, replacements
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition, is_tank_corps
from rules.dispersal.stalingrad.reinforcements import Promote
from rules.dispersal.stalingrad.rulebook import OwnRule


@dataclass(frozen=True)
class AxisArrivals(Arrivals[StalingradPosition]):
    def why_not_replace(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        return _irreplaceable(unit)

    def entry(self, position: StalingradPosition, unit: Unit, target: Hex | None = None) -> Entry:
        return reinforcements.reinforcement_entry(position, unit)


@dataclass(frozen=True)
class SovietArrivals(ArrivalsAndRail[StalingradPosition]):
    by_rail = "along a railway"

    tank_replaced: bool = False
    city_entries: tuple[MapHex, ...] = ()

    def is_replaceable(self, position: StalingradPosition, unit: Unit) -> bool:
        return is_tank_corps(unit)

    def why_not_replace(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        if not _is_lost_tank_corps(unit):
            return _irreplaceable(unit)
        first = position.scenario.arrivals.replacements_from_turn
        if position.state.turn < first:
            return Refusal(OwnRule.TANK_REPLACEMENTS, f"Replacements begin on turn {first}")
        if self.tank_replaced:
            return Refusal(OwnRule.TANK_REPLACEMENTS, "Only one tank corps is replaced each turn")
        return None

    def why_not_enter(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        objection = super().why_not_enter(position, unit)
        if not objection and reinforcements.is_promoted(position, unit):
            return Refusal(OwnRule.PROMOTION, f"{unit.name} arrives by promoting a tank corps")
        return objection

    def entry(self, position: StalingradPosition, unit: Unit, target: Hex | None = None) -> Entry:
        if _is_lost_tank_corps(unit):
            return replacements.tank_entry(position)
        if Mark.REPLACEMENT in unit.marks:
            return replacements.army_entry(position, target, self.city_entries)
        return reinforcements.reinforcement_entry(position, unit)

    def enter(self, play: StalingradPlay, unit: Unit, hex: Hex, rule: str) -> None:
        if _is_lost_tank_corps(unit):
            unit = unit.marked(Mark.REPLACEMENT)
            play.finish(replace(self, tank_replaced=True))
        elif rule == OwnRule.CITY_ENTRY:
            play.finish(replace(self, city_entries=(*self.city_entries, hex)))
        if Mark.REPLACEMENT in unit.marks:
            unit = dispersed(unit, by_enemy=False)
        super().enter(play, unit, hex, rule)

    def offers_for(self, position: StalingradPosition, unit: Unit) -> Iterable[Offer]:
        yield from super().offers_for(position, unit)
        if reinforcements.is_promoted(position, unit):
            for corps in position.on_map(self.side):
                if not reinforcements.why_not_promote(position, unit, corps):
                    caption = f"Promote {corps.name}, in {position.board.label(corps.hex)}"
                    yield Offer(Promote(units=(unit.id,), replaces=corps.id), caption)

    def apply(self, play: StalingradPlay, order: Order) -> None:
        if not isinstance(order, Promote):
            return super().apply(play, order)
        guards = play.position.one_own_unit(self.side, order.units)
        corps = play.position.one_own_unit(self.side, [order.replaces])
        enforce(reinforcements.why_not_promote(play.position, guards, corps))
        return reinforcements.promote(play, guards, corps)

    def why_not_entrain(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        return None if _is_returning_army(position, unit) else rail.why_not_entrain(position, unit)

    def journeys(self, position: StalingradPosition, unit: Unit) -> Journeys:
        """A returning army may ride in from off the map."""
        if _is_returning_army(position, unit):
            stations = replacements.army_edge_hexes(position) & position.board.rail_exits
            return rail.rail_journeys(position, stations)
        return rail.rail_journeys(position, [unit.hex])

    def travel(self, play: StalingradPlay, unit: Unit, path: tuple[Hex, ...]) -> None:
        if unit.location is None:
            self.enter(play, unit, path[0], OwnRule.ARMY_REPLACEMENTS)
        super().travel(play, play.position.unit(unit.id), path)


def _irreplaceable(unit: Unit) -> Refusal:
    return Refusal(OwnRule.ARMY_REPLACEMENTS, f"{unit.name} cannot be replaced")


def _is_lost_tank_corps(unit: Unit) -> bool:
    return unit.status.is_in_pool and is_tank_corps(unit)


def _is_returning_army(position: StalingradPosition, unit: Unit) -> bool:
    return Mark.REPLACEMENT in unit.marks and unit.is_due(position.state.turn)
