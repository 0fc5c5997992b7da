"""Rule 3.1: how many units a hex holds."""

from collections.abc import Iterator, Sequence

from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.ruleset import Fault
from rules.core.units import Unit
from rules.fire.position import FirePosition
from rules.fire.rulebook import Rule


def excess(position: FirePosition, units: Sequence[Unit]) -> str | None:
    """The limit that a stack of one side's units breaks, if it breaks one."""
    if len(units) < 2:
        return None
    limits = position.scenario.armies[units[0].side].stacking
    for unit in units:
        if unit.counter.size in limits.alone:
            return f"a {unit.counter.size} stands alone"
    if len(units) <= limits.mixed:
        return None
    formation, *others = {unit.counter.formation for unit in units}
    if others or formation is None:
        return f"a hex holds only {counted(limits.mixed, 'unit')} unless all are of one formation"
    if limits.same_formation is not None and len(units) > limits.same_formation:
        return f"a hex holds only {counted(limits.same_formation, 'unit')} of {formation}"
    return None


def has_room(position: FirePosition, hex: Hex, entering: Sequence[Unit]) -> bool:
    return excess(position, (*position.stack(hex), *entering)) is None


def require_room(position: FirePosition, hex: Hex, entering: Sequence[Unit]) -> None:
    if limit := excess(position, (*position.stack(hex), *entering)):
        raise Refusal(Rule.STACKING, f"There is no room in {position.board.label(hex)}: {limit}")


def stacking_faults(position: FirePosition) -> Iterator[Fault]:
    for hex, stack in position.stacks.items():
        if any(unit.side is not stack[0].side for unit in stack):
            yield Fault(f"both sides stand in {position.board.label(hex)}", hex)
        elif limit := excess(position, stack):
            yield Fault(f"{position.board.label(hex)} is overstacked: {limit}", hex)
