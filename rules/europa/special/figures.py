"""The scenario's keys for the special rules. A rule that has none is not in force."""

from pydantic import Field

from rules.core.data import Data
from rules.core.units import Side
from rules.eastern_front import Nation


class HeldArmy(Data):
    """Rule 12.1. The city is every town whose name begins with `city`."""

    side: Side
    formation: str = Field(min_length=1)
    city: str = Field(min_length=1)
    year: int


class TankArmies(Data):
    """Rule 12.2. A headquarters is lost in the zones of the motorised units of `feared`."""

    side: Side
    corps_without_headquarters: int = Field(ge=1, le=100)
    armor_points: int = Field(ge=1, le=1000)
    feared: Nation


class LowOddsOverruns(Data):
    """Rule 12.4. `modifier` applies unless a motorised division or cadre takes part."""

    least_odds: int = Field(ge=1, le=1000)
    modifier: int = Field(ge=-9, le=9)


class SpecialRules(Data):
    sixth_army: HeldArmy | None = None
    tank_armies: TankArmies | None = None
    cavalry_exploits: bool = False
    low_odds_overruns: LowOddsOverruns | None = None
