"""The numbers of the rules that are this game's own."""

from enum import StrEnum


class OwnRule(StrEnum):
    BLITZKRIEG = "5.7"
