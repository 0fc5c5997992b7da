"""Rules 8.1, 8.2 and 8.4: where a side's supply lines reach at this moment."""

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.europa.position import EuropaPosition, owned, zone_of_control
from rules.mechanics.paths import spread


@once_per_position
def blocked(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """The enemy's hexes, and those of their zones in which no friendly unit stands."""
    zone = zone_of_control(position, side.enemy) - position.occupied(side)
    return position.occupied(side.enemy) | zone


@once_per_position
def _closed_track(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    return blocked(position, side) | (position.board.rail_links.keys() - owned(position, side))


@once_per_position
def edge_sources(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    edges = position.board.along(position.scenario.sides[side].supply_edges)
    return (edges & owned(position, side)) - blocked(position, side)


@once_per_position
def sources(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 8.1: owned hexes of the side's edges, and enough major cities linked by rail."""
    scenario, found = position.scenario, edge_sources(position, side)
    needed = scenario.sides[side].linked_cities
    held = [city for city in scenario.cities if city <= owned(position, side)]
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
def working_railway(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 4.3: the track that is open, linked to a source, and not newly taken."""
    starts = sources(position, side).intersection(position.board.rail_links)
    closed = _closed_track(position, side).union(position.ledger.taken)
    return frozenset(spread(position.scenario.railways, starts, closed))


def _rail_leg(position: EuropaPosition, side: Side) -> set[Hex]:
    """Any length of main line, with only so many steps of low-capacity line in all."""
    scenario, closed = position.scenario, _closed_track(position, side)
    fresh = set(spread(scenario.main_lines, sources(position, side), closed))
    reached = set(fresh)
    for _ in range(scenario.supply.low_capacity_hexes):
        beyond = set[Hex]().union(*(scenario.railways[hex] for hex in fresh))
        fresh = set(spread(scenario.main_lines, beyond, closed | reached))
        reached |= fresh
    return reached


@once_per_position
def supplied_hexes(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 8.2, traced outward from the sources: by rail, then by road, then overland."""
    barred, leg = blocked(position, side), position.weather.supply_leg
    by_road = spread(position.scenario.roads, _rail_leg(position, side), barred, leg)
    return frozenset(spread(position.board.neighbours, by_road, barred, leg))


@once_per_position
def connected_hexes(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 8.4: the hexes with an overland line of any length to a source."""
    starts = sources(position, side)
    return frozenset(spread(position.board.neighbours, starts, blocked(position, side)))
