"""Rules 6.2 to 6.5: what a side owes after a battle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules.core.steps import UnitId
from rules.core.units import Unit
from rules.europa.counters import Role, printed, printed_total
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
            None if self.res is None else self.res - position.scenario.total_res(units),
            self.required - printed_total(armor, role),
            self.providers,
        )

    def capped(self, position: EuropaPosition, attackers: Sequence[Unit]) -> Self:
        """Rule 6.4: if no loss within `strength` would pay, the largest one within it is owed."""
        if self.strength is None or self.can_be_paid_within(position, attackers):
            return self
        return replace(self, strength=max(self._losses_within(position, attackers)))

    def can_be_paid_within(self, position: EuropaPosition, attackers: Sequence[Unit]) -> bool:
        """Whether some of these can pay for attrition without losing more than `strength`."""
        losses = self._losses_within(position, attackers)
        return any(lost == self.strength or res >= (self.res or 0) for lost, res in losses.items())

    def _losses_within(self, position: EuropaPosition, units: Sequence[Unit]) -> dict[int, float]:
        """Each total of attack strength that is within `strength`, and the most REs in it."""
        limit = self.strength or 0
        losses = {0: 0.0} if limit >= 0 else {}
        for unit in units:
            strength, size = printed(unit, Role.ATTACK), position.scenario.res(unit)
            for lost, res in list(losses.items()):
                if (total := lost + strength) <= limit:
                    losses[total] = max(losses.get(total, 0), res + size)
        return losses

    def __str__(self) -> str:
        """
        >>> str(Toll(strength=4, res=3))
        '3 REs or 4 strength points'
        """
        measures = (self.res, "RE"), (self.strength, "strength point")
        return " or ".join(
            f"{owed:g} {noun}{'' if owed == 1 else 's'}" for owed, noun in measures if owed
        )
