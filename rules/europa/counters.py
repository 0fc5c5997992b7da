"""Rules 1.3 and 1.4: what a counter is worth, at full strength and as a cadre."""

from collections.abc import Iterable
from enum import Enum
from typing import Self, cast

from pydantic import Field, model_validator

from rules.core.units import Counter, Kind, Size, Unit

DIVISIONAL = frozenset({Size.DIVISION, Size.CORPS})
"""Soviet tank, mechanized and cavalry corps act as divisions."""


class Role(Enum):
    """Which of its factors a unit fights with."""

    ATTACK = "attack"
    DEFENSE = "defense"


class EuropaCounter(Counter):
    """`cadre` is the strength on the back of a division that has one, in attack and defence."""

    cadre: int | None = Field(default=None, ge=1)

    @model_validator(mode="after")
    def _check_cadre(self) -> Self:
        if self.kind is Kind.AIR:
            raise ValueError(f"{self.name} is an air unit, but air support is counted in points")
        if self.kind is Kind.HEADQUARTERS and (self.attack or self.defense):
            raise ValueError(f"{self.name} is a headquarters, so its strength should be 0")
        if self.kind is Kind.HEADQUARTERS and self.size in DIVISIONAL:
            raise ValueError(f"{self.name} is a headquarters, so it cannot be a {self.size}")
        if self.cadre is not None and self.size not in DIVISIONAL:
            raise ValueError(f"{self.name} is a {self.size}, so it cannot have a cadre")
        if self.cadre is not None and self.cadre >= max(self.attack, self.defense):
            raise ValueError(f"the cadre of {self.name}, {self.cadre}, should be the weaker side")
        return self


def cadre_strength(unit: Unit) -> int | None:
    return cast(EuropaCounter, unit.counter).cadre


def is_cadre(unit: Unit) -> bool:
    return unit.losses > 0


def leaves_cadre(unit: Unit) -> bool:
    return not is_cadre(unit) and cadre_strength(unit) is not None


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
