"""A unit's strength and condition. `Unit.losses` counts the strength points that it has lost."""

from collections.abc import Iterable
from enum import StrEnum
from typing import cast

from rules.core.ruleset import Badge
from rules.core.units import Unit
from rules.fire.rulebook import Rule
from rules.fire.scenario import FireCounter
from rules.mechanics import movement


class Mark(StrEnum):
    MOVED = movement.MOVED
    ATTACKED = "attacked"


HEAVY = "heavy"

BADGES: dict[str, Badge] = {
    Mark.MOVED: Badge("M", "Has moved", "used", Rule.MOVING),
    Mark.ATTACKED: Badge("A", "Has attacked", "used", Rule.ATTACKING),
    HEAVY: Badge("H", "Heavy armor", "good", Rule.SHIFTS),
}


def strength(unit: Unit) -> int:
    """Rule 1.3."""
    return unit.counter.attack - unit.losses


def total_strength(units: Iterable[Unit]) -> int:
    return sum(map(strength, units))


def is_armor(unit: Unit) -> bool:
    return cast(FireCounter, unit.counter).is_armor


def is_heavy(unit: Unit) -> bool:
    return cast(FireCounter, unit.counter).heavy
