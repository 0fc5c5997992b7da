"""The computer player's goals: the victory cities. It also says when to begin and stop."""

from collections.abc import Iterator, Mapping

from rules.computer.doctrine import Aim, Posture
from rules.computer.habits import Habits, Weights
from rules.computer.stakes import unless_stated
from rules.core.orders import Order
from rules.core.prose import listing
from rules.core.units import Side
from rules.dispersal.barbarossa.opening import OpeningMonth
from rules.dispersal.barbarossa.orders import Express, Invade, Muster, Stop
from rules.dispersal.barbarossa.position import BarbarossaPosition
from rules.dispersal.barbarossa.victory import StopOrPlay, why_won
from rules.dispersal.barbarossa.weights import WEIGHTS
from rules.dispersal.strategic.doctrine import StrategicDoctrine
from rules.dispersal.strategic.gamble import siberians_from_turn

_VICTORY_POINT = 14
_HABITS = {
    Side.AXIS: Habits(
        drive=-0.7,
        screen=0.4,
        caution=-0.8,
        thrift=1.6,
        ground=0.8,
        wariness=1.4,
        appetite=0.7,
        dread=-0.4,
        guard=-0.9,
        polish=1,
    ),
    Side.SOVIET: Habits(
        screen=0.3,
        thrift=0.3,
        wariness=0.3,
        dread=-1.2,
        opportunism=1.3,
        stakes=-0.8,
        urgency=0.4,
        vigilance=2,
        polish=1,
    ),
}


class BarbarossaDoctrine(StrategicDoctrine[BarbarossaPosition]):
    alarm_range = 3
    budget = 15_000

    @unless_stated
    def aims(self) -> Iterator[Aim]:
        scenario = self.position.scenario
        for name, points in scenario.victory.cities.items():
            yield Aim(scenario.town(name), _VICTORY_POINT * points)

    def posture(self) -> Posture:
        position = self.position
        if self.side is Side.AXIS:
            if self.side in position.weather.overrun:
                return Posture(
                    drive=0.8, ambition=2, caution=0.2, thrift=1.3, ground=0.04, breach=0.04
                )
            return Posture(drive=0.3, caution=0.4, thrift=1.5, ground=0.05, hunger=0.4)
        if position.state.turn >= siberians_from_turn(position):
            return Posture(drive=0.5, ambition=1.5, caution=0.3, thrift=0.7, ground=0.08)
        return Posture(drive=0.4, ambition=0.3, horizon=2, caution=0.4, thrift=0.8, ground=0.08)

    def habits(self) -> Habits:
        return _HABITS[self.side]

    def weights(self) -> Weights:
        return WEIGHTS

    def landmarks(self) -> Mapping[str, bool]:
        scenario, taken = self.position.scenario, self.position.controlled(Side.AXIS)
        return {f"{name} falls": scenario.town(name) in taken for name in scenario.victory.cities}

    def forbids_retreat(self) -> bool:
        """It costs more units everywhere, which only the greatest cities are worth."""
        position = self.position
        great = position.controlled(self.side).intersection(self._keystones)
        return any(
            x.distance(y) <= self.alarm_range for x in great for y in position.occupied(Side.AXIS)
        )

    def decide(self) -> Order | None:
        position, step = self.position, self.step
        if isinstance(step, OpeningMonth):
            return Invade(turn=max(step.dates(position)))
        if isinstance(step, StopOrPlay) and why_won(position, self.side):
            return Stop()
        return super().decide()

    def reason(self, order: Order) -> str | None:
        if isinstance(order, Invade):
            date = self.position.scenario.on_calendar(order.turn).date
            return (
                f"Waiting until {date} gives up a turn, but runs none of the "
                "risks of an early start."
            )
        if isinstance(order, Stop):
            return "Stopping now wins the game, with the cities that the side holds."
        if isinstance(self.step, StopOrPlay):
            return "Stopping now would not win the game, so it is better to take the turn."
        return super().reason(order)

    def _at_stake(self) -> str:
        position = self.position
        great = sorted(position.controlled(self.side).intersection(self._keystones))
        enemy = position.occupied(Side.AXIS)
        near = (x for x in great if any(x.distance(y) <= self.alarm_range for y in enemy))
        return listing(map(position.board.place_name, near))

    def preference(self, order: Order) -> float:
        """Siberians arrive ready to fight. An express uses up the credits of five trains."""
        return isinstance(order, Muster) - isinstance(order, Express)
