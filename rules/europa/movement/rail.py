"""Rule 4.3: moving by rail, within a capacity that is counted in REs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit
from rules.europa.effects import spend
from rules.europa.marks import Mark
from rules.europa.movement.march import is_fresh, why_not_move
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.stacking import has_room, why_no_room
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
    if not is_fresh(position, unit):
        return Refusal(Rule.RAIL, f"{unit.name} has moved, and a rail move takes the whole phase")
    if unit.hex not in position.board.rail_links:
        return Refusal(Rule.RAIL, f"{unit.name} is not on a railway")
    if unit.hex in position.zone_of_control(unit.side.enemy):
        return Refusal(Rule.RAIL, f"{unit.name} cannot board a train in an enemy zone of control")
    if unit.hex not in working_railway(position, unit.side):
        return Refusal(Rule.RAIL, f"The line under {unit.name} is cut off from your supply sources")
    return why_not_move(unit)


def rail_destinations(position: EuropaPosition, unit: Unit) -> Iterator[tuple[Hex, float]]:
    """Each hex that a unit can reach by rail, with the capacity that it would use."""
    size, capacity = position.res(unit), position.pools(unit.side).rail
    if size > capacity or why_not_entrain(position, unit):
        return
    for hex, journey in sorted(_journeys(position, unit.side, unit.hex).items()):
        if size * journey.load <= capacity and has_room(position, hex, [unit]):
            yield hex, size * journey.load


def go_by_rail(play: EuropaPlay, units: Sequence[Unit], target: Hex) -> None:
    position, side = play.position, units[0].side
    for unit in units:
        enforce(why_not_entrain(position, unit))
    label, journey = (
        position.board.label(target),
        _journeys(position, side, units[0].hex).get(target),
    )
    if journey is None:
        reason = f"No line held since the phase began leads to {label} clear of enemy zones"
        raise Refusal(Rule.RAIL, reason)
    needed, capacity = position.total_res(units) * journey.load, position.pools(side).rail
    if needed > capacity:
        reason = f"The journey to {label} takes {needed:g} REs of capacity; {capacity:g} are left"
        raise Refusal(Rule.RAIL, reason)
    enforce(why_no_room(position, target, units))
    spend(play, side, rail=needed)
    relocate(play, [unit.marked(Mark.RAILED) for unit in units], journey.path, "rail", Rule.RAIL)
