"""How the rules say no."""

from collections.abc import Iterable
from enum import StrEnum


class CoreRule(StrEnum):
    """The rules that every rulebook opens with, under these numbers."""

    MAP = "1.1"
    UNITS = "1.2"
    SEQUENCE = "2.1"
    STANDING_ORDERS = "2.2"


class Refusal(Exception):  # noqa: N818 - the rulebook's own noun
    """An order that the rules forbid, with a sentence that tells the player what to change.

    >>> str(Refusal("4.2", "C6 is too far"))
    'C6 is too far (rule 4.2).'
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} (rule {rule}).")
        self.rule = str(rule)


def first(objections: Iterable[Refusal | None]) -> Refusal | None:
    return next(filter(None, objections), None)


def enforce(objection: Refusal | None) -> None:
    """Raise what a `why_...` function found. Legal lists call the same function and skip it."""
    if objection is not None:
        raise objection
