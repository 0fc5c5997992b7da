"""The map as bit masks, so that a whole front can be flooded in a few microseconds."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from rules.core.board import Board
from rules.core.doctrine import Doctrine
from rules.core.hexes import Hex

_DEAREST_STEP = 4
_ZONE, _WALL = 1, 4
"""The movement points that it is reckoned to cost to pass an enemy zone, or an enemy stack."""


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
        self.fords = {
            hex: [(self.bit[x], ford) for x in around if (ford := doctrine.ford(x, hex)) < 1]
            for hex, around in self.neighbours.items()
        }
        origins: dict[tuple[int, int], int] = defaultdict(int)
        for hex, around in self.neighbours.items():
            for origin in around:
                cost = doctrine.step_cost(origin, hex)
                shift = (hex.r - origin.r) * width + hex.q - origin.q
                origins[min(cost, _DEAREST_STEP), shift] |= self.bit[origin]
        self._steps = sorted((cost, shift, mask) for (cost, shift), mask in origins.items())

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

    def within(self, start: int, steps: int, barred: int) -> int:
        """The hexes that are no more than so many steps from `start`, by ways not barred."""
        for _ in range(steps):
            start |= self.grown(start) & ~barred
        return start

    def way(self, start: int, goals: int, barred: int) -> int:
        """One shortest way from `start` to a goal, with both its ends; 0 if there is none."""
        rings = [start]
        while not rings[-1] & goals:
            rings.append(self.within(rings[-1], 1, barred))
            if rings[-1] == rings[-2]:
                return 0
        way, onward = 0, goals
        for ring in reversed(rings):
            step = ring & onward & -(ring & onward)
            way, onward = way | step, self.grown(step)
        return way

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

    def distances(self, goal: Hex, zone: int, enemy: int) -> Callable[[Hex], int]:
        """About how many movement points each hex is from `goal`, with the enemy to get past."""
        arriving: dict[int, int] = defaultdict(int, {0: self.bit[goal]})
        within, reached, walls = list[int](), 0, enemy & ~self.bit[goal]
        while arriving:
            spent = len(within)
            fresh = arriving.pop(spent, 0) & ~reached
            reached |= fresh
            within.append(reached)
            clear = fresh & ~zone & ~walls
            for front, delay in (
                (clear, 0),
                (fresh & ~clear & ~walls, _ZONE),
                (fresh & walls, _WALL),
            ):
                for cost, shift, origins in self._steps if front else ():
                    if going := front & origins:
                        onward = going << shift if shift > 0 else going >> -shift
                        arriving[spent + cost + delay] |= onward

        @cache
        def distance(hex: Hex) -> int:
            return bisect_left(within, 1, key=self.bit[hex].__and__)

        return distance


_ATLASES: WeakKeyDictionary[Board, dict[Hashable, Atlas]] = WeakKeyDictionary()


def atlas_for(doctrine: Doctrine[Any]) -> Atlas:
    """Drawn once for each map and season."""
    seasons = _ATLASES.setdefault(doctrine.position.board, {})
    season = doctrine.season()
    if season not in seasons:
        seasons[season] = Atlas(doctrine)
    return seasons[season]
