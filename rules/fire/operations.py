"""Rules 2.1, 5.1 and 6.4: the phase in which a side moves and attacks, in any order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.assessment import Assessment
from rules.core.board import in_reading_order
from rules.core.hexes import Hex
from rules.core.orders import Attack, Order
from rules.core.prose import listing
from rules.core.steps import MapHex, Offer, Phase, UnitId
from rules.core.units import Unit, ids
from rules.fire.combat.assessment import assess_attack
from rules.fire.combat.battle import Battle
from rules.fire.combat.fire import Stack
from rules.fire.combat.resolution import fight
from rules.fire.policies import closed_hexes, why_closed
from rules.fire.position import FirePlay, FirePosition
from rules.fire.rulebook import Rule
from rules.fire.units import Mark
from rules.mechanics.advance import Advancing, advances
from rules.mechanics.combat import Attacking
from rules.mechanics.movement import Moving
from rules.mechanics.paths import Path, Paths


@dataclass(frozen=True)
class AdvanceAfterCombat(Advancing[FirePosition]):
    """Rule 4.3 holds for the units of earlier attacks. The `victors` may join each other."""

    rule = Rule.ADVANCE

    hex: MapHex
    victors: tuple[UnitId, ...]

    def focus(self, position: FirePosition) -> Hex:
        return self.hex

    def paths(self, position: FirePosition, unit: Unit) -> Paths:
        return advances(position, unit, self.hex, closed_hexes(position, self.side, self.victors))

    def plan(self, position: FirePosition, column: Sequence[Unit], target: Hex) -> Path:
        if target in closed_hexes(position, self.side, self.victors):
            raise why_closed(position, column[0], target)
        return super().plan(position, column, target)


class Firing(Attacking[FirePosition, Phase[Any]]):
    """Stacks attack whole. Offers and targets name each by its top unit, so one click picks it."""

    def stacks(self, target: Hex) -> list[Stack]:
        able = self.in_contact().get(target, ())
        origins = in_reading_order({unit.hex for unit in able})
        return [tuple(unit for unit in able if unit.hex == hex) for hex in origins]

    def has_attacked(self) -> bool:
        return any(Mark.ATTACKED in unit.marks for unit in self.position.on_map(self.side))

    def targets(self) -> dict[Hex, list[Unit]]:
        return {hex: [stack[-1] for stack in self.stacks(hex)] for hex in self.in_contact()}

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        """For each adjacent enemy: the unit's stack alone, and all that can join it."""
        label, contacts = self.board.label, self.in_contact()
        around = self.board.neighbours[unit.location] if unit.location else ()
        for target in sorted(x for x in around if unit in contacts.get(x, ())):
            tops = [stack[-1] for stack in self.stacks(target)]
            alone = [top for top in tops if top.hex == unit.hex]
            for units in [alone] if tops == alone else [alone, tops]:
                caption = f"Attack {label(target)} from {listing(label(x.hex) for x in units)}"
                yield Offer(Attack(units=ids(units), hex=label(target)), caption)

    def battle(self, order: Attack) -> Battle:
        named, target = self.declare(order)
        origins = {unit.hex for unit in named}
        return Battle(
            self.position, target, [x for x in self.stacks(target) if x[0].hex in origins]
        )

    def assess(self, order: Order) -> Assessment | None:
        return assess_attack(self.battle(order)) if isinstance(order, Attack) else None

    def on_attack(self, play: FirePlay, order: Attack) -> None:
        battle = self.battle(order)
        victors = ids(fight(play, battle))
        if not play.position.stack(battle.hex):
            play.interrupt(AdvanceAfterCombat(self.side, battle.hex, victors, pending=victors))


class Operations(Phase[FirePosition]):
    id = "operations"
    title = "Movement and combat"
    actions = (Firing, Moving)
    ending = "End turn"

    def prompt(self, position: FirePosition) -> str:
        if not self.has_work(position):
            return "No unit is left to move or attack. End your turn."
        return (
            "Choose a unit and a yellow hex to move it to, or an enemy hex to attack. "
            "Move and attack in any order, then end your turn."
        )

    def close(self, play: FirePlay) -> None:
        play.clear_marks(*Mark)
        super().close(play)
