"""Rule 5.1: the combat phase, in which attacks are declared and settled one at a time."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace

from pydantic import NonNegativeInt

from rules.core.assessment import Assessment
from rules.core.events import Decided
from rules.core.hexes import Hex
from rules.core.orders import Attack, Order
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer, Phase
from rules.core.units import Unit, ids
from rules.europa.combat.air import DefensiveAir, air_limit, air_warnings, why_not_fly
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import Battle
from rules.europa.combat.strength import attack_strength, defense_strength
from rules.europa.effects import spend
from rules.europa.marks import Mark
from rules.europa.orders import AirSupport
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import commanded_stacks, with_headquarters
from rules.mechanics.combat import Attacking


class AttackingByOdds(Attacking[EuropaPosition, "CombatPhase"]):
    def closed(self) -> Set[Hex]:
        return set(self.phase.attacked)

    def why_too_weak(self, units: Sequence[Unit], target: Hex) -> Refusal | None:
        attack = attack_strength(self.position, units, target) + self.phase.air
        defense = defense_strength(self.position, target)
        return self.position.scenario.combat_table.why_too_weak(attack, defense, Rule.ODDS)

    def targets(self) -> dict[Hex, list[Unit]]:
        return {x: y for x, y in self.in_contact().items() if not self.why_too_weak(y, x)}

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        """For each hex in reach: with all that can join, and alone."""
        if self.why_not(unit):
            return
        for target in sorted(self.board.neighbours[unit.hex].intersection(self.in_contact())):
            others = [other for other in self.in_contact()[target] if other.id != unit.id]
            for units in [[unit, *others], [unit]] if others else [[unit]]:
                if not self.why_too_weak(units, target):
                    yield self.offer(units, target)

    def battle(self, order: Attack) -> Battle:
        position, (units, target) = self.position, self.declare(order)
        enforce(self.why_too_weak(units, target))
        attackers, defenders = with_headquarters(position, units), position.stack(target)
        stacks = commanded_stacks(position, [*attackers, *defenders])
        return Battle(
            self.side, target, ids(attackers), ids(defenders), self.phase.air, stacks=stacks
        )

    def assess(self, order: Order) -> Assessment | None:
        return (
            Odds(self.position, self.battle(order)).assessment()
            if isinstance(order, Attack)
            else None
        )

    def warnings(self, order: Order) -> Iterable[str]:
        return air_warnings(self.position, self.side.enemy) if isinstance(order, Attack) else ()

    def on_attack(self, play: EuropaPlay, order: Attack) -> None:
        battle, phase = self.battle(order), self.phase
        play.update(unit.marked(Mark.ATTACKED) for unit in self.position.units(order.units))
        spend(play, self.side, air=phase.air)
        rest = replace(phase, attacked=(*phase.attacked, battle.hex), air=0)
        play.finish(DefensiveAir(self.side.enemy, battle), rest)


@dataclass(frozen=True)
class CombatPhase(Phase[EuropaPosition]):
    """`attacked` lists the hexes attacked so far; `air`, the points readied for the next attack."""

    id = "combat"
    title = "Combat"
    rule = Rule.ATTACKING
    actions = (AttackingByOdds,)

    attacked: tuple[MapHex, ...] = ()
    air: NonNegativeInt = 0

    def prompt(self, position: EuropaPosition) -> str:
        if not self.has_work(position):
            return "No attack is left to make. End the phase."
        if not self.targets(position):
            return "Every attack that is left needs air support. Call some up, or end the phase."
        if self.air:
            return f"Choose an enemy hex to attack with {counted(self.air, 'air point')}."
        first = " Call up any air support first." if air_limit(position, self.side) else ""
        return f"Choose an enemy hex to attack, or end the phase.{first}"

    def has_work(self, position: EuropaPosition) -> bool:
        """Air support can lift an attack onto the table, so it counts here."""
        action = AttackingByOdds(position, replace(self, air=air_limit(position, self.side)))
        return any(not action.why_too_weak(y, x) for x, y in action.in_contact().items())

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        spare = air_limit(position, self.side) - self.air
        if spare > 0 and self.has_work(position):
            for points in sorted({1, spare}):
                caption = f"Add {counted(points, 'air point')} to the next attack"
                yield Offer(AirSupport(points=points), caption)
        yield from super().offers(position)

    def on_air_support(self, play: EuropaPlay, order: AirSupport) -> None:
        points = self.air + order.points
        enforce(why_not_fly(play.position, self.side, points))
        text = f"The next attack will have {counted(points, 'air point')}."
        play.report(Decided, text, Rule.AIR, self.side)
        play.finish(replace(self, air=points))

    def close(self, play: EuropaPlay) -> None:
        play.clear_marks(Mark.ATTACKED)
        super().close(play)
