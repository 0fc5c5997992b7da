"""Rule 9.7: Soviet rail movement."""

from collections.abc import Iterable

from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit
from rules.dispersal.rail import Journeys, closed_to_trains, journeys, why_not_ride
from rules.dispersal.rulebook import Rule
from rules.dispersal.stalingrad.position import StalingradPosition


def why_not_entrain(position: StalingradPosition, unit: Unit) -> Refusal | None:
    if unit.side is not Side.SOVIET:
        return Refusal(Rule.RAIL, "Only Soviet units move by rail")
    if objection := why_not_ride(unit):
        return objection
    if unit.hex not in position.board.rail_links:
        return Refusal(Rule.RAIL, f"{unit.name} is not on a railway")
    return None


def rail_journeys(position: StalingradPosition, starts: Iterable[Hex]) -> Journeys:
    """The shortest journey from one of `starts` to each other hex that the railway reaches."""
    blockers = position.in_good_order(Side.AXIS, position.scenario.arrivals.rail_blockers)
    return journeys(position.board.rail_links, starts, closed_to_trains(position, blockers))
