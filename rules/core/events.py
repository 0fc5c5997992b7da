"""What happened, as the log keeps it.

Each event carries its own sentence, so an old game reads the same whatever the rules become.
"""

from typing import Literal

from rules.core.data import Data
from rules.core.units import Side


class Event(Data):
    type: str
    text: str
    rule: str | None = None
    side: Side | None = None
    units: tuple[str, ...] = ()
    hex: str | None = None


class TurnBegan(Event):
    type: Literal["turn"] = "turn"
    weather: str
    roll: int | None = None


class PhaseBegan(Event):
    type: Literal["phase"] = "phase"
    phase: str


class Moved(Event):
    """Units changed hexes. `path` runs from where they stood to where they stopped."""

    type: Literal["move", "rail", "retreat", "advance"]
    path: tuple[str, ...]


class Arrived(Event):
    type: Literal["arrival"] = "arrival"


class Eliminated(Event):
    type: Literal["loss"] = "loss"


class Affected(Event):
    """Units changed their condition where they stand."""

    type: Literal["status"] = "status"


class Decided(Event):
    """A player, or their standing orders, chose something that moves no counter."""

    type: Literal["decision"] = "decision"


class GameEnded(Event):
    type: Literal["game_over"] = "game_over"
    winner: Side | None
