"""Winning: at once, by a condition that is checked in the course of play, or by a level reached."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.core.play import Play
from rules.core.steps import Step
from rules.core.units import Side
from rules.mechanics.policies import Ruled

_Level = TypeVar("_Level")


def why_won(position: Ruled, side: Side) -> str | None:
    return position.rules.victory.sudden(position, side)


def points(position: Ruled, side: Side) -> int | None:
    """A side's victory points, in a game that counts them."""
    return position.rules.victory.points(position, side)


def declare_victory(play: Play[Ruled], side: Side) -> bool:
    """End the game if a side meets its condition, and say whether it did."""
    if reason := why_won(play.position, side):
        play.end_game(side, reason, play.position.rules.victory.sudden_rule(side))
    return reason is not None


def level_reached(
    levels: Iterable[_Level], least: Callable[[_Level], int], score: int
) -> _Level | None:
    """The highest level whose least score has been made."""
    return max((level for level in levels if least(level) <= score), key=least, default=None)


class VictoryCheck(Step[Ruled]):
    id = "victory_check"
    title = "Victory check"

    def proceed(self, play: Play[Ruled]) -> None:
        if not declare_victory(play, self.side):
            play.finish()
