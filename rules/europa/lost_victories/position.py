"""The position in Lost Victories: who holds each objective."""

from collections.abc import Iterable
from enum import StrEnum

from rules.core.hexes import Hex
from rules.core.position import Goal
from rules.core.units import Side
from rules.europa.lost_victories.scenario import LostVictoriesScenario, Objective
from rules.europa.position import EuropaPosition


class Holding(StrEnum):
    AXIS = "Axis"
    DIVIDED = "Divided"
    SCORING = "Soviet"


_COUNTS_FOR = {Holding.AXIS: Side.AXIS, Holding.SCORING: Side.SOVIET}


class LostVictoriesPosition(EuropaPosition):
    scenario: LostVictoriesScenario

    def holding(self, objective: Objective) -> Holding:
        """Rule 10.1: an objective scores when all of it is Soviet, supplied or not."""
        hexes = self._hexes(objective)
        taken = hexes & self.controlled(Side.SOVIET)
        if taken != hexes:
            return Holding.DIVIDED if taken else Holding.AXIS
        return Holding.SCORING

    def objectives(self) -> Iterable[Goal]:
        return [
            Goal(x.name, self._hexes(x), x.points, _COUNTS_FOR.get(self.holding(x)))
            for x in self.scenario.objectives
        ]

    def _hexes(self, objective: Objective) -> frozenset[Hex]:
        return frozenset(map(self.board.find, objective.hexes))
