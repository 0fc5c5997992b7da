"""Rules 9.7 and 9.9: Soviet rail movement, paid for in credits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.refusal import Refusal, enforce
from rules.core.steps import Offer, UnitId
from rules.core.units import Side, Unit
from rules.dispersal.arrivals import ArrivalsAndRail, Entraining
from rules.dispersal.barbarossa.orders import Express
from rules.dispersal.barbarossa.position import BarbarossaPlay, BarbarossaPosition, is_first_turn
from rules.dispersal.barbarossa.rulebook import OwnRule
from rules.dispersal.barbarossa.victory import points
from rules.dispersal.marks import Mark, dispersed, why_idle
from rules.dispersal.rulebook import Rule
from rules.mechanics.effects import relocate
from rules.mechanics.paths import Path, Paths, Route
from rules.mechanics.rail import journeys_from
from rules.mechanics.routes import reach


def credits_of_the_turn(position: BarbarossaPosition) -> int:
    if position.ledger.opening_turn is None or is_first_turn(position):
        return 0
    return points(position, Side.SOVIET)


def credits_left(position: BarbarossaPosition) -> int:
    """During the rail phase."""
    return max(credits_of_the_turn(position) - position.ledger.rail_credits_used, 0)


def _is_fresh_replacement(unit: Unit) -> bool:
    return {Mark.REPLACEMENT, Mark.ARRIVED} <= unit.marks


def why_not_entrain(position: BarbarossaPosition, unit: Unit) -> Refusal | None:
    if is_first_turn(position):
        return Refusal(Rule.RAIL, "There is no rail movement in the first turn")
    if not _is_fresh_replacement(unit) and (objection := why_idle(unit)):
        return objection
    if not credits_left(position):
        return Refusal(Rule.RAIL, "You have no rail credit left: one for each victory point")
    return None


@once_per_position
def _itineraries(position: BarbarossaPosition, unit: Unit) -> tuple[Paths, dict[Hex, int]]:
    """A unit's journeys, and for each the number of hexes that it marches to its train.

    It marches only where it must, and then to the nearest station that serves.
    """
    closed, marches = position.rules.rail.closed(position, unit.side), [Route(0, (unit.hex,))]
    if not _is_fresh_replacement(unit):
        marches += reach(position, unit).values()
    found: Paths = {}
    on_foot: dict[Hex, int] = {}
    for _, march in sorted(marches):
        if march[-1] not in closed and march[-1] not in found:
            for hex, ride in journeys_from(position, unit.side, frozenset(march[-1:])).items():
                found[hex], on_foot[hex] = march[:-1] + ride, len(march) - 1
    return {hex: path for hex, path in found.items() if hex != unit.hex}, on_foot


@dataclass(frozen=True)
class RailPhase(ArrivalsAndRail[BarbarossaPosition]):
    railed: tuple[UnitId, ...] = ()
    """The units that have made their journey of this turn."""

    def has_trains(self, position: BarbarossaPosition) -> bool:
        return credits_left(position) > 0


class RailingOnCredit(Entraining[BarbarossaPosition, RailPhase]):
    def why_not(self, unit: Unit) -> Refusal | None:
        if unit.id in self.phase.railed:
            return Refusal(Rule.RAIL, f"{unit.name} has already gone by rail this turn")
        return super().why_not(unit)

    def why_no_express(self) -> Refusal | None:
        fare, left = self.position.scenario.soviet.express_credits, credits_left(self.position)
        if left < fare:
            return Refusal(
                OwnRule.EXPRESS, f"An express takes {fare} rail credits, and you have {left}"
            )
        return None

    def journeys(self, unit: Unit) -> Paths:
        return _itineraries(self.position, unit)[0]

    def tickets(self, unit: Unit, path: Path, label: str) -> Iterable[Offer]:
        yield from super().tickets(unit, path, label)
        if not self.why_no_express():
            fare = self.position.scenario.soviet.express_credits
            caption = f"Express to {label}: {fare} credits, not Dispersed"
            yield Offer(Express(units=(unit.id,), to=label), caption)

    def on_express(self, play: BarbarossaPlay, order: Express) -> None:
        units, path = self.plan(order.units, order.to)
        enforce(self.why_no_express())
        self.travel(play, units, path, express=True)

    def travel(
        self, play: BarbarossaPlay, units: Sequence[Unit], path: Path, *, express: bool = False
    ) -> None:
        position, (unit,) = self.position, units
        if on_foot := _itineraries(position, unit)[1][path[-1]]:
            relocate(play, [unit], path[: on_foot + 1], "move", Rule.RAIL)
        if express:
            unit = unit.marked(Mark.SPENT) if on_foot else unit.unmarked(Mark.DISPERSED)
        else:
            unit = dispersed(unit, by_enemy=False)
        relocate(play, [unit], path[on_foot:], "rail", OwnRule.EXPRESS if express else Rule.RAIL)
        fare = position.scenario.soviet.express_credits if express else 1
        play.record(rail_credits_used=position.ledger.rail_credits_used + fare)
        play.finish(replace(self.phase, railed=(*self.phase.railed, unit.id)))
