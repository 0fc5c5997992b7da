"""Where units can go by movement points, and what keeps them from going elsewhere."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NoReturn

from rules.core.hexes import Hex
from rules.core.orders import Move
from rules.core.position import once_per_position
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.units import Unit
from rules.mechanics.costs import TerrainCosts
from rules.mechanics.paths import Path, Route, cheapest_routes
from rules.mechanics.policies import Ruled


@dataclass(frozen=True)
class MovementMap:
    """The map as it lies before some units in `start`.

    They cannot enter a `blocked` hex, nor step straight from `start` into a `shut` one. The
    enemy's `zone` costs `toll` to leave, or with None it halts them.
    """

    start: Hex
    costs: TerrainCosts
    blocked: frozenset[Hex]
    zone: frozenset[Hex]
    toll: int | None
    shut: frozenset[Hex]
    road_bonus: int

    def cost(self, origin: Hex, hex: Hex) -> int:
        return self.costs.steps[origin][hex] + ((self.toll or 0) if origin in self.zone else 0)

    def halts(self, hex: Hex) -> bool:
        return self.toll is None and hex in self.zone

    def steps(self, origin: Hex) -> list[tuple[Hex, int]]:
        """The steps that lead on from a hex, with their costs."""
        if origin != self.start and self.halts(origin):
            return []
        barred = self.blocked | self.shut if self.shut and origin == self.start else self.blocked
        toll = (self.toll or 0) if origin in self.zone else 0
        return [(x, cost + toll) for x, cost in self.costs.steps[origin].items() if x not in barred]

    def road_steps(self, origin: Hex) -> list[tuple[Hex, int]]:
        return [step for step in self.steps(origin) if step[0] in self.costs.roads.links[origin]]

    def routes(self, points: int | None, goal: Hex | None = None) -> dict[Hex, Route]:
        """The best route to each hex in reach, or at least to a `goal`, with every next hex."""
        start = self.start
        routes = {hex: Route(cost, (start, hex)) for hex, cost in self.steps(start)}
        routes |= cheapest_routes(start, self.steps, points, goal)
        if points is None or not self.road_bonus or start not in self.costs.roads.links:
            return routes
        return cheapest_routes(start, self.road_steps, points + self.road_bonus, goal) | routes

    def bonus(self, path: Path) -> int:
        roads = self.costs.roads.links
        return self.road_bonus * all(y in roads.get(x, ()) for x, y in pairwise(path))


def movement_map(position: Ruled, units: Sequence[Unit]) -> MovementMap:
    """For units that move together."""
    policy, zones, (leader, *_) = position.rules.movement, position.rules.zones, units
    enemy, zone = position.occupied(leader.side.enemy), position.zone_of_control(leader.side.enemy)
    closed = [
        hexes for x in policy.closures for unit in units if (hexes := x.hexes(position, unit))
    ]
    is_free = leader.hex not in zone or any(map(zones.infiltrators, units))
    return MovementMap(
        leader.hex,
        policy.costs(position, units),
        enemy.union(*closed) if closed else enemy,
        zone,
        zones.leaving_cost and zones.leaving_cost(leader),
        frozenset() if is_free else _same_zone(position, leader),
        policy.road_bonus,
    )


def closed_to(position: Ruled, unit: Unit) -> Set[Hex]:
    return frozenset[Hex]().union(
        *(x.hexes(position, unit) for x in position.rules.movement.closures)
    )


def _same_zone(position: Ruled, unit: Unit) -> frozenset[Hex]:
    """The next hexes that lie in a zone in which the unit stands."""
    zones, around, enemy = position.rules.zones, position.board.neighbours, unit.side.enemy
    beside = around[unit.hex] & position.occupied(enemy)
    guards = [hex for hex in beside if any(map(zones.projected_by, position.stack(hex)))]
    zone = (
        position.zone_of_control(enemy)
        if guards and zones.interlock
        else position.board.beside(guards)
    )
    return zone & around[unit.hex]


def points_left(position: Ruled, unit: Unit) -> int:
    policy = position.rules.movement
    return max(policy.allowance(position, unit) - policy.spent(position).get(unit.id, 0), 0)


def is_fresh(position: Ruled, unit: Unit) -> bool:
    """A unit that has spent no points can always move one hex."""
    return unit.id not in position.rules.movement.spent(position)


def reach(position: Ruled, unit: Unit) -> dict[Hex, Route]:
    """The best route to each hex that a unit can pay for, whether or not it has room."""
    points = points_left(position, unit)
    routes = _routes(position, movement_map(position, [unit]), points)
    if is_fresh(position, unit):
        return routes
    return {hex: route for hex, route in routes.items() if route.cost <= points}


@once_per_position
def _routes(position: Ruled, country: MovementMap, points: int) -> dict[Hex, Route]:
    """Units that move alike from one hex share a search."""
    return country.routes(points)


def plan_route(position: Ruled, units: Sequence[Unit], order: Move) -> tuple[Route, int]:
    """The route of units that keep together, and the points that they have for it.

    Refuses with the first thing that stands in their way.
    """
    country, target = movement_map(position, units), position.board.hex(order.to)
    slowest = min(units, key=lambda unit: points_left(position, unit))
    points = points_left(position, slowest)
    if target in country.blocked:
        _refuse_entry(position, units, target)
    if order.path is None:
        route = country.routes(points, target).get(target)
        route = route or _nearest_miss(position, units, target, points)
    else:
        route = _follow(position, units, _named_path(position, country.start, order.path, order.to))
    points += country.bonus(route.path)
    if route.cost > points and not (len(route.path) == 2 and is_fresh(position, slowest)):
        has = f"{counted(points, 'movement point')} in {position.weather_name} weather"
        reason = f"{slowest.name} has {has}; {order.to} needs {route.cost}"
        raise Refusal(position.rules.movement.cost_rule, reason)
    return route, points


def _named_path(position: Ruled, start: Hex, labels: Sequence[str], to: str) -> Path:
    board, rule = position.board, position.rules.movement.rule
    if labels[-1] != to:
        raise Refusal(rule, f"The path must end in {to}")
    path = (start, *map(board.hex, labels))
    for here, there in pairwise(path):
        if there not in board.neighbours[here]:
            raise Refusal(rule, f"{board.label(there)} is not next to {board.label(here)}")
    return path


def _nearest_miss(position: Ruled, units: Sequence[Unit], target: Hex, points: int) -> Route:
    """For a hex out of reach: refuses if something bars a short way, or gives the long one."""
    country = movement_map(position, units)
    zone = frozenset() if country.toll is None else country.zone
    unzoned = replace(country, zone=zone, shut=frozenset())
    unbarred = replace(unzoned, blocked=position.occupied(units[0].side.enemy))
    for relaxed, most in (unzoned, points), (unbarred, points), (country, None):
        if route := relaxed.routes(most, target).get(target):
            return _follow(position, units, route.path)
    if too_far_anyway := unbarred.routes(None, target).get(target):
        return too_far_anyway
    reason = f"Enemy units block every way to {position.board.label(target)}"
    raise Refusal(position.rules.movement.rule, reason)


def _follow(position: Ruled, units: Sequence[Unit], path: Path) -> Route:
    country, label, zones = (
        movement_map(position, units),
        position.board.label,
        position.rules.zones,
    )
    for taken, (here, there) in enumerate(pairwise(path)):
        if taken and country.halts(here):
            stop = f"stops the move in {label(here)}, short of {label(path[-1])}"
            raise Refusal(zones.rule, f"An enemy zone of control {stop}")
        if there in country.blocked:
            _refuse_entry(position, units, there)
        if here == country.start and there in country.shut:
            zone = "enemy zones" if zones.interlock else "the same enemy unit's zone"
            both = f"{label(here)} and {label(there)} are both in {zone} of control"
            raise Refusal(zones.rule, f"{both}; step back to a hex outside first")
    return Route(sum(country.cost(*step) for step in pairwise(path)), path)


def why_closed(position: Ruled, units: Sequence[Unit], path: Sequence[Hex]) -> Refusal | None:
    """The rule that keeps one of the units out of a hex of the path, if one does."""
    for closure, unit in product(position.rules.movement.closures, units):
        closed = closure.hexes(position, unit)
        for hex in filter(closed.__contains__, path):
            objection: Refusal = closure.why(position, unit, hex)
            return objection
    return None


def _refuse_entry(position: Ruled, units: Sequence[Unit], hex: Hex) -> NoReturn:
    enforce(why_closed(position, units, [hex]))
    raise Refusal(position.rules.movement.rule, f"The enemy stands in {position.board.label(hex)}")
