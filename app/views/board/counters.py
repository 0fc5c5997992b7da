"""What goes on the face of a counter, and where counters stand in a hex."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from app.views.board.geometry import Point, centre
from rules.core.data import Json
from rules.core.scenario import Scenario
from rules.core.units import Counter, factor_line
from rules.eastern_front import Kind, Nation, Size

# Each counter of a stack lies above and to the right of the one beneath. That leaves room for the
# stack's totals along the foot of the lowest, and for its badges down its left edge.
STACK = 16 - 16j
TOTALS = -8 + 37.5j
"""From the middle of the top counter."""
FIRST_BADGE = -35 - 22j
BADGE_STEP = 17

_LINE_WIDTH = 52
_TOTALS_WIDTH = 60


class Colours(NamedTuple):
    card: str
    edge: str
    ink: str


NATIONS: dict[str, Colours] = {
    Nation.GERMAN: Colours("#56666b", "#232c2f", "#fff"),
    Nation.ROMANIAN: Colours("#e0bb4f", "#6b5416", "#1d1a14"),
    Nation.HUNGARIAN: Colours("#4f7d4c", "#20391f", "#fff"),
    Nation.ITALIAN: Colours("#9dbdd0", "#3a5566", "#1d1a14"),
    Nation.SOVIET: Colours("#ad3a2b", "#54170f", "#fff"),
}

CROSSES = {Size.BRIGADE: 1, Size.DIVISION: 2, Size.CORPS: 3, Size.ARMY: 4, Size.FRONT: 5}


class Line(NamedTuple):
    text: str
    squeezed_to: int | None


class Face(NamedTuple):
    counter: Counter
    colours: Colours
    label: Line
    factors: Line | None


class Totals(NamedTuple):
    height: int
    factors: Line


class Piece(NamedTuple):
    unit: Json
    at: Point
    totals: Totals | None
    """Those of a stack, which its top counter bears."""


def face(counter: Counter, current: str | None) -> Face:
    """`current` are the factors that the view gives, which losses may have reduced."""
    printed = current or factor_line(counter.attack, counter.defense, counter.movement)
    factors = None if counter.kind is Kind.AIR else _line(printed, longest=5)
    return Face(counter, NATIONS[counter.nation], _line(counter.label, longest=6), factors)


def pieces(scenario: Scenario, units: list[Json]) -> Iterator[Piece]:
    """The units that are on the map, in the order given."""
    on_map = [unit for unit in units if unit["hex"]]
    stacks = defaultdict(list)
    for unit in on_map:
        stacks[unit["hex"]].append(unit)
    for unit in on_map:
        stack = stacks[unit["hex"]]
        last = len(stack) - 1
        offset = (stack.index(unit) - last / 2) * STACK / max(1, last)
        borne = totals(scenario, stack) if last and unit is stack[-1] else None
        yield Piece(unit, centre(scenario.board.find(unit["hex"])) + offset, borne)


def totals(scenario: Scenario, stack: list[Json]) -> Totals:
    """The sums of the counters' attack and defence, and the least of their movement."""
    attack, defense, movement = (
        [unit.get(factor, getattr(scenario.counter(unit["id"]), factor)) for unit in stack]
        for factor in ("attack", "defense", "movement")
    )
    text = factor_line(sum(attack), sum(defense), min(movement))
    return Totals(len(stack), _line(text, longest=7, width=_TOTALS_WIDTH))


def _line(text: str, longest: int, width: int = _LINE_WIDTH) -> Line:
    return Line(text, width if len(text) > longest else None)
