"""The numbers under which every rulebook of the family states the shared rules."""

from enum import StrEnum


class Rule(StrEnum):
    SPENT = "2.3"
    DISPERSED = "2.4"
    CALENDAR = "2.5"

    STACKING = "3.1"
    OVERSTACKING = "3.2"
    ZONES = "3.3"

    MOVING = "4.1"
    ALLOWANCE = "4.2"
    ENTRENCHMENT = "4.5"

    ATTACKING = "5.1"
    ODDS = "5.2"
    COVER = "5.3"
    DISPERSED_DEFENDERS = "5.4"
    MUTUAL_SUPPORT = "5.5"

    RESULTS = "6.1"
    BREAKTHROUGH = "6.2"
    OVERRUN = "6.3"
    SURROUNDED = "6.4"
    NO_RETREAT = "6.5"
    EXCHANGE = "6.6"
    RETREAT = "6.7"
    ATTACKER_LOSSES = "6.8"
    ADVANCE = "6.9"

    AIR_UNITS = "7.1"
    BOMBING = "7.2"
    INTERCEPTION = "7.3"
    AIRDROP = "7.4"

    SUPPLY_LINES = "8.1"
    SUPPLY_STATUS = "8.3"
    SUPPLY_IN_COMBAT = "8.5"
    ISOLATION = "8.6"

    REINFORCEMENTS = "9.1"
    RAIL = "9.7"
    DISBANDING = "9.8"

    AXIS_VICTORY = "10.1"
    SOVIET_VICTORY = "10.2"
    LAST_TURN = "10.3"
