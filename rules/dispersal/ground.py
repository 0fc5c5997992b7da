"""Rules 3.3 and 4.3: the ground as it lies before units that are about to move."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.units import Unit
from rules.dispersal.position import DispersalPosition
from rules.dispersal.scenario import picks
from rules.mechanics.movement import Going
from rules.mechanics.paths import Links, Route


@dataclass(frozen=True)
class Ground(Going):
    """A move that keeps to the `roads` has `road_bonus` more points. None crosses a `shut` side."""

    roads: Links
    road_bonus: int
    shut: Set[Hexside]

    def exits(self, hex: Hex, links: Links) -> frozenset[Hex]:
        steps = super().exits(hex, links)
        return frozenset(x for x in steps if (hex, x) not in self.shut) if self.shut else steps

    def routes(self, start: Hex, allowance: int | None) -> dict[Hex, Route]:
        overland = super().routes(start, allowance)
        if allowance is None or start not in self.roads:
            return overland
        return self.search(start, self.roads, allowance + self.road_bonus) | overland

    def bonus(self, route: Route) -> int:
        by_road = all(there in self.roads.get(here, ()) for here, there in pairwise(route.path))
        return self.road_bonus if by_road else 0


def ground_for(position: DispersalPosition, units: Sequence[Unit]) -> Ground:
    """For units that move together: terrain and open water cost points, and enemy zones halt."""
    scenario, board, enemy = position.scenario, position.board, units[0].side.enemy
    roads = board.road_links if position.weather.road_bonus_on == "roads" else board.highway_links
    fords = min(map(position.fords, units), key=len)

    def cost(origin: Hex, hex: Hex) -> int:
        if hex in roads.get(origin, ()):
            return 1
        river = None if (origin, hex) in fords else position.open_water(origin, hex)
        crossing = scenario.crossings[river.kind].cost if river else 0
        return scenario.terrain[board.terrain[hex]].cost + crossing

    blocked = position.occupied(enemy).union(*map(position.off_limits, units))
    halts = position.zone_of_control(enemy)
    return Ground(board, cost, blocked, halts, roads, scenario.road_bonus, _shut(position, units))


def _shut(position: DispersalPosition, units: Sequence[Unit]) -> set[Hexside]:
    """The first steps that stay within one enemy unit's zone, where these units may not."""
    scenario, around, start = position.scenario, position.board.neighbours, units[0].hex
    if any(picks(scenario.zone_to_zone, unit.counter) for unit in units):
        return set()
    guards = position.in_good_order(units[0].side.enemy, scenario.zones_of_control)
    zones = (around[guard.hex] for guard in guards if guard.hex in around[start])
    return {(start, hex) for zone in zones for hex in zone & around[start]}
