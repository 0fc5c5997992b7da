"""The orders that this game adds to the family's."""

from typing import Literal

from rules.core.orders import HexLabel, Order, UnitOrder


class Invade(Order):
    """Choose the turn on which the game begins."""

    type: Literal["invade"] = "invade"
    turn: int


class Express(UnitOrder):
    """Move a unit by rail at a higher price, so that it is not Dispersed."""

    type: Literal["express"] = "express"
    to: HexLabel


class Muster(UnitOrder):
    """Bring a lost unit in as a reinforcement, with the Siberian Reserve's points."""

    type: Literal["muster"] = "muster"
    to: HexLabel


class Stop(Order):
    """End the game instead of taking your turn."""

    type: Literal["stop"] = "stop"


class PlayOn(Order):
    """Take your turn, and agree to play on past the game's usual end."""

    type: Literal["play_on"] = "play_on"


OWN_ORDERS: tuple[type[Order], ...] = (Invade, Express, Muster, Stop, PlayOn)
