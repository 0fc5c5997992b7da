"""Rules 7.1 and 7.2: the beaten side's survivors retreat, each where its owner chooses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.core.hexes import Edge, Hex
from rules.core.orders import Order, Retreat
from rules.core.standing import ASK
from rules.core.units import Status, Unit, force_name
from rules.europa.combat.battle import BattleStep
from rules.europa.counters import is_headquarters
from rules.europa.effects import take_loss
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import deadly_zone, fall_with_their_stacks
from rules.europa.standing import FALL_BACK, FALL_BACK_TOWARD
from rules.europa.supply import sources, supplied_hexes
from rules.mechanics.effects import affect, eliminate
from rules.mechanics.paths import Path, Paths
from rules.mechanics.retreat import Refuges, Retreating, nearest_refuges


def refuges(position: EuropaPosition, unit: Unit, beaten: Sequence[str]) -> Refuges:
    """A unit that has no safe hex leaves the map if it can. Rule 12.2 spares a headquarters."""
    found = nearest_refuges(position, unit, beaten)
    if found.exposed and _can_leave_map(position, unit):
        return Refuges({}, exposed=True)
    if found.exposed and is_headquarters(unit):
        return nearest_refuges(position, unit, beaten, deadly_zone(position, unit.side))
    return found


def _edges(position: EuropaPosition, unit: Unit) -> set[Edge]:
    return {edge for edge, hexes in position.board.edges.items() if unit.hex in hexes}


def _can_leave_map(position: EuropaPosition, unit: Unit) -> bool:
    return bool(_edges(position, unit).difference(position.scenario.sides[unit.side].fatal_edges))


@dataclass(frozen=True)
class FallingBack(BattleStep, Retreating[EuropaPosition]):
    id = "retreat"
    title = "Retreat"
    rule = Rule.RETREAT
    verb = "Retreat"
    declining = None

    def refuges(self, position: EuropaPosition, unit: Unit) -> Refuges:
        return refuges(position, unit, self.battle.force(self.side))

    def paths(self, position: EuropaPosition, unit: Unit) -> Paths:
        return self.refuges(position, unit).paths

    def explanation(self, position: EuropaPosition, unit: Unit) -> str:
        return "it goes to the nearest hex with room, clear of enemy zones if it can be"

    def columns(self, units: Sequence[Unit]) -> Iterable[Sequence[Unit]]:
        return [[unit] for unit in units]

    def proceed(self, play: EuropaPlay) -> None:
        """Settles one unit that leaves its owner no choice, or that has standing orders."""
        units = play.position.surviving(self.pending)
        if not units:
            play.finish()
        elif unit := next((unit for unit in units if self._settles_itself(play, unit)), None):
            fall_with_their_stacks(play, self.battle.stacks)
            self.strike_off(play, unit)

    def prompt(self, position: EuropaPosition) -> str:
        beaten = self.news(position) or f"You were beaten at {self.place(position)}. "
        units = force_name(position.surviving(self.pending))
        return f"{beaten}{units} must retreat. Choose a hex for each unit."

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        for unit in position.units(order.units) if isinstance(order, Retreat) else ():
            if self.refuges(position, unit).exposed:
                yield f"{unit.name} takes a loss in the enemy's zone (rule {self.rule})."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        super().apply(play, order)
        fall_with_their_stacks(play, self.battle.stacks)

    def go(self, play: EuropaPlay, column: Sequence[Unit], path: Path) -> None:
        if self.refuges(play.position, column[0]).exposed:
            take_loss(play, column, self.rule)
        if survivors := play.position.surviving([column[0].id]):
            super().go(play, survivors, path)

    def _settles_itself(self, play: EuropaPlay, unit: Unit) -> bool:
        paths = self.paths(play.position, unit)
        if not paths:
            self._give_way(play, unit)
        elif len(paths) == 1:
            self.go(play, [unit], *paths.values())
        elif self.is_defending and play.consult(self.side, FALL_BACK, [unit]) != ASK:
            self.go(play, [unit], paths[self._preferred(play, unit, sorted(paths))])
        else:
            return False
        return True

    def _preferred(self, play: EuropaPlay, unit: Unit, hexes: Sequence[Hex]) -> Hex:
        position = play.position
        if toward := play.consult(self.side, FALL_BACK_TOWARD, [unit]):
            return min(hexes, key=position.board.hex(toward).distance)

        def danger(hex: Hex) -> tuple[bool, int, int]:
            enemies = position.board.neighbours[hex] & position.occupied(self.side.enemy)
            way_home = min(map(hex.distance, sources(position, self.side)), default=0)
            return hex not in supplied_hexes(position, self.side), len(enemies), way_home

        return min(hexes, key=danger)

    def _give_way(self, play: EuropaPlay, unit: Unit) -> None:
        """A unit with no hex to go to leaves the map, for a while or for good."""
        position = play.position
        if _can_leave_map(position, unit):
            play.record(exits={**position.ledger.exits, unit.id: unit.hex})
            # An attacker's movement phase of this turn has begun, so its next is a turn later.
            due = play.state.turn + (not self.is_defending)
            away = replace(unit.off_map(Status.WAITING, due), losses=unit.losses)
            affect(play, [away], "retreated off the map, to return later", Rule.OFF_THE_MAP)
        elif _edges(position, unit):
            eliminate(play, [unit], "driven off the map and eliminated", Rule.OFF_THE_MAP)
        else:
            eliminate(play, [unit], "eliminated, with nowhere to retreat", self.rule)
