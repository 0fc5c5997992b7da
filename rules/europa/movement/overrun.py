"""Rules 4.4 and 12.4: running down a weaker enemy in the course of a move."""

from collections.abc import Iterator, Sequence

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.units import Unit, ids, names
from rules.europa.combat.air import DefensiveAir
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import Battle
from rules.europa.combat.strength import attack_strength, attackers, defenders, defense_strength
from rules.europa.counters import Role, printed
from rules.europa.effects import destroy
from rules.europa.marks import Mark
from rules.europa.movement.march import charge, going, points_left
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import commanded_stacks
from rules.europa.special.low_odds import least_overrun_odds
from rules.europa.special.sixth_army import why_held
from rules.europa.special.tank_armies import surplus, why_not_leave, why_not_overrun_together
from rules.mechanics.travel import relocate


def overrun_cost(position: EuropaPosition, unit: Unit, target: Hex) -> int:
    return going(position, unit).cost(unit.hex, target) + position.scenario.movement.overrun_cost


def is_sure(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> bool:
    """Whether the odds are high enough to need no roll."""
    least = position.scenario.movement.overrun_odds * defense_strength(position, target)
    return attack_strength(position, units, target) >= least


def why_not_overrun(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Refusal | None:
    """`units` stand in one hex."""
    label, first = position.board.label(target), units[0]
    if target not in position.occupied(first.side.enemy):
        return Refusal(Rule.OVERRUN, f"There is no enemy unit in {label}")
    if target not in position.board.neighbours[first.hex]:
        return Refusal(Rule.OVERRUN, f"Move next to {label} first")
    for unit in units:
        if objection := _why_not_take_part(position, unit, target):
            return objection
    attack, defense = attack_strength(position, units, target), defense_strength(position, target)
    odds = least_overrun_odds(position)
    if not attack or attack < odds * defense:
        rule = Rule.LOW_ODDS if odds < position.scenario.movement.overrun_odds else Rule.OVERRUN
        reason = f"{attack:g} against {defense:g} is below the {odds}:1 that an overrun needs"
        return Refusal(rule, reason)
    return why_not_overrun_together(position, units) or why_not_leave(position, units)


def _why_not_take_part(position: EuropaPosition, unit: Unit, target: Hex) -> Refusal | None:
    cost, left = overrun_cost(position, unit, target), points_left(position, unit)
    if cost > left:
        points = counted(left, "movement point")
        return Refusal(Rule.OVERRUN, f"{unit.name} has {points}; the overrun needs {cost}")
    return why_held(position, unit, [target])


def overruns(
    position: EuropaPosition, unit: Unit, stack: Sequence[Unit]
) -> Iterator[tuple[Hex, list[list[Unit]]]]:
    """The hexes that a unit can overrun, each with the parties for it, the smaller first.

    It goes alone if that is sure. Otherwise it may take all of `stack` that can join it.
    """
    others = sorted((x for x in stack if x.id != unit.id), key=lambda x: -printed(x, Role.ATTACK))
    for target in sorted(position.board.neighbours[unit.hex] & position.occupied(unit.side.enemy)):
        able = [unit, *(x for x in others if not _why_not_take_part(position, x, target))]
        extra = surplus(position, able)
        party = [x for x in able if x not in extra]
        parties = [] if why_not_overrun(position, [unit], target) else [[unit]]
        needs_help = party[1:] and not (parties and is_sure(position, [unit], target))
        if needs_help and not why_not_overrun(position, party, target):
            parties.append(party)
        if parties:
            yield target, parties


def overrun_battle(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Battle:
    victims = position.stack(target)
    stacks = commanded_stacks(position, [*units, *victims])
    return Battle(units[0].side, target, ids(units), ids(victims), is_overrun=True, stacks=stacks)


def assess_overrun(position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Assessment:
    cost = counted(max(overrun_cost(position, unit, target) for unit in units), "movement point")
    if not is_sure(position, units, target):
        rolled = Odds(position, overrun_battle(position, units, target)).assessment()
        return rolled.model_copy(update={"summary": f"Overrun: {rolled.summary}, for {cost}"})
    attack, defense = attack_strength(position, units, target), defense_strength(position, target)
    parts = (*attackers(position, units, target), *defenders(position, target))
    return Assessment(
        summary=f"Overrun at {attack:g} against {defense:g}, for {cost}",
        factors=tuple(part.factor for part in parts),
    )


def overrun(play: EuropaPlay, units: Sequence[Unit], target: Hex) -> None:
    """A sure overrun leaves no cadre, and the victors may move on with the points that are left."""
    position = play.position
    enforce(why_not_overrun(position, units, target))
    for unit in units:
        charge(play, unit, overrun_cost(position, unit, target))
    if is_sure(position, units, target):
        destroy(play, position.stack(target), Rule.OVERRUN, f"overrun by {names(units)}")
        victors = [unit.unmarked(Mark.MOVED) for unit in units]
        relocate(play, victors, (units[0].hex, target), "move", Rule.OVERRUN)
    else:
        play.interrupt(DefensiveAir(units[0].side.enemy, overrun_battle(position, units, target)))
