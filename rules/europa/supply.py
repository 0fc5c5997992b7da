"""Rules 8.1, 8.2 and 8.4: where a side's supply lines reach at this moment."""

from typing import TYPE_CHECKING

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.mechanics.paths import Leg, spread, way_back

if TYPE_CHECKING:
    from rules.europa.position import EuropaPosition


@once_per_position
def blocked(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    """The enemy's hexes, and those of their zones in which no friendly unit stands."""
    zone = position.zone_of_control(side.enemy) - position.occupied(side)
    return position.occupied(side.enemy) | zone


@once_per_position
def _closed_track(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    return blocked(position, side) | (position.board.rail_links.keys() - position.controlled(side))


@once_per_position
def edge_sources(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    edges = position.board.along(position.scenario.sides[side].supply_edges)
    return (edges & position.controlled(side)) - blocked(position, side)


@once_per_position
def sources(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    """Rule 8.1: owned hexes of the side's edges, and enough major cities linked by rail."""
    scenario, found = position.scenario, edge_sources(position, side)
    needed = scenario.sides[side].linked_cities
    held = [city for city in scenario.cities if city <= position.controlled(side)]
    if needed is None or len(held) < needed:
        return found
    for city in held:
        if found.isdisjoint(city):
            linked = spread(scenario.railways, city, _closed_track(position, side))
            group = [other for other in held if not other.isdisjoint(linked)]
            if len(group) >= needed:
                found = found.union(*group)
    return found


@once_per_position
def working_railway(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    """Rule 4.3: the track that is open, linked to a source, and not newly taken."""
    starts = sources(position, side).intersection(position.board.rail_links)
    closed = _closed_track(position, side).union(position.ledger.taken)
    return frozenset(spread(position.scenario.railways, starts, closed))


def _by_rail(position: "EuropaPosition", side: Side) -> list[Leg]:
    """Any length of main line, with only so many steps of low-capacity line in all."""
    scenario, closed = position.scenario, _closed_track(position, side)
    legs = [Leg.spreading(scenario.main_lines, sources(position, side), closed)]
    for _ in range(scenario.supply.low_capacity_hexes):
        fresh = legs[-1].steps
        legs.append(Leg.spreading(scenario.railways, fresh, closed, 1))
        closed = closed.union(fresh)
        legs.append(Leg.spreading(scenario.main_lines, legs[-1].steps, closed))
    return legs


@once_per_position
def _legs(position: "EuropaPosition", side: Side) -> tuple[Leg, ...]:
    """Rule 8.2, in the order that a unit follows them: overland, then by road, then by rail."""
    barred, length = blocked(position, side), position.weather.supply_leg
    by_rail = _by_rail(position, side)
    railheads = set[Hex]().union(*(leg.steps for leg in by_rail))
    by_road = Leg.spreading(position.scenario.roads, railheads, barred, length)
    overland = Leg.spreading(position.board.neighbours, by_road.steps, barred, length)
    return overland, by_road, *reversed(by_rail)


@once_per_position
def _any_length(position: "EuropaPosition", side: Side) -> Leg:
    starts = sources(position, side)
    return Leg.spreading(position.board.neighbours, starts, blocked(position, side))


@once_per_position
def supplied_hexes(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    return frozenset(_legs(position, side)[0].steps)


@once_per_position
def connected_hexes(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    """Rule 8.4: the hexes with an overland line of any length to a source."""
    return frozenset(_any_length(position, side).steps)


@once_per_position
def supplied_area(position: "EuropaPosition", side: Side) -> frozenset[Hex]:
    """The supplied hexes, and those that a unit would open or own by standing in them."""
    steps, length = _legs(position, side)[0].steps, position.weather.supply_leg
    in_reach = position.board.beside(hex for hex in steps if steps[hex] < length)
    edges = position.board.along(position.scenario.sides[side].supply_edges)
    return in_reach.union(steps, edges) - position.occupied(side.enemy)


def status(position: "EuropaPosition", unit: Unit) -> Supply:
    if unit.hex in supplied_hexes(position, unit.side):
        return Supply.SUPPLIED
    in_touch = unit.hex in connected_hexes(position, unit.side)
    return Supply.UNSUPPLIED if in_touch else Supply.ISOLATED


def line(position: "EuropaPosition", unit: Unit) -> tuple[Hex, ...]:
    match status(position, unit):
        case Supply.SUPPLIED:
            return way_back(unit.hex, *_legs(position, unit.side))
        case Supply.UNSUPPLIED:
            return way_back(unit.hex, _any_length(position, unit.side))
    return ()
