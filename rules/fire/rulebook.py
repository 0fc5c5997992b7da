"""The numbers under which the family's rulebook states its rules."""

from enum import StrEnum


class Rule(StrEnum):
    STEPS = "1.3"
    WEATHER = "2.3"

    LATE_FRONT = "2.4"
    STACKING = "3.1"
    ZONES = "3.2"

    MOVING = "4.1"
    ALLOWANCE = "4.2"
    CLOSED_HEXES = "4.3"

    ATTACKING = "5.1"
    DEFENSIVE_FIRE = "5.2"
    OFFENSIVE_FIRE = "5.3"
    STRENGTH = "5.4"
    SHIFTS = "5.5"

    RESULTS = "6.1"
    LOSSES = "6.2"
    RETREAT = "6.3"
    ADVANCE = "6.4"
    REINFORCEMENTS = "7.1"
    CUT_OFF = "8.2"
    VICTORY = "8.3"
