"""The levels at which the computer plays. The API, the forms and `simulate` list these."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from rules.computer import novice, player
from rules.computer.expert import search
from rules.computer.rehearsal import Rehearsal
from rules.core.game import Game


class Level(StrEnum):
    """From the weakest to the strongest."""

    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"

    @property
    def summary(self) -> str:
        return _PROFILES[self].summary

    @property
    def is_slow(self) -> bool:
        """Whether a thought may take seconds, and so must wait apart from the quick ones."""
        return _PROFILES[self].is_slow


class _Profile(NamedTuple):
    rehearse: Callable[[Game, int], Rehearsal]
    summary: str
    is_slow: bool = False


_PROFILES = {
    Level.NOVICE: _Profile(
        novice.rehearse, "For a first game. It attacks rashly, and forgets its supply and flanks."
    ),
    Level.REGULAR: _Profile(
        player.rehearse, "Keeps a line, masses for its attacks, and looks one turn ahead."
    ),
    Level.EXPERT: _Profile(
        search.rehearse,
        "Tries several plans against your likely reply, and takes some seconds over a turn.",
        is_slow=True,
    ),
}


def rehearse(level: Level, game: Game, seed: int) -> Rehearsal:
    """The level's orders for the side on turn, up to and including the first that is sealed.

    The same level, position and seed always give the same orders.
    """
    return _PROFILES[level].rehearse(game, seed)
