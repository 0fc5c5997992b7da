"""The conditions that a unit can be in, and the badges that show them."""

from enum import StrEnum

from rules.core.ruleset import Badge
from rules.core.units import Unit
from rules.europa.rulebook import Rule
from rules.mechanics import movement


class Mark(StrEnum):
    MOVED = movement.MOVED
    RAILED = "railed"
    STOPPED = "stopped"
    ATTACKED = "attacked"
    UNSUPPLIED_1 = "unsupplied_1"
    UNSUPPLIED_2 = "unsupplied_2"
    UNSUPPLIED_3 = "unsupplied_3"
    UNSUPPLIED_4 = "unsupplied_4"
    ISOLATED = "isolated"


UNSUPPLIED = (Mark.UNSUPPLIED_1, Mark.UNSUPPLIED_2, Mark.UNSUPPLIED_3, Mark.UNSUPPLIED_4)
"""One for each turn out of supply. The last stands for every later turn too."""

CADRE = "cadre"
"""A badge but no mark, since `Unit.losses` says which units are cadres."""
HELD = "held"
"""Likewise, since it follows from a unit's formation, its isolation and the date."""

BADGES: dict[str, Badge] = {
    CADRE: Badge("C", "Cadre", "bad", Rule.CADRES),
    Mark.UNSUPPLIED_1: Badge("1", "First turn out of supply", "bad", Rule.OUT_OF_SUPPLY),
    Mark.UNSUPPLIED_2: Badge("2", "Second turn out of supply", "bad", Rule.OUT_OF_SUPPLY),
    Mark.UNSUPPLIED_3: Badge("3", "Third turn out of supply", "bad", Rule.OUT_OF_SUPPLY),
    Mark.UNSUPPLIED_4: Badge("4", "Four or more turns out of supply", "bad", Rule.OUT_OF_SUPPLY),
    Mark.ISOLATED: Badge("I", "Isolated", "bad", Rule.ISOLATION),
    HELD: Badge("H", "Held to its city", "bad", Rule.SIXTH_ARMY),
    Mark.MOVED: Badge("M", "Has moved in this phase", "used", Rule.MOVING),
    Mark.RAILED: Badge("R", "Has gone by rail in this phase", "used", Rule.RAIL),
    Mark.STOPPED: Badge("S", "Stopped in an overrun", "used", Rule.LOW_ODDS),
    Mark.ATTACKED: Badge("A", "Has attacked in this phase", "used", Rule.ATTACKING),
}


def turns_unsupplied(unit: Unit) -> int:
    if unit.marks:
        for turns, mark in enumerate(UNSUPPLIED, 1):
            if mark in unit.marks:
                return turns
    return 0
