"""Rule 7.3: attackers may advance into the hex that they have emptied."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.orders import Advance, Order, Pass
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer
from rules.core.units import Unit, ids, names
from rules.europa.combat.battle import BattleStep
from rules.europa.counters import Role, printed
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.sixth_army import note_advance
from rules.europa.stacking import has_room, why_no_room
from rules.mechanics.travel import relocate


@dataclass(frozen=True)
class AdvanceAfterCombat(BattleStep):
    id = "advance"
    title = "Advance after combat"
    rule = Rule.ADVANCE

    def proceed(self, play: EuropaPlay) -> None:
        if not self._vanguard(play.position):
            play.finish()

    def prompt(self, position: EuropaPosition) -> str:
        return f"The enemy has left {self.place(position)}. Choose attackers to advance, or stay."

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        units, label = self._vanguard(position), position.board.label(self.battle.hex)
        yield Offer(Advance(units=ids(units), to=label), f"Advance with {names(units)}")
        yield Offer(Pass(), "Advance no further")

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterable[Offer]:
        if self._may_advance(position, unit) and has_room(position, self.battle.hex, [unit]):
            label = position.board.label(self.battle.hex)
            yield Offer(Advance(units=(unit.id,), to=label), f"Advance to {label}")

    def apply(self, play: EuropaPlay, order: Order) -> None:
        match order:
            case Advance():
                self._advance(play, order)
            case Pass():
                play.finish()
            case _:
                super().apply(play, order)

    def _may_advance(self, position: EuropaPosition, unit: Unit) -> bool:
        hex = self.battle.hex
        is_ready = unit.id in self.battle.attackers and unit.location not in (None, hex)
        return is_ready and hex not in position.occupied(self.side.enemy)

    def _vanguard(self, position: EuropaPosition) -> list[Unit]:
        """The strongest attackers for which there is room."""
        chosen: list[Unit] = []
        attackers = position.units(self.battle.attackers)
        for unit in sorted(attackers, key=lambda unit: -printed(unit, Role.DEFENSE)):
            column = [*chosen, unit]
            if self._may_advance(position, unit) and has_room(position, self.battle.hex, column):
                chosen = column
        return chosen

    def _advance(self, play: EuropaPlay, order: Advance) -> None:
        position, hex = play.position, self.battle.hex
        if position.board.hex(order.to) != hex:
            raise Refusal(self.rule, f"The advance can only be into {self.place(position)}")
        units = position.own_units(self.side, order.units)
        for unit in units:
            if not self._may_advance(position, unit):
                raise Refusal(self.rule, f"{unit.name} is not an attacker that may still advance")
        enforce(why_no_room(position, hex, units))
        note_advance(play, units)
        for origin in dict.fromkeys(unit.hex for unit in units):
            column = [unit for unit in units if unit.hex == origin]
            relocate(play, column, (origin, hex), "advance", self.rule)
