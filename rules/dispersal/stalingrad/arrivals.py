"""Section 9: the phase of replacements, reinforcements and rail movement."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.core.events import Arrived, Decided
from rules.core.hexes import Hex
from rules.core.orders import EndPhase, Order, Place, Rail
from rules.core.refusal import Refusal, enforce
from rules.core.steps import MapHex, Offer, Phase, UnitId
from rules.core.units import Side, Status, Unit, ids, names
from rules.dispersal.effects import eliminate, prospect, relocate
from rules.dispersal.marks import Mark, dispersed
from rules.dispersal.orders import AllowRetreat, Disband, NoRetreat
from rules.dispersal.position import Cause
from rules.dispersal.rulebook import Rule
from rules.dispersal.stacking import has_room, require_room
from rules.dispersal.stalingrad import rail, reinforcements, replacements
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition, is_tank_corps
from rules.dispersal.stalingrad.reinforcements import Entry, Promote
from rules.dispersal.stalingrad.rulebook import OwnRule


@dataclass(frozen=True)
class Reinforcements(Phase[StalingradPosition]):
    """All that the Axis does in this phase. `hosts` began it on the map and in supply."""

    id = "reinforcements"
    title = "Reinforcements"
    rule = OwnRule.REINFORCEMENTS

    hosts: tuple[UnitId, ...] | None = None

    def proceed(self, play: StalingradPlay) -> None:
        if self.hosts is None:
            hosts = reinforcements.supplied_units(play.position, play.position.on_map(self.side))
            play.finish(replace(self, hosts=ids(hosts)))
        else:
            super().proceed(play)

    def why_not_enter(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        if unit.status is Status.ACTIVE:
            return Refusal(self.rule, f"{unit.name} is already in the game")
        if unit.status is not Status.WAITING:
            return Refusal(OwnRule.ARMY_REPLACEMENTS, f"{unit.name} cannot be replaced")
        if not unit.is_due(position.state.turn):
            return Refusal(Rule.CALENDAR, f"{unit.name} is not due until turn {unit.due}")
        if reinforcements.is_promoted(position, unit):
            return Refusal(OwnRule.PROMOTION, f"{unit.name} arrives by promoting a tank corps")
        return None

    def entry(self, position: StalingradPosition, unit: Unit, target: Hex | None = None) -> Entry:
        return reinforcements.reinforcement_entry(position, unit, self.hosts or ())

    def unplaced(self, position: StalingradPosition) -> list[Unit]:
        return [
            unit
            for unit in position.forces(self.side)
            if unit.status is not Status.ACTIVE and any(self.offers_for(position, unit))
        ]

    def prompt(self, position: StalingradPosition) -> str:
        if self.unplaced(position):
            return "Choose an arriving unit, then the hex in which it enters."
        return "Nothing is left to place. End the phase."

    def offers_for(self, position: StalingradPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is self.side and not self.why_not_enter(position, unit):
            for label in position.board.labels(self.entry(position, unit).hexes):
                yield Offer(Place(units=(unit.id,), to=label), f"Enter in {label}")

    def warnings(self, position: StalingradPosition, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (unplaced := self.unplaced(position)):
            yield f"Not yet placed, and left for a later turn: {names(unplaced)}."

    def apply(self, play: StalingradPlay, order: Order) -> None:
        if not isinstance(order, Place):
            return super().apply(play, order)
        position = play.position
        unit, target = position.one_own_unit(self.side, order.units), position.board.hex(order.to)
        enforce(self.why_not_enter(position, unit))
        entry = self.entry(position, unit, target)
        if target not in entry.hexes:
            raise Refusal(
                entry.rule, f"{unit.name} cannot enter in {order.to}: {entry.explanation}"
            )
        return self.enter(play, unit, target, entry.rule)

    def enter(self, play: StalingradPlay, unit: Unit, hex: Hex, rule: str) -> None:
        board = play.position.board
        play.update([unit.standing_in(hex).marked(Mark.ARRIVED)])
        play.take_control(self.side, [hex])
        verb = "returned, Dispersed," if Mark.REPLACEMENT in unit.marks else "arrived"
        text = f"{unit.name} {verb} in {board.place_name(hex)}."
        play.log(
            Arrived(text=text, rule=rule, side=self.side, units=(unit.id,), hex=board.label(hex))
        )


@dataclass(frozen=True)
class ReplacementsAndRail(Reinforcements):
    """The Soviet phase, which remembers what may be done only once in it."""

    id = "replacements"
    title = "Replacements, reinforcements and rail"

    tank_replaced: bool = False
    city_entries: tuple[MapHex, ...] = ()
    retreat_order_changed: bool = False

    def why_not_enter(self, position: StalingradPosition, unit: Unit) -> Refusal | None:
        if not _is_lost_tank_corps(unit):
            return super().why_not_enter(position, unit)
        first = position.scenario.arrivals.replacements_from_turn
        if position.state.turn < first:
            return Refusal(OwnRule.TANK_REPLACEMENTS, f"Replacements begin on turn {first}")
        if self.tank_replaced:
            return Refusal(OwnRule.TANK_REPLACEMENTS, "Only one tank corps is replaced each turn")
        return None

    def entry(self, position: StalingradPosition, unit: Unit, target: Hex | None = None) -> Entry:
        if _is_lost_tank_corps(unit):
            return replacements.tank_entry(position)
        if Mark.REPLACEMENT in unit.marks:
            return replacements.army_entry(position, target, self.city_entries)
        return super().entry(position, unit, target)

    def enter(self, play: StalingradPlay, unit: Unit, hex: Hex, rule: str) -> None:
        if _is_lost_tank_corps(unit):
            unit = unit.marked(Mark.REPLACEMENT)
            play.finish(replace(self, tank_replaced=True))
        elif rule == OwnRule.CITY_ENTRY:
            play.finish(replace(self, city_entries=(*self.city_entries, hex)))
        if Mark.REPLACEMENT in unit.marks:
            unit = dispersed(unit, by_enemy=False)
        super().enter(play, unit, hex, rule)

    def prompt(self, position: StalingradPosition) -> str:
        rest = "move units along a railway, or disband them. Then end the phase."
        if self.unplaced(position):
            return f"{super().prompt(position)} You may also {rest}"
        return f"Nothing is left to place. You may {rest}"

    def offers(self, position: StalingradPosition) -> Iterable[Offer]:
        yield from super().offers(position)
        if self.retreat_order_changed:
            return
        if position.ledger.soviet_no_retreat:
            yield Offer(AllowRetreat(), 'Lift "No Retreat!"')
        else:
            yield Offer(NoRetreat(), 'Order "No Retreat!"')

    def offers_for(self, position: StalingradPosition, unit: Unit) -> Iterable[Offer]:
        if unit.side is not self.side:
            return
        # An air unit can be disbanded too, but nothing is gained by it, so it is not suggested.
        if unit.location is not None:
            yield Offer(Disband(units=(unit.id,)), "Disband")
        yield from super().offers_for(position, unit)
        yield from self._rail_offers(position, unit)
        if reinforcements.is_promoted(position, unit):
            for corps in position.on_map(self.side):
                if not reinforcements.why_not_promote(position, unit, corps):
                    caption = f"Promote {corps.name}, in {position.board.label(corps.hex)}"
                    yield Offer(Promote(units=(unit.id,), replaces=corps.id), caption)

    def warnings(self, position: StalingradPosition, order: Order) -> Iterable[str]:
        yield from super().warnings(position, order)
        if isinstance(order, Disband):
            for unit in position.units(order.units):
                due = position.fallen(unit, Cause.DISBANDED).due
                if due is not None:
                    yield f"{unit.name} {prospect(position, due)}."
                elif not is_tank_corps(unit):
                    yield f"{unit.name} can never be replaced."

    def apply(self, play: StalingradPlay, order: Order) -> None:
        position = play.position
        match order:
            case Rail():
                unit = position.one_own_unit(self.side, order.units)
                self._go_by_rail(play, unit, position.board.hex(order.to))
            case Promote():
                guards = position.one_own_unit(self.side, order.units)
                corps = position.one_own_unit(self.side, [order.replaces])
                enforce(reinforcements.why_not_promote(position, guards, corps))
                reinforcements.promote(play, guards, corps)
            case Disband():
                units = position.own_units(self.side, order.units)
                for unit in units:
                    if unit.status is not Status.ACTIVE:
                        raise Refusal(OwnRule.DISBANDING, f"{unit.name} is not in the game")
                eliminate(play, units, Cause.DISBANDED, OwnRule.DISBANDING)
            case NoRetreat() | AllowRetreat():
                self._change_retreat_order(play, no_retreat=isinstance(order, NoRetreat))
            case _:
                super().apply(play, order)

    def _journeys(self, position: StalingradPosition, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        """Where a unit can go by rail. A returning army may ride in from off the map."""
        if _is_returning_army(position, unit):
            stations = replacements.army_edge_hexes(position) & position.board.rail_exits
            return rail.rail_journeys(position, stations)
        enforce(rail.why_not_entrain(position, unit))
        return rail.rail_journeys(position, [unit.hex])

    def _rail_offers(self, position: StalingradPosition, unit: Unit) -> Iterator[Offer]:
        entering = _is_returning_army(position, unit)
        if entering or not rail.why_not_entrain(position, unit):
            hexes = self._journeys(position, unit)
            reached = (hex for hex in hexes if entering or has_room(position, hex, [unit]))
            for label in position.board.labels(reached):
                yield Offer(Rail(units=(unit.id,), to=label), f"By rail to {label}")

    def _go_by_rail(self, play: StalingradPlay, unit: Unit, target: Hex) -> None:
        position = play.position
        path = self._journeys(position, unit).get(target)
        if path is None:
            label = position.board.label(target)
            raise Refusal(OwnRule.RAIL, f"No unblocked railway takes {unit.name} to {label}")
        if unit.location is None:
            self.enter(play, unit, path[0], OwnRule.ARMY_REPLACEMENTS)
        else:
            require_room(position, target, [unit])
        passenger = dispersed(play.position.unit(unit.id), by_enemy=False)
        relocate(play, [passenger], path, "rail", OwnRule.RAIL)

    def _change_retreat_order(self, play: StalingradPlay, *, no_retreat: bool) -> None:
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


def _is_lost_tank_corps(unit: Unit) -> bool:
    return unit.status is Status.ELIMINATED and is_tank_corps(unit)


def _is_returning_army(position: StalingradPosition, unit: Unit) -> bool:
    return Mark.REPLACEMENT in unit.marks and unit.is_due(position.state.turn)
