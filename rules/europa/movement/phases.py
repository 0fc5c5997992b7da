"""Rules 4.1 and 4.5: the movement phase, and the exploitation phase that follows combat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.assessment import Assessment
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Move, Order, Place, Rail, UnitOrder
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids, names
from rules.europa.combat.air import air_warnings
from rules.europa.effects import note_gains
from rules.europa.marks import Mark
from rules.europa.movement.arrivals import arrive, entry_hexes
from rules.europa.movement.march import destinations, march, plan_move, points_left, why_not_move
from rules.europa.movement.overrun import assess_overrun, is_sure, overrun, overruns
from rules.europa.movement.rail import go_by_rail, rail_destinations
from rules.europa.orders import Overrun
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.cavalry import EXPLOITATION, exploits_on_horseback
from rules.europa.special.sixth_army import forget_advances, free_the_supplied
from rules.europa.special.tank_armies import why_not_end, why_not_join, why_not_leave
from rules.mechanics.movement import MoveAssessment


@dataclass(frozen=True)
class Manoeuvres(Phase[EuropaPosition]):
    """A phase of moves and overruns."""

    def why_idle(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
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

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterator[Offer]:
        if unit.side is not self.side or self.why_idle(position, unit):
            return
        if not why_not_move(unit) and not why_not_leave(position, [unit]):
            for hex in destinations(position, unit):
                if hex not in position.stacks or not _why_not_halt(position, [unit], hex):
                    label = position.board.label(hex)
                    yield Offer(Move(units=(unit.id,), to=label), f"Move to {label}")
        if points_left(position, unit) > position.scenario.movement.overrun_cost:
            stack = [x for x in position.stack(unit.hex) if not self.why_idle(position, x)]
            for target, parties in overruns(position, unit, stack):
                label = position.board.label(target)
                for units in parties:
                    alone = "" if units is parties[-1] else " alone"
                    yield Offer(Overrun(units=ids(units), to=label), f"Overrun {label}{alone}")

    def assess(self, position: EuropaPosition, order: Order) -> Assessment | None:
        if isinstance(order, Overrun):
            target = position.board.hex(order.to)
            return assess_overrun(position, position.units(order.units), target)
        if not isinstance(order, Move):
            return None
        units = position.units(order.units)
        legs = zip(units, plan_move(position, units, order), strict=True)
        unit, route = max(legs, key=lambda leg: leg[1].cost - points_left(position, leg[0]))
        return MoveAssessment.of(position.board, units, route, points_left(position, unit))

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        """One unit's offer may bring its whole stack along, so the player is told who goes."""
        if isinstance(order, Overrun):
            units = position.units(order.units)
            if not is_sure(position, units, position.board.hex(order.to)):
                yield from air_warnings(position, self.side.enemy)
            elif len(units) > 1:
                yield f"{names(units)} will all enter {order.to} (rule {Rule.OVERRUN})."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        position = play.position
        match order:
            case Move():
                units = self.stack_for(position, order)
                march(play, units, order)
                enforce(_why_not_halt(position, units, position.board.hex(order.to)))
                enforce(why_not_leave(position, units))
            case EndPhase():
                enforce(why_not_end(position, self.side))
                self.close(play)
            case Overrun():
                overrun(play, self.stack_for(position, order), position.board.hex(order.to))
            case _:
                super().apply(play, order)

    def stack_for(self, position: EuropaPosition, order: UnitOrder) -> list[Unit]:
        """The units of an order. Refuses unless they can act in this phase, from one hex."""
        units = position.own_units(self.side, order.units)
        for unit in units:
            enforce(self.why_idle(position, unit))
            if unit.location != units[0].location:
                raise Refusal(Rule.MOVING, "Units that move together must start in the same hex")
        return units

    def close(self, play: EuropaPlay) -> None:
        play.clear_marks(Mark.MOVED, Mark.RAILED, Mark.STOPPED)
        play.record(replace(play.position.ledger, spent={}, taken=(), loads={}))
        super().close(play)


@dataclass(frozen=True)
class Movement(Manoeuvres):
    id = "movement"
    title = "Movement"
    rule = Rule.MOVING

    def prompt(self, position: EuropaPosition) -> str:
        if objection := why_not_end(position, self.side):
            return str(objection)
        if not self.has_work(position):
            return "No unit is left to move. End the phase."
        arrivals = "Place your arrivals. " if self._due(position) else ""
        return f"{arrivals}Choose a unit or a stack, then a hex to move it to. Then end the phase."

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterator[Offer]:
        if unit.side is not self.side:
            return
        label = position.board.label
        if unit.is_due(position.state.turn):
            for to in map(label, entry_hexes(position, unit)):
                yield Offer(Place(units=(unit.id,), to=to), f"Arrive in {to}")
        elif not self.why_idle(position, unit):
            yield from super().offers_for(position, unit)
            for hex, fare in rail_destinations(position, unit):
                cost = f"{fare:g} REs" if fare else "free"
                to = label(hex)
                yield Offer(Rail(units=(unit.id,), to=to), f"By rail to {to} ({cost})")

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        yield from super().warnings(position, order)
        if isinstance(order, EndPhase) and (due := self._due(position)):
            yield f"{names(due)} will wait off the map until next turn (rule {Rule.ARRIVALS})."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        position = play.position
        match order:
            case Place():
                units = position.own_units(self.side, order.units)
                arrive(play, units, position.board.hex(order.to))
            case Rail():
                go_by_rail(play, self.stack_for(position, order), position.board.hex(order.to))
            case _:
                super().apply(play, order)
        note_gains(play, self.side, position)

    def close(self, play: EuropaPlay) -> None:
        forget_advances(play, self.side)
        super().close(play)

    def _due(self, position: EuropaPosition) -> list[Unit]:
        return [unit for unit in position.forces(self.side) if unit.is_due(position.state.turn)]


@dataclass(frozen=True)
class Exploitation(Manoeuvres):
    id = EXPLOITATION
    title = "Exploitation"
    rule = Rule.EXPLOITATION

    def prompt(self, position: EuropaPosition) -> str:
        if objection := why_not_end(position, self.side):
            return str(objection)
        if not self.has_work(position):
            return "No unit is left to exploit. End the phase, and with it your turn."
        horse = " and cavalry" if position.scenario.special_rules.cavalry_exploits else ""
        return (
            f"Motorised units{horse} may move again, and overrun. Ending the phase ends your turn."
        )

    def why_idle(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        if not position.is_motorised(unit) and not exploits_on_horseback(position, unit):
            return Refusal(self.rule, f"{unit.name} moves on foot, so it cannot exploit")
        return super().why_idle(position, unit)


def _why_not_halt(position: EuropaPosition, units: Sequence[Unit], hex: Hex) -> Refusal | None:
    return why_not_join(position, [unit.standing_in(hex).marked(Mark.MOVED) for unit in units])
