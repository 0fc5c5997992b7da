"""Pieces of the sentences that the rules write for players."""

from collections.abc import Iterable


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as a sentence would.

    >>> listing(["C3", "C4", "D4"])
    'C3, C4 and D4'
    """
    words = list(words)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun.

    >>> counted(1, "hex", "hexes"), counted(2, "factor")
    ('1 hex', '2 factors')
    """
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
