"""Where the computer player means to draw the Soviet ring.

Rule 8.2 lets a trace be of any length, so only a line from the west edge to the east one holds.
"""

from collections import defaultdict
from collections.abc import Iterator

from rules.core.hexes import Edge, Hex
from rules.core.units import Side
from rules.fire.korsun.position import KorsunPosition
from rules.fire.units import strength, total_strength
from rules.mechanics.paths import cheapest_routes, distances

_HEX, _ZONE, _STACK, _MARCH, _ESCAPE = 4, 4, 20, 1, 1
"""What the ring pays: for a hex, one in the enemy's zone or hands, each hex of march to it, and
each strength point of the salient that it leaves outside."""


def ring(position: KorsunPosition, rows: range) -> tuple[Hex, ...]:
    """The line within some rows that traps the most for the least fighting, from the west."""
    board, zone = position.board, position.zone_of_control(Side.AXIS)
    band = {hex for hex in board.hexes if hex.r in rows}
    marches = distances(board.neighbours, position.occupied(Side.SOVIET))
    tolls = {hex: _HEX + _ZONE * (hex in zone) + _MARCH * marches.get(hex, 0) for hex in band}
    for hex in band & position.occupied(Side.AXIS):
        tolls[hex] += _STACK + total_strength(position.stack(hex))
    salient: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for unit in position.on_map(Side.AXIS):
        if unit.counter.arrives is None:
            salient[_meridian(unit.hex)].append((unit.hex.r, strength(unit)))
    beyond = Hex(-board.grid.rows, 0)

    def onward(hex: Hex) -> Iterator[tuple[Hex, int]]:
        if hex == beyond:
            yield from ((x, tolls[x]) for x in band & board.edges[Edge.WEST])
            return
        for step in band & board.neighbours[hex]:
            passed = range(_meridian(hex) + 1, _meridian(step) + 1)
            outside = sum(points for x in passed for row, points in salient[x] if row > step.r)
            yield step, tolls[step] + _ESCAPE * outside

    routes = cheapest_routes(beyond, onward)
    ends = [routes[hex] for hex in board.edges[Edge.EAST] if hex in routes]
    return min(ends).path[1:] if ends else ()


def _meridian(hex: Hex) -> int:
    """Half-columns from the west."""
    return 2 * hex.q + hex.r
