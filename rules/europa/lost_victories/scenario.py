"""What Lost Victories adds to the family's tables: its objectives and its levels of victory."""

from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from rules.core.data import Data, require_distinct
from rules.core.hexes import Hex
from rules.core.units import Side
from rules.europa.scenario import EuropaScenario, Figure


class Objective(Data):
    """It scores only if the Soviet side holds every one of its hexes."""

    name: str
    hexes: tuple[str, ...] = Field(min_length=1)
    points: Figure


class Level(Data):
    """The result from `points` upward. One with no winner is a draw."""

    name: str
    points: Figure
    winner: Side | None = None


class LostVictoriesScenario(EuropaScenario):
    objectives: tuple[Objective, ...]
    levels: tuple[Level, ...] = Field(min_length=1)

    @cached_property
    def contested(self) -> frozenset[Hex]:
        goals = (self.board.find(label) for goal in self.objectives for label in goal.hexes)
        return super().contested.union(goals)

    def level(self, points: int) -> Level:
        return next(level for level in reversed(self.levels) if points >= level.points)

    @model_validator(mode="after")
    def _check_victory(self) -> Self:
        require_distinct((objective.name for objective in self.objectives), "objective")
        for objective in self.objectives:
            for label in objective.hexes:
                self.board.find(label)
        thresholds = [level.points for level in self.levels]
        if thresholds != sorted({0, *thresholds}):
            raise ValueError(f"the levels of victory should rise from 0 points, not {thresholds}")
        return self
