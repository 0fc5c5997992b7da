"""Rule 12.2: motorised corps act together only under a Tank Army headquarters.

The limit is on where corps stand when a movement or exploitation phase ends. So an order is refused
only if it leaves too many that can go no further, and the end of a phase only while one still can.
"""

from collections.abc import Iterator, Sequence

from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit, ids, names
from rules.europa.counters import is_cadre, is_headquarters
from rules.europa.marks import Mark
from rules.europa.position import EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.scenario import EuropaScenario
from rules.mechanics.movement import destinations, why_not_move
from rules.mechanics.stacking import joined


def corps_in(scenario: EuropaScenario, units: Sequence[Unit]) -> list[Unit]:
    """The units that the limit counts."""
    corps = scenario.limited_corps
    return [unit for unit in units if unit.counter.id in corps and not is_cadre(unit)]


def surplus(scenario: EuropaScenario, units: Sequence[Unit]) -> list[Unit]:
    """The last of the corps, as far as they are too many to be together."""
    armies = scenario.tank_armies
    if armies is None or len(units) <= armies.corps_without_headquarters:
        return []
    extra = corps_in(scenario, units)[armies.corps_without_headquarters :]
    return [] if extra and any(map(is_headquarters, units)) else extra


def limit(scenario: EuropaScenario, stack: Sequence[Unit]) -> str | None:
    return "motorised corps need a headquarters" if surplus(scenario, stack) else None


def ways_out(position: EuropaPosition, corps: Unit) -> Iterator[Hex]:
    """The hexes within the limit to which a corps can still march."""
    if Mark.STOPPED not in corps.marks and not why_not_move(position, corps):
        for hex in destinations(position, corps):
            if not surplus(position.scenario, joined(position, hex, [corps])):
                yield hex


def why_not_join(position: EuropaPosition, movers: Sequence[Unit]) -> Refusal | None:
    """`movers` are as they would stand after their order, in the hex that it leads to."""
    hex = movers[0].hex
    if not corps_in(position.scenario, movers):
        return None
    stuck = _stuck(position, joined(position, hex, movers))
    if not stuck:
        return None
    reason = (
        f"{names(stuck)} cannot end the phase together in {position.board.label(hex)} without a "
        "Tank Army headquarters; send one ahead or along"
    )
    return Refusal(Rule.TANK_ARMIES, reason)


def why_not_leave(position: EuropaPosition, movers: Sequence[Unit]) -> Refusal | None:
    hex = movers[0].hex
    if not any(map(is_headquarters, movers)):
        return None
    stuck = _stuck(position, [x for x in position.stack(hex) if x.id not in ids(movers)])
    if not stuck:
        return None
    reason = f"{names(stuck)} can go no further, and need their headquarters with them"
    return Refusal(Rule.TANK_ARMIES, f"{reason} in {position.board.label(hex)}")


def why_not_overrun_together(position: EuropaPosition, units: Sequence[Unit]) -> Refusal | None:
    if not surplus(position.scenario, units):
        return None
    corps = names(corps_in(position.scenario, units))
    reason = f"{corps} can overrun together only if a Tank Army headquarters joins them"
    return Refusal(Rule.TANK_ARMIES, reason)


def why_not_risk_a_stop(position: EuropaPosition, movers: Sequence[Unit]) -> Refusal | None:
    """For an overrun that is rolled, and so may leave the movers where they stand."""
    hex, stopped = movers[0].hex, [unit.marked(Mark.STOPPED) for unit in movers]
    stuck = _stuck(position, joined(position, hex, stopped))
    if len(stuck) <= len(_stuck(position, position.stack(hex))):
        return None
    reason = (
        f"If the overrun failed, {names(stuck)} would end the phase together in "
        f"{position.board.label(hex)} without a Tank Army headquarters"
    )
    return Refusal(Rule.TANK_ARMIES, reason)


def due_to_leave(position: EuropaPosition, side: Side) -> Iterator[Unit]:
    """The corps in hexes over the limit that can still put it right."""
    corps = position.surviving(position.scenario.limited_corps)
    for stack in map(position.stack, dict.fromkeys(x.hex for x in corps if x.side is side)):
        if surplus(position.scenario, stack):
            able = (x for x in corps_in(position.scenario, stack) if any(ways_out(position, x)))
            yield from able


def why_not_end(position: EuropaPosition, side: Side) -> Refusal | None:
    corps = next(due_to_leave(position, side), None)
    if corps is None:
        return None
    crowd = names(corps_in(position.scenario, position.stack(corps.hex)))
    reason = (
        f"{crowd} share {position.board.label(corps.hex)} without a Tank Army headquarters. "
        "Part them, or bring one there, before you end the phase"
    )
    return Refusal(Rule.TANK_ARMIES, reason)


def _stuck(position: EuropaPosition, stack: Sequence[Unit]) -> list[Unit]:
    """The corps of a stack that cannot leave it, if they alone are over the limit."""
    if not surplus(position.scenario, stack):
        return []
    stuck = [
        unit for unit in corps_in(position.scenario, stack) if not any(ways_out(position, unit))
    ]
    return stuck if surplus(position.scenario, stuck) else []
