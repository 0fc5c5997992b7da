"""Rules 9.7 and 9.9: Soviet rail movement, paid for in credits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.orders import Order
from rules.core.position import once_per_position
from rules.core.prose import counted
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, UnitId
from rules.core.units import Side, Unit
from rules.dispersal.arrivals import ArrivalsAndRail
from rules.dispersal.barbarossa.orders import Express
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition
from rules.dispersal.barbarossa.railnet import off_the_rails
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.effects import relocate
from rules.dispersal.marks import Mark, dispersed, why_idle
from rules.dispersal.movement import reach
from rules.dispersal.rail import Journeys, journeys
from rules.dispersal.rulebook import Rule
from rules.mechanics.paths import Route


def credits_left(position: BarbarossaPosition) -> int:
    if position.ledger.opening_turn is None or position.is_first_turn:
        return 0
    return max(position.victory_points(Side.SOVIET) - position.ledger.rail_credits_used, 0)


def _is_fresh_replacement(unit: Unit) -> bool:
    return {Mark.REPLACEMENT, Mark.ARRIVED} <= unit.marks


@once_per_position
def _itineraries(position: BarbarossaPosition, unit: Unit) -> tuple[Journeys, dict[Hex, int]]:
    """A unit's journeys, and for each the number of hexes that it marches to its train.

    It marches only where it must, and then to the nearest station that serves.
    """
    links, closed = position.board.neighbours, off_the_rails(position)
    marches = [Route(0, (unit.hex,))]
    if not _is_fresh_replacement(unit):
        marches += reach(position, (unit.id,)).values()
    found: Journeys = {}
    on_foot: dict[Hex, int] = {}
    for _, march in sorted(marches):
        station = march[-1]
        if station not in closed and station not in found:
            for hex, ride in journeys(links, [station], closed).items():
                found[hex], on_foot[hex] = march[:-1] + ride, len(march) - 1
    return {hex: path for hex, path in found.items() if hex != unit.hex}, on_foot


def _why_no_express(position: BarbarossaPosition) -> Refusal | None:
    fare, left = position.scenario.soviet.express_credits, credits_left(position)
    if left < fare:
        return Refusal(
            OwnRule.EXPRESS, f"An express takes {fare} rail credits, and you have {left}"
        )
    return None


@dataclass(frozen=True)
class RailMovement(ArrivalsAndRail[BarbarossaPosition]):
    """The rail part of the Soviet phase. `railed` have made their journey of this turn."""

    railed: tuple[UnitId, ...] = ()

    def prompt(self, position: BarbarossaPosition) -> str:
        left = counted(credits_left(position), "rail credit")
        return f"{super().prompt(position)} You have {left}."

    def why_not_entrain(self, position: BarbarossaPosition, unit: Unit) -> Refusal | None:
        if position.is_first_turn:
            return Refusal(Rule.RAIL, "There is no rail movement in the first turn")
        if unit.id in self.railed:
            return Refusal(Rule.RAIL, f"{unit.name} has already gone by rail this turn")
        if not _is_fresh_replacement(unit) and (objection := why_idle(unit)):
            return objection
        if not credits_left(position):
            return Refusal(Rule.RAIL, "You have no rail credit left: one for each victory point")
        return None

    def journeys(self, position: BarbarossaPosition, unit: Unit) -> Journeys:
        return _itineraries(position, unit)[0]

    def tickets(self, position: BarbarossaPosition, unit: Unit, label: str) -> Iterator[Offer]:
        yield from super().tickets(position, unit, label)
        if not _why_no_express(position):
            fare = position.scenario.soviet.express_credits
            caption = f"Express to {label}: {fare} credits, not Dispersed"
            yield Offer(Express(units=(unit.id,), to=label), caption)

    def apply(self, play: BarbarossaPlay, order: Order) -> None:
        if not isinstance(order, Express):
            return super().apply(play, order)
        unit = play.position.one_own_unit(self.side, order.units)
        path = self.journey(play.position, unit, order.to)
        enforce(_why_no_express(play.position))
        return self._ride(play, unit, path, express=True)

    def travel(self, play: BarbarossaPlay, unit: Unit, path: tuple[Hex, ...]) -> None:
        self._ride(play, unit, path, express=False)

    def close(self, play: BarbarossaPlay) -> None:
        play.record(replace(play.position.ledger, rail_credits_used=0))
        super().close(play)

    def _ride(
        self, play: BarbarossaPlay, unit: Unit, path: tuple[Hex, ...], *, express: bool
    ) -> None:
        position, ledger = play.position, play.position.ledger
        on_foot = _itineraries(position, unit)[1][path[-1]]
        if on_foot:
            relocate(play, [unit], path[: on_foot + 1], "move", Rule.RAIL)
        if express:
            unit = unit.marked(Mark.SPENT) if on_foot else unit.unmarked(Mark.DISPERSED)
        else:
            unit = dispersed(unit, by_enemy=False)
        relocate(play, [unit], path[on_foot:], "rail", OwnRule.EXPRESS if express else Rule.RAIL)
        fare = position.scenario.soviet.express_credits if express else 1
        play.record(replace(ledger, rail_credits_used=ledger.rail_credits_used + fare))
        play.finish(replace(self, railed=(*self.railed, unit.id)))
