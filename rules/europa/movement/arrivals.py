"""Rules 9.1 and 7.2: bringing on new units, and those that had retreated off the map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.events import Arrived
from rules.core.hexes import Edge, Hex
from rules.core.position import once_per_position
from rules.core.prose import counted, listing
from rules.core.refusal import Refusal, enforce
from rules.core.units import Side, Unit, ids, names
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.stacking import has_room, why_no_room
from rules.europa.supply import edge_sources, working_railway
from rules.mechanics.paths import spread


def _gateways(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """Newly taken hexes are left out, or each arrival could open a further one to the next."""
    return edge_sources(position, side).difference(position.ledger.taken)


@once_per_position
def _stations(position: EuropaPosition, side: Side) -> frozenset[Hex]:
    """The towns on the side's working railway that are far enough from the enemy."""
    board, nearest = position.board, position.scenario.arrival_distance
    exposed = spread(board.neighbours, position.occupied(side.enemy), set(), max(nearest - 1, 0))
    return working_railway(position, side).intersection(board.towns).difference(exposed)


def _ways_back(position: EuropaPosition, unit: Unit, left_from: Hex) -> list[Hex]:
    """The hex that the unit left by, or else the nearest open ones on the same edge."""
    board, fatal = position.board, position.scenario.sides[unit.side].fatal_edges
    edges = [edge for edge in Edge if left_from in board.edges[edge] and edge not in fatal]
    free = board.along(edges) - position.occupied(unit.side.enemy)
    roomy = [hex for hex in sorted(free) if has_room(position, hex, [unit])]
    least = min(map(left_from.distance, roomy), default=0)
    return [hex for hex in roomy if left_from.distance(hex) == least]


def entry_hexes(position: EuropaPosition, unit: Unit) -> Iterator[Hex]:
    """Where a unit that is due may be placed. The hexes that need no search come first."""
    if left_from := position.ledger.exits.get(unit.id):
        yield from _ways_back(position, unit, left_from)
        return
    edge = _gateways(position, unit.side)
    yield from (hex for hex in sorted(edge) if has_room(position, hex, [unit]))
    inland = _stations(position, unit.side) - edge
    yield from (hex for hex in sorted(inland) if has_room(position, hex, [unit]))


def _why_not_enter(position: EuropaPosition, unit: Unit, hex: Hex) -> Refusal | None:
    if not unit.is_due(position.state.turn):
        return Refusal(Rule.ARRIVALS, f"{unit.name} is not waiting to arrive this turn")
    if hex in entry_hexes(position, unit):
        return None
    if unit.id in position.ledger.exits:
        ways = listing(position.board.labels(entry_hexes(position, unit)), "or") or "no hex yet"
        return Refusal(Rule.OFF_THE_MAP, f"{unit.name} comes back where it left, in {ways}")
    if hex in position.ledger.taken:
        label = position.board.label(hex)
        return Refusal(Rule.ARRIVALS, f"{label} was taken in this phase; choose a hex held before")
    if hex in _gateways(position, unit.side) | _stations(position, unit.side):
        return why_no_room(position, hex, [unit])
    distance = counted(position.scenario.arrival_distance, "hex", "hexes")
    return Refusal(
        Rule.ARRIVALS,
        f"Place {unit.name} on a supply source at the map edge, or in a town on your working "
        f"railway that is at least {distance} from the enemy",
    )


def arrive(play: EuropaPlay, units: Sequence[Unit], hex: Hex) -> None:
    position, side = play.position, units[0].side
    for unit in units:
        enforce(_why_not_enter(position, unit, hex))
    enforce(why_no_room(position, hex, units))
    play.update(unit.standing_in(hex) for unit in units)
    play.take_control(side, [hex])
    exits = {x: left for x, left in position.ledger.exits.items() if x not in ids(units)}
    play.record(replace(position.ledger, exits=exits))
    text = f"{names(units)} arrived in {position.board.place_name(hex)}."
    label = position.board.label(hex)
    play.log(Arrived(text=text, rule=Rule.ARRIVALS, side=side, units=ids(units), hex=label))
