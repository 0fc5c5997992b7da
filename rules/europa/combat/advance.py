"""Rule 7.3: attackers may advance into the hex that they have emptied."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.orders import Advance, Order
from rules.core.steps import Offer
from rules.core.units import Unit, ids, names
from rules.europa.combat.battle import BattleStep
from rules.europa.counters import Role, printed
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.sixth_army import note_advance
from rules.mechanics.advance import Advancing, advances
from rules.mechanics.paths import Paths
from rules.mechanics.stacking import has_room


@dataclass(frozen=True)
class AdvanceAfterCombat(BattleStep, Advancing[EuropaPosition]):
    rule = Rule.ADVANCE

    def may_go(self, position: EuropaPosition, unit: Unit) -> bool:
        return unit.id in self.battle.attackers and unit.location not in (None, self.battle.hex)

    def paths(self, position: EuropaPosition, unit: Unit) -> Paths:
        return advances(position, unit, self.battle.hex)

    def columns(self, units: Sequence[Unit]) -> Iterable[Sequence[Unit]]:
        return [[x for x in units if x.hex == hex] for hex in dict.fromkeys(x.hex for x in units)]

    def movable(self, position: EuropaPosition) -> list[Unit]:
        """The strongest attackers for which there is room together."""
        chosen: list[Unit] = []
        attackers = position.units(self.battle.attackers)
        for unit in sorted(attackers, key=lambda unit: -printed(unit, Role.DEFENSE)):
            if self.choices(position, unit) and has_room(
                position, self.battle.hex, [*chosen, unit]
            ):
                chosen.append(unit)
        return chosen

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        units, label = self.movable(position), position.board.label(self.battle.hex)
        yield Offer(Advance(units=ids(units), to=label), f"Advance with {names(units)}")
        yield from super().offers(position)

    def apply(self, play: EuropaPlay, order: Order) -> None:
        super().apply(play, order)
        if isinstance(order, Advance):
            note_advance(play, play.position.units(order.units))
