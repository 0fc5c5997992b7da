"""Rule 2.1: the order of play."""

from dataclasses import dataclass
from typing import Any

from rules.core.steps import Step
from rules.core.units import Side
from rules.fire.korsun.position import KorsunPlay, KorsunPosition
from rules.fire.korsun.reinforcements import Reinforcements
from rules.fire.korsun.victory import judge
from rules.fire.operations import Operations
from rules.fire.rulebook import Rule
from rules.mechanics.calendar import begin_turn


def opening(position: KorsunPosition) -> list[Step[Any]]:
    return [StartOfTurn(position.scenario.first_side)]


def player_turn(side: Side) -> list[Step[Any]]:
    return [Reinforcements(side), Operations(side)]


@dataclass(frozen=True)
class StartOfTurn(Step[KorsunPosition]):
    """The weather is settled, and the game turn is laid out with `side` first."""

    id = "start_of_turn"
    title = "Start of the turn"

    def proceed(self, play: KorsunPlay) -> None:
        begin_turn(play, play.state.turn, Rule.WEATHER)
        play.finish(*player_turn(self.side), *player_turn(self.side.enemy), EndOfTurn(self.side))


@dataclass(frozen=True)
class EndOfTurn(Step[KorsunPosition]):
    id = "end_of_turn"
    title = "End of the turn"

    def proceed(self, play: KorsunPlay) -> None:
        if play.state.turn < play.position.scenario.last_turn:
            play.set_turn(play.state.turn + 1, play.state.weather)
            play.finish(StartOfTurn(self.side))
        else:
            judge(play)
