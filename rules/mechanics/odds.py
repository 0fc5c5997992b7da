"""Combat tables that are read by odds."""

from bisect import bisect_right
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from rules.core.assessment import DIE
from rules.core.data import Data

Cell = TypeVar("Cell")
Odds = Annotated[str, Field(pattern=r"^[1-9]\d?:[1-9]\d?$")]


class OddsTable(Data, Generic[Cell]):
    """Columns from the worst odds to the best, and a row of cells for each modified roll."""

    columns: tuple[Odds, ...] = Field(min_length=1)
    rows: dict[int, tuple[Cell, ...]]

    @cached_property
    def ratios(self) -> list[Fraction]:
        return [Fraction(*map(int, column.split(":"))) for column in self.columns]

    @cached_property
    def _thresholds(self) -> list[float]:
        """Equal ratios divide to the same float, so odds that just reach a column get it."""
        return [float(ratio) for ratio in self.ratios]

    def allows(self, attack: float, defense: float) -> bool:
        """Whether the odds reach the first column."""
        lowest = self.ratios[0]
        return attack * lowest.denominator >= defense * lowest.numerator

    def column(self, attack: float, defense: float, shift: int = 0) -> str:
        """Round the odds down, then shift them, stopping at either end of the table."""
        last = len(self.columns) - 1
        index = bisect_right(self._thresholds, attack / defense) - 1 if defense else last
        return self.columns[min(max(index + shift, 0), last)]

    def cell(self, column: str, roll: int) -> Cell:
        """A roll beyond the table reads as its nearest row."""
        row = min(max(roll, min(self.rows)), max(self.rows))
        return self.rows[row][self.columns.index(column)]

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if self.ratios != sorted(set(self.ratios)):
            raise ValueError("the columns should rise from left to right")
        rolls = [*self.rows, *DIE]
        for roll in range(min(rolls), max(rolls) + 1):
            cells = len(self.rows.get(roll, ()))
            if cells != len(self.columns):
                raise ValueError(f"row {roll} has {cells} cells for {len(self.columns)} columns")
        return self
