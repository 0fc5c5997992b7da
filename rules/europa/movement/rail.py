"""Rule 4.3: moving by rail, within a capacity that is counted in REs, between marches or not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit
from rules.europa.effects import spend
from rules.europa.marks import Mark
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.sixth_army import why_held
from rules.europa.special.tank_armies import why_not_join, why_not_leave
from rules.europa.stacking import why_no_room
from rules.europa.supply import working_railway
from rules.mechanics.paths import Links, Route, cheapest_routes
from rules.mechanics.travel import relocate


class Journey(NamedTuple):
    """`load` is the capacity that each RE takes up."""

    path: tuple[Hex, ...]
    load: int


@once_per_position
def _journeys(position: EuropaPosition, side: Side, start: Hex) -> dict[Hex, Journey]:
    """By main line where there is a way, and otherwise over low-capacity track."""
    scenario = position.scenario
    track = working_railway(position, side) - position.zone_of_control(side.enemy)

    def over(lines: Links) -> dict[Hex, Route]:
        return cheapest_routes(start, lambda hex: [(step, 1) for step in lines[hex] & track])

    loads = (scenario.railways, scenario.movement.low_capacity_load), (scenario.main_lines, 1)
    return {x: Journey(way.path, load) for lines, load in loads for x, way in over(lines).items()}


def why_not_entrain(position: EuropaPosition, unit: Unit) -> Refusal | None:
    if not unit.counter.movement:
        return Refusal(Rule.MOVING, f"{unit.name} has no movement allowance")
    if unit.hex not in position.board.rail_links:
        return Refusal(Rule.RAIL, f"{unit.name} is not on a railway")
    if unit.hex in position.zone_of_control(unit.side.enemy):
        return Refusal(Rule.RAIL, f"{unit.name} cannot board a train in an enemy zone of control")
    if unit.hex not in working_railway(position, unit.side):
        return Refusal(Rule.RAIL, f"The line under {unit.name} is cut off from your supply sources")
    return None


def _load_paid(position: EuropaPosition, unit: Unit) -> int:
    return position.ledger.loads.get(unit.id, int(Mark.RAILED in unit.marks))


def _fare(position: EuropaPosition, unit: Unit, load: int) -> float:
    """A unit counts once in a phase, at the heaviest load of its journeys."""
    return position.res(unit) * max(load - _load_paid(position, unit), 0)


def _detrained(unit: Unit, hex: Hex) -> Unit:
    """It may march again, with the points that it has left."""
    return unit.standing_in(hex).marked(Mark.RAILED).unmarked(Mark.MOVED)


def _why_not_travel(
    position: EuropaPosition, units: Sequence[Unit], journey: Journey
) -> Refusal | None:
    target, capacity = journey.path[-1], position.pools(units[0].side).rail
    needed = sum(_fare(position, unit, journey.load) for unit in units)
    if needed > capacity:
        label = position.board.label(target)
        reason = f"The journey to {label} takes {needed:g} REs of capacity; {capacity:g} are left"
        return Refusal(Rule.RAIL, reason)
    for unit in units:
        if objection := why_held(position, unit, journey.path):
            return objection
    arrived = [_detrained(unit, target) for unit in units]
    return why_no_room(position, target, units) or why_not_join(position, arrived)


def rail_destinations(position: EuropaPosition, unit: Unit) -> Iterator[tuple[Hex, float]]:
    """Each hex that a unit can reach by rail, with the capacity that it would use."""
    if _fare(position, unit, 1) > position.pools(unit.side).rail:
        return
    if why_not_entrain(position, unit) or why_not_leave(position, [unit]):
        return
    for hex, journey in sorted(_journeys(position, unit.side, unit.hex).items()):
        if not _why_not_travel(position, [unit], journey):
            yield hex, _fare(position, unit, journey.load)


def go_by_rail(play: EuropaPlay, units: Sequence[Unit], target: Hex) -> None:
    position, side = play.position, units[0].side
    for unit in units:
        enforce(why_not_entrain(position, unit))
    journey = _journeys(position, side, units[0].hex).get(target)
    if journey is None:
        label = position.board.label(target)
        reason = f"No line held since the phase began leads to {label} clear of enemy zones"
        raise Refusal(Rule.RAIL, reason)
    enforce(_why_not_travel(position, units, journey) or why_not_leave(position, units))
    loads = {unit.id: max(journey.load, _load_paid(position, unit)) for unit in units}
    play.record(replace(position.ledger, loads=position.ledger.loads | loads))
    spend(play, side, rail=sum(_fare(position, unit, journey.load) for unit in units))
    relocate(play, [_detrained(unit, target) for unit in units], journey.path, "rail", Rule.RAIL)
