"""Section 4 and rule 3.2: the movement phase, digging in, and arrivals that find no room."""

from collections.abc import Iterable
from typing import Any, ClassVar

from rules.core.orders import EndPhase, Order
from rules.core.prose import listing
from rules.core.refusal import Refusal, enforce, first
from rules.core.steps import Action, Offer, Phase, Step
from rules.core.units import Side, Unit
from rules.dispersal.marks import Mark
from rules.dispersal.orders import Entrench, Withhold
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.effects import affect
from rules.mechanics.movement import Moving, why_not_move
from rules.mechanics.stacking import excess


def why_not_entrench(position: DispersalPosition, unit: Unit) -> Refusal | None:
    if not position.scenario.entrenchment_defense:
        return Refusal(Rule.ENTRENCHMENT, "Units do not dig in in this game")
    if Mark.ENTRENCHED in unit.marks:
        return Refusal(Rule.ENTRENCHMENT, f"{unit.name} is already entrenched")
    if Mark.MOVED in unit.marks:
        return Refusal(Rule.ENTRENCHMENT, f"{unit.name} has moved, so it cannot dig in this turn")
    return why_not_move(position, unit)


def is_crowded_out(position: DispersalPosition, unit: Unit) -> bool:
    """Whether a unit has just arrived, and stands in an overstacked hex."""
    return Mark.ARRIVED in unit.marks and excess(position, position.stack(unit.hex)) is not None


def _crowded_hexes(position: DispersalPosition, side: Side) -> str:
    hexes = (hex for hex in position.occupied(side) if excess(position, position.stack(hex)))
    return listing(position.board.labels(hexes))


class Entrenching(Action[DispersalPosition, Phase[Any]]):
    caption = "Dig in"
    marks: ClassVar[tuple[Mark, ...]] = (Mark.ENTRENCHED, Mark.SPENT)
    rule: ClassVar[str] = Rule.ENTRENCHMENT

    def why_not(self, unit: Unit) -> Refusal | None:
        return why_not_entrench(self.position, unit) or self.phase.why_left_out(self.position, unit)

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        if not self.why_not(unit):
            yield Offer(Entrench(units=(unit.id,)), self.caption)

    def on_entrench(self, play: DispersalPlay, order: Entrench) -> None:
        units = self.position.own_units(self.side, order.units)
        enforce(first(map(self.why_not, units)))
        affect(play, [unit.marked(*self.marks) for unit in units], "dug in", self.rule)


class Marching(Moving[DispersalPosition]):
    def rule(self) -> str:
        return self.phase.rule

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (hexes := _crowded_hexes(self.position, self.side)):
            yield f"Too many units stand in {hexes}, so an arrival will have to wait."


class Movement(Phase[DispersalPosition]):
    id = "movement"
    title = "Movement"
    rule: ClassVar[str] = Rule.MOVING
    actions = (Entrenching, Marching)

    def prompt(self, position: DispersalPosition) -> str:
        if not self.has_work(position):
            return "No unit is left to move. End the phase."
        digging = ", or have it dig in" if position.scenario.entrenchment_defense else ""
        return f"Choose a unit, then a hex to move it to{digging}. Then end the phase."


class Overstacking(Step[DispersalPosition]):
    """Follows movement. The units that were there before always fit, so this can be settled."""

    id = "overstacking"
    title = "Overstacked arrivals"
    rule = Rule.OVERSTACKING

    def proceed(self, play: DispersalPlay) -> None:
        if not _crowded_hexes(play.position, self.side):
            play.clear_marks(Mark.ARRIVED, Mark.MOVED)
            play.finish()

    def prompt(self, position: DispersalPosition) -> str:
        hexes = _crowded_hexes(position, self.side)
        return f"Too many units stand in {hexes}. Choose an arrival to wait for a later turn."

    def offers_for(self, position: DispersalPosition, unit: Unit) -> Iterable[Offer]:
        if is_crowded_out(position, unit):
            yield Offer(Withhold(units=(unit.id,)), "Wait for a later turn")

    def on_withhold(self, play: DispersalPlay, order: Withhold) -> None:
        position, unit = play.position, play.position.one_own_unit(self.side, order.units)
        if not is_crowded_out(position, unit):
            raise Refusal(self.rule, f"{unit.name} is not an arrival in an overstacked hex")
        waiting = position.rules.own.turned_back(position, unit)
        affect(play, [waiting], "found no room, and waits", self.rule)
