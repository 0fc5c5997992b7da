"""The numbers under which every rulebook of the family states the shared rules."""

from enum import StrEnum


class Rule(StrEnum):
    CADRES = "1.4"
    OWNERSHIP = "1.5"
    WEATHER = "2.3"

    STACKING = "3.1"
    ZONES = "3.2"

    MOVING = "4.1"
    COSTS = "4.2"
    RAIL = "4.3"
    OVERRUN = "4.4"
    EXPLOITATION = "4.5"

    ATTACKING = "5.1"
    ODDS = "5.2"
    SUPPORT = "5.3"
    TERRAIN = "5.4"
    ARMOR = "5.5"
    REDUCED_ARMOR = "5.6"
    AIR = "5.7"

    RESULTS = "6.1"
    LOSSES = "6.2"
    REQUIRED_LOSSES = "6.3"
    ATTACKER_ATTRITION = "6.4"
    DEFENDER_ATTRITION = "6.5"

    RETREAT = "7.1"
    OFF_THE_MAP = "7.2"
    ADVANCE = "7.3"

    SUPPLY_LINES = "8.2"
    OUT_OF_SUPPLY = "8.3"
    ISOLATION = "8.4"

    ARRIVALS = "9.1"
    REPLACEMENTS = "9.2"

    SIXTH_ARMY = "12.1"
    TANK_ARMIES = "12.2"
    CAVALRY = "12.3"
    LOW_ODDS = "12.4"
