"""Section 4: movement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.core.hexes import Hex
from rules.core.orders import Move
from rules.core.position import once_per_position
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit
from rules.fire.position import FirePosition
from rules.fire.rulebook import Rule
from rules.fire.stacking import has_room, require_room
from rules.fire.units import Mark
from rules.mechanics.movement import Going, MoveAssessment, is_affordable, named_path
from rules.mechanics.paths import Links, Route


@dataclass(frozen=True)
class RigidGoing(Going):
    """Rule 3.2: ground on which no step leads from one hex that halts to another."""

    def exits(self, hex: Hex, links: Links) -> frozenset[Hex]:
        free = super().exits(hex, links)
        return free - self.halts if hex in self.halts else free

    def steps(self, hex: Hex) -> frozenset[Hex]:
        return self.exits(hex, self.board.neighbours)


def allowance(position: FirePosition, unit: Unit) -> int:
    """Rule 4.2."""
    return position.slowed(unit.counter.movement)


@once_per_position
def going(position: FirePosition, side: Side) -> RigidGoing:
    """Rule 4.3: beside the enemy's hexes, those whose units have attacked are closed."""
    costs = position.scenario.step_costs
    closed = {unit.hex for unit in position.on_map(side) if Mark.ATTACKED in unit.marks}
    return RigidGoing(
        position.board,
        cost=lambda origin, hex: costs[origin, hex],
        blocked=position.occupied(side.enemy) | closed,
        halts=position.zone_of_control(side.enemy),
    )


def why_not_move(position: FirePosition, unit: Unit) -> Refusal | None:
    if unit.location is None:
        return Refusal(Rule.MOVING, f"{unit.name} is not on the map")
    if Mark.ATTACKED in unit.marks:
        return Refusal(Rule.MOVING, f"{unit.name} has attacked, and cannot move until next turn")
    if Mark.MOVED in unit.marks:
        return Refusal(Rule.MOVING, f"{unit.name} has already moved this turn")
    return position.why_held(unit)


def destinations(position: FirePosition, unit: Unit) -> Iterator[str]:
    """Where a unit may move. Adjacent hexes come first, because they need no search."""
    if why_not_move(position, unit):
        return
    labels, adjacent = position.board.labels, going(position, unit.side).steps(unit.hex)
    yield from labels(hex for hex in adjacent if has_room(position, hex, [unit]))
    further = (
        routes_from(position, unit.side, unit.hex, allowance(position, unit)).keys() - adjacent
    )
    yield from labels(hex for hex in further if has_room(position, hex, [unit]))


def plan_move(position: FirePosition, units: Sequence[Unit], order: Move) -> Route:
    """The route of a move. Refuses with the first thing that stands in its way."""
    for unit in units:
        enforce(why_not_move(position, unit))
    slowest = min(units, key=lambda unit: unit.counter.movement)
    start, target, side = slowest.hex, position.board.hex(order.to), slowest.side
    if any(unit.hex != start for unit in units):
        raise Refusal(Rule.MOVING, "Units that move together must start in the same hex")
    if target == start:
        raise Refusal(Rule.MOVING, f"{slowest.name} is in {order.to} already")
    enforce(_why_closed(position, side, target))

    points = allowance(position, slowest)
    if order.path is None:
        route = routes_from(position, side, start, points).get(target)
        route = route or _nearest_miss(position, side, start, target, points)
    else:
        path = named_path(position.board, start, order.path, order.to, Rule.MOVING)
        route = _follow(position, side, path)
    if not is_affordable(route, points):
        has = f"{counted(points, 'movement point')} in {position.state.weather.label.lower()}"
        raise Refusal(Rule.ALLOWANCE, f"{slowest.name} has {has}; {order.to} needs {route.cost}")
    require_room(position, target, units)
    return route


def assess_move(position: FirePosition, order: Move) -> MoveAssessment:
    units = position.units(order.units)
    points = min(allowance(position, unit) for unit in units)
    return MoveAssessment.of(position.board, units, plan_move(position, units, order), points)


@once_per_position
def routes_from(position: FirePosition, side: Side, start: Hex, points: int) -> dict[Hex, Route]:
    return going(position, side).routes(start, points)


def _why_closed(position: FirePosition, side: Side, hex: Hex) -> Refusal | None:
    if hex not in going(position, side).blocked:
        return None
    label = position.board.label(hex)
    if hex in position.occupied(side.enemy):
        return Refusal(Rule.MOVING, f"The enemy stands in {label}; move next to it, and attack")
    reason = f"Units in {label} have attacked, so no others may enter that hex this turn"
    return Refusal(Rule.CLOSED_HEXES, reason)


def _nearest_miss(
    position: FirePosition, side: Side, start: Hex, target: Hex, points: int
) -> Route:
    """For a hex out of reach: refuses if something bars a short way, or gives the long one."""
    ground = going(position, side)
    for blocked in ground.blocked, position.occupied(side.enemy):
        no_zones = Going(ground.board, ground.cost, blocked, halts=frozenset())
        if short := no_zones.routes(start, points).get(target):
            return _follow(position, side, short.path)
    if long := ground.routes(start, None).get(target):
        return long
    label = position.board.label(target)
    raise Refusal(Rule.ZONES, f"No way leads to {label} past the enemy's units and zones")


def _follow(position: FirePosition, side: Side, path: Sequence[Hex]) -> Route:
    ground, label = going(position, side), position.board.label
    for taken, (here, there) in enumerate(pairwise(path)):
        if taken and here in ground.halts:
            reason = f"The move must stop in {label(here)}, which is in an enemy zone of control"
            raise Refusal(Rule.ZONES, reason)
        enforce(_why_closed(position, side, there))
        if there not in ground.steps(here):
            raise Refusal(
                Rule.ZONES,
                f"{label(here)} and {label(there)} are both in enemy zones of control; "
                "step back to a hex outside them first",
            )
    return ground.along(path)
