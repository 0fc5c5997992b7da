"""Rules 7.1 and 7.2: the beaten side's survivors retreat, each where its owner chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.hexes import Edge, Hex
from rules.core.orders import Order, Retreat
from rules.core.prose import listing
from rules.core.refusal import Refusal
from rules.core.standing import ASK
from rules.core.steps import Offer, UnitId
from rules.core.units import Status, Unit, ids
from rules.europa.combat.battle import BattleStep
from rules.europa.counters import is_headquarters
from rules.europa.effects import affect, destroy, eliminate
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import deadly_zone, fall_with_their_stacks
from rules.europa.stacking import has_room
from rules.europa.standing import FALL_BACK, FALL_BACK_TOWARD
from rules.europa.supply import sources, supplied_hexes
from rules.mechanics.paths import Route, cheapest_routes
from rules.mechanics.travel import relocate


class Refuges(NamedTuple):
    """The paths open to a unit, by their last hex. `exposed` if each would cost it a loss."""

    paths: dict[Hex, tuple[Hex, ...]]
    exposed: bool


def refuges(position: EuropaPosition, unit: Unit, beaten: Sequence[str]) -> Refuges:
    """A friendly unit cancels an enemy zone, unless it is one of the `beaten` itself."""
    enemy = unit.side.enemy
    sheltered = {x.hex for x in position.on_map(unit.side) if x.id not in beaten}
    zone = position.zone_of_control(enemy) - sheltered

    def onward(hex: Hex) -> list[tuple[Hex, int]]:
        if hex != unit.hex and (hex in zone or has_room(position, hex, [unit])):
            return []
        return [(step, 1) for step in position.board.neighbours[hex] - position.occupied(enemy)]

    routes = cheapest_routes(unit.hex, onward)
    roomy = [route for hex, route in routes.items() if has_room(position, hex, [unit])]
    if safe := [route for route in roomy if route.path[-1] not in zone]:
        return Refuges(_shortest(safe), exposed=False)
    if _can_leave_map(position, unit):
        return Refuges({}, exposed=True)
    if is_headquarters(unit):
        deadly = deadly_zone(position, unit.side)
        if spared := [route for route in roomy if route.path[-1] not in deadly]:
            return Refuges(_shortest(spared), exposed=False)
    return Refuges(_shortest(roomy), exposed=True)


def _shortest(routes: Sequence[Route]) -> dict[Hex, tuple[Hex, ...]]:
    least = min((route.cost for route in routes), default=0)
    return {route.path[-1]: route.path for route in routes if route.cost == least}


def _edges(position: EuropaPosition, unit: Unit) -> set[Edge]:
    return {edge for edge, hexes in position.board.edges.items() if unit.hex in hexes}


def _can_leave_map(position: EuropaPosition, unit: Unit) -> bool:
    return bool(_edges(position, unit).difference(position.scenario.sides[unit.side].fatal_edges))


@dataclass(frozen=True)
class Retreating(BattleStep):
    id = "retreat"
    title = "Retreat"
    rule = Rule.RETREAT

    pending: tuple[UnitId, ...]

    def proceed(self, play: EuropaPlay) -> None:
        """Settles one unit that leaves its owner no choice, or that has standing orders."""
        units = play.position.surviving(self.pending)
        if not units:
            play.finish()
        for unit in units:
            if self._settles_itself(play, unit):
                self._strike_off(play, [unit])
                return

    def prompt(self, position: EuropaPosition) -> str:
        return f"Beaten at {self.place(position)}, your units must retreat. Choose a hex for each."

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterable[Offer]:
        if unit.id in self.pending and unit.location is not None:
            for label in position.board.labels(self._refuges(position, unit).paths):
                yield Offer(Retreat(units=(unit.id,), to=label), f"Retreat to {label}")

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        if isinstance(order, Retreat):
            for unit in position.units(order.units):
                if self._refuges(position, unit).exposed:
                    yield f"{unit.name} takes a loss in the enemy's zone (rule {self.rule})."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        if not isinstance(order, Retreat):
            return super().apply(play, order)
        board, units = play.position.board, play.position.own_units(self.side, order.units)
        target = board.hex(order.to)
        for unit in units:
            if unit.id not in self.pending or unit.location is None:
                raise Refusal(self.rule, f"{unit.name} is not one of the units that must retreat")
            paths = self._refuges(play.position, unit).paths
            if target not in paths:
                ways = listing(board.labels(paths), "or") or "no other hex"
                raise Refusal(
                    self.rule,
                    f"{unit.name} goes to the nearest hex with room, clear of enemy zones if it "
                    f"can be: {ways}",
                )
            self._fall_back(play, unit, target)
        return self._strike_off(play, units)

    def _refuges(self, position: EuropaPosition, unit: Unit) -> Refuges:
        return refuges(position, unit, self.battle.force(self.side))

    def _settles_itself(self, play: EuropaPlay, unit: Unit) -> bool:
        hexes = list(self._refuges(play.position, unit).paths)
        if not hexes:
            self._give_way(play, unit)
        elif len(hexes) == 1:
            self._fall_back(play, unit, hexes[0])
        elif self.is_defending and play.consult(self.side, FALL_BACK, [unit]) != ASK:
            self._fall_back(play, unit, self._preferred(play, unit, hexes))
        else:
            return False
        return True

    def _preferred(self, play: EuropaPlay, unit: Unit, hexes: Sequence[Hex]) -> Hex:
        position = play.position
        if toward := play.consult(self.side, FALL_BACK_TOWARD, [unit]):
            return min(sorted(hexes), key=position.board.hex(toward).distance)

        def danger(hex: Hex) -> tuple[bool, int, int]:
            enemies = position.board.neighbours[hex] & position.occupied(self.side.enemy)
            way_home = min(map(hex.distance, sources(position, self.side)), default=0)
            return hex not in supplied_hexes(position, self.side), len(enemies), way_home

        return min(sorted(hexes), key=danger)

    def _fall_back(self, play: EuropaPlay, unit: Unit, target: Hex) -> None:
        paths, exposed = self._refuges(play.position, unit)
        if exposed:
            eliminate(play, [unit], self.rule)
        if survivors := play.position.surviving([unit.id]):
            relocate(play, survivors, paths[target], "retreat", self.rule)

    def _give_way(self, play: EuropaPlay, unit: Unit) -> None:
        """A unit with no hex to go to leaves the map, for a while or for good."""
        position = play.position
        if _can_leave_map(position, unit):
            ledger = position.ledger
            play.record(replace(ledger, exits={**ledger.exits, unit.id: unit.hex}))
            # An attacker's movement phase of this turn has begun, so its next is a turn later.
            due = play.state.turn + (not self.is_defending)
            away = replace(unit, status=Status.WAITING, location=None, due=due)
            affect(play, [away], "retreated off the map, to return later", Rule.OFF_THE_MAP)
        elif _edges(position, unit):
            destroy(play, [unit], Rule.OFF_THE_MAP, "driven off the map and eliminated")
        else:
            destroy(play, [unit], self.rule, "eliminated, with nowhere to retreat")

    def _strike_off(self, play: EuropaPlay, units: Sequence[Unit]) -> None:
        fall_with_their_stacks(play, self.battle.stacks)
        play.finish(replace(self, pending=tuple(x for x in self.pending if x not in ids(units))))
