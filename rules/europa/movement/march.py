"""Rules 4.1 and 4.2: moving over the ground, by movement points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.hexes import Hex
from rules.core.orders import Move
from rules.core.position import once_per_position
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit
from rules.europa.marks import Mark, turns_unsupplied
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.cavalry import is_at_half_pace
from rules.europa.special.sixth_army import out_of_bounds, why_held
from rules.europa.stacking import has_room, why_no_room
from rules.mechanics.movement import Going, named_path
from rules.mechanics.paths import Route
from rules.mechanics.travel import relocate


def allowance(position: EuropaPosition, unit: Unit) -> int:
    """Rule 8.3: lack of supply halves motorised movement at once, and all movement later."""
    is_slowed = turns_unsupplied(unit) >= (1 if position.is_motorised(unit) else 2)
    return unit.counter.movement // 2 if is_slowed else unit.counter.movement


def points_left(position: EuropaPosition, unit: Unit) -> int:
    points = allowance(position, unit) // (2 if is_at_half_pace(position, unit) else 1)
    return max(0, points - position.ledger.spent.get(unit.id, 0))


def is_fresh(position: EuropaPosition, unit: Unit) -> bool:
    return unit.id not in position.ledger.spent


def going(position: EuropaPosition, unit: Unit) -> Going:
    return _going(position, unit.side, position.is_motorised(unit))


@once_per_position
def _going(position: EuropaPosition, side: Side, motorised: bool) -> Going:
    """Rule 3.2: enemy zones cost points to leave, and halt nobody."""
    scenario, zone = position.scenario, position.zone_of_control(side.enemy)
    steps = scenario.step_costs(position.state.weather, motorised)
    leaving = scenario.movement.leaving_zone.of(motorised)

    def cost(origin: Hex, hex: Hex) -> int:
        return steps[origin][hex] + (leaving if origin in zone else 0)

    return Going(position.board, cost, position.occupied(side.enemy), frozenset())


def _routes(position: EuropaPosition, unit: Unit) -> dict[Hex, Route]:
    return _within(position, unit, points_left(position, unit))


def _within(position: EuropaPosition, unit: Unit, points: int | None) -> dict[Hex, Route]:
    """Units that move alike from one hex share a search."""
    motorised, barred = position.is_motorised(unit), out_of_bounds(position, unit)
    return _search(position, unit.side, motorised, barred, unit.hex, points)


@once_per_position
def _search(
    position: EuropaPosition,
    side: Side,
    motorised: bool,
    barred: frozenset[Hex],
    start: Hex,
    points: int | None,
) -> dict[Hex, Route]:
    ground = _going(position, side, motorised)
    return replace(ground, blocked=ground.blocked | barred).routes(start, points)


def _can_pay(position: EuropaPosition, unit: Unit, route: Route) -> bool:
    """A unit that has spent nothing can always move one hex."""
    is_one_hex = len(route.path) == 2 and is_fresh(position, unit)
    return is_one_hex or route.cost <= points_left(position, unit)


def why_not_move(unit: Unit) -> Refusal | None:
    if Mark.MOVED in unit.marks:
        return Refusal(Rule.MOVING, f"{unit.name} has already moved in this phase")
    if not unit.counter.movement:
        return Refusal(Rule.MOVING, f"{unit.name} has no movement allowance")
    return None


def destinations(position: EuropaPosition, unit: Unit) -> Iterator[Hex]:
    """Where a unit can end a move. The hexes that need no search come first."""
    near = frozenset[Hex]()
    if is_fresh(position, unit):
        near = position.board.neighbours[unit.hex] - position.occupied(unit.side.enemy)
        near -= out_of_bounds(position, unit)
        yield from (hex for hex in sorted(near) if has_room(position, hex, [unit]))
    for hex, route in sorted(_routes(position, unit).items()):
        if hex not in near and _can_pay(position, unit, route) and has_room(position, hex, [unit]):
            yield hex


def paths_for(position: EuropaPosition, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
    """The path to each hex that a unit can pay for, whether or not it has room."""
    routes = _routes(position, unit).items()
    return {hex: route.path for hex, route in routes if _can_pay(position, unit, route)}


def plan_move(position: EuropaPosition, units: Sequence[Unit], order: Move) -> list[Route]:
    """Each unit's route: the path that was given, or else its own cheapest."""
    target = position.board.hex(order.to)
    for unit in units:
        enforce(why_not_move(unit))
    if target == units[0].hex:
        raise Refusal(Rule.MOVING, f"The move would end where it starts, in {order.to}")
    if order.path is None:
        routes = [_best_route(position, unit, target) for unit in units]
    else:
        path = named_path(position.board, units[0].hex, order.path, order.to, Rule.MOVING)
        routes = [_given_route(going(position, unit), path) for unit in units]
    for unit, route in zip(units, routes, strict=True):
        enforce(why_held(position, unit, route.path))
        if not _can_pay(position, unit, route):
            points = counted(points_left(position, unit), "movement point")
            raise Refusal(Rule.COSTS, f"{unit.name} has {points}; {order.to} needs {route.cost}")
    enforce(why_no_room(position, target, units))
    return routes


def march(play: EuropaPlay, units: Sequence[Unit], order: Move) -> None:
    routes = plan_move(play.position, units, order)
    columns: dict[tuple[Hex, ...], list[Unit]] = {}
    for unit, route in zip(units, routes, strict=True):
        charge(play, unit, route.cost)
        columns.setdefault(route.path, []).append(unit.marked(Mark.MOVED))
    for path, column in columns.items():
        relocate(play, column, path, "move", Rule.MOVING)


def charge(play: EuropaPlay, unit: Unit, points: int) -> None:
    ledger = play.position.ledger
    spent = {**ledger.spent, unit.id: ledger.spent.get(unit.id, 0) + points}
    play.record(replace(ledger, spent=spent))


def _best_route(position: EuropaPosition, unit: Unit, target: Hex) -> Route:
    """A route in reach if there is one, or else the cheapest, to show what it would take."""
    ground, label = going(position, unit), position.board.label(target)
    if target in ground.blocked:
        raise Refusal(Rule.MOVING, f"The enemy stands in {label}")
    enforce(why_held(position, unit, [target]))
    route = _routes(position, unit).get(target) or _within(position, unit, None).get(target)
    if route is None:
        raise Refusal(Rule.MOVING, f"Enemy units block every way to {label}")
    return route


def _given_route(ground: Going, path: Sequence[Hex]) -> Route:
    for there in path:
        if there in ground.blocked:
            raise Refusal(Rule.MOVING, f"The enemy stands in {ground.board.label(there)}")
    return ground.along(path)
