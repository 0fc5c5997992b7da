"""The numbers of the rules that are this game's own."""

from enum import StrEnum


class OwnRule(StrEnum):
    HUNGARIANS = "3.4"

    EXPRESS = "9.9"
    AXIS_REPLACEMENTS = "9.10"

    STOPPING = "10.4"
    PLAYING_ON = "10.5"

    OPENING_MONTH = "11.1"
    HISTORICAL_SET_UP = "11.2"
    FREE_SET_UP = "11.3"
    LATE_STARTERS = "11.4"
    SURPRISE = "11.5"
