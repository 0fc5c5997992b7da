"""The fire table, which is read by total strength and not by odds."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.core.assessment import DIE
from rules.core.checks import Checked, Flaw, uneven_rows
from rules.core.prose import counted

_NO_EFFECT = "-"


class Effect(NamedTuple):
    """Rule 6.1: `option` is taken as losses or as hexes of retreat, and `mandatory` as losses."""

    option: int
    mandatory: int = 0

    @classmethod
    def of(cls, cell: str) -> "Effect":
        """Read a cell of the table. Raises ValueError if it is none.

        >>> Effect.of("2/1"), Effect.of("-")
        (Effect(option=2, mandatory=1), Effect(option=0, mandatory=0))
        """
        if cell == _NO_EFFECT:
            return cls(0)
        numbers = cell.split("/")
        if len(numbers) > 2 or not set(numbers) <= set("123456789"):
            raise ValueError(f"the fire result {cell} should be written as -, 1 or 2/1")
        return cls(*map(int, numbers))

    @property
    def meaning(self) -> str:
        if not self.option:
            return "No effect"
        retreat = f"retreats {counted(self.option, 'hex', 'hexes')}"
        if not self.mandatory:
            return f"The target takes {losses(self.option)}, or {retreat}"
        return f"The target takes {losses(self.mandatory)}, then {self.option} more or {retreat}"


def losses(count: int) -> str:
    return counted(count, "loss", "losses")


def _readable(cell: str) -> str:
    Effect.of(cell)
    return cell


class FireTable(Checked):
    """`columns` gives the least strength of each column, and `rows` the cells for each roll."""

    columns: tuple[int, ...] = Field(min_length=1)
    rows: dict[int, tuple[Annotated[str, AfterValidator(_readable)], ...]]

    @cached_property
    def headings(self) -> list[str]:
        """The columns as they are printed: "1-2", "3-4", and so on to "38+"."""
        spans = [(least, following - 1) for least, following in pairwise(self.columns)]
        closed = [f"{least}-{most}" if most > least else str(least) for least, most in spans]
        return [*closed, f"{self.columns[-1]}+"]

    def column(self, strength: int, shift: int = 0) -> str:
        """Rule 5.6: shifts stop at either end of the table."""
        index = bisect_right(self.columns, strength) - 1 + shift
        return self.headings[min(max(index, 0), len(self.columns) - 1)]

    def cell(self, column: str, roll: int) -> str:
        return self.rows[roll][self.headings.index(column)]

    def flaws(self) -> Iterator[Flaw]:
        if self.columns[0] != 1 or list(self.columns) != sorted(set(self.columns)):
            yield Flaw(f"the columns {list(self.columns)} should rise from 1", ("columns",))
        for roll in sorted(self.rows.keys() - DIE):
            yield Flaw(f"there is a row {roll}, which no die can roll", ("rows", str(roll)))
        yield from uneven_rows(self.rows, DIE, len(self.columns))
