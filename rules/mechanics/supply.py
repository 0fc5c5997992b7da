"""Supply lines: paths of limited length that the enemy can block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.board import Board
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.mechanics.paths import Leg, spread


@dataclass(frozen=True)
class SupplyLines:
    """The ground over which one side traces supply."""

    board: Board
    blocked: frozenset[Hex]

    def lengths(self, sources: Iterable[Hex], limit: int) -> dict[Hex, int]:
        """The shortest line from a source to each hex, up to `limit` hexes long."""
        return spread(self.board.neighbours, sources, self.blocked, limit)

    def overland(self, sources: Iterable[Hex], limit: int | None = None) -> Leg:
        return Leg.spreading(self.board.neighbours, sources, self.blocked, limit)

    def open_railway(self, exits: Iterable[Hex], held: frozenset[Hex]) -> Leg:
        """The rail hexes that are linked to an exit, as far as a blocked or enemy-held hex."""
        return Leg.spreading(self.board.rail_links, exits, self.blocked | held)

    def groups(self, units: Sequence[Unit], length: int) -> list[list[Unit]]:
        """Split units into groups that can trace a line to each other, directly or in relays."""
        hexes = {unit.hex for unit in units}
        links = {hex: frozenset(hexes.intersection(self.lengths([hex], length))) for hex in hexes}
        groups: list[list[Unit]] = []
        for unit in units:
            if unit.hex in hexes:
                linked = spread(links, [unit.hex], frozenset())
                groups.append([member for member in units if member.hex in linked])
                hexes.difference_update(linked)
        return groups
