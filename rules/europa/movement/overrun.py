"""Rules 4.4 and 12.4: running down a weaker enemy in the course of a move."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.orders import Move, Order
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce, first
from rules.core.steps import Action, Offer, Phase
from rules.core.units import Unit, ids, names
from rules.europa.combat.air import DefensiveAir, air_warnings
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import Battle
from rules.europa.combat.strength import attack_strength, attackers, defenders, defense_strength
from rules.europa.counters import Role, printed
from rules.europa.effects import charge
from rules.europa.marks import Mark
from rules.europa.orders import Overrun
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import commanded_stacks
from rules.europa.special.low_odds import least_overrun_odds
from rules.europa.special.tank_armies import (
    surplus,
    why_not_leave,
    why_not_overrun_together,
    why_not_risk_a_stop,
)
from rules.mechanics.effects import eliminate, relocate
from rules.mechanics.movement import require_one_hex
from rules.mechanics.routes import movement_map, points_left, why_closed


class Overrunning(Action[EuropaPosition, Phase[Any]]):
    """The units of an overrun stand in one hex."""

    def cost(self, unit: Unit, target: Hex) -> int:
        step = movement_map(self.position, [unit]).cost(unit.hex, target)
        return step + self.position.scenario.movement.overrun_cost

    def strengths(self, units: Sequence[Unit], target: Hex) -> tuple[float, float]:
        attack = attack_strength(self.position, units, target)
        return attack, defense_strength(self.position, target)

    def is_sure(self, units: Sequence[Unit], target: Hex) -> bool:
        """Whether the odds are high enough to need no roll."""
        attack, defense = self.strengths(units, target)
        return attack >= self.position.scenario.movement.overrun_odds * defense

    def why_not(self, units: Sequence[Unit], target: Hex) -> Refusal | None:
        position, label = self.position, self.board.label(target)
        if target not in position.occupied(self.side.enemy):
            return Refusal(Rule.OVERRUN, f"There is no enemy unit in {label}")
        if target not in self.board.neighbours[units[0].hex]:
            return Refusal(
                Rule.OVERRUN, f"The enemy stands in {label}. To overrun it, move next to it first"
            )
        if objection := first(self._why_not_take_part(unit, target) for unit in units):
            return objection
        (attack, defense), odds = self.strengths(units, target), least_overrun_odds(position)
        if not attack or attack < odds * defense:
            rule = Rule.LOW_ODDS if odds < position.scenario.movement.overrun_odds else Rule.OVERRUN
            reason = f"{attack:g} against {defense:g} is below the {odds}:1 that an overrun needs"
            return Refusal(rule, f"The odds against {label} are too low: {reason}")
        objection = why_not_overrun_together(position, units) or why_not_leave(position, units)
        if objection or self.is_sure(units, target):
            return objection
        return why_not_risk_a_stop(position, units)

    def _why_not_take_part(self, unit: Unit, target: Hex) -> Refusal | None:
        cost, left = self.cost(unit, target), points_left(self.position, unit)
        if cost > left:
            points = counted(left, "movement point")
            return Refusal(Rule.OVERRUN, f"{unit.name} has {points}; the overrun needs {cost}")
        return why_closed(self.position, [unit], [target])

    def able(self, hex: Hex) -> list[Unit]:
        return [
            x for x in self.position.stack(hex) if not self.phase.why_left_out(self.position, x)
        ]

    def options(self, unit: Unit) -> Iterator[tuple[Hex, list[list[Unit]]]]:
        """The hexes that a unit can overrun, each with the parties for it, the smaller first.

        It goes alone if that is sure. Otherwise it may take all of its stack that can join it.
        """
        beside = self.board.neighbours[unit.hex] & self.position.occupied(self.side.enemy)
        for target in sorted(beside):
            others = [other for other in self.able(unit.hex) if other.id != unit.id]
            others.sort(key=lambda other: -printed(other, Role.ATTACK))
            able = [unit, *(x for x in others if not self._why_not_take_part(x, target))]
            party = [x for x in able if x not in surplus(self.position.scenario, able)]
            parties = [] if self.why_not([unit], target) else [[unit]]
            needs_help = party[1:] and not (parties and self.is_sure([unit], target))
            if needs_help and not self.why_not(party, target):
                parties.append(party)
            if parties:
                yield target, parties

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        if not self.phase.why_left_out(self.position, unit):
            for target, parties in self.options(unit):
                label = self.board.label(target)
                for units in parties:
                    alone = "" if units is parties[-1] else " alone"
                    yield Offer(Overrun(units=ids(units), to=label), f"Overrun {label}{alone}")

    def battle(self, units: Sequence[Unit], target: Hex) -> Battle:
        victims = self.position.stack(target)
        stacks = commanded_stacks(self.position, [*units, *victims])
        return Battle(self.side, target, ids(units), ids(victims), is_overrun=True, stacks=stacks)

    def assess(self, order: Order) -> Assessment | None:
        if not isinstance(order, Overrun):
            return None
        position, units, target = self.position, *self._declare(order)
        cost = counted(max(self.cost(unit, target) for unit in units), "movement point")
        if not self.is_sure(units, target):
            rolled = Odds(position, self.battle(units, target)).assessment()
            return rolled.model_copy(update={"summary": f"Overrun: {rolled.summary}, for {cost}"})
        attack, defense = self.strengths(units, target)
        parts = (*attackers(position, units, target), *defenders(position, target))
        summary = f"Overrun at {attack:g} against {defense:g}, for {cost}"
        return Assessment(summary=summary, factors=tuple(part.factor for part in parts))

    def warnings(self, order: Order) -> Iterable[str]:
        """One unit's offer may bring its whole stack along, so the player is told who goes."""
        if isinstance(order, Overrun):
            units, target = self._declare(order)
            if not self.is_sure(units, target):
                yield from air_warnings(self.position, self.side.enemy)
            elif len(units) > 1:
                yield f"{names(units)} will all enter {order.to} (rule {Rule.OVERRUN})."

    def on_overrun(self, play: EuropaPlay, order: Overrun) -> None:
        """A sure overrun leaves no cadre, and the victors may move on with the points left."""
        units, target = self._declare(order)
        for unit in units:
            charge(play, unit, self.cost(unit, target))
        if self.is_sure(units, target):
            eliminate(play, self.position.stack(target), f"overrun by {names(units)}", Rule.OVERRUN)
            victors = [unit.unmarked(Mark.MOVED) for unit in units]
            relocate(play, victors, (units[0].hex, target), "move", Rule.OVERRUN)
        else:
            play.interrupt(DefensiveAir(self.side.enemy, self.battle(units, target)))

    def refuse_move(self, order: Move) -> NoReturn:
        """Say what keeps the units of a move from overrunning its hex."""
        self._declare(order)
        raise Refusal(Rule.MOVING, f"The enemy stands in {order.to}: only an overrun enters it")

    def _declare(self, order: Overrun | Move) -> tuple[list[Unit], Hex]:
        units, target = self.position.own_units(self.side, order.units), self.board.hex(order.to)
        enforce(first(self.phase.why_left_out(self.position, unit) for unit in units))
        require_one_hex(units, "move", Rule.MOVING)
        enforce(self.why_not(units, target))
        return units, target
