"""Rule 9.7: the railways are not drawn. Trains run wherever the ground is nearer a friend."""

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.supply import Supply
from rules.core.units import Side
from rules.dispersal.barbarossa.position import BarbarossaPosition
from rules.dispersal.policies import own_edge
from rules.dispersal.strategic.position import towns
from rules.mechanics import supply
from rules.mechanics.paths import distances, trace


@once_per_position
def off_the_rails(position: BarbarossaPosition, side: Side) -> frozenset[Hex]:
    """The hexes that are no rail line, or are blocked: even a Dispersed blocker counts here."""
    scenario, links = position.scenario, position.scenario.as_the_crow_flies
    near, far = (
        distances(links, position.occupied(x) | towns(position, x)) for x in (side, side.enemy)
    )
    beyond = {x for x in position.board.hexes if near.get(x, len(links)) >= far.get(x, len(links))}
    blockers = position.surviving(scenario.picked(scenario.rail_blockers))
    guarded = position.board.beside(unit.hex for unit in blockers if unit.side is not side)
    return position.occupied(side.enemy).union(guarded - position.occupied(side), beyond)


@once_per_position
def network(position: BarbarossaPosition) -> frozenset[Hex]:
    """The hexes that have a rail connection to a friendly hex of the east or south edge."""
    edge, closed = own_edge(position, Side.SOVIET), off_the_rails(position, Side.SOVIET)
    return frozenset(trace(position.board.overland, edge, closed))


def is_connected(position: BarbarossaPosition, city: Hex) -> bool:
    """Rule 9.5: whether a Soviet city is in supply, with a rail connection to the map edge."""
    is_linked = city in towns(position, Side.SOVIET) and city in network(position)
    return is_linked and supply.status(position, Side.SOVIET, city) is Supply.SUPPLIED


@once_per_position
def major_cities(position: BarbarossaPosition) -> tuple[frozenset[Hex], frozenset[Hex]]:
    """The Soviet major cities that are connected, and the self-reliant ones that are not."""
    town, figures = position.scenario.town, position.scenario.soviet
    held = towns(position, Side.SOVIET).intersection(map(town, figures.cities))
    connected = frozenset(hex for hex in held if is_connected(position, hex))
    return connected, held.intersection(map(town, figures.self_reliant)) - connected
