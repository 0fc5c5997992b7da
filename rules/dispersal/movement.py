"""Section 4: movement and entrenchment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Move, Order
from rules.core.position import once_per_position
from rules.core.prose import counted, listing
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids
from rules.dispersal.effects import DispersalPlay, affect, relocate
from rules.dispersal.ground import Ground, ground_for
from rules.dispersal.marks import Mark, why_idle
from rules.dispersal.orders import Entrench
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import crowded_hexes, has_room, require_room
from rules.mechanics.movement import MoveAssessment, is_affordable, named_path
from rules.mechanics.paths import Route


def allowance(position: DispersalPosition, unit: Unit) -> int:
    """Rule 4.2: the printed movement points, or fewer where the weather says so."""
    for limit in position.weather.movement:
        if limit.matches(unit.counter):
            return min(unit.counter.movement, limit.points)
    return unit.counter.movement


@once_per_position
def reach(position: DispersalPosition, unit_ids: tuple[str, ...]) -> dict[Hex, Route]:
    """The best route to each hex to which these units can move together."""
    units = position.units(unit_ids)
    points = min(allowance(position, unit) for unit in units)
    return ground_for(position, units).routes(units[0].hex, points)


def why_not_move(unit: Unit) -> Refusal | None:
    if Mark.MOVED in unit.marks:
        return Refusal(Rule.MOVING, f"{unit.name} has already moved this turn")
    return why_idle(unit)


def why_not_entrench(position: DispersalPosition, unit: Unit) -> Refusal | None:
    if not position.scenario.entrenchment_defense:
        return Refusal(Rule.ENTRENCHMENT, "Units do not dig in in this game")
    if Mark.ENTRENCHED in unit.marks:
        return Refusal(Rule.ENTRENCHMENT, f"{unit.name} is already entrenched")
    if Mark.MOVED in unit.marks:
        return Refusal(Rule.ENTRENCHMENT, f"{unit.name} has moved, so it cannot dig in this turn")
    return why_idle(unit)


def plan_move(position: DispersalPosition, units: Sequence[Unit], order: Move) -> Route:
    """The route of a move. Refuses with the first thing that stands in its way."""
    board, start = position.board, units[0].location
    for unit in units:
        enforce(why_not_move(unit))
        if unit.location != start:
            raise Refusal(Rule.MOVING, "Units that move together must start in the same hex")
    target = board.hex(order.to)
    if target == start:
        raise Refusal(Rule.MOVING, f"The move would end where it starts, in {order.to}")

    for hex in (target, *map(board.hex, order.path or ())):
        for unit in units:
            if hex in position.off_limits(unit):
                enforce(position.why_barred(unit, hex))

    slowest = min(units, key=lambda unit: allowance(position, unit))
    points, ground = allowance(position, slowest), ground_for(position, units)
    if order.path is None:
        found = reach(position, ids(units)).get(target)
        route = found or _nearest_miss(ground, slowest.hex, target, points)
    else:
        path = named_path(board, slowest.hex, order.path, order.to, Rule.MOVING)
        route = _given_route(ground, path)
    points += ground.bonus(route)
    if not is_affordable(route, points):
        weather = position.state.weather.label
        raise Refusal(
            Rule.ALLOWANCE,
            f"{slowest.name} has {counted(points, 'movement point')} in {weather} weather; "
            f"{order.to} needs {route.cost}",
        )
    require_room(position, target, units)
    return route


def _nearest_miss(ground: Ground, start: Hex, target: Hex, points: int) -> Route:
    """The route that best explains why a hex is out of reach."""
    label = ground.board.label(target)
    if target in ground.blocked:
        raise Refusal(Rule.MOVING, f"The enemy stands in {label}")
    free = replace(ground, halts=frozenset(), shut=frozenset())
    unhindered = free.routes(start, points).get(target) or free.routes(start, None).get(target)
    if unhindered is None:
        raise Refusal(Rule.MOVING, f"Enemy units block every way to {label}")
    if is_affordable(unhindered, points + ground.bonus(unhindered)):
        return _given_route(ground, unhindered.path)
    return ground.routes(start, None).get(target, unhindered)


def _given_route(ground: Ground, path: Sequence[Hex]) -> Route:
    label = ground.board.label
    for index, (here, there) in enumerate(pairwise(path)):
        if there in ground.blocked:
            raise Refusal(Rule.MOVING, f"The enemy stands in {label(there)}")
        if (here, there) in ground.shut:
            raise Refusal(
                Rule.ZONES,
                f"{label(here)} and {label(there)} lie in the same enemy unit's zone of control; "
                "leave the zone before entering it again",
            )
        if index and here in ground.halts:
            raise Refusal(
                Rule.ZONES,
                f"An enemy zone of control stops the move in {label(here)}, "
                f"short of {label(path[-1])}",
            )
    return ground.along(path)


def _destinations(position: DispersalPosition, unit: Unit) -> Iterator[str]:
    """The adjacent hexes come first: they tell that the unit can move, without a search."""

    def with_room(hexes: Iterable[Hex]) -> list[str]:
        return position.board.labels(hex for hex in hexes if has_room(position, hex, [unit]))

    adjacent = ground_for(position, [unit]).exits(unit.hex, position.board.neighbours)
    yield from with_room(adjacent)
    yield from with_room(reach(position, (unit.id,)).keys() - adjacent)


@dataclass(frozen=True)
class Movement(Phase[DispersalPosition]):
    id = "movement"
    title = "Movement"
    rule: ClassVar[str] = Rule.MOVING

    def why_left_out(self, unit: Unit) -> Refusal | None:
        """What keeps a unit out of this phase in particular."""
        return None

    def prompt(self, position: DispersalPosition) -> str:
        if not self.has_work(position):
            return "No unit is left to move. End the phase."
        digging = ", or have it dig in" if position.scenario.entrenchment_defense else ""
        return f"Choose a unit, then a hex to move it to{digging}. Then end the phase."

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side or why_not_move(unit) or self.why_left_out(unit):
            return
        if not why_not_entrench(position, unit):
            yield Offer(Entrench(units=(unit.id,)), "Dig in")
        for label in _destinations(position, unit):
            yield Offer(Move(units=(unit.id,), to=label), f"Move to {label}")

    def assess(self, position: DispersalPosition, order: Order) -> Assessment | None:
        if not isinstance(order, Move):
            return None
        units = position.units(order.units)
        route = plan_move(position, units, order)
        points = min(allowance(position, unit) for unit in units)
        points += ground_for(position, units).bonus(route)
        return MoveAssessment.of(position.board, units, route, points)

    def warnings(self, position: DispersalPosition, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (hexes := crowded_hexes(position, self.side)):
            yield f"Too many units stand in {listing(hexes)}, so an arrival will have to wait."

    def apply(self, play: DispersalPlay, order: Order) -> None:
        match order:
            case Move():
                units = play.position.own_units(self.side, order.units)
                for unit in units:
                    enforce(self.why_left_out(unit))
                route = plan_move(play.position, units, order)
                moved = [unit.marked(Mark.MOVED) for unit in units]
                relocate(play, moved, route.path, "move", self.rule)
            case Entrench():
                units = play.position.own_units(self.side, order.units)
                for unit in units:
                    enforce(why_not_entrench(play.position, unit))
                dug_in = [unit.marked(Mark.ENTRENCHED, Mark.SPENT) for unit in units]
                affect(play, dug_in, "dug in", Rule.ENTRENCHMENT)
            case _:
                super().apply(play, order)
