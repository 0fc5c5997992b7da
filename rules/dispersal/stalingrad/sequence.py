"""Rule 2.1: the order of play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.core.events import Arrived
from rules.core.orders import Order
from rules.core.refusal import enforce
from rules.core.steps import Offer, Phase, Step
from rules.core.units import Side, Status, Unit, ids
from rules.dispersal.air import AirMissions
from rules.dispersal.combat.phase import OperationalAttacks, PreparedAttacks
from rules.dispersal.effects import affect
from rules.dispersal.isolation import Isolation
from rules.dispersal.marks import Mark
from rules.dispersal.movement import Movement, why_not_entrench
from rules.dispersal.orders import Entrench
from rules.dispersal.recovery import InitialPhase, Recovery
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import Overstacking
from rules.dispersal.stalingrad.arrivals import Reinforcements, ReplacementsAndRail
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.dispersal.stalingrad.victory import VictoryCheck, judge_last_turn
from rules.mechanics.calendar import begin_turn


def opening(position: StalingradPosition) -> list[Step[Any]]:
    """The side that moves first entrenches last, so that it plays on without a hand-over."""
    first = position.scenario.first_side
    if position.scenario.opening_entrenchment:
        return [OpeningEntrenchment(first.enemy), OpeningEntrenchment(first), StartOfTurn(first)]
    return [StartOfTurn(first)]


def player_turn(side: Side) -> list[Step[Any]]:
    return [
        InitialPhase(side),
        Reinforcements(side) if side is Side.AXIS else ReplacementsAndRail(side),
        AirMissions(side),
        PreparedAttacks(side),
        Movement(side),
        Overstacking(side),
        OperationalAttacks(side),
        Isolation(side),
        Recovery(side),
        VictoryCheck(side.enemy),
    ]


@dataclass(frozen=True)
class StartOfTurn(Step[StalingradPosition]):
    """Air units that are due become available, and the game turn is laid out from `side` on."""

    id = "start_of_turn"
    title = "Start of the turn"

    def proceed(self, play: StalingradPlay) -> None:
        turn = play.state.turn
        begin_turn(play, turn, Rule.CALENDAR)
        for unit in play.state.units.values():
            if unit.flies and unit.is_due(turn):
                play.update([unit.off_map(Status.ACTIVE)])
                text = f"{unit.name} is ready to fly."
                play.log(Arrived(text=text, rule=Rule.AIR_UNITS, side=unit.side, units=(unit.id,)))
        axis_half = player_turn(Side.AXIS) if self.side is Side.AXIS else []
        play.finish(*axis_half, *player_turn(Side.SOVIET), EndOfTurn(Side.AXIS))


@dataclass(frozen=True)
class EndOfTurn(Step[StalingradPosition]):
    id = "end_of_turn"
    title = "End of the turn"

    def proceed(self, play: StalingradPlay) -> None:
        scenario = play.position.scenario
        if play.state.turn == scenario.last_turn:
            judge_last_turn(play)
            return
        play.clear_marks(Mark.SPENT, Mark.AIR_SUPPLIED)
        play.set_turn(play.state.turn + 1, play.state.weather)
        play.finish(StartOfTurn(Side.AXIS))


@dataclass(frozen=True)
class OpeningEntrenchment(Phase[StalingradPosition]):
    id = "opening_entrenchment"
    title = "Entrenchment before play"
    rule = OwnRule.OPENING_ENTRENCHMENT

    def candidates(self, position: StalingradPosition) -> list[Unit]:
        return [unit for unit in position.on_map(self.side) if not why_not_entrench(unit)]

    def prompt(self, position: StalingradPosition) -> str:
        if self.candidates(position):
            return "Choose the units that begin entrenched, at no cost. Then end the phase."
        return "All your units are entrenched. End the phase."

    def offers(self, position: StalingradPosition) -> Iterable[Offer]:
        if units := self.candidates(position):
            yield Offer(Entrench(units=ids(units)), "Entrench every unit")
        yield from super().offers(position)

    def offers_for(self, position: StalingradPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not why_not_entrench(unit):
            yield Offer(Entrench(units=(unit.id,)), "Begin entrenched")

    def apply(self, play: StalingradPlay, order: Order) -> None:
        if not isinstance(order, Entrench):
            return super().apply(play, order)
        units = play.position.own_units(self.side, order.units)
        for unit in units:
            enforce(why_not_entrench(unit))
        return affect(play, [unit.marked(Mark.ENTRENCHED) for unit in units], "dug in", self.rule)
