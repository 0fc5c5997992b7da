"""The numbers of the rules that are this game's own."""

from enum import StrEnum


class OwnRule(StrEnum):
    RUINS = "5.6"

    EDGE_ENTRY = "9.2"
    PROMOTION = "9.3"
    ARMY_REPLACEMENTS = "9.4"
    TANK_REPLACEMENTS = "9.5"
    CITY_ENTRY = "9.6"

    OPENING_ENTRENCHMENT = "11.2"
