"""Rules 4.1 and 4.5: the movement phase, and the exploitation phase that follows combat."""

from collections.abc import Iterable, Sequence

from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Move, Order
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Unit
from rules.europa.effects import charge, note_gains
from rules.europa.marks import Mark
from rules.europa.movement.arrivals import ArrivingAtTheRear, due
from rules.europa.movement.overrun import Overrunning
from rules.europa.movement.rail import RailingByCapacity
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.cavalry import EXPLOITATION, exploits_on_horseback
from rules.europa.special.sixth_army import forget_advances, free_the_supplied
from rules.europa.special.tank_armies import why_not_end, why_not_join, why_not_leave
from rules.mechanics.movement import Moving
from rules.mechanics.paths import Route


class Marching(Moving[EuropaPosition]):
    """The points are noted, since a unit may go on after an overrun or a journey by rail."""

    def why_not_stop(self, units: Sequence[Unit], hex: Hex) -> Refusal | None:
        moved = [unit.standing_in(hex).marked(Mark.MOVED) for unit in units]
        return why_not_join(self.position, moved) or why_not_leave(self.position, units)

    def has_moved(self) -> bool:
        return bool(self.position.ledger.loads) or super().has_moved()

    def plan(self, order: Move) -> list[tuple[Sequence[Unit], Route, int]]:
        """A move into the enemy's hex is meant as an overrun, and is refused as one."""
        if self.board.hex(order.to) in self.position.occupied(self.side.enemy):
            Overrunning(self.position, self.phase).refuse_move(order)
        return super().plan(order)

    def charge(self, play: EuropaPlay, units: Sequence[Unit], route: Route) -> None:
        for unit in units:
            charge(play, unit, route.cost)


class Manoeuvres(Phase[EuropaPosition]):
    """A phase of moves and overruns."""

    def why_left_out(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        if unit.location is None:
            return Refusal(self.rule, f"{unit.name} is not on the map")
        if Mark.STOPPED in unit.marks:
            reason = f"{unit.name} was stopped in an overrun, and moves no more in this phase"
            return Refusal(Rule.LOW_ODDS, reason)
        return None

    def proceed(self, play: EuropaPlay) -> None:
        free_the_supplied(play, self.side)
        super().proceed(play)

    def offers(self, position: EuropaPosition) -> Iterable[Offer]:
        return () if why_not_end(position, self.side) else super().offers(position)

    def on_end_phase(self, play: EuropaPlay, order: EndPhase) -> None:
        enforce(why_not_end(play.position, self.side))
        self.close(play)

    def close(self, play: EuropaPlay) -> None:
        play.clear_marks(Mark.MOVED, Mark.RAILED, Mark.STOPPED)
        play.record(spent={}, taken=(), loads={})
        super().close(play)


class Movement(Manoeuvres):
    id = "movement"
    title = "Movement"
    rule = Rule.MOVING
    actions = (ArrivingAtTheRear, Marching, Overrunning, RailingByCapacity)

    def prompt(self, position: EuropaPosition) -> str:
        if objection := why_not_end(position, self.side):
            return str(objection)
        if not self.has_work(position):
            return "No unit is left to move. End the phase."
        arrivals = "Place your arrivals. " if due(position, self.side) else ""
        return f"{arrivals}Choose a unit or a stack, then a hex to move it to. Then end the phase."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        before = play.position
        super().apply(play, order)
        note_gains(play, self.side, before)

    def close(self, play: EuropaPlay) -> None:
        forget_advances(play, self.side)
        super().close(play)


class Exploitation(Manoeuvres):
    id = EXPLOITATION
    title = "Exploitation"
    rule = Rule.EXPLOITATION
    actions = (Marching, Overrunning)

    def prompt(self, position: EuropaPosition) -> str:
        if objection := why_not_end(position, self.side):
            return str(objection)
        if not self.has_work(position):
            return "No unit is left to exploit. End the phase, and with it your turn."
        horse = " and cavalry" if position.scenario.special_rules.cavalry_exploits else ""
        return (
            f"Motorised units{horse} may move again, and overrun. Ending the phase ends your turn."
        )

    def why_left_out(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        if not position.scenario.is_motorised(unit) and not exploits_on_horseback(position, unit):
            return Refusal(self.rule, f"{unit.name} moves on foot, so it cannot exploit")
        return super().why_left_out(position, unit)
