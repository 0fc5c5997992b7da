"""Elo ratings from a list of results. docs/club.md gives the method."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

FIRST_RATING = 1500
K = 32
"""The most that one game can win or lose."""
SETTLED_AFTER = 5
"""Games. Until then a rating is provisional."""


class Encounter(NamedTuple):
    """`score` is the Axis player's: 1, ½ or 0."""

    game_id: str
    axis: int
    soviet: int
    score: float


@dataclass
class Record:
    rating: float = FIRST_RATING
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, score: float, change: float = 0) -> None:
        self.rating += change
        self.wins += score == 1
        self.draws += 0 < score < 1
        self.losses += score == 0


class Ratings(NamedTuple):
    """`axis_gains` is by game. What the Axis player gained, the Soviet player lost."""

    records: dict[int, Record]
    axis_gains: dict[str, float]


def rate(encounters: Iterable[Encounter]) -> Ratings:
    records: defaultdict[int, Record] = defaultdict(Record)
    gains = {}
    for game in encounters:
        axis, soviet = records[game.axis], records[game.soviet]
        expected = 1 / (1 + 10 ** ((soviet.rating - axis.rating) / 400))
        gains[game.game_id] = gain = K * (game.score - expected)
        axis.add(game.score, gain)
        soviet.add(1 - game.score, -gain)
    return Ratings(dict(records), gains)
