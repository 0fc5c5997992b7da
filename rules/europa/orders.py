"""The orders that the family adds to the core's."""

from typing import Literal

from pydantic import Field

from rules.core.orders import HexLabel, Order, UnitOrder


class Overrun(UnitOrder):
    """Move from one hex into the next, destroying the weaker enemy in it, or rolling for it."""

    type: Literal["overrun"] = "overrun"
    to: HexLabel


class Replace(UnitOrder):
    """Spend replacement points to bring back eliminated units."""

    type: Literal["replace"] = "replace"


class Rebuild(UnitOrder):
    """Spend replacement points to bring cadres back to full strength."""

    type: Literal["rebuild"] = "rebuild"


class AirSupport(Order):
    """Add air points to your next attack, or to the defence that you are asked about."""

    type: Literal["air_support"] = "air_support"
    points: int = Field(ge=1, le=100)


ORDERS: tuple[type[Order], ...] = (Overrun, Replace, Rebuild, AirSupport)
