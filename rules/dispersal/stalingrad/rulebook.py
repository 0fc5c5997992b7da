"""The numbers of the rules that are this game's own."""

from enum import StrEnum


class OwnRule(StrEnum):
    RUINS = "5.6"

    REINFORCEMENTS = "9.1"
    EDGE_ENTRY = "9.2"
    PROMOTION = "9.3"
    ARMY_REPLACEMENTS = "9.4"
    TANK_REPLACEMENTS = "9.5"
    CITY_ENTRY = "9.6"
    RAIL = "9.7"
    DISBANDING = "9.8"

    AXIS_VICTORY = "10.1"
    SOVIET_VICTORY = "10.2"
    LAST_TURN = "10.3"

    OPENING_ENTRENCHMENT = "11.2"
