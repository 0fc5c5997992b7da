"""Rule 3.1: how many units may share a hex."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.ruleset import Fault
from rules.core.units import Unit, ids
from rules.europa.counters import (
    cadre_strength,
    is_artillery,
    is_cadre,
    is_division,
    is_headquarters,
)
from rules.europa.position import EuropaPosition
from rules.europa.rulebook import Rule


def fits(position: EuropaPosition, stack: Sequence[Unit]) -> bool:
    """The largest units take the places that any unit may have. The rest count in REs.

    Rule 12.2: a headquarters takes no place.
    """
    limits = position.scenario.stacking
    if len(stack) <= limits.units:
        return True
    by_size = sorted(filterfalse(is_headquarters, stack), key=position.res, reverse=True)
    guns = ids(filter(is_artillery, by_size))[: limits.artillery]
    rest = [unit for unit in by_size if unit.id not in guns][limits.units :]
    return not any(map(is_division, rest)) and position.total_res(rest) <= limits.smaller_res


def has_room(position: EuropaPosition, hex: Hex, units: Sequence[Unit]) -> bool:
    """Whether `units`, as they are given, can stand with the others in a hex."""
    coming = ids(units)
    return fits(position, [*(x for x in position.stack(hex) if x.id not in coming), *units])


def why_no_room(position: EuropaPosition, hex: Hex, units: Sequence[Unit]) -> Refusal | None:
    if has_room(position, hex, units):
        return None
    return Refusal(Rule.STACKING, f"{_overstacked(position, hex, 'would be')}; make room first")


def faults(position: EuropaPosition) -> Iterator[Fault]:
    for hex, stack in position.stacks.items():
        if len(stack) > 1 and len({unit.counter.side for unit in stack}) > 1:
            yield Fault(f"both sides stand in {position.board.label(hex)}", hex)
        if not fits(position, stack):
            yield Fault(_overstacked(position, hex, "is"), hex)
    for unit in filter(is_cadre, position.state.units.values()):
        if cadre_strength(unit) is None:
            yield Fault(f"{unit.name} is reduced, but has no cadre", unit.location)


def _overstacked(position: EuropaPosition, hex: Hex, verb: str) -> str:
    limits = position.scenario.stacking
    return (
        f"{position.board.label(hex)} {verb} overstacked: a hex holds {limits.units} units, "
        f"{limits.smaller_res} REs of units smaller than a division, "
        f"and {limits.artillery} artillery units"
    )
