"""The computer player's goal: the capital, and nothing else."""

from collections.abc import Iterator, Mapping

from rules.computer.doctrine import Aim, Posture, patience
from rules.computer.habits import Habits, Weights
from rules.computer.stakes import unless_stated
from rules.core.units import Side
from rules.dispersal.moscow.position import MoscowPosition
from rules.dispersal.moscow.weights import WEIGHTS
from rules.dispersal.strategic.doctrine import StrategicDoctrine

_CAPITAL = 60
_HABITS = {
    Side.AXIS: Habits(
        ambition=1,
        screen=-0.7,
        caution=-0.5,
        ground=0.5,
        pocket=-0.7,
        breach=1.3,
        appetite=-0.6,
        glacis=1.5,
        polish=1,
    ),
    Side.SOVIET: Habits(
        screen=-2.5, caution=0.7, thrift=-1.7, ground=2, dread=1.7, urgency=1.6, guard=0.9
    ),
}


class MoscowDoctrine(StrategicDoctrine[MoscowPosition]):
    alarm_range = 4

    @unless_stated
    def aims(self) -> Iterator[Aim]:
        yield Aim(self.position.scenario.capital_hex, _CAPITAL)

    def posture(self) -> Posture:
        if self.side is Side.AXIS:
            thrift = patience(self.position)
            return Posture(
                drive=0.7, ambition=3, caution=0.2, thrift=thrift, ground=0.05, hunger=0.15
            )
        return Posture(drive=0.6, screen=0.5, horizon=1.5, caution=0.3, thrift=0.7, ground=0.1)

    def habits(self) -> Habits:
        return _HABITS[self.side]

    def weights(self) -> Weights:
        return WEIGHTS

    def landmarks(self) -> Mapping[str, bool]:
        capital, gap = self.position.scenario.capital, self.gap_to_the_capital()
        return {
            f"The Axis is within two hexes of {capital}": gap <= 2,
            f"{capital} falls": self.position.scenario.capital_hex
            in self.position.controlled(Side.AXIS),
        }
