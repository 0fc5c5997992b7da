"""The map as bit masks, so that a whole front can be flooded in a few microseconds."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from rules.core.board import Board
from rules.core.doctrine import Doctrine
from rules.core.hexes import Hex
from rules.mechanics.paths import cheapest_routes

_DEAREST_STEP = 4


class Atlas:
    """A set of hexes is an integer with a bit for each. A step in one direction is a shift."""

    def __init__(self, doctrine: Doctrine[Any]) -> None:
        board: Board = doctrine.position.board
        # Two spare columns keep the end of a row from touching the start of the next.
        self._width = width = board.grid.columns + 2
        self.bit = {hex: 1 << (hex.r * width + hex.q) for hex in sorted(board.hexes)}
        self._hexes = {bit.bit_length(): hex for hex, bit in self.bit.items()}
        self.land = self.mask(board.hexes)
        self.neighbours = {hex: sorted(board.neighbours[hex]) for hex in self.bit}
        self.around = {hex: self.mask(around) for hex, around in self.neighbours.items()}
        self._approaches = {
            hex: [(x, doctrine.step_cost(x, hex)) for x in around]
            for hex, around in self.neighbours.items()
        }
        self.fords = {
            hex: [(self.bit[x], ford) for x in around if (ford := doctrine.ford(x, hex)) < 1]
            for hex, around in self.neighbours.items()
        }
        origins: dict[tuple[int, int], int] = defaultdict(int)
        for hex, approaches in self._approaches.items():
            for origin, cost in approaches:
                shift = (hex.r - origin.r) * width + hex.q - origin.q
                origins[min(cost, _DEAREST_STEP), shift] |= self.bit[origin]
        self._steps = sorted((cost, shift, mask) for (cost, shift), mask in origins.items())
        self._distances: dict[Hex, dict[Hex, int]] = {}

    def mask(self, hexes: Iterable[Hex]) -> int:
        mask = 0
        for hex in hexes:
            mask |= self.bit[hex]
        return mask

    def hexes(self, mask: int) -> Iterator[Hex]:
        while mask:
            place = mask.bit_length()
            yield self._hexes[place]
            mask ^= 1 << place - 1

    def grown(self, mask: int) -> int:
        """The hexes, and all that are next to them."""
        east, west, row = mask | mask << 1, mask | mask >> 1, self._width - 1
        return (east | west | east << row | west >> row) & self.land

    def flood(self, starts: int, barred: int) -> int:
        """All that is linked to `starts` by hexes that are not barred."""
        free, row = self.land & ~barred, self._width - 1
        reached, before = starts & free, 0
        while reached != before:
            east, west, before = reached | reached << 1, reached | reached >> 1, reached
            reached = (east | west | east << row | west >> row) & free
        return reached

    def reach(self, movers: Mapping[int, int], barred: int, zone: int, toll: int | None) -> int:
        """Where units can go, given their hexes by movement points. A zone halts, or has a toll."""
        most, reached, free = max(movers, default=0), 0, self.land & ~barred
        arriving = [0] * (most + 1)
        leaving = [movers.get(most - spent, 0) for spent in range(most + 1)]
        for spent in range(most + 1):
            fresh = arriving[spent] & free & ~reached
            reached |= fresh
            if toll is not None and spent + toll < most:
                leaving[spent + toll] |= fresh & zone
            if front := leaving[spent] | fresh & ~zone:
                for cost, shift, origins in self._steps:
                    if spent + cost > most:
                        break
                    if going := front & origins:
                        arriving[spent + cost] |= going << shift if shift > 0 else going >> -shift
        for points, hexes in movers.items():
            reached |= self.grown(hexes) & free if points else hexes
        return reached

    def distances(self, goal: Hex) -> dict[Hex, int]:
        """The movement points from each hex to `goal`, over an empty map."""
        if goal not in self._distances:
            routes = cheapest_routes(goal, self._approaches.__getitem__)
            known = {goal: 0} | {hex: route.cost for hex, route in routes.items()}
            self._distances[goal] = dict.fromkeys(self.bit, len(self.bit)) | known
        return self._distances[goal]


_ATLASES: WeakKeyDictionary[Board, dict[Hashable, Atlas]] = WeakKeyDictionary()


def atlas_for(doctrine: Doctrine[Any]) -> Atlas:
    """Drawn once for each map and season."""
    seasons = _ATLASES.setdefault(doctrine.position.board, {})
    season = doctrine.season()
    if season not in seasons:
        seasons[season] = Atlas(doctrine)
    return seasons[season]
