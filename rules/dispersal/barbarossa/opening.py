"""Section 11: the choice of month, the set-up and the surprise air attack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.core.orders import Order
from rules.core.prose import listing
from rules.core.refusal import Refusal
from rules.core.steps import Offer, Step
from rules.core.units import Side, Status
from rules.dispersal.air import AirRoll, knock_out
from rules.dispersal.barbarossa import deployment
from rules.dispersal.barbarossa.economy import SOVIET, pool
from rules.dispersal.barbarossa.orders import Invade
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.barbarossa.scenario import Arm
from rules.dispersal.effects import announce, disperse
from rules.dispersal.scenario import AirCode
from rules.dispersal.strategic.pools import credit
from rules.dispersal.strategic.rulebook import StrategicRule


def set_up_steps(position: BarbarossaPosition) -> list[Step[Any]]:
    if position.scenario.opening.historical:
        return [
            Preparations(Side.AXIS),
            OpeningMonth(Side.AXIS),
            deployment.CorpsDeployment(Side.AXIS),
        ]
    return [
        Preparations(Side.AXIS),
        OpeningMonth(Side.AXIS),
        deployment.RomanianDeployment(Side.AXIS),
        deployment.SovietDeployment(Side.SOVIET),
        deployment.GermanDeployment(Side.AXIS),
    ]


@dataclass(frozen=True)
class Preparations(Step[BarbarossaPosition]):
    """The "D" units begin Dispersed, and the Soviets with their Armored Reserve."""

    id = "preparations"
    title = "Preparations"

    def proceed(self, play: BarbarossaPlay) -> None:
        scenario = play.position.scenario
        # Nothing has been rolled yet, so the board shows the weather of the usual opening.
        usual = scenario.on_calendar(scenario.opening.latest_turn)
        play.set_turn(play.state.turn, usual.possible_weather[0])
        late = play.position.surviving(scenario.setup.late_starters)
        disperse(play, late, OwnRule.LATE_STARTERS, by_enemy=False)
        reserve = {pool(SOVIET, Arm.ARMOR): scenario.soviet.armored_reserve}
        credit(play, Side.SOVIET, reserve, StrategicRule.REPLACEMENT_POINTS)
        play.finish()


@dataclass(frozen=True)
class OpeningMonth(Step[BarbarossaPosition]):
    id = "opening_month"
    title = "The month of the invasion"
    rule = OwnRule.OPENING_MONTH

    def dates(self, position: BarbarossaPosition) -> dict[int, str]:
        scenario = position.scenario
        turns = range(scenario.first_turn, scenario.opening.latest_turn + 1)
        return {turn: scenario.on_calendar(turn).date for turn in turns}

    def proceed(self, play: BarbarossaPlay) -> None:
        """There is always a choice to wait for."""

    def prompt(self, position: BarbarossaPosition) -> str:
        return (
            "Choose when to invade. The earlier month gains a turn, but it may bring Mud, "
            'and your units marked "D" sit it out.'
        )

    def offers(self, position: BarbarossaPosition) -> Iterable[Offer]:
        dates = self.dates(position)
        return [Offer(Invade(turn=turn), f"Invade in {date}") for turn, date in dates.items()]

    def apply(self, play: BarbarossaPlay, order: Order) -> None:
        if not isinstance(order, Invade):
            return super().apply(play, order)
        dates = self.dates(play.position)
        if order.turn not in dates:
            raise Refusal(self.rule, f"The game begins on turn {listing(map(str, dates), 'or')}")
        play.set_turn(order.turn, play.state.weather)
        play.record(replace(play.position.ledger, opening_turn=order.turn))
        announce(play, self.side, f"will invade in {dates[order.turn]}", self.rule)
        return play.finish()


@dataclass(frozen=True)
class SurpriseAttack(Step[BarbarossaPosition]):
    id = "surprise_attack"
    title = "Surprise air attack"
    rule = OwnRule.SURPRISE

    def proceed(self, play: BarbarossaPlay) -> None:
        needed = play.position.scenario.opening.surprise_knocks_out_from
        for unit in play.position.forces(self.side.enemy):
            if unit.flies and unit.status is Status.ACTIVE:
                roll = play.roll()
                fate = "knocked out" if roll >= needed else "unharmed"
                play.log(
                    AirRoll(
                        type="bombing",
                        text=f"{unit.name} was caught on the ground. Roll {roll}: {fate}.",
                        rule=self.rule,
                        side=self.side,
                        units=(unit.id,),
                        roll=roll,
                        result=AirCode.KNOCKED_OUT if roll >= needed else AirCode.NONE,
                    )
                )
                if roll >= needed:
                    knock_out(play, unit)
        play.finish()
