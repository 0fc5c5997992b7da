"""Rule 6.9: attackers follow up into the emptied hex, and some beyond or beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Advance, Order, Pass
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.steps import Offer, UnitId
from rules.core.units import Unit, attack_total
from rules.dispersal.combat.battle import BattleStep
from rules.dispersal.effects import DispersalPlay, relocate
from rules.dispersal.marks import is_armor, is_dispersed
from rules.dispersal.position import DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import has_room, require_room


@dataclass(frozen=True)
class AdvanceAfterCombat(BattleStep):
    id = "advance"
    title = "Advance after combat"
    rule = Rule.ADVANCE

    pending: tuple[UnitId, ...]

    def paths(self, position: DispersalPosition, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        emptied, enemy = self.battle.hex, position.occupied(self.side.enemy)
        if unit.id not in self.pending or unit.location is None or is_dispersed(unit):
            return {}
        if emptied in enemy or emptied in position.off_limits(unit):
            return {}
        paths: dict[Hex, tuple[Hex, ...]] = {emptied: (unit.hex, emptied)}
        if is_armor(unit) and position.weather.armor_advance > 1:
            beyond = position.board.neighbours[emptied] - enemy - {unit.hex}
            paths |= {hex: (unit.hex, emptied, hex) for hex in beyond}
        return paths

    def proceed(self, play: DispersalPlay) -> None:
        position = play.position
        if not any(any(self.offers_for(position, x)) for x in position.units(self.pending)):
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        return f"The enemy has left {self.place(position)}. Choose attackers to advance, or stay."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return [Offer(Pass(), "Advance no further")]

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        hexes = (hex for hex in self.paths(position, unit) if has_room(position, hex, [unit]))
        for label in position.board.labels(hexes):
            yield Offer(Advance(units=(unit.id,), to=label), f"Advance to {label}")

    def apply(self, play: DispersalPlay, order: Order) -> None:
        match order:
            case Advance():
                target = play.position.board.hex(order.to)
                step = self
                for unit in play.position.own_units(self.side, order.units):
                    step._advance(play, unit, target)
                    step = replace(step, pending=tuple(x for x in step.pending if x != unit.id))
                play.finish(step)
            case Pass():
                play.finish()
            case _:
                super().apply(play, order)

    def _advance(self, play: DispersalPlay, unit: Unit, target: Hex) -> None:
        paths = self.paths(play.position, unit)
        if not paths:
            raise Refusal(self.rule, f"{unit.name} is not one of the attackers that may advance")
        if target not in paths:
            beyond = ", or a free hex next to it" if len(paths) > 1 else ""
            place = self.place(play.position)
            raise Refusal(self.rule, f"{unit.name} may advance only into {place}{beyond}")
        require_room(play.position, target, [unit])
        relocate(play, [unit], paths[target], "advance", self.rule)


@dataclass(frozen=True)
class CompulsoryAdvance(AdvanceAfterCombat):
    """Attackers worth `strength` must enter the emptied hex. The rest may fan out beside it."""

    id = "compulsory_advance"

    strength: int

    def shortfall(self, position: DispersalPosition) -> int:
        """The factors that must still enter the emptied hex, for as long as one more unit can."""
        emptied, follow_up = self.battle.hex, super().paths
        able = (unit for unit in position.units(self.pending) if follow_up(position, unit))
        if not any(has_room(position, emptied, [unit]) for unit in able):
            return 0
        return max(self.strength - attack_total(position.stack(emptied)), 0)

    def paths(self, position: DispersalPosition, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        paths = super().paths(position, unit)
        if not paths or self.shortfall(position):
            return paths
        around = position.board.neighbours
        advanced = set(self.battle.attackers).difference(self.pending)
        flanks = around[unit.hex] & around[self.battle.hex]
        empty = (hex for hex in flanks if all(x.id in advanced for x in position.stack(hex)))
        return paths | {hex: (unit.hex, hex) for hex in empty}

    def prompt(self, position: DispersalPosition) -> str:
        if owed := self.shortfall(position):
            factors = counted(owed, "more attack factor")
            return f"Choose attackers to advance: {factors} must enter {self.place(position)}."
        return f"Other attackers may advance into or beside {self.place(position)}, or stay."

    def offers(self, position: DispersalPosition) -> Iterable[Offer]:
        return () if self.shortfall(position) else super().offers(position)

    def apply(self, play: DispersalPlay, order: Order) -> None:
        position = play.position
        if isinstance(order, Pass) and (owed := self.shortfall(position)):
            factors = counted(owed, "more attack factor")
            raise Refusal(self.rule, f"Advance {factors} into {self.place(position)} first")
        super().apply(play, order)
