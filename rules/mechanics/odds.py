"""Combat tables that are read by odds."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from rules.core.assessment import DIE
from rules.core.checks import Checked, Flaw, uneven_rows

Cell = TypeVar("Cell")
Odds = Annotated[str, Field(pattern=r"^[1-9]\d?:[1-9]\d?$")]


class OddsTable(Checked, Generic[Cell]):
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

    def flaws(self) -> Iterator[Flaw]:
        if self.ratios != sorted(set(self.ratios)):
            yield Flaw("the columns should rise from left to right", ("columns",))
        rolls = {*self.rows, *DIE}
        following = {roll + 1 for roll in rolls} - {max(rolls) + 1}
        yield from uneven_rows(self.rows, rolls | following, len(self.columns))
