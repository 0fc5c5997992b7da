"""Rule 2.1: the order of play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.core.orders import Order
from rules.core.refusal import enforce
from rules.core.state import Result
from rules.core.steps import Offer, Phase, Step
from rules.core.units import Side, Unit, ids
from rules.dispersal.effects import affect
from rules.dispersal.marks import Mark
from rules.dispersal.movement import why_not_entrench
from rules.dispersal.orders import Entrench
from rules.dispersal.sequence import (
    TurnEnd,
    TurnStart,
    VictoryCheck,
    attack_move_attack,
    declare_victory,
    phases,
)
from rules.dispersal.stalingrad.arrivals import AxisArrivals, SovietArrivals
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition
from rules.dispersal.stalingrad.rulebook import OwnRule


def opening(position: StalingradPosition) -> list[Step[Any]]:
    """The side that moves first entrenches last, so that it plays on without a hand-over."""
    first = position.scenario.first_side
    if position.scenario.opening_entrenchment:
        return [OpeningEntrenchment(first.enemy), OpeningEntrenchment(first), StartOfTurn(first)]
    return [StartOfTurn(first)]


def player_turn(side: Side) -> list[Step[Any]]:
    """The Soviet victory is not checked after the Axis's turn, but by `EndOfTurn`."""
    arrivals = AxisArrivals(side) if side is Side.AXIS else SovietArrivals(side)
    steps = phases(side, [arrivals], attack_move_attack(side))
    return [step for step in steps if step != VictoryCheck(Side.SOVIET)]


@dataclass(frozen=True)
class StartOfTurn(TurnStart[StalingradPosition]):
    def game_turn(self, position: StalingradPosition) -> list[Step[Any]]:
        axis_half = player_turn(Side.AXIS) if self.side is Side.AXIS else []
        return [*axis_half, *player_turn(Side.SOVIET), EndOfTurn(Side.AXIS)]


@dataclass(frozen=True)
class EndOfTurn(TurnEnd[StalingradPosition]):
    following = StartOfTurn

    def proceed(self, play: StalingradPlay) -> None:
        """Rule 10.2. Every stored agenda ends with this step, whatever checks it lists before."""
        if not declare_victory(play, Side.SOVIET):
            super().proceed(play)

    def stalemate(self, position: StalingradPosition) -> Result:
        winner = position.scenario.victory.otherwise
        if isinstance(winner, Side):
            reason = f"Time ran out before the {winner.enemy.label} side held all of Stalingrad."
            return Result(winner=winner, reason=reason)
        reason = "Time ran out with neither side holding all of Stalingrad in supply."
        return Result(winner=None, reason=reason)


@dataclass(frozen=True)
class OpeningEntrenchment(Phase[StalingradPosition]):
    id = "opening_entrenchment"
    title = "Entrenchment before play"
    rule = OwnRule.OPENING_ENTRENCHMENT

    def candidates(self, position: StalingradPosition) -> list[Unit]:
        return [unit for unit in position.on_map(self.side) if not why_not_entrench(position, unit)]

    def prompt(self, position: StalingradPosition) -> str:
        if self.candidates(position):
            return "Choose the units that begin entrenched, at no cost. Then end the phase."
        return "All your units are entrenched. End the phase."

    def offers(self, position: StalingradPosition) -> Iterable[Offer]:
        if units := self.candidates(position):
            yield Offer(Entrench(units=ids(units)), "Entrench every unit")
        yield from super().offers(position)

    def offers_for(self, position: StalingradPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not why_not_entrench(position, unit):
            yield Offer(Entrench(units=(unit.id,)), "Begin entrenched")

    def apply(self, play: StalingradPlay, order: Order) -> None:
        if not isinstance(order, Entrench):
            return super().apply(play, order)
        units = play.position.own_units(self.side, order.units)
        for unit in units:
            enforce(why_not_entrench(play.position, unit))
        return affect(play, [unit.marked(Mark.ENTRENCHED) for unit in units], "dug in", self.rule)
