"""The strength that stands on a board, and what a passage costs."""

from collections.abc import Iterable

from app.features.review.course import Passage
from rules.core.data import Json
from rules.core.units import Side

_GREATEST_FACTOR = 99


def strength(unit: Json) -> float:
    """The mean of the attack and defence factors that its counter shows."""
    factors: list[int] = [unit["attack"], unit["defense"]]
    if not all(0 <= factor <= _GREATEST_FACTOR for factor in factors):
        raise ValueError(f"no counter has the factors of {unit['id']}")
    return sum(factors) / 2


def on_map(board: Json, side: Side) -> list[Json]:
    return [unit for unit in board["units"] if unit["hex"] and unit["side"] == side]


def stack(board: Json, label: str | None) -> list[Json]:
    return [unit for unit in board["units"] if unit["hex"] and unit["hex"] == label]


def losses(passage: Passage) -> Iterable[tuple[Json, float]]:
    """Each unit that was eliminated or reduced, with the strength that it lost."""
    fallen = {x for entry in passage.entries if entry.type == "loss" for x in entry.units}
    for before, after in zip(passage.before["units"], passage.after["units"], strict=True):
        if before["id"] in fallen:
            yield before, strength(before)
        elif before is not after and before["hex"] and after["hex"]:
            fall = strength(before) - strength(after)
            if fall > 0:
                yield before, fall
