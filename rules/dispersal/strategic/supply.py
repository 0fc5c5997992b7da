"""Section 8: supply by road and town, by detour, and from the capital and the fortresses."""

from collections.abc import Sequence

from rules.core.hexes import Edge
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.dispersal.strategic.position import StrategicPosition, towns
from rules.mechanics import supply
from rules.mechanics.paths import trace
from rules.mechanics.policies import SupplyLine


def lines(position: StrategicPosition, side: Side) -> Sequence[SupplyLine]:
    scenario, length = position.scenario, position.weather.line(side)
    found = lines_to_edges(position, side, scenario.supply.of(side))
    if side is Side.AXIS:
        return found
    lost = position.controlled(side.enemy)
    strongpoints = {scenario.capital_hex, *position.board.fortresses} - lost
    leg = supply.overland(position, side, strongpoints, 2 * length)
    return [*found, SupplyLine([leg], length, strongpoints, local=True)]


@once_per_position
def lines_to_edges(
    position: StrategicPosition, side: Side, edges: tuple[Edge, ...]
) -> Sequence[SupplyLine]:
    """To the nearest road or town of a chain that leads off the map. A line links each town."""
    board, mask, length = position.board, position.board.masks.mask, position.weather.line(side)
    blocked = supply.blocked(position, side)
    closed = blocked | mask(position.controlled(side.enemy))
    edge, own_towns = mask(board.along(edges)) & ~closed, mask(towns(position, side))
    chain = [trace(board.by_road, edge & mask(position.scenario.road_exits), closed)]
    depots, fresh, passed = chain[0].mask, edge | chain[0].mask, 0
    while fresh:
        overland = trace(board.overland, fresh, blocked | passed & ~fresh, length)
        by_road = trace(board.by_road, own_towns & overland.mask & ~depots, closed)
        chain, passed = [by_road, overland, *chain], passed | fresh
        fresh, depots = by_road.mask & ~depots, depots | by_road.mask
    by_depots = SupplyLine([supply.overland(position, side, depots, 2 * length), *chain], length)
    if side not in position.scenario.supply_detours:
        return [by_depots]
    # A detour may be of any length, and a zone closes it only next to the side's own units.
    near = mask(board.beside(position.occupied(side)))
    ring = mask(position.occupied(side.enemy)) | blocked & near
    detour = trace(board.overland, board.along(edges), ring)
    return [by_depots, SupplyLine([detour], None, only_in=board.masks.grown(own_towns))]
