"""The computer player's goals: the cities that score, and the bridge behind the 6th Army."""

from collections.abc import Iterator, Mapping

from rules.core.doctrine import Aim, Temper
from rules.core.units import Side
from rules.europa.doctrine import EuropaDoctrine
from rules.europa.lost_victories.position import LostVictoriesPosition
from rules.europa.lost_victories.victory import scoring

_VICTORY_POINT = 30
_BRIDGE = 20


class LostVictoriesDoctrine(EuropaDoctrine[LostVictoriesPosition]):
    def aims(self) -> Iterator[Aim]:
        board = self.position.board
        for objective in self.position.scenario.objectives:
            for label in objective.hexes:
                yield Aim(board.find(label), _VICTORY_POINT * objective.points)

    def temper(self) -> Temper:
        if self.side is Side.SOVIET:
            return Temper(drive=0.6, ambition=1.5, caution=0.3, thrift=0.7, ground=0.06)
        return Temper(drive=0.4, ambition=0.5, caution=0.4, thrift=1.1, ground=0.1)

    def landmarks(self) -> Mapping[str, bool]:
        position = self.position
        first = position.scenario.objectives[0]
        city = set(map(position.board.find, first.hexes))
        scored = scoring(position)
        return {
            f"{first.name} is cut off": city.isdisjoint(position.supplied_area(Side.AXIS)),
            **{f"{x.name} falls": x in scored for x in position.scenario.objectives},
        }

    def score(self) -> int | None:
        is_scored = self.side is Side.SOVIET
        return sum(objective.points for objective in scoring(self.position)) if is_scored else None
