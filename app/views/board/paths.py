"""Turns points into short SVG path data."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from app.views.board.geometry import Point


def number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


def pair(point: Point) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def whole(point: Point, step: int = 1) -> Point:
    return complex(round(point.real / step), round(point.imag / step)) * step


def polygon(points: Sequence[Point]) -> str:
    steps = " ".join(pair(after - before) for before, after in pairwise(points))
    return f"M{pair(points[0])}l{steps}z".replace(" -", "-")


def dots(points: Iterable[Point]) -> str:
    """Strokes of no length, which round caps turn into discs."""
    return "".join(f"M{pair(whole(point))}h0" for point in points)


def curve(start: Point, *points: Point) -> str:
    """A quadratic or a cubic curve. Measured from their starts, many are alike, and compress."""
    steps = " ".join(pair(point - start) for point in points)
    return f"M{pair(start)}{'q' if len(points) == 2 else 'c'}{steps}"


def rounded(points: Sequence[Point]) -> str:
    """A smooth loop that touches the middle of each side of a polygon."""
    corners = [whole(point) for point in points]
    middles = [(a + b) / 2 for a, b in pairwise([corners[-1], *corners, corners[0]])]
    # Each control point mirrors the one before it, which is just what `t` assumes.
    steps = " ".join(pair(after - before) for before, after in pairwise(middles[1:]))
    first = f"{pair(corners[0] - middles[0])} {pair(middles[1] - middles[0])}"
    return f"M{pair(middles[0])}q{first}t{steps}z".replace(" -", "-")


def along(start: Point, control: Point, end: Point, share: float) -> Point:
    """The point some share of the way along a quadratic curve."""
    rest = 1 - share
    return rest * rest * start + 2 * rest * share * control + share * share * end
