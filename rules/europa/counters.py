"""Rules 1.3 and 1.4: what a counter is worth, at full strength and as a cadre."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import cast

from pydantic import Field

from rules.core.checks import Checked, Flaw
from rules.core.units import Unit
from rules.eastern_front import Counter, Kind, Size

DIVISIONAL = frozenset({Size.DIVISION, Size.CORPS})
"""Soviet tank, mechanized and cavalry corps act as divisions."""


class Role(Enum):
    """Which of its factors a unit fights with."""

    ATTACK = "attack"
    DEFENSE = "defense"


class EuropaCounter(Counter, Checked):
    """`cadre` is the strength on the back of a division that has one, in attack and defence."""

    cadre: int | None = Field(default=None, ge=1)

    def flaws(self) -> Iterator[Flaw]:
        name, cadre = self.name, self.cadre
        if self.kind is Kind.AIR:
            yield Flaw(f"{name} is an air unit, but air support is counted in points", ("kind",))
        elif self.kind is Kind.HEADQUARTERS and (self.attack or self.defense):
            yield Flaw(f"{name} is a headquarters, so its strength should be 0", ("attack",))
        elif self.kind is Kind.HEADQUARTERS and self.size in DIVISIONAL:
            yield Flaw(f"{name} is a headquarters, so it cannot be a {self.size}", ("size",))
        elif cadre is not None and self.size not in DIVISIONAL:
            yield Flaw(f"{name} is a {self.size}, so it cannot have a cadre", ("cadre",))
        elif cadre is not None and cadre >= max(self.attack, self.defense):
            yield Flaw(f"the cadre of {name}, {cadre}, should be the weaker side", ("cadre",))


def cadre_strength(unit: Unit) -> int | None:
    return cast(EuropaCounter, unit.counter).cadre


def is_cadre(unit: Unit) -> bool:
    return unit.losses > 0


def leaves_cadre(unit: Unit) -> bool:
    return not is_cadre(unit) and cadre_strength(unit) is not None


def remnant(unit: Unit) -> int:
    """The strength that a loss would leave of a unit."""
    return 0 if is_cadre(unit) else cadre_strength(unit) or 0


def is_division(unit: Unit) -> bool:
    return unit.counter.size in DIVISIONAL and not unit.losses


def is_artillery(unit: Unit) -> bool:
    return unit.counter.kind is Kind.ARTILLERY


def is_headquarters(unit: Unit) -> bool:
    return unit.counter.kind is Kind.HEADQUARTERS


def has_zone(unit: Unit) -> bool:
    """Rule 3.2."""
    return is_division(unit) and not is_artillery(unit)


def printed(unit: Unit, role: Role) -> int:
    """The strength on the side of the counter that is showing."""
    if is_cadre(unit):
        return cadre_strength(unit) or 0
    return unit.counter.attack if role is Role.ATTACK else unit.counter.defense


def printed_total(units: Iterable[Unit], role: Role) -> int:
    return sum(printed(unit, role) for unit in units)
