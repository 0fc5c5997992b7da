"""Supply, in the terms that every game shares."""

from enum import StrEnum
from typing import NamedTuple


class Supply(StrEnum):
    SUPPLIED = "supplied"
    UNSUPPLIED = "unsupplied"
    ISOLATED = "isolated"


class OverlayRules(NamedTuple):
    """The numbers of the rules that explain zones of control, supply lines and their lack."""

    zone_of_control: str
    supply: str
    out_of_supply: str
