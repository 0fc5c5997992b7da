"""Rules 4.3, 8.1, 8.2 and 8.4: the sources of supply, and the lines and trains that run to them."""

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.europa.position import EuropaPosition
from rules.mechanics import supply
from rules.mechanics.paths import Trace, trace
from rules.mechanics.policies import SupplyLine
from rules.mechanics.zones import denied


def _edges(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    return position.board.along(position.scenario.sides[side].supply_edges)


@once_per_position
def _closed_track(position: EuropaPosition, side: Side) -> int:
    foreign = position.board.rail_links.keys() - position.controlled(side)
    return supply.blocked(position, side) | position.board.masks.mask(foreign)


@once_per_position
def edge_sources(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    return (_edges(position, side) & position.controlled(side)) - denied(position, side, None)


@once_per_position
def sources(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 8.1: owned hexes of the side's edges, and enough major cities linked by rail."""
    scenario, found = position.scenario, edge_sources(position, side)
    needed = scenario.sides[side].linked_cities
    held = [city for city in scenario.cities if city <= position.controlled(side)]
    for city in held if needed and len(held) >= needed else ():
        if found.isdisjoint(city):
            linked = trace(position.board.by_rail, city, _closed_track(position, side))
            group = [other for other in held if any(hex in linked for hex in other)]
            if len(group) >= (needed or 0):
                found = found.union(*group)
    return found


@once_per_position
def working_railway(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Rule 4.3: the track that is open, linked to a source, and not newly taken."""
    board = position.board
    closed = _closed_track(position, side) | board.masks.mask(position.ledger.taken)
    return frozenset(
        trace(board.by_rail, sources(position, side) & board.rail_links.keys(), closed)
    )


@once_per_position
def closed_to_trains(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    track = working_railway(position, side) - position.zone_of_control(side.enemy)
    return frozenset(position.board.rail_links) - track


def lines(position: EuropaPosition, side: Side) -> list[SupplyLine]:
    """Rule 8.2: overland, then by road, then by rail. Any overland line keeps a unit in touch.

    The rail leg is any length of main line, with only so many steps of low-capacity line in all.
    """
    scenario, board, closed = position.scenario, position.board, _closed_track(position, side)
    by_rail = [trace(scenario.main_lines, sources(position, side), closed)]
    for _ in range(scenario.supply.low_capacity_hexes):
        by_rail.append(trace(board.by_rail, fresh := by_rail[-1].mask, closed, 1))
        closed |= fresh
        by_rail.append(trace(scenario.main_lines, by_rail[-1].mask, closed))
    railheads, length = 0, position.weather.supply_leg
    for leg in by_rail:
        railheads |= leg.mask
    by_road = trace(board.by_road, railheads, supply.blocked(position, side), length)
    legs = [supply.overland(position, side, by_road.mask, length), by_road, *reversed(by_rail)]
    any_length = supply.overland(position, side, sources(position, side))
    return [SupplyLine(legs, length, _edges(position, side)), SupplyLine([any_length], -1)]


def supplied_hexes(position: EuropaPosition, side: Side) -> Trace:
    return supply.lines(position, side)[0].legs[0]


def connected_hexes(position: EuropaPosition, side: Side) -> Trace:
    """Rule 8.4: the hexes with an overland line of any length to a source."""
    return supply.lines(position, side)[1].legs[0]
