"""Rules 4.1 and 4.5: the movement phase, and the exploitation phase that follows combat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.core.assessment import Assessment
from rules.core.orders import EndPhase, Move, Order, Place, Rail, UnitOrder
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase
from rules.core.units import Unit, ids, names
from rules.europa.marks import Mark
from rules.europa.movement.arrivals import arrive, entry_hexes
from rules.europa.movement.march import destinations, march, plan_move, points_left, why_not_move
from rules.europa.movement.overrun import assess_overrun, overrun, overruns
from rules.europa.movement.rail import go_by_rail, rail_destinations
from rules.europa.orders import Overrun
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.mechanics.movement import MoveAssessment


@dataclass(frozen=True)
class Manoeuvres(Phase[EuropaPosition]):
    """A phase of moves and overruns."""

    def why_idle(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        if unit.location is None:
            return Refusal(self.rule, f"{unit.name} is not on the map")
        if Mark.RAILED in unit.marks:
            return Refusal(Rule.RAIL, f"{unit.name} has moved by rail, and does no more this turn")
        return None

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterator[Offer]:
        if unit.side is not self.side or self.why_idle(position, unit):
            return
        if not why_not_move(unit):
            for label in map(position.board.label, destinations(position, unit)):
                yield Offer(Move(units=(unit.id,), to=label), f"Move to {label}")
        if points_left(position, unit) > position.scenario.movement.overrun_cost:
            stack = [x for x in position.stack(unit.hex) if not self.why_idle(position, x)]
            for target, units in overruns(position, unit, stack):
                label = position.board.label(target)
                yield Offer(Overrun(units=ids(units), to=label), f"Overrun {label}")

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
        if isinstance(order, Overrun) and len(order.units) > 1:
            units = names(position.units(order.units))
            yield f"{units} will all enter {order.to} (rule {Rule.OVERRUN})."

    def apply(self, play: EuropaPlay, order: Order) -> None:
        position = play.position
        match order:
            case Move():
                march(play, self.stack_for(position, order), order)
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
        play.clear_marks(Mark.MOVED)
        play.record(replace(play.position.ledger, spent={}, taken=()))
        super().close(play)


@dataclass(frozen=True)
class Movement(Manoeuvres):
    id = "movement"
    title = "Movement"
    rule = Rule.MOVING

    def prompt(self, position: EuropaPosition) -> str:
        if not self.has_work(position):
            return "No unit is left to move. End the phase."
        arrivals = "Place your arrivals. " if self._due(position) else ""
        return f"{arrivals}Choose a unit or a stack, then a hex to move it to. Then end the phase."

    def offers_for(self, position: EuropaPosition, unit: Unit) -> Iterator[Offer]:
        """Rail is listed only beyond marching range, so that a click on a hex means one thing."""
        if unit.side is not self.side:
            return
        label = position.board.label
        if unit.is_due(position.state.turn):
            for to in map(label, entry_hexes(position, unit)):
                yield Offer(Place(units=(unit.id,), to=to), f"Arrive in {to}")
        elif not self.why_idle(position, unit):
            yield from super().offers_for(position, unit)
            if journeys := list(rail_destinations(position, unit)):
                on_foot = set(destinations(position, unit))
                for to, load in ((label(x), load) for x, load in journeys if x not in on_foot):
                    yield Offer(Rail(units=(unit.id,), to=to), f"By rail to {to} ({load:g} REs)")

    def warnings(self, position: EuropaPosition, order: Order) -> Iterable[str]:
        yield from super().warnings(position, order)
        if isinstance(order, EndPhase) and (due := self._due(position)):
            yield f"{names(due)} will wait off the map until next turn (rule {Rule.ARRIVALS})."
        if isinstance(order, Rail):
            yield f"Units that go by rail do nothing more this turn (rule {Rule.RAIL})."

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
        self._note_gains(play, position)

    def _note_gains(self, play: EuropaPlay, before: EuropaPosition) -> None:
        """Rules 4.3 and 9.1: trains and arrivals cannot use what this phase has taken."""
        gained = play.position.controlled(self.side) - before.controlled(self.side)
        if taken := gained & before.scenario.contested:
            ledger = play.position.ledger
            play.record(replace(ledger, taken=(*ledger.taken, *sorted(taken))))

    def _due(self, position: EuropaPosition) -> list[Unit]:
        return [unit for unit in position.forces(self.side) if unit.is_due(position.state.turn)]


@dataclass(frozen=True)
class Exploitation(Manoeuvres):
    id = "exploitation"
    title = "Exploitation"
    rule = Rule.EXPLOITATION

    def prompt(self, position: EuropaPosition) -> str:
        if not self.has_work(position):
            return "No motorised unit is left to move. End the phase, and with it your turn."
        return "Motorised units may move again, and overrun. Ending the phase ends your turn."

    def why_idle(self, position: EuropaPosition, unit: Unit) -> Refusal | None:
        if not position.is_motorised(unit):
            return Refusal(self.rule, f"{unit.name} is not motorised, so it cannot exploit")
        return super().why_idle(position, unit)

    def close(self, play: EuropaPlay) -> None:
        play.clear_marks(Mark.RAILED)
        super().close(play)
