"""Rule 2.1 and section 10: the frame of a game turn, which each game fills with its phases."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from rules.core.events import Arrived
from rules.core.play import Play
from rules.core.scenario import Weather
from rules.core.state import Result
from rules.core.steps import Step
from rules.core.units import Side, Status
from rules.dispersal.air import AirMissions, Interception
from rules.dispersal.combat import advance, exchange, losses, retreat, roll
from rules.dispersal.combat.phase import OperationalAttacks, PreparedAttacks
from rules.dispersal.effects import DispersalPlay
from rules.dispersal.isolation import Isolation
from rules.dispersal.marks import Mark
from rules.dispersal.movement import Movement
from rules.dispersal.position import D, DispersalPosition
from rules.dispersal.recovery import InitialPhase, Recovery
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import Overstacking
from rules.mechanics.calendar import begin_turn


def phases(
    side: Side, arrivals: Iterable[Step[Any]], operations: Iterable[Step[Any]]
) -> list[Step[Any]]:
    """A player turn. The opponent's victory is checked at its end."""
    closing = [Isolation(side), Recovery(side), VictoryCheck(side.enemy)]
    return [InitialPhase(side), *arrivals, AirMissions(side), *operations, *closing]


def attack_move_attack(side: Side) -> list[Step[Any]]:
    return [PreparedAttacks(side), Movement(side), Overstacking(side), OperationalAttacks(side)]


def declare_victory(play: DispersalPlay, side: Side) -> bool:
    """End the game if `side` meets its victory condition, and say whether it did."""
    if reason := play.position.victory(side):
        play.end_game(side, reason, Rule.AXIS_VICTORY if side is Side.AXIS else Rule.SOVIET_VICTORY)
    return reason is not None


def judge(play: DispersalPlay, stalemate: Result) -> None:
    """Rule 10.3: end the game with a last check of both victories, or else in `stalemate`."""
    if not any(declare_victory(play, side) for side in Side):
        play.end_game(stalemate.winner, stalemate.reason, Rule.LAST_TURN)


@dataclass(frozen=True)
class VictoryCheck(Step[DispersalPosition]):
    id = "victory_check"
    title = "Victory check"

    def proceed(self, play: DispersalPlay) -> None:
        if not declare_victory(play, self.side):
            play.finish()


@dataclass(frozen=True)
class TurnStart(Step[D]):
    """Air units that are due become available, and the game turn is laid out from `side` on."""

    id = "start_of_turn"
    title = "Start of the turn"

    @abstractmethod
    def game_turn(self, position: D) -> list[Step[Any]]: ...

    def foregone_weather(self, position: D) -> Weather | None:
        """The turn's weather, if a rule settles it in place of the calendar."""
        return None

    def proceed(self, play: Play[D]) -> None:
        turn = play.state.turn
        begin_turn(play, turn, Rule.CALENDAR, self.foregone_weather(play.position))
        for unit in play.state.units.values():
            if unit.flies and unit.is_due(turn):
                play.update([unit.off_map(Status.ACTIVE)])
                text = f"{unit.name} is ready to fly."
                play.log(Arrived(text=text, rule=Rule.AIR_UNITS, side=unit.side, units=(unit.id,)))
        play.finish(*self.game_turn(play.position))


@dataclass(frozen=True)
class TurnEnd(Step[D]):
    id = "end_of_turn"
    title = "End of the turn"
    following: ClassVar[type[TurnStart[Any]]]

    @abstractmethod
    def stalemate(self, position: D) -> Result:
        """The result if time runs out with neither victory condition met."""

    def proceed(self, play: Play[D]) -> None:
        if play.state.turn >= play.position.last_turn:
            judge(play, self.stalemate(play.position))
            return
        play.clear_marks(Mark.SPENT, Mark.AIR_SUPPLIED)
        play.set_turn(play.state.turn + 1, play.state.weather)
        play.finish(self.following(Side.AXIS))


SHARED_STEPS: tuple[type[Step[Any]], ...] = (
    InitialPhase,
    AirMissions,
    Interception,
    PreparedAttacks,
    roll.Stand,
    exchange.ExchangeOffer,
    exchange.ExchangeAnswer,
    exchange.ExchangeChoice,
    losses.AttackerLosses,
    losses.AttackerDispersal,
    retreat.Push,
    retreat.ForcedWithdrawal,
    retreat.PullBack,
    advance.AdvanceAfterCombat,
    advance.CompulsoryAdvance,
    Movement,
    Overstacking,
    OperationalAttacks,
    Isolation,
    Recovery,
    VictoryCheck,
)
