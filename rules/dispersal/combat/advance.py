"""Rule 6.9: attackers follow up into the emptied hex, and some beyond or beside it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.steps import Offer
from rules.core.units import Unit, attack_total
from rules.dispersal.combat.battle import BattleStep
from rules.dispersal.marks import is_dispersed
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.advance import Advancing, advances
from rules.mechanics.paths import Paths
from rules.mechanics.routes import closed_to
from rules.mechanics.stacking import has_room


@dataclass(frozen=True)
class AdvanceAfterCombat(BattleStep, Advancing[DispersalPosition]):
    rule = Rule.ADVANCE

    def may_go(self, position: DispersalPosition, unit: Unit) -> bool:
        return super().may_go(position, unit) and not is_dispersed(unit)

    def paths(self, position: DispersalPosition, unit: Unit) -> Paths:
        return advances(position, unit, self.battle.hex, closed_to(position, unit))

    def columns(self, units: Sequence[Unit]) -> Iterable[Sequence[Unit]]:
        return [[unit] for unit in units]


@dataclass(frozen=True)
class CompulsoryAdvance(AdvanceAfterCombat):
    """Attackers worth `strength` must enter the emptied hex. The rest may fan out beside it."""

    id = "compulsory_advance"

    strength: int

    def shortfall(self, position: DispersalPosition) -> str:
        """The factors that must still enter the emptied hex, for as long as one more unit can."""
        emptied, follow_up = self.battle.hex, super().paths
        able = (x for x in position.units(self.pending) if self.may_go(position, x))
        owed = self.strength - attack_total(position.stack(emptied))
        if owed > 0 and any(
            follow_up(position, x) and has_room(position, emptied, [x]) for x in able
        ):
            return counted(owed, "more attack factor")
        return ""

    def paths(self, position: DispersalPosition, unit: Unit) -> Paths:
        paths = super().paths(position, unit)
        if not paths or self.shortfall(position):
            return paths
        around = position.board.neighbours
        advanced = set(self.battle.attackers).difference(self.pending)
        flanks = around[unit.hex] & around[self.battle.hex]
        empty = (hex for hex in flanks if all(x.id in advanced for x in position.stack(hex)))
        return paths | {hex: (unit.hex, hex) for hex in empty}

    def prompt(self, position: DispersalPosition) -> str:
        if factors := self.shortfall(position):
            return f"Choose attackers to advance: {factors} must enter {self.place(position)}."
        return f"Other attackers may advance into or beside {self.place(position)}, or stay."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return () if self.shortfall(position) else super().offers(position)

    def decline(self, play: DispersalPlay) -> None:
        if factors := self.shortfall(play.position):
            raise Refusal(self.rule, f"Advance {factors} into {self.place(play.position)} first")
        super().decline(play)
