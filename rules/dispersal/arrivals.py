"""Section 9: the phase of replacements, reinforcements and rail movement, and its actions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, TypeVar

from rules.core.events import Decided
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order
from rules.core.play import Play
from rules.core.prose import listing
from rules.core.refusal import Refusal
from rules.core.steps import Action, MapHex, Offer, Phase, UnitId
from rules.core.supply import Supply
from rules.core.units import Status, Unit, names
from rules.dispersal.combat.assessment import mildest_first
from rules.dispersal.effects import lose, prospect
from rules.dispersal.marks import Mark, dispersed, is_dispersed
from rules.dispersal.orders import AllowRetreat, Disband, NoRetreat
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.arrivals import Arriving, Entry
from rules.mechanics.effects import bring_on, relocate
from rules.mechanics.paths import Path
from rules.mechanics.rail import Railing

D = TypeVar("D", bound=DispersalPosition)


def left_waiting(position: DispersalPosition, unit: Unit) -> Unit:
    """Rule 3.2: an arrival that finds no room waits as what it was, and is not paid for again."""
    waiting = unit.off_map(Status.WAITING, position.state.turn + 1)
    return waiting.marked(*unit.marks & {Mark.REPLACEMENT})


@dataclass(frozen=True)
class Arrivals(Phase[D]):
    """`entries` are the hexes that have taken a replacement that was bought in this phase.

    `hosts` is None until the phase has begun. Stored states may list units there, to no effect.
    """

    id = "reinforcements"
    title = "Reinforcements"
    rule: ClassVar[str] = Rule.REINFORCEMENTS

    hosts: tuple[UnitId, ...] | None = None
    entries: tuple[MapHex, ...] = ()

    def begin(self, play: Play[D]) -> None:
        """What happens by itself as the phase opens."""

    def proceed(self, play: Play[D]) -> None:
        if self.hosts is None:
            self.begin(play)
            play.finish(replace(self, hosts=()))
        else:
            super().proceed(play)

    def unplaced(self, position: D) -> Iterator[Unit]:
        absent = (x for x in position.forces(self.side) if x.status is not Status.ACTIVE)
        return (unit for unit in absent if any(self.offers_for(position, unit)))

    def prompt(self, position: D) -> str:
        if any(self.unplaced(position)):
            return "Choose an arriving unit, then the hex in which it enters."
        return "Nothing is left to place. End the phase."


@dataclass(frozen=True)
class ArrivalsAndRail(Arrivals[D]):
    """The Soviet phase, which adds rail movement, disbanding and the "No Retreat!" order."""

    id = "replacements"
    title = "Replacements, reinforcements and rail"
    by_rail: ClassVar[str] = "by rail"

    retreat_order_changed: bool = False

    def has_trains(self, position: D) -> bool:
        return True

    def prompt(self, position: D) -> str:
        by_rail = f"move units {self.by_rail}, or disband them"
        rest = f"{by_rail if self.has_trains(position) else 'disband units'}. Then end the phase."
        if any(self.unplaced(position)):
            return f"{super().prompt(position)} You may also {rest}"
        return f"Nothing is left to place. You may {rest}"


A = TypeVar("A", bound=Arrivals[Any])


class Reinforcing(Arriving[D, A]):
    def beside_supplied(self, unit: Unit) -> Entry:
        """Rule 9.1: any friendly unit serves that is in supply now, from whatever source."""
        position = self.position
        hosts = {x.hex for x in position.on_map(self.side) if position.supply(x) is Supply.SUPPLIED}
        hexes = self.board.beside(hosts).union(hosts) - position.occupied(self.side.enemy)
        explanation = "it appears on or beside a friendly unit that is in supply"
        return Entry(hexes, Rule.REINFORCEMENTS, explanation)

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase):
            yield from self.left_behind([*self.phase.unplaced(self.position)])

    def left_behind(self, unplaced: Sequence[Unit]) -> Iterator[str]:
        if unplaced:
            yield f"Not yet placed, and left for a later turn: {names(unplaced)}."

    def enter(self, play: Play[D], units: Sequence[Unit], hex: Hex, rule: str) -> None:
        (unit,) = units
        returns = Mark.REPLACEMENT in unit.marks and unit.status is not Status.UNFORMED
        verb = ("returned" if returns else "arrived") + (", Dispersed," * is_dispersed(unit))
        bring_on(play, [unit.marked(Mark.ARRIVED)], hex, rule, verb)


class Entraining(Railing[D, A]):
    """Rule 9.7."""

    def travel(self, play: Play[D], units: Sequence[Unit], path: Path) -> None:
        relocate(play, [dispersed(x, by_enemy=False) for x in units], path, "rail", Rule.RAIL)


class Disbanding(Action[DispersalPosition, Phase[Any]]):
    """Rule 9.8."""

    def offers_for(self, unit: Unit) -> Iterable[Offer]:
        # An air unit can be disbanded too, but nothing is gained by it, so it is not suggested.
        if unit.location is not None:
            yield Offer(Disband(units=(unit.id,)), "Disband")

    def warnings(self, order: Order) -> Iterable[str]:
        position = self.position
        for unit in position.units(order.units) if isinstance(order, Disband) else ():
            if comeback := prospect(position, unit, Rule.DISBANDING):
                yield f"{unit.name} {comeback}."
            elif not position.rules.own.is_replaceable(position, unit):
                yield f"{unit.name} can never be replaced."

    def on_disband(self, play: DispersalPlay, order: Disband) -> None:
        units = self.position.own_units(self.side, order.units)
        for unit in units:
            if unit.status is not Status.ACTIVE:
                raise Refusal(Rule.DISBANDING, f"{unit.name} is not in the game")
        lose(play, units, Rule.DISBANDING)


class ForbiddingRetreat(Action[DispersalPosition, ArrivalsAndRail[Any]]):
    """Rule 6.5: the Soviet order to all units, which can be given or lifted once a turn."""

    def offers(self) -> Iterable[Offer]:
        if self.phase.retreat_order_changed:
            return []
        if self.position.ledger.soviet_no_retreat:
            return [Offer(AllowRetreat(), 'Lift "No Retreat!"')]
        return [Offer(NoRetreat(), 'Order "No Retreat!"')]

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, NoRetreat):
            terms = self.position.scenario.combat
            changes = listing(f"{x} becomes {y}" for x, y in mildest_first(terms.no_way_back))
            exchanges = " The Axis may also force exchanges on you." * terms.exchange_by_consent
            yield (
                f"Your units will hold their ground or die: when they are attacked, {changes}, and "
                f"they cannot pull back.{exchanges} The order stands until you lift it, in a later "
                f"turn (rule {Rule.NO_RETREAT})."
            )

    def on_no_retreat(self, play: DispersalPlay, order: NoRetreat | AllowRetreat) -> None:
        forbids = isinstance(order, NoRetreat)
        if self.phase.retreat_order_changed:
            raise Refusal(Rule.NO_RETREAT, 'You have chosen on "No Retreat!" for this turn')
        if forbids == self.position.ledger.soviet_no_retreat:
            state = "already" if forbids else "not"
            raise Refusal(Rule.NO_RETREAT, f'"No Retreat!" is {state} in force')
        play.record(soviet_no_retreat=forbids)
        text = f'The Soviet side {"ordered" if forbids else "lifted"} "No Retreat!"'
        play.report(Decided, text, Rule.NO_RETREAT, self.side)
        play.finish(replace(self.phase, retreat_order_changed=True))

    on_allow_retreat = on_no_retreat
