"""Section 9: the phase of replacements, reinforcements and rail movement."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from rules.core.events import Arrived, Decided
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order, Place, Rail
from rules.core.play import Play
from rules.core.prose import listing
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, Phase, UnitId
from rules.core.supply import Supply
from rules.core.units import Side, Status, Unit, names
from rules.dispersal.combat.assessment import mildest_first
from rules.dispersal.effects import eliminate, prospect, relocate
from rules.dispersal.marks import Mark, dispersed, is_dispersed
from rules.dispersal.orders import AllowRetreat, Disband, NoRetreat
from rules.dispersal.position import Cause, D, DispersalPosition
from rules.dispersal.rail import Journeys
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import has_room, require_room


class Entry(NamedTuple):
    """The hexes in which a unit may enter, and the rule in words for when it tries another."""

    hexes: frozenset[Hex]
    rule: str
    explanation: str

    def require(self, position: DispersalPosition, unit: Unit, hex: Hex) -> None:
        enforce(position.why_barred(unit, hex))
        if hex not in self.hexes:
            label = position.board.label(hex)
            raise Refusal(self.rule, f"{unit.name} cannot enter in {label}: {self.explanation}")


def beside_supplied(position: DispersalPosition, unit: Unit) -> Entry:
    """Rule 9.1: any friendly unit serves that is in supply now, from whatever source."""
    beside = {x.hex for x in position.on_map(unit.side) if position.supply(x) is Supply.SUPPLIED}
    return Entry(
        position.board.beside(beside).union(beside) - position.occupied(unit.side.enemy),
        Rule.REINFORCEMENTS,
        "it appears on or beside a friendly unit that is in supply",
    )


def _no_retreat_explained(position: DispersalPosition) -> str:
    terms = position.scenario.combat
    changes = listing(f"{old} becomes {new}" for old, new in mildest_first(terms.no_way_back))
    exchanges = " The Axis may also force exchanges on you." if terms.exchange_by_consent else ""
    return (
        f"Your units will hold their ground or die: when they are attacked, {changes}, and they "
        f"cannot pull back.{exchanges} The order stands until you lift it, in a later turn "
        f"(rule {Rule.NO_RETREAT})."
    )


@dataclass(frozen=True)
class Arrivals(Phase[D]):
    """All that the Axis does in this phase."""

    id = "reinforcements"
    title = "Reinforcements"
    rule: ClassVar[str] = Rule.REINFORCEMENTS

    hosts: tuple[UnitId, ...] | None = None
    """None until the phase has begun. Stored states may list units here, which no rule reads."""

    @abstractmethod
    def entry(self, position: D, unit: Unit, target: Hex | None = None) -> Entry:
        """Where a unit may enter, explained by the rule that bears on `target`."""

    @abstractmethod
    def why_not_replace(self, position: D, unit: Unit) -> Refusal | None:
        """What keeps a lost unit from coming back now."""

    def begin(self, play: Play[D]) -> None:
        """What happens by itself as the phase opens."""

    def proceed(self, play: Play[D]) -> None:
        if self.hosts is None:
            self.begin(play)
            play.finish(replace(self, hosts=()))
        else:
            super().proceed(play)

    def why_not_enter(self, position: D, unit: Unit) -> Refusal | None:
        if unit.status is Status.ACTIVE:
            return Refusal(Rule.REINFORCEMENTS, f"{unit.name} is already in the game")
        if unit.status is not Status.WAITING:
            return self.why_not_replace(position, unit)
        if not unit.is_due(position.state.turn):
            return Refusal(Rule.CALENDAR, f"{unit.name} is not due until turn {unit.due}")
        return None

    def unplaced(self, position: D) -> Iterator[Unit]:
        for unit in position.forces(self.side):
            if unit.status is not Status.ACTIVE and any(self.offers_for(position, unit)):
                yield unit

    def prompt(self, position: D) -> str:
        if any(self.unplaced(position)):
            return "Choose an arriving unit, then the hex in which it enters."
        return "Nothing is left to place. End the phase."

    def caption(self, position: D, unit: Unit, label: str) -> str:
        return f"Enter in {label}"

    def offers_for(self, position: D, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not self.why_not_enter(position, unit):
            hexes = self.entry(position, unit).hexes
            for label in position.board.labels(
                x for x in hexes if not position.why_barred(unit, x)
            ):
                yield Offer(Place(units=(unit.id,), to=label), self.caption(position, unit, label))

    def warnings(self, position: D, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (unplaced := [*self.unplaced(position)]):
            yield from self.left_behind(position, unplaced)

    def left_behind(self, position: D, unplaced: list[Unit]) -> Iterator[str]:
        yield f"Not yet placed, and left for a later turn: {names(unplaced)}."

    def apply(self, play: Play[D], order: Order) -> None:
        if not isinstance(order, Place):
            return super().apply(play, order)
        position = play.position
        unit, target = position.one_own_unit(self.side, order.units), position.board.hex(order.to)
        enforce(self.why_not_enter(position, unit))
        entry = self.entry(position, unit, target)
        entry.require(position, unit, target)
        return self.enter(play, unit, target, entry.rule)

    def enter(self, play: Play[D], unit: Unit, hex: Hex, rule: str) -> None:
        board = play.position.board
        play.update([unit.standing_in(hex).marked(Mark.ARRIVED)])
        play.take_control(self.side, [hex])
        returns = Mark.REPLACEMENT in unit.marks and unit.status is not Status.UNFORMED
        verb = "returned" if returns else "arrived"
        condition = ", Dispersed," if is_dispersed(unit) else ""
        text = f"{unit.name} {verb}{condition} in {board.place_name(hex)}."
        play.log(
            Arrived(text=text, rule=rule, side=self.side, units=(unit.id,), hex=board.label(hex))
        )


@dataclass(frozen=True)
class ArrivalsAndRail(Arrivals[D]):
    """The Soviet phase, which adds rail movement, disbanding and the "No Retreat!" order."""

    id = "replacements"
    title = "Replacements, reinforcements and rail"
    by_rail: ClassVar[str] = "by rail"

    retreat_order_changed: bool = False

    @abstractmethod
    def why_not_entrain(self, position: D, unit: Unit) -> Refusal | None: ...

    @abstractmethod
    def journeys(self, position: D, unit: Unit) -> Journeys:
        """Where a unit that may entrain can go by rail."""

    @abstractmethod
    def is_replaceable(self, position: D, unit: Unit) -> bool:
        """Whether a unit could ever come back from among the eliminated."""

    def prompt(self, position: D) -> str:
        rest = f"move units {self.by_rail}, or disband them. Then end the phase."
        if any(self.unplaced(position)):
            return f"{super().prompt(position)} You may also {rest}"
        return f"Nothing is left to place. You may {rest}"

    def offers(self, position: D) -> Iterable[Offer]:
        yield from super().offers(position)
        if self.retreat_order_changed:
            return
        if position.ledger.soviet_no_retreat:
            yield Offer(AllowRetreat(), 'Lift "No Retreat!"')
        else:
            yield Offer(NoRetreat(), 'Order "No Retreat!"')

    def offers_for(self, position: D, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side:
            return
        # An air unit can be disbanded too, but nothing is gained by it, so it is not suggested.
        if unit.location is not None:
            yield Offer(Disband(units=(unit.id,)), "Disband")
        yield from super().offers_for(position, unit)
        if not self.why_not_entrain(position, unit):
            hexes = self.journeys(position, unit)
            reached = (x for x in hexes if unit.location is None or has_room(position, x, [unit]))
            for label in position.board.labels(reached):
                yield from self.tickets(position, unit, label)

    def tickets(self, position: D, unit: Unit, label: str) -> Iterator[Offer]:
        """The ways in which a unit can make one journey."""
        yield Offer(Rail(units=(unit.id,), to=label), f"By rail to {label}")

    def warnings(self, position: D, order: Order) -> Iterable[str]:
        yield from super().warnings(position, order)
        if isinstance(order, NoRetreat):
            yield _no_retreat_explained(position)
        if isinstance(order, Disband):
            for unit in position.units(order.units):
                due = position.fallen(unit, Cause.DISBANDED).due
                if due is not None:
                    yield f"{unit.name} {prospect(position, due)}."
                elif not self.is_replaceable(position, unit):
                    yield f"{unit.name} can never be replaced."

    def apply(self, play: Play[D], order: Order) -> None:
        position = play.position
        match order:
            case Rail():
                unit = position.one_own_unit(self.side, order.units)
                self.travel(play, unit, self.journey(position, unit, order.to))
            case Disband():
                units = position.own_units(self.side, order.units)
                for unit in units:
                    if unit.status is not Status.ACTIVE:
                        raise Refusal(Rule.DISBANDING, f"{unit.name} is not in the game")
                eliminate(play, units, Cause.DISBANDED, Rule.DISBANDING)
            case NoRetreat() | AllowRetreat():
                self._change_retreat_order(play, no_retreat=isinstance(order, NoRetreat))
            case _:
                super().apply(play, order)

    def journey(self, position: D, unit: Unit, label: str) -> tuple[Hex, ...]:
        """A unit's way by rail to a hex. Refuses if it cannot go."""
        target = position.board.hex(label)
        enforce(self.why_not_entrain(position, unit))
        path = self.journeys(position, unit).get(target)
        if path is None:
            raise Refusal(Rule.RAIL, f"No unblocked railway takes {unit.name} to {label}")
        if unit.location is not None:
            require_room(position, target, [unit])
        return path

    def travel(self, play: Play[D], unit: Unit, path: tuple[Hex, ...]) -> None:
        relocate(play, [dispersed(unit, by_enemy=False)], path, "rail", Rule.RAIL)

    def _change_retreat_order(self, play: Play[D], *, no_retreat: bool) -> None:
        ledger = play.position.ledger
        if self.retreat_order_changed:
            raise Refusal(Rule.NO_RETREAT, 'You have chosen on "No Retreat!" for this turn')
        if no_retreat == ledger.soviet_no_retreat:
            state = "already" if no_retreat else "not"
            raise Refusal(Rule.NO_RETREAT, f'"No Retreat!" is {state} in force')
        play.record(replace(ledger, soviet_no_retreat=no_retreat))
        text = f'The Soviet side {"ordered" if no_retreat else "lifted"} "No Retreat!"'
        play.log(Decided(text=text, rule=Rule.NO_RETREAT, side=Side.SOVIET))
        play.finish(replace(self, retreat_order_changed=True))
