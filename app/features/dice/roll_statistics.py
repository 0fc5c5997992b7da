"""How a run of rolls compares with what fair dice give."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from pydantic import BaseModel, Field

FACES = range(1, 7)
FEWEST_TO_JUDGE = 30
"""Rolls. The chi-squared test wants five expected of each face."""


# The API's schema takes its name from this class.
class Spread(BaseModel):
    rolls: int
    counts: list[int] = Field(description="How often each face came up, from 1 to 6.")
    mean: float
    usual: tuple[int, int] = Field(
        description="With fair dice, a face's count lies in this range at least 19 times in 20."
    )
    chance: float | None = Field(
        description="That fair dice are at least this uneven, by the chi-squared test. "
        f"Null with fewer than {FEWEST_TO_JUDGE} rolls."
    )


def roll_statistics(values: Sequence[int]) -> Spread:
    counts, rolls = [values.count(face) for face in FACES], len(values)
    return Spread(
        rolls=rolls,
        counts=counts,
        mean=sum(values) / rolls,
        usual=_usual_counts(rolls),
        chance=_chance(counts) if rolls >= FEWEST_TO_JUDGE else None,
    )


def _usual_counts(rolls: int) -> tuple[int, int]:
    """The binomial distribution without a fortieth at either end."""
    at_most = list(accumulate(_chance_of_count(count, rolls) for count in range(rolls + 1)))
    return bisect(at_most, 1 / 40), bisect(at_most, 39 / 40)


def _chance_of_count(count: int, rolls: int) -> float:
    """Worked in logarithms, since the number of ways soon overflows a float."""
    ways = math.lgamma(rolls + 1) - math.lgamma(count + 1) - math.lgamma(rolls - count + 1)
    return math.exp(ways + (rolls - count) * math.log(5) - rolls * math.log(6))


def _chance(counts: Sequence[int]) -> float:
    """The upper tail of the chi-squared distribution, in its closed form for five degrees."""
    expected = sum(counts) / len(counts)
    x = sum((count - expected) ** 2 for count in counts) / expected
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
