"""Rule 2.1: the game turn."""

from dataclasses import dataclass

from rules.core.play import Play
from rules.core.steps import Step
from rules.europa.effects import set_pools
from rules.europa.lost_victories.position import LostVictoriesPosition
from rules.europa.lost_victories.victory import declare_result
from rules.europa.position import Pools
from rules.europa.rulebook import Rule
from rules.europa.sequence import player_turn
from rules.mechanics.calendar import begin_turn


@dataclass(frozen=True)
class StartOfTurn(Step[LostVictoriesPosition]):
    """Rolls the weather, and lays out a game turn in which `side` moves first."""

    id = "start_of_turn"
    title = "Start of the turn"

    def proceed(self, play: Play[LostVictoriesPosition]) -> None:
        scenario, turn, second = play.position.scenario, play.state.turn, self.side.enemy
        begin_turn(play, turn, Rule.WEATHER)
        if turn == scenario.first_turn:
            # Rule 5.7: the second side must defend before it has had an initial phase.
            set_pools(play, second, Pools(air=scenario.on_calendar(turn).air.get(second, 0)))
        play.finish(*player_turn(self.side), *player_turn(second), EndOfTurn(second))


@dataclass(frozen=True)
class EndOfTurn(Step[LostVictoriesPosition]):
    id = "end_of_turn"
    title = "End of the turn"

    def proceed(self, play: Play[LostVictoriesPosition]) -> None:
        if play.state.turn == play.position.scenario.last_turn:
            declare_result(play)
        else:
            play.set_turn(play.state.turn + 1, play.state.weather)
            play.finish(StartOfTurn(self.side.enemy))
