"""Lists that may be too long for a sentence."""

from collections.abc import Sequence

from rules.core.prose import listing

_MOST_NAMED = 5


def abridged(words: Sequence[str], conjunction: str = "and") -> str:
    """As `listing`, with a count in place of the last words of a long list.

    >>> abridged("ABCDE"), abridged("ABCDEF", "or")
    ('A, B, C, D and E', 'A, B, C, D or 2 more')
    """
    if len(words) > _MOST_NAMED:
        words = [*words[: _MOST_NAMED - 1], f"{len(words) - _MOST_NAMED + 1} more"]
    return listing(words, conjunction)
