"""Rules 9.1 to 9.3: where a reinforcement may appear."""

from typing import Literal

from rules.core.events import Arrived
from rules.core.hexes import Hex
from rules.core.orders import UnitName, UnitOrder
from rules.core.prose import listing
from rules.core.refusal import Refusal
from rules.core.supply import Supply
from rules.core.units import Side, Status, Unit
from rules.dispersal.arrivals import Entry, beside_supplied
from rules.dispersal.marks import Mark
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import is_crowded_out
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition, is_tank_corps
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.dispersal.stalingrad.supply import edge_status


class Promote(UnitOrder):
    """Bring in a promoted corps, in the place of the tank corps that it `replaces`."""

    type: Literal["promote"] = "promote"
    replaces: UnitName


def supplied_city_hexes(position: StalingradPosition) -> frozenset[Hex]:
    """The city hexes that the Soviets control, in supply from any map edge."""
    held = position.scenario.city_hexes - position.controlled(Side.AXIS)
    return frozenset(x for x in held if edge_status(position, Side.SOVIET, x) is Supply.SUPPLIED)


def reinforcement_entry(position: StalingradPosition, unit: Unit) -> Entry:
    enemy = position.occupied(unit.side.enemy)
    for entry in position.scenario.arrivals.edge_entries:
        if entry.side is unit.side and unit.counter.arrives in entry.turns:
            return Entry(
                frozenset(map(position.board.hex, entry.hexes)) - enemy,
                OwnRule.EDGE_ENTRY,
                f"it enters in {listing(entry.hexes, 'or')}, where no enemy stands",
            )
    hexes, _, explanation = beside_supplied(position, unit)
    if unit.side is Side.SOVIET:
        hexes |= supplied_city_hexes(position)
        explanation += ", or in a friendly Stalingrad hex that is supplied from the map edge"
    return Entry(hexes, Rule.REINFORCEMENTS, explanation)


def is_promoted(position: StalingradPosition, unit: Unit) -> bool:
    return unit.id in position.scenario.arrivals.promoted


def why_not_promote(position: StalingradPosition, guards: Unit, corps: Unit) -> Refusal | None:
    rule = OwnRule.PROMOTION
    if not is_promoted(position, guards):
        return Refusal(rule, f"{guards.name} does not arrive by promotion")
    if not guards.is_due(position.state.turn):
        return Refusal(rule, f"{guards.name} is not due to arrive")
    if not is_tank_corps(corps) or corps.location is None:
        return Refusal(rule, f"{corps.name} is not a tank corps on the map")
    if is_crowded_out(position, corps):
        return Refusal(rule, f"{corps.name} has just arrived in an overstacked hex")
    return None


def promote(play: StalingradPlay, guards: Unit, corps: Unit) -> None:
    board = play.position.board
    kept = corps.marks & {Mark.ENTRENCHED}
    play.update([guards.standing_in(corps.hex).marked(*kept), corps.off_map(Status.RETIRED)])
    play.log(
        Arrived(
            text=f"{corps.name}, in {board.place_name(corps.hex)}, became {guards.name}.",
            rule=OwnRule.PROMOTION,
            side=guards.side,
            units=(guards.id, corps.id),
            hex=board.label(corps.hex),
        )
    )
