"""Rule 5.1: the two combat phases, in which attacks are declared one at a time."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core.assessment import Assessment
from rules.core.events import Decided
from rules.core.hexes import Hex
from rules.core.orders import Attack, EndPhase, Order
from rules.core.position import once_per_position
from rules.core.prose import listing
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer, Phase, UnitId
from rules.core.units import Unit, attack_total, ids
from rules.dispersal.combat.assessment import Odds
from rules.dispersal.combat.battle import Battle
from rules.dispersal.combat.roll import Stand
from rules.dispersal.combat.strength import defense_strength, reaches_table
from rules.dispersal.combat.support import Obligations, PlannedAttack
from rules.dispersal.movement import is_crowded_out
from rules.dispersal.policies import in_good_order
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.combat import Attacking


class AttackingWithSupport(Attacking[DispersalPosition, "CombatPhase"]):
    def why_not(self, unit: Unit) -> Refusal | None:
        objection = super().why_not(unit)
        if not objection and is_crowded_out(self.position, unit):
            reason = "has just arrived in an overstacked hex, and cannot attack from it"
            return Refusal(Rule.OVERSTACKING, f"{unit.name} {reason}")
        return objection

    def closed(self) -> Set[Hex]:
        attacked, stack = self.phase.attacked, self.position.stack
        hexes = {unit.hex for unit in self.position.surviving(attacked)}
        return {hex for hex in hexes if all(unit.id in attacked for unit in stack(hex))}

    def guarded(self) -> frozenset[Hex]:
        position, attacked = self.position, self.phase.attacked
        is_protected = in_good_order(position.scenario, position.scenario.mutual_support)
        enemies = position.on_map(self.side.enemy)
        return frozenset(x.hex for x in enemies if is_protected(x) and x.id not in attacked)

    def owed(self) -> frozenset[Hex]:
        return frozenset(self.phase.owed)

    def has_attacked(self) -> bool:
        return bool(self.phase.attacked)

    def weigh(self, units: Sequence[Unit], target: Hex) -> Assessment | None:
        if not reaches_table(self.position, units, target):
            return None
        return Odds(self.position, self._battle(PlannedAttack(target, tuple(units)))).assessment()

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        targets = self.board.neighbours[unit.hex] if not self.why_not(unit) else frozenset()
        for target in sorted(targets.intersection(self.in_contact())):
            offered = set()
            for units in self._likely_attackers(unit, target):
                if ids(units) not in offered and not self._why_not(PlannedAttack(target, units)):
                    offered.add(ids(units))
                    yield self.offer(units, target)

    def targets(self) -> dict[Hex, list[Unit]]:
        def is_open(target: Hex, able: list[Unit]) -> bool:
            groups = (units for unit in able for units in self._likely_attackers(unit, target))
            return any(not self._why_not(PlannedAttack(target, units)) for units in groups)

        return {hex: able for hex, able in self.in_contact().items() if is_open(hex, able)}

    def assess(self, order: Order) -> Assessment | None:
        if not isinstance(order, Attack):
            return None
        return Odds(self.position, self._battle(self._plan(order))).assessment()

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, Attack) and (owed := self._owed_after(self._plan(order))):
            hexes, rule = listing(self.board.labels(owed)), Rule.MUTUAL_SUPPORT
            yield f"Mutual support will oblige you to attack {hexes} too (rule {rule})."

    def on_attack(self, play: DispersalPlay, order: Attack) -> None:
        battle = self._battle(attack := self._plan(order))
        attacked = tuple(dict.fromkeys((*self.phase.attacked, *battle.defenders)))
        rest = replace(self.phase, attacked=attacked, owed=tuple(sorted(self._owed_after(attack))))
        play.finish(Stand(self.side.enemy, battle), rest)

    def _plan(self, order: Attack) -> PlannedAttack:
        units, target = self.declare(order)
        enforce(self._why_not(attack := PlannedAttack(target, tuple(units))))
        return attack

    def _battle(self, attack: PlannedAttack) -> Battle:
        defenders = self.position.stack(attack.target)
        return Battle.between(attack.units, defenders, prepared=self.phase.prepared)

    def _why_not(self, attack: PlannedAttack) -> Refusal | None:
        position, (target, units) = self.position, attack
        totals = attack_total(units), defense_strength(position, target, units)
        if objection := position.scenario.combat_table.why_too_weak(*totals, Rule.ODDS):
            return objection
        if obligations(position, self.phase).plan_after(attack, self.owed()) is None:
            hexes = listing(self.board.labels(self._owed_after(attack)))
            return Refusal(
                Rule.MUTUAL_SUPPORT,
                f"Mutual support would oblige you to attack {hexes} too, and your other units "
                "could not meet that. Leave a unit out for it, or bring up more",
            )
        return None

    def _owed_after(self, attack: PlannedAttack) -> frozenset[Hex]:
        incurred = obligations(self.position, self.phase).incurred(attack.units)
        return (incurred | self.owed()) - {attack.target}

    def _likely_attackers(self, unit: Unit, target: Hex) -> Iterator[tuple[Unit, ...]]:
        """The unit alone; with all that can join it; and as a plan for the obligations has it."""
        yield (unit,)
        search, owed = obligations(self.position, self.phase), self.owed()
        others = [other for other in self.in_contact()[target] if other.id != unit.id]
        group = (unit, *others)
        if search.plan_after(PlannedAttack(target, group), owed) is None:
            group = (unit,)
            for other in sorted(others, key=lambda other: -other.counter.attack):
                if search.plan_after(PlannedAttack(target, (*group, other)), owed) is not None:
                    group = (*group, other)
        yield group
        for attack in search.plan(owed) or ():
            if attack.target == target and unit in attack.units:
                yield unit, *(other for other in attack.units if other != unit)


@dataclass(frozen=True)
class CombatPhase(Phase[DispersalPosition]):
    """`attacked` lists the enemy units attacked so far; `owed`, the hexes still to be attacked."""

    rule: ClassVar[str] = Rule.ATTACKING
    actions = (AttackingWithSupport,)
    prepared: ClassVar[bool]
    """Whether a BR lets the attackers go on."""
    caution: ClassVar[str] = ""

    attacked: tuple[UnitId, ...] = ()
    owed: tuple[MapHex, ...] = ()

    def proceed(self, play: DispersalPlay) -> None:
        """Retreats can make an obligation impossible after it was accepted."""
        super().proceed(play)
        kept = frozenset[Hex]()
        for hex in self.owed:
            if obligations(play.position, self).plan(kept | {hex}) is not None:
                kept |= {hex}
            else:
                label = play.position.board.label(hex)
                text = f"The obligation to attack {label} can no longer be met, and lapses."
                play.report(Decided, text, Rule.MUTUAL_SUPPORT, self.side, hex)
        if len(kept) < len(self.owed):
            play.finish(replace(self, owed=tuple(sorted(kept))))

    def prompt(self, position: DispersalPosition) -> str:
        if self.owed:
            hexes = listing(position.board.labels(self.owed))
            return f"Mutual support: you must still attack {hexes} in this phase."
        if not self.has_work(position):
            return "No attack is left to make. End the phase."
        return f"Choose an enemy hex to attack, or end the phase. {self.caution}".rstrip()

    def focus(self, position: DispersalPosition) -> Hex | None:
        return self.owed[0] if self.owed else None

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return () if self.owed else super().offers(position)

    def on_end_phase(self, play: DispersalPlay, order: EndPhase) -> None:
        if hexes := listing(play.position.board.labels(self.owed)):
            raise Refusal(Rule.MUTUAL_SUPPORT, f"You must attack {hexes} before the phase ends")
        self.close(play)


@once_per_position
def obligations(position: DispersalPosition, phase: CombatPhase) -> Obligations:
    action = AttackingWithSupport(position, phase)
    able = [unit for unit in position.on_map(phase.side) if not action.why_not(unit)]
    return Obligations(position, able, action.guarded())


class PreparedAttacks(CombatPhase):
    id = "prepared_attacks"
    title = "Prepared attacks"
    prepared = True
    caution = "Units that attack now cannot move this turn."


class OperationalAttacks(CombatPhase):
    id = "operational_attacks"
    title = "Operational attacks"
    prepared = False
