"""Rules 6.2 to 6.5: what a side owes after a battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rules.core.steps import UnitId
from rules.core.units import Unit
from rules.europa.counters import Role, printed_total
from rules.europa.position import EuropaPosition


@dataclass(frozen=True)
class Toll:
    """Paid in printed `strength` or in `res`, whichever is reached first. Attrition has `res`.

    Of the strength, `required` must come from the `providers` of armor or antitank effects.
    """

    strength: float | None = None
    res: float | None = None
    required: float = 0
    providers: tuple[UnitId, ...] = ()

    @property
    def is_paid(self) -> bool:
        is_reached = any(owed is not None and owed <= 0 for owed in (self.strength, self.res))
        return is_reached and self.required <= 0

    def after(self, position: EuropaPosition, lost: Iterable[Unit], role: Role) -> Self:
        """What is still owed. A division counts in full, though it leaves a cadre."""
        units = list(lost)
        armor = [unit for unit in units if unit.id in self.providers]
        return type(self)(
            None if self.strength is None else self.strength - printed_total(units, role),
            None if self.res is None else self.res - position.total_res(units),
            self.required - printed_total(armor, role),
            self.providers,
        )

    def __str__(self) -> str:
        """
        >>> str(Toll(strength=4, res=3))
        '3 REs or 4 strength points'
        """
        measures = (self.res, "RE"), (self.strength, "strength point")
        return " or ".join(
            f"{owed:g} {noun}{'' if owed == 1 else 's'}" for owed, noun in measures if owed
        )
