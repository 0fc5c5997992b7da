"""Rules 2.1, 10.4 and 10.5: the order of play, and how the players end or prolong it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.core.orders import Order, Pass
from rules.core.refusal import Refusal, enforce
from rules.core.scenario import Weather
from rules.core.state import Result
from rules.core.steps import Offer, Step
from rules.core.units import Side
from rules.dispersal.barbarossa.arrivals import AxisArrivals, SovietArrivals
from rules.dispersal.barbarossa.opening import SurpriseAttack, set_up_steps
from rules.dispersal.barbarossa.orders import PlayOn, Stop
from rules.dispersal.barbarossa.position import FROM_ROMANIA, BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.effects import announce
from rules.dispersal.sequence import TurnEnd, TurnStart, attack_move_attack, judge, phases


def opening(position: BarbarossaPosition) -> list[Step[Any]]:
    return [*set_up_steps(position), StartOfTurn(Side.AXIS)]


def player_turn(side: Side) -> list[Step[Any]]:
    arrivals = AxisArrivals(side) if side is Side.AXIS else SovietArrivals(side)
    return [StopOrPlay(side), *phases(side, [arrivals], attack_move_attack(side))]


@dataclass(frozen=True)
class StartOfTurn(TurnStart[BarbarossaPosition]):
    def foregone_weather(self, position: BarbarossaPosition) -> Weather | None:
        calendar = position.scenario.calendar
        entry = calendar[position.state.turn - calendar[0].turn]
        return entry.after.get(position.state.weather)

    def game_turn(self, position: BarbarossaPosition) -> list[Step[Any]]:
        surprise = [SurpriseAttack(Side.AXIS)] if position.is_surprise else []
        return [*surprise, *player_turn(Side.AXIS), *player_turn(Side.SOVIET), EndOfTurn(Side.AXIS)]


@dataclass(frozen=True)
class EndOfTurn(TurnEnd[BarbarossaPosition]):
    following = StartOfTurn

    def proceed(self, play: BarbarossaPlay) -> None:
        play.clear_marks(FROM_ROMANIA)
        super().proceed(play)

    def stalemate(self, position: BarbarossaPosition) -> Result:
        return Result(winner=None, reason="Time ran out with neither side holding enough cities.")


@dataclass(frozen=True)
class StopOrPlay(Step[BarbarossaPosition]):
    """Opens each late player turn, so that neither choice needs a sitting of its own."""

    id = "stop_or_play"
    title = "Stop, or play on"
    rule = OwnRule.STOPPING

    def proceed(self, play: BarbarossaPlay) -> None:
        if play.state.turn < play.position.scenario.victory.stop_from_turn:
            play.finish()

    def prompt(self, position: BarbarossaPosition) -> str:
        choice = "Take your turn, or stop the game instead."
        if self._why_not_agree(position):
            return choice
        return f"{choice} It ends after {_usual_end(position)} unless both sides agree to go on."

    def offers(self, position: BarbarossaPosition) -> Iterable[Offer]:
        yield Offer(Pass(), "Take my turn")
        if not self._why_not_agree(position):
            yield Offer(PlayOn(), f"Take my turn, and agree to go past {_usual_end(position)}")
        yield Offer(Stop(), "Stop the game")

    def warnings(self, position: BarbarossaPosition, order: Order) -> Iterable[str]:
        if isinstance(order, Stop):
            winners = [f"the {side.label} side wins" for side in Side if position.victory(side)]
            yield f"The game ends at once, and {winners[0] if winners else 'is drawn'}."

    def apply(self, play: BarbarossaPlay, order: Order) -> None:
        match order:
            case Pass():
                play.finish()
            case PlayOn():
                ledger = play.position.ledger
                enforce(self._why_not_agree(play.position))
                play.record(replace(ledger, playing_on=(*ledger.playing_on, self.side)))
                agreement = f"agreed to go past {_usual_end(play.position)}"
                announce(play, self.side, agreement, OwnRule.PLAYING_ON)
                play.finish()
            case Stop():
                play.record(replace(play.position.ledger, stopped=True))
                announce(play, self.side, "stopped the game", self.rule)
                reason = "The game was stopped with neither side holding enough cities."
                judge(play, Result(winner=None, reason=reason))
            case _:
                super().apply(play, order)

    def _why_not_agree(self, position: BarbarossaPosition) -> Refusal | None:
        if self.side in position.ledger.playing_on:
            return Refusal(OwnRule.PLAYING_ON, "You have already agreed to play on")
        return None


def _usual_end(position: BarbarossaPosition) -> str:
    return position.scenario.on_calendar(position.scenario.usual_last_turn).date
