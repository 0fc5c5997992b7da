"""The orders that the family adds to the core's."""

from typing import Literal

from rules.core.orders import HexLabel, Order, UnitOrder


class Entrench(UnitOrder):
    """Dig in."""

    type: Literal["entrench"] = "entrench"


class Withhold(UnitOrder):
    """Send an arrival in an overstacked hex back to wait."""

    type: Literal["withhold"] = "withhold"


class Disband(UnitOrder):
    """Eliminate your own units by choice."""

    type: Literal["disband"] = "disband"


class Disperse(UnitOrder):
    """Choose the attackers that are Dispersed."""

    type: Literal["disperse"] = "disperse"


class Bomb(UnitOrder):
    """Send an air unit to bomb a hex."""

    type: Literal["bomb"] = "bomb"
    hex: HexLabel


class Airdrop(UnitOrder):
    """Send an air unit to supply the units around a hex."""

    type: Literal["airdrop"] = "airdrop"
    hex: HexLabel


class Intercept(UnitOrder):
    """Send an air unit against the enemy's mission."""

    type: Literal["intercept"] = "intercept"


class NoRetreat(Order):
    """Give the "No Retreat!" order: to the defenders of one attack, or to the whole side."""

    type: Literal["no_retreat"] = "no_retreat"


class StandFast(UnitOrder):
    """Give the "No Retreat!" order to only some of the defenders of one attack."""

    type: Literal["stand_fast"] = "stand_fast"


class AllowRetreat(Order):
    """Lift the whole side's "No Retreat!" order."""

    type: Literal["allow_retreat"] = "allow_retreat"


class Exchange(Order):
    """Offer, demand or accept an exchange in place of the combat result."""

    type: Literal["exchange"] = "exchange"


ORDERS: tuple[type[Order], ...] = (
    Entrench,
    Withhold,
    Disband,
    Disperse,
    Bomb,
    Airdrop,
    Intercept,
    NoRetreat,
    AllowRetreat,
    Exchange,
)
