"""Rules 3.4, 11.4 and 11.5: the Hungarians, the late starters, and the turn of surprise."""

from collections.abc import Iterator, Sequence

from rules.core.board import Hexside
from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.ruleset import Fault
from rules.core.units import Side, Unit
from rules.dispersal import policies
from rules.dispersal.barbarossa.position import BarbarossaPosition, is_surprise
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.eastern_front import Nation
from rules.mechanics.paths import Path
from rules.mechanics.policies import Closure

FROM_ROMANIA = "from_romania"
"""The mark of an Axis unit that has been in Romania during the turn of surprise."""

_RIVALS = {Nation.HUNGARIAN, Nation.ROMANIAN}

ROMANIA_IS_CLOSED = Closure(
    lambda at, unit: (
        at.scenario.romania if unit.counter.nation is Nation.HUNGARIAN else frozenset()
    ),
    lambda _, unit, _hex: Refusal(OwnRule.HUNGARIANS, f"{unit.name} may never enter Romania"),
)


def rivalry(stack: Sequence[Unit]) -> str | None:
    are_rivals = {unit.counter.nation for unit in stack} >= _RIVALS
    return "Hungarians and Romanians never share a hex" if are_rivals else None


def why_barred(position: BarbarossaPosition, units: Sequence[Unit], hex: Hex) -> Refusal | None:
    for unit in units:
        if hex in ROMANIA_IS_CLOSED.hexes(position, unit):
            return ROMANIA_IS_CLOSED.why(position, unit, hex)
    reason = rivalry([*units, *position.stack(hex)])
    return Refusal(OwnRule.HUNGARIANS, reason) if reason else None


def faults(position: BarbarossaPosition) -> Iterator[Fault]:
    yield from policies.faults(position)
    for unit in position.on_map(Side.AXIS):
        if unit.counter.nation in _RIVALS and why_barred(position, [unit], unit.hex):
            label = position.board.label(unit.hex)
            yield Fault(
                f"{unit.name} stands in {label}, against rule {OwnRule.HUNGARIANS}", unit.hex
            )


def may_recover(position: BarbarossaPosition, unit: Unit) -> bool:
    early = position.state.turn < position.scenario.opening.latest_turn
    return not (early and unit.id in position.scenario.setup.late_starters)


def fords(position: BarbarossaPosition, unit: Unit) -> frozenset[Hexside]:
    surprises = is_surprise(position) and unit.counter.nation is Nation.GERMAN
    return position.scenario.border_rivers if surprises else frozenset()


def mark_from_romania(position: BarbarossaPosition, unit: Unit, path: Path) -> Unit:
    is_bound = is_surprise(position) and unit.side is Side.AXIS
    passes = is_bound and not position.scenario.romania.isdisjoint(path)
    return unit.marked(FROM_ROMANIA) if passes else unit


def why_held_back(position: BarbarossaPosition, unit: Unit) -> Refusal | None:
    if FROM_ROMANIA in mark_from_romania(position, unit, (unit.hex,)).marks:
        reason = f"{unit.name} may not attack out of Romania until the second turn"
        return Refusal(OwnRule.SURPRISE, reason)
    return None
