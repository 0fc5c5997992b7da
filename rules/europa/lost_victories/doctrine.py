"""The computer player's goals: the cities that score, and the bridge behind the 6th Army."""

from collections.abc import Iterator, Mapping

from rules.computer.doctrine import Aim, Posture
from rules.computer.habits import Habits, Weights
from rules.computer.stakes import unless_stated
from rules.core.units import Side
from rules.europa.doctrine import EuropaDoctrine
from rules.europa.lost_victories.victory import LostVictoriesPosition
from rules.europa.lost_victories.weights import WEIGHTS

_VICTORY_POINT = 30
_BRIDGE = "Kalach"
_RING_TURNS = 3
_HABITS = {
    Side.AXIS: Habits(ambition=-0.8, thrift=1.2, hunger=-1.1, dread=-2.4, urgency=0.5),
    Side.SOVIET: Habits(drive=0.5, screen=-1.1, caution=-0.4, thrift=0.6, appetite=0.6, urgency=1),
}


class LostVictoriesDoctrine(EuropaDoctrine[LostVictoriesPosition]):
    @unless_stated
    def aims(self) -> Iterator[Aim]:
        board = self.position.board
        for objective in self.position.scenario.objectives:
            for label in objective.hexes:
                yield Aim(board.find(label), _VICTORY_POINT * objective.points)
        if self.position.state.turn <= _RING_TURNS:
            bridges = (hex for hex, name in board.towns.items() if name == _BRIDGE)
            yield from (Aim(hex, _VICTORY_POINT, lure=2) for hex in bridges)

    def posture(self) -> Posture:
        if self.side is Side.SOVIET:
            return Posture(
                drive=0.6, ambition=1.5, caution=0.3, thrift=0.7, ground=0.06, breach=0.02
            )
        return Posture(drive=0.4, ambition=0.25, caution=0.5, thrift=1.1, ground=0.1)

    def habits(self) -> Habits:
        return _HABITS[self.side]

    def weights(self) -> Weights:
        return WEIGHTS

    def landmarks(self) -> Mapping[str, bool | None]:
        position, events = self.position, dict[str, bool | None]()
        for first in position.scenario.objectives[:1]:
            around = position.board.beside(map(position.board.find, first.hexes))
            held = around & position.occupied(Side.AXIS)
            is_cut_off = held.isdisjoint(position.supplied_area(Side.AXIS))
            events[f"{first.name} is encircled"] = is_cut_off if held else None
        return events | {f"{x.name} falls": x.side is Side.SOVIET for x in position.objectives()}
