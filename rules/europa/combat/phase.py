"""Rule 5.1: the combat phase, in which attacks are declared and settled one at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pydantic import NonNegativeInt

from rules.core.assessment import Assessment
from rules.core.events import Decided
from rules.core.hexes import Hex
from rules.core.orders import Attack, Order
from rules.core.position import once_per_position
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer, Phase
from rules.core.units import Unit, ids, names
from rules.europa.combat.air import DefensiveAir, air_limit, air_warnings, why_not_fly
from rules.europa.combat.assessment import Odds
from rules.europa.combat.battle import Battle
from rules.europa.combat.strength import attack_strength, defense_strength
from rules.europa.counters import Role, is_headquarters, printed
from rules.europa.effects import spend
from rules.europa.marks import Mark
from rules.europa.orders import AirSupport
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.headquarters import commanded_stacks, with_headquarters


def why_not_attack(unit: Unit) -> Refusal | None:
    if unit.location is None:
        return Refusal(Rule.ATTACKING, f"{unit.name} is not on the map")
    if Mark.ATTACKED in unit.marks:
        return Refusal(Rule.ATTACKING, f"{unit.name} has already attacked in this phase")
    if is_headquarters(unit):
        reason = f"{unit.name} joins any attack from its hex by itself; leave it out of the order"
        return Refusal(Rule.TANK_ARMIES, reason)
    if not printed(unit, Role.ATTACK):
        return Refusal(Rule.ATTACKING, f"{unit.name} has no attack strength")
    return None


@dataclass(frozen=True)
class CombatPhase(Phase[EuropaPosition]):
    """`attacked` lists the hexes attacked so far; `air`, the points readied for the next attack."""

    id = "combat"
    title = "Combat"
    rule = Rule.ATTACKING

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
        return bool(replace(self, air=air_limit(position, self.side)).targets(position))

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        spare = air_limit(position, self.side) - self.air
        if spare > 0 and self.has_work(position):
            for points in sorted({1, spare}):
                caption = f"Add {counted(points, 'air point')} to the next attack"
                yield Offer(AirSupport(points=points), caption)
        yield from super().offers(position)

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterable[Offer]:
        """For each hex in reach: with all that can join, and alone."""
        if unit.side is not self.side or why_not_attack(unit):
            return
        targets = self.targets(position)
        for target in sorted(position.board.neighbours[unit.hex].intersection(targets)):
            others = [other for other in targets[target] if other.id != unit.id]
            yield self._offer(position, [unit, *others], target)
            if others and not self.why_too_weak(position, [unit], target):
                yield self._offer(position, [unit], target)

    def targets(self, position: EuropaPosition) -> dict[Hex, list[Unit]]:
        return _targets(position, self)

    def assess(self, position: EuropaPosition, order: Order) -> Assessment | None:
        if not isinstance(order, Attack):
            return None
        return Odds(position, self._declare(position, order)).assessment()

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        return air_warnings(position, self.side.enemy) if isinstance(order, Attack) else ()

    def apply(self, play: EuropaPlay, order: Order) -> None:
        match order:
            case Attack():
                battle = self._declare(play.position, order)
                play.update(x.marked(Mark.ATTACKED) for x in play.position.units(order.units))
                spend(play, self.side, air=self.air)
                rest = replace(self, attacked=(*self.attacked, battle.hex), air=0)
                play.finish(DefensiveAir(self.side.enemy, battle), rest)
            case AirSupport():
                points = self.air + order.points
                enforce(why_not_fly(play.position, self.side, points))
                text = f"The next attack will have {counted(points, 'air point')}."
                play.log(Decided(text=text, rule=Rule.AIR, side=self.side))
                play.finish(replace(self, air=points))
            case _:
                super().apply(play, order)

    def close(self, play: EuropaPlay) -> None:
        play.clear_marks(Mark.ATTACKED)
        super().close(play)

    def _offer(self, position: EuropaPosition, units: Sequence[Unit], target: Hex) -> Offer:
        label = position.board.label(target)
        return Offer(Attack(units=ids(units), hex=label), f"Attack {label} with {names(units)}")

    def _declare(self, position: EuropaPosition, order: Attack) -> Battle:
        units, target = position.own_units(self.side, order.units), position.board.hex(order.hex)
        if target not in position.occupied(self.side.enemy):
            raise Refusal(self.rule, f"There is no enemy unit in {order.hex}")
        if target in self.attacked:
            raise Refusal(self.rule, f"{order.hex} has already been attacked in this phase")
        for unit in units:
            enforce(why_not_attack(unit))
            if unit.hex not in position.board.neighbours[target]:
                raise Refusal(self.rule, f"{unit.name} is not next to {order.hex}")
        enforce(self.why_too_weak(position, units, target))
        attackers, defenders = with_headquarters(position, units), position.stack(target)
        stacks = commanded_stacks(position, [*attackers, *defenders])
        return Battle(self.side, target, ids(attackers), ids(defenders), self.air, stacks=stacks)

    def why_too_weak(
        self, position: EuropaPosition, units: Sequence[Unit], target: Hex
    ) -> Refusal | None:
        attack = attack_strength(position, units, target) + self.air
        defense, table = defense_strength(position, target), position.scenario.combat_table
        if table.allows(attack, defense):
            return None
        reason = f"{attack:g} against {defense:g} is below {table.columns[0]}; add attackers"
        return Refusal(Rule.ODDS, reason)


@once_per_position
def _targets(position: EuropaPosition, phase: CombatPhase) -> dict[Hex, list[Unit]]:
    open_to_attack = position.occupied(phase.side.enemy).difference(phase.attacked)
    beside: dict[Hex, list[Unit]] = {}
    for unit in position.on_map(phase.side):
        if not why_not_attack(unit):
            for target in position.board.neighbours[unit.hex] & open_to_attack:
                beside.setdefault(target, []).append(unit)
    return {
        target: units
        for target, units in sorted(beside.items())
        if not phase.why_too_weak(position, units, target)
    }
