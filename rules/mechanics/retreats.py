"""Retreat paths."""

from collections.abc import Iterable, Set

from rules.core.board import Board
from rules.core.hexes import Hex
from rules.mechanics.paths import cheapest_routes


def paths_away(
    board: Board, start: Hex, length: int, battle: Hex, attackers: Iterable[Hex], closed: Set[Hex]
) -> dict[Hex, tuple[Hex, ...]]:
    """Paths of up to `length` hexes, by their last hex.

    Each step leads further from the `battle`, and no nearer to the hexes of the `attackers`.
    None enters a closed hex, or a hex next to one of the attackers'.
    """
    origins = list(attackers)
    barred = board.beside(origins).union(origins, closed)

    def gap(hex: Hex) -> int:
        return min(map(hex.distance, origins), default=0)

    def onward(hex: Hex) -> list[tuple[Hex, int]]:
        return [
            (step, 1)
            for step in board.neighbours[hex] - barred
            if step.distance(battle) > hex.distance(battle) and gap(step) >= gap(hex)
        ]

    return {hex: route.path for hex, route in cheapest_routes(start, onward, length).items()}
