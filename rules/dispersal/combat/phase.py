"""Rule 5.1: the two combat phases, in which attacks are declared one at a time."""

from collections.abc import Iterable, Iterator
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
from rules.core.units import Unit, attack_total, ids, names
from rules.dispersal.combat.assessment import Odds
from rules.dispersal.combat.battle import Battle
from rules.dispersal.combat.roll import Stand
from rules.dispersal.combat.strength import defense_strength, reaches_table
from rules.dispersal.combat.support import Obligations, PlannedAttack
from rules.dispersal.effects import DispersalPlay
from rules.dispersal.marks import why_idle
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import is_crowded_out


@dataclass(frozen=True)
class CombatPhase(Phase[DispersalPosition]):
    """`attacked` lists the enemy units attacked so far; `owed`, the hexes still to be attacked."""

    rule: ClassVar[str] = Rule.ATTACKING
    prepared: ClassVar[bool]
    """Whether a BR lets the attackers go on."""
    caution: ClassVar[str] = ""

    attacked: tuple[UnitId, ...] = ()
    owed: tuple[MapHex, ...] = ()

    def why_not_attack(self, position: DispersalPosition, unit: Unit) -> Refusal | None:
        if objection := why_idle(unit):
            return objection
        if is_crowded_out(position, unit):
            reason = "has just arrived in an overstacked hex, and cannot attack from it"
            return Refusal(Rule.OVERSTACKING, f"{unit.name} {reason}")
        return position.why_held_back(unit)

    def proceed(self, play: DispersalPlay) -> None:
        super().proceed(play)
        if self.owed:
            self._let_impossible_obligations_lapse(play)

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

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side or self.why_not_attack(position, unit):
            return
        targets = position.board.neighbours[unit.hex] & position.occupied(self.side.enemy)
        for target in sorted(targets):
            label, offered = position.board.label(target), set()
            for units in self._likely_attackers(position, unit, target):
                attack = PlannedAttack(target, units)
                if ids(units) not in offered and not self._why_not(position, attack):
                    offered.add(ids(units))
                    caption = f"Attack {label} with {names(units)}"
                    yield Offer(Attack(units=ids(units), hex=label), caption)

    def targets(self, position: DispersalPosition) -> dict[Hex, list[Unit]]:
        able, board = _able(position, self), position.board
        offers = (offer for unit in able for offer in self.offers_for(position, unit))
        hexes = {board.hex(order.hex) for order, _ in offers if isinstance(order, Attack)}
        return {
            x: [unit for unit in able if unit.hex in board.neighbours[x]] for x in sorted(hexes)
        }

    def assess(self, position: DispersalPosition, order: Order) -> Assessment | None:
        if not isinstance(order, Attack):
            return None
        return Odds(position, self._declare(position, order)).assessment()

    def warnings(self, position: DispersalPosition, order: Order) -> Iterable[str]:
        if isinstance(order, Attack):
            attack = PlannedAttack(position.board.hex(order.hex), (*position.units(order.units),))
            if owed := self._owed_after(position, attack):
                hexes = listing(position.board.labels(owed))
                rule = Rule.MUTUAL_SUPPORT
                yield f"Mutual support will oblige you to attack {hexes} too (rule {rule})."

    def apply(self, play: DispersalPlay, order: Order) -> None:
        position = play.position
        if isinstance(order, Attack):
            battle = self._declare(position, order)
            attack = PlannedAttack(battle.hex, (*position.units(battle.attackers),))
            attacked = tuple(dict.fromkeys((*self.attacked, *battle.defenders)))
            owed = tuple(sorted(self._owed_after(position, attack)))
            play.finish(Stand(self.side.enemy, battle), replace(self, attacked=attacked, owed=owed))
        elif isinstance(order, EndPhase) and self.owed:
            hexes = listing(position.board.labels(self.owed))
            raise Refusal(Rule.MUTUAL_SUPPORT, f"You must attack {hexes} before the phase ends")
        else:
            super().apply(play, order)

    def _declare(self, position: DispersalPosition, order: Attack) -> Battle:
        units, target = position.own_units(self.side, order.units), position.board.hex(order.hex)
        if target not in position.occupied(self.side.enemy):
            raise Refusal(self.rule, f"There is no enemy unit in {order.hex}")
        for unit in units:
            enforce(self.why_not_attack(position, unit))
            if unit.hex not in position.board.neighbours[target]:
                raise Refusal(self.rule, f"{unit.name} is not next to {order.hex}")
        enforce(self._why_not(position, PlannedAttack(target, tuple(units))))
        return Battle.between(units, position.stack(target), prepared=self.prepared)

    def _why_not(self, position: DispersalPosition, attack: PlannedAttack) -> Refusal | None:
        target, units = attack
        label = position.board.label(target)
        if all(unit.id in self.attacked for unit in position.stack(target)):
            return Refusal(self.rule, f"The units in {label} have been attacked in this phase")
        if not reaches_table(position, units, target):
            defense = defense_strength(position, target, units)
            lowest = position.scenario.combat_table.columns[0]
            reason = f"{attack_total(units)} against {defense} is below {lowest}; add attackers"
            return Refusal(Rule.ODDS, reason)
        if _obligations(position, self).plan_after(attack, frozenset(self.owed)) is None:
            hexes = listing(position.board.labels(self._owed_after(position, attack)))
            return Refusal(
                Rule.MUTUAL_SUPPORT,
                f"Mutual support would oblige you to attack {hexes} too, and your other units "
                "could not meet that. Leave a unit out for it, or bring up more",
            )
        return None

    def _owed_after(self, position: DispersalPosition, attack: PlannedAttack) -> frozenset[Hex]:
        incurred = _obligations(position, self).incurred(attack.units)
        return incurred.union(self.owed) - {attack.target}

    def _likely_attackers(
        self, position: DispersalPosition, unit: Unit, target: Hex
    ) -> Iterator[tuple[Unit, ...]]:
        """The unit alone; with all that can join it; and as a plan for the obligations has it."""
        yield (unit,)
        obligations, owed = _obligations(position, self), frozenset(self.owed)
        beside = position.board.neighbours[target]
        others = [x for x in _able(position, self) if x.hex in beside and x.id != unit.id]
        group = (unit, *others)
        if obligations.plan_after(PlannedAttack(target, group), owed) is None:
            group = (unit,)
            for other in sorted(others, key=lambda other: -other.counter.attack):
                if obligations.plan_after(PlannedAttack(target, (*group, other)), owed) is not None:
                    group = (*group, other)
        yield group
        for attack in obligations.plan(owed) or ():
            if attack.target == target and unit in attack.units:
                yield unit, *(other for other in attack.units if other != unit)

    def _let_impossible_obligations_lapse(self, play: DispersalPlay) -> None:
        """Retreats can make an obligation impossible after it was accepted."""
        obligations, kept = _obligations(play.position, self), frozenset[Hex]()
        for hex in self.owed:
            if obligations.plan(kept | {hex}) is not None:
                kept |= {hex}
            else:
                label = play.position.board.label(hex)
                text = f"The obligation to attack {label} can no longer be met, and lapses."
                play.log(Decided(text=text, rule=Rule.MUTUAL_SUPPORT, side=self.side, hex=label))
        if len(kept) < len(self.owed):
            play.finish(replace(self, owed=tuple(sorted(kept))))


@once_per_position
def _able(position: DispersalPosition, phase: CombatPhase) -> list[Unit]:
    return [
        unit for unit in position.on_map(phase.side) if not phase.why_not_attack(position, unit)
    ]


@once_per_position
def _obligations(position: DispersalPosition, phase: CombatPhase) -> Obligations:
    enemies = position.in_good_order(phase.side.enemy, position.scenario.mutual_support)
    protected = frozenset(unit.hex for unit in enemies if unit.id not in phase.attacked)
    return Obligations(position, _able(position, phase), protected)


@dataclass(frozen=True)
class PreparedAttacks(CombatPhase):
    id = "prepared_attacks"
    title = "Prepared attacks"
    prepared = True
    caution = "Units that attack now cannot move this turn."


@dataclass(frozen=True)
class OperationalAttacks(CombatPhase):
    id = "operational_attacks"
    title = "Operational attacks"
    prepared = False
