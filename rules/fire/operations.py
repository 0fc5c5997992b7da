"""Rule 2.1: the phase in which a side moves and attacks, in any order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.orders import Attack, EndPhase, Move, Order
from rules.core.prose import listing
from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids
from rules.fire.combat.advance import AdvanceAfterCombat
from rules.fire.combat.assessment import assess_attack
from rules.fire.combat.battle import Battle, stacks_against, why_not_attack
from rules.fire.combat.resolution import fight
from rules.fire.effects import relocate
from rules.fire.movement import assess_move, destinations, plan_move
from rules.fire.position import FirePlay, FirePosition
from rules.fire.units import Mark


@dataclass(frozen=True)
class Operations(Phase[FirePosition]):
    """Stacks attack whole. Offers and targets name each by its top unit, so one click picks it."""

    id = "operations"
    title = "Movement and combat"

    def prompt(self, position: FirePosition) -> str:
        if not self.has_work(position):
            return "No unit is left to move or attack. End your turn."
        return (
            "Choose a unit and a yellow hex to move it to, or an enemy hex to attack. "
            "Move and attack in any order, then end your turn."
        )

    def offers(self, position: FirePosition) -> Iterable[Offer]:
        return [Offer(EndPhase(), "End turn")]

    def offers_for(self, position: FirePosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side or why_not_attack(position, unit):
            return
        yield from self._attacks(position, unit.hex)
        for label in destinations(position, unit):
            yield Offer(Move(units=(unit.id,), to=label), f"Move to {label}")

    def targets(self, position: FirePosition) -> dict[Hex, list[Unit]]:
        tops = {x: self._tops(position, x) for x in sorted(position.occupied(self.side.enemy))}
        return {target: units for target, units in tops.items() if units}

    def assess(self, position: FirePosition, order: Order) -> Assessment | None:
        match order:
            case Move():
                return assess_move(position, order)
            case Attack():
                return assess_attack(Battle.declare(position, self.side, order))
            case _:
                return None

    def apply(self, play: FirePlay, order: Order) -> None:
        match order:
            case Move():
                units = play.position.own_units(self.side, order.units)
                path = plan_move(play.position, units, order).path
                relocate(play, [unit.marked(Mark.MOVED) for unit in units], path, "move")
            case Attack():
                battle = Battle.declare(play.position, self.side, order)
                victors = ids(fight(play, battle))
                if not play.position.stack(battle.hex):
                    play.interrupt(AdvanceAfterCombat(self.side, battle.hex, victors, victors))
            case _:
                super().apply(play, order)

    def close(self, play: FirePlay) -> None:
        play.clear_marks(*Mark)
        super().close(play)

    def _tops(self, position: FirePosition, target: Hex) -> list[Unit]:
        return [stack[-1] for stack in stacks_against(position, self.side, target).values()]

    def _attacks(self, position: FirePosition, origin: Hex) -> Iterator[Offer]:
        """For each adjacent enemy: the stack in `origin` alone, and all that can join it."""
        board = position.board
        for target in sorted(board.neighbours[origin] & position.occupied(self.side.enemy)):
            label, tops = board.label(target), self._tops(position, target)
            alone = [unit for unit in tops if unit.hex == origin]
            for units in [alone] if tops == alone else [alone, tops]:
                origins = listing(board.label(unit.hex) for unit in units)
                yield Offer(Attack(units=ids(units), hex=label), f"Attack {label} from {origins}")
