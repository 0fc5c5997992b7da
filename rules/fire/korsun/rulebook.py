"""The numbers of the rules that are this game's own."""

from enum import StrEnum


class OwnRule(StrEnum):
    LATE_FRONT = "2.4"
    REINFORCEMENTS = "7.1"
    CUT_OFF = "8.2"
    VICTORY = "8.3"
