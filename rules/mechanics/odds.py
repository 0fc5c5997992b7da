"""Combat tables that are read by odds."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from rules.core.assessment import DIE, Assessment, Factor
from rules.core.checks import Checked, Flaw, uneven_rows
from rules.core.events import Event
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.ruleset import Chart

Cell = TypeVar("Cell")
Odds = Annotated[str, Field(pattern=r"^[1-9]\d?:[1-9]\d?$")]


class Shift(NamedTuple):
    """Columns in the attacker's favour."""

    columns: int
    reason: str
    rule: str

    def factor(self, better: str, worse: str) -> Factor:
        way = better if self.columns > 0 else worse
        text = f"{self.reason}: {counted(abs(self.columns), 'column')} {way}"
        return Factor(text=text, rule=self.rule)


class CombatAssessment(Assessment):
    attack: int | float
    defense: int | float
    shift: int = 0
    column: str
    modifier: int


class Fought(Event):
    """A roll on the table. `result` is the cell as it is printed."""

    type: Literal["combat"] = "combat"
    defenders: tuple[str, ...]
    attack: int | float
    defense: int | float
    shift: int = 0
    column: str
    roll: int
    modifier: int
    result: str
    factors: tuple[Factor, ...]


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

    def why_too_weak(self, attack: float, defense: float, rule: str) -> Refusal | None:
        if self.allows(attack, defense):
            return None
        odds = f"{attack:g} against {defense:g}"
        return Refusal(rule, f"{odds} is below {self.columns[0]}; add attackers")

    def column(self, attack: float, defense: float, shift: int = 0) -> str:
        """Round the odds down, then shift them, stopping at either end of the table."""
        last = len(self.columns) - 1
        index = bisect_right(self._thresholds, attack / defense) - 1 if defense else last
        return self.columns[min(max(index + shift, 0), last)]

    def cell(self, column: str, roll: int) -> Cell:
        """A roll beyond the table reads as its nearest row."""
        row = min(max(roll, min(self.rows)), max(self.rows))
        return self.rows[row][self.columns.index(column)]

    def chart(self, *, highest_first: bool) -> Chart:
        rows = sorted(self.rows.items(), reverse=highest_first)
        return Chart(["Die", *self.columns], [[str(x), *map(str, cells)] for x, cells in rows])

    def flaws(self) -> Iterator[Flaw]:
        if self.ratios != sorted(set(self.ratios)):
            yield Flaw("the columns should rise from left to right", ("columns",))
        rolls = {*self.rows, *DIE}
        following = {roll + 1 for roll in rolls} - {max(rolls) + 1}
        yield from uneven_rows(self.rows, rolls | following, len(self.columns))
