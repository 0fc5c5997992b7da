"""Rule 6.9: attackers may advance into the emptied hex, and armor one hex beyond it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Advance, Order, Pass
from rules.core.refusal import Refusal
from rules.core.steps import Offer, UnitId
from rules.core.units import Unit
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
        if emptied in enemy:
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
                for unit in play.position.own_units(self.side, order.units):
                    self._advance(play, unit, target)
                pending = tuple(unit for unit in self.pending if unit not in order.units)
                play.finish(replace(self, pending=pending))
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
