"""The numbers under which the strategic games state the rules that they share."""

from enum import StrEnum


class StrategicRule(StrEnum):
    WINTER = "5.6"

    SIBERIANS = "9.2"
    GAMBLE = "9.3"
    REPLACEMENT_POINTS = "9.4"
    REPLACEMENT_ENTRY = "9.5"
    BESIEGED = "9.6"
