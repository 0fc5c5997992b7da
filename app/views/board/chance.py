"""Irregularity that comes out the same in every drawing."""

from hashlib import blake2b

from app.views.board.geometry import Point


def share(*key: object) -> float:
    """A number from 0 up to 1 that depends only on the key."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=4).digest()) / 2**32


def between(low: float, high: float, *key: object) -> float:
    return low + (high - low) * share(*key)


def nudge(reach: float, *key: object) -> Point:
    """An offset of up to `reach` on each axis."""
    return complex(between(-reach, reach, "x", *key), between(-reach, reach, "y", *key))
