"""What an order would do, worked out before any die is rolled."""

from collections.abc import Callable

from rules.core.data import Data

DIE = range(1, 7)


class Factor(Data):
    """One line of the arithmetic, with the rule behind it."""

    text: str
    rule: str


class Chance(Data):
    result: str
    text: str
    rolls: tuple[int, ...]
    probability: float


class Assessment(Data):
    summary: str
    factors: tuple[Factor, ...] = ()
    chances: tuple[Chance, ...] = ()


def chances(outcome: Callable[[int], tuple[str, str]]) -> tuple[Chance, ...]:
    """Group the faces of the die, highest first, by the result and the words that each gives."""
    rolls: dict[tuple[str, str], list[int]] = {}
    for face in reversed(DIE):
        rolls.setdefault(outcome(face), []).insert(0, face)
    return tuple(
        Chance(result=result, text=text, rolls=tuple(faces), probability=len(faces) / len(DIE))
        for (result, text), faces in rolls.items()
    )
