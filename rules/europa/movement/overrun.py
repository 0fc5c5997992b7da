"""Rule 4.4: destroying a much weaker enemy in the course of a move."""

from collections.abc import Iterator, Sequence

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.units import Unit, names
from rules.europa.combat.strength import attack_strength, attackers, defenders, defense_strength
from rules.europa.effects import destroy
from rules.europa.marks import Mark
from rules.europa.movement.march import charge, going, points_left
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.mechanics.travel import relocate


def overrun_cost(position: EuropaPosition, unit: Unit, target: Hex) -> int:
    return going(position, unit).cost(unit.hex, target) + position.scenario.movement.overrun_cost


def why_not_overrun(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Refusal | None:
    """`units` stand in one hex."""
    label, first = position.board.label(target), units[0]
    if target not in position.occupied(first.side.enemy):
        return Refusal(Rule.OVERRUN, f"There is no enemy unit in {label}")
    if target not in position.board.neighbours[first.hex]:
        return Refusal(Rule.OVERRUN, f"Move next to {label} first")
    for unit in units:
        cost, left = overrun_cost(position, unit, target), points_left(position, unit)
        if cost > left:
            points = counted(left, "movement point")
            return Refusal(Rule.OVERRUN, f"{unit.name} has {points}; the overrun needs {cost}")
    attack, defense = attack_strength(position, units, target), defense_strength(position, target)
    odds = position.scenario.movement.overrun_odds
    if not attack or attack < odds * defense:
        reason = f"{attack:g} against {defense:g} is below the {odds}:1 that an overrun needs"
        return Refusal(Rule.OVERRUN, reason)
    return None


def overruns(
    position: EuropaPosition, unit: Unit, stack: Sequence[Unit]
) -> Iterator[tuple[Hex, list[Unit]]]:
    """The hexes that a unit can overrun: alone, or else with all of `stack` that can pay."""
    for target in sorted(position.board.neighbours[unit.hex] & position.occupied(unit.side.enemy)):
        able = [x for x in stack if overrun_cost(position, x, target) <= points_left(position, x)]
        if unit in able and not why_not_overrun(position, able, target):
            together = [unit, *(other for other in able if other.id != unit.id)]
            yield target, together if why_not_overrun(position, [unit], target) else [unit]


def assess_overrun(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Assessment:
    attack, defense = attack_strength(position, units, target), defense_strength(position, target)
    cost = counted(max(overrun_cost(position, unit, target) for unit in units), "movement point")
    parts = (*attackers(position, units, target), *defenders(position, target))
    return Assessment(
        summary=f"Overrun at {attack:g} against {defense:g}, for {cost}",
        factors=tuple(part.factor for part in parts),
    )


def overrun(play: EuropaPlay, units: Sequence[Unit], target: Hex) -> None:
    """The victims leave no cadre, and the victors may move on with the points that are left."""
    position = play.position
    enforce(why_not_overrun(position, units, target))
    for unit in units:
        charge(play, unit, overrun_cost(position, unit, target))
    destroy(play, position.stack(target), Rule.OVERRUN, f"overrun by {names(units)}")
    victors = [unit.unmarked(Mark.MOVED) for unit in units]
    relocate(play, victors, (units[0].hex, target), "move", Rule.OVERRUN)
