"""Rules 9.1 and 7.2: bringing on new units, and those that had retreated off the map."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.core.hexes import Edge, Hex
from rules.core.orders import EndPhase, Order, Place
from rules.core.position import once_per_position
from rules.core.prose import counted, listing
from rules.core.steps import Offer, Phase
from rules.core.units import Side, Unit, ids, names
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.supply import edge_sources, working_railway
from rules.mechanics.arrivals import Arriving, Entry
from rules.mechanics.paths import trace
from rules.mechanics.stacking import has_room


def due(position: EuropaPosition, side: Side) -> list[Unit]:
    return [unit for unit in position.forces(side) if unit.is_due(position.state.turn)]


@once_per_position
def _gateways(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Sources on the edge, and towns on the working railway that are far enough from the enemy.

    Newly taken hexes are left out, or each arrival could open a further one to the next.
    """
    board, nearest = position.board, position.scenario.arrival_distance
    exposed = trace(board.overland, position.occupied(side.enemy), (), max(nearest - 1, 0))
    stations = (x for x in board.towns if x in working_railway(position, side) and x not in exposed)
    return edge_sources(position, side).difference(position.ledger.taken).union(stations)


class ArrivingAtTheRear(Arriving[EuropaPosition, Phase[Any]]):
    def entry(self, unit: Unit, target: Hex | None) -> Entry:
        position = self.position
        if left_from := position.ledger.exits.get(unit.id):
            ways = self._ways_back(unit, left_from)
            where = listing(self.board.labels(ways), "or") or "no hex yet"
            return Entry(ways, Rule.OFF_THE_MAP, f"it comes back where it left, in {where}")
        distance = counted(position.scenario.arrival_distance, "hex", "hexes")
        explanation = (
            f"{self.board.label(target)} was taken in this phase; choose a hex held before"
            if target and target in position.ledger.taken
            else "it needs a supply source at the map edge, or a town on your working railway "
            f"that is at least {distance} from the enemy"
        )
        return Entry(_gateways(position, self.side), Rule.ARRIVALS, explanation)

    def _ways_back(self, unit: Unit, left_from: Hex) -> set[Hex]:
        """The hex that the unit left by, or else the nearest open ones on the same edge."""
        board, fatal = self.board, self.position.scenario.sides[self.side].fatal_edges
        edges = [edge for edge in Edge if left_from in board.edges[edge] and edge not in fatal]
        free = board.along(edges) - self.position.occupied(self.side.enemy)
        roomy = [hex for hex in free if has_room(self.position, hex, [unit])]
        least = min(map(left_from.distance, roomy), default=0)
        return {hex for hex in roomy if left_from.distance(hex) == least}

    def offer(self, unit: Unit, label: str) -> Offer:
        return Offer(Place(units=(unit.id,), to=label), f"Arrive in {label}")

    def warnings(self, order: Order) -> Iterable[str]:
        if isinstance(order, EndPhase) and (units := due(self.position, self.side)):
            yield f"{names(units)} will wait off the map until next turn (rule {Rule.ARRIVALS})."

    def enter(self, play: EuropaPlay, units: Sequence[Unit], hex: Hex, rule: str) -> None:
        exits = self.position.ledger.exits
        play.record(exits={x: left for x, left in exits.items() if x not in ids(units)})
        super().enter(play, units, hex, Rule.ARRIVALS)
