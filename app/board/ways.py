"""Railways: a curve across each hex from hexside to hexside, and a bridge over each river."""

from cmath import phase
from math import degrees
from typing import NamedTuple

from app.board.geometry import HEX_WIDTH, Point, centre, middle, outward, reading_order, unit
from app.board.paths import along, pair
from app.board.rivers import WIDTHS
from rules.core.board import Board
from rules.core.hexes import Hex


class Bridge(NamedTuple):
    at: Point
    angle: int
    span: float


class Railways(NamedTuple):
    track: str
    stations: dict[Hex, Point]
    """Where the track comes nearest to the centre of each hex that it crosses."""
    bridges: list[Bridge]


def railways(board: Board) -> Railways:
    crossings: dict[tuple[Hex, ...], None] = {}
    stubs: dict[tuple[Hex, Hex], None] = {}
    exits: dict[str, None] = {}
    for line in board.lines:
        route = list(line)
        for _ in range(2):
            end, neighbour = route[-1], route[-2]
            if end in board.rail_exits:
                beyond = _beyond(board, end, neighbour)
                route.append(beyond)
                exits[_leaving(board, end, beyond)] = None
            else:
                stubs[end, neighbour] = None
            route.reverse()
        for before, hex, after in zip(route, route[1:], route[2:], strict=False):
            crossings[hex, min(before, after), max(before, after)] = None

    track, stations, served = "".join(exits), {}, set()
    for hex, before, after in crossings:
        curve = middle(hex, before), centre(hex), middle(hex, after)
        track += "M{}Q{} {}".format(*map(pair, curve))
        stations[hex] = along(*curve, 0.5)
        served |= {(hex, before), (hex, after)}
    for hex, neighbour in stubs:
        if (hex, neighbour) not in served:
            start, stop = middle(hex, neighbour), stations.get(hex, centre(hex))
            track += f"M{pair(start)}Q{pair((start + centre(hex)) / 2)} {pair(stop)}"
    return Railways(track, stations, _bridges(board))


def _beyond(board: Board, end: Hex, neighbour: Hex) -> Hex:
    """The hex off the map that continues a line with the least turning."""
    off_map = [hex for hex in end.around() if hex not in board.hexes]
    return max(off_map, key=lambda hex: abs(centre(hex) - centre(neighbour)))


def _leaving(board: Board, end: Hex, beyond: Hex) -> str:
    start = middle(end, beyond)
    turn = start + unit(centre(beyond) - centre(end)) * 30
    return f"M{pair(start)}Q{pair(turn)} {pair(turn + outward(board.grid, beyond) * HEX_WIDTH)}"


def _bridges(board: Board) -> list[Bridge]:
    return [
        Bridge(
            middle(hex, other),
            round(degrees(phase(centre(other) - centre(hex)))),
            WIDTHS[board.rivers[hex, other].kind] + 8,
        )
        for hex in reading_order(board.rail_links)
        for other in sorted(board.rail_links[hex])
        if hex < other and (hex, other) in board.rivers
    ]
