"""Rule 6.4: once the hex is empty, the attackers may advance in any direction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Advance, Order, Pass
from rules.core.prose import counted
from rules.core.refusal import Refusal
from rules.core.steps import MapHex, Offer, Step, UnitId
from rules.core.units import Unit
from rules.fire.effects import relocate
from rules.fire.position import FirePlay, FirePosition
from rules.fire.rulebook import Rule
from rules.fire.stacking import has_room, require_room
from rules.fire.units import Mark
from rules.mechanics.movement import Going
from rules.mechanics.paths import Route


def reach(position: FirePosition, unit: Unit) -> int:
    return position.slowed(position.scenario.advance[unit.counter.kind])


@dataclass(frozen=True)
class AdvanceAfterCombat(Step[FirePosition]):
    """`victors` emptied `hex`, and those that are `pending` have not yet advanced."""

    id = "advance"
    title = "Advance after combat"
    rule = Rule.ADVANCE

    hex: MapHex
    victors: tuple[UnitId, ...]
    pending: tuple[UnitId, ...]

    def proceed(self, play: FirePlay) -> None:
        position = play.position
        if not any(any(self.offers_for(position, x)) for x in position.units(self.pending)):
            play.finish()

    def prompt(self, position: FirePosition) -> str:
        place = position.board.place_name(self.hex)
        return f"{place} is clear. Advance the attackers in any direction, or let them stay."

    def focus(self, position: FirePosition) -> Hex:
        return self.hex

    def offers(self, position: FirePosition) -> Iterable[Offer]:
        return [Offer(Pass(), "Advance no further")]

    def offers_for(self, position: FirePosition, unit: Unit) -> Iterable[Offer]:
        if unit.id in self.pending:
            hexes = (x for x in self._routes(position, unit) if has_room(position, x, [unit]))
            for label in position.board.labels(hexes):
                yield Offer(Advance(units=(unit.id,), to=label), f"Advance to {label}")

    def apply(self, play: FirePlay, order: Order) -> None:
        match order:
            case Advance():
                units = play.position.own_units(self.side, order.units)
                relocate(play, units, self._plan(play.position, units, order.to).path, "advance")
                pending = tuple(x for x in self.pending if x not in order.units)
                play.finish(replace(self, pending=pending))
            case Pass():
                play.finish()
            case _:
                super().apply(play, order)

    def _closed(self, position: FirePosition) -> set[Hex]:
        """Rule 4.3 holds for the units of earlier attacks. The victors may join each other."""
        others = (unit for unit in position.on_map(self.side) if unit.id not in self.victors)
        return {unit.hex for unit in others if Mark.ATTACKED in unit.marks}

    def _routes(self, position: FirePosition, unit: Unit) -> dict[Hex, Route]:
        """An advance counts hexes, not points, and may step from one enemy zone to another."""
        enemy = self.side.enemy
        blocked = position.occupied(enemy) | self._closed(position)
        ground = Going(position.board, lambda *_: 1, blocked, position.zone_of_control(enemy))
        return ground.routes(unit.hex, reach(position, unit))

    def _plan(self, position: FirePosition, units: Sequence[Unit], label: str) -> Route:
        for unit in units:
            if unit.id not in self.pending:
                raise Refusal(self.rule, f"{unit.name} is not an attacker that may still advance")
            if unit.hex != units[0].hex:
                raise Refusal(self.rule, "Units that advance together must start in the same hex")
        target, slowest = position.board.hex(label), min(units, key=lambda x: reach(position, x))
        route = self._routes(position, slowest).get(target)
        if route is None and target in self._closed(position):
            reason = f"Units in {label} made an earlier attack, so no others may enter that hex"
            raise Refusal(Rule.CLOSED_HEXES, reason)
        if route is None:
            hexes = counted(reach(position, slowest), "hex", "hexes")
            raise Refusal(
                self.rule,
                f"{slowest.name} cannot reach {label}: it advances {hexes}, keeps out of the "
                "enemy's hexes, and stops on entering a zone of control",
            )
        require_room(position, target, units)
        return route
