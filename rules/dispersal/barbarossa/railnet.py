"""Rule 9.7: the railways are not drawn. Trains run wherever the ground is nearer a friend."""

from typing import TYPE_CHECKING

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.supply import Supply
from rules.core.units import Side
from rules.dispersal.rail import closed_to_trains
from rules.dispersal.scenario import picks
from rules.mechanics.paths import spread

if TYPE_CHECKING:
    from rules.dispersal.barbarossa.position import BarbarossaPosition


@once_per_position
def off_the_rails(position: "BarbarossaPosition") -> frozenset[Hex]:
    """The hexes that are no rail line, or are blocked."""
    friends = position.occupied(Side.SOVIET) | position.towns(Side.SOVIET)
    links = position.scenario.as_the_crow_flies
    near = spread(links, friends, frozenset())
    far, nowhere = _distance_from_the_axis(position), len(links)
    beyond = {x for x in position.board.hexes if near.get(x, nowhere) >= far.get(x, nowhere)}
    blockers = position.scenario.rail_blockers
    guards = (unit for unit in position.on_map(Side.AXIS) if picks(blockers, unit.counter))
    return closed_to_trains(position, guards) | beyond


@once_per_position
def network(position: "BarbarossaPosition") -> frozenset[Hex]:
    """The hexes that have a rail connection to a friendly hex of the east or south edge."""
    edge = position.home(Side.SOVIET) - position.controlled(Side.AXIS)
    return frozenset(spread(position.board.neighbours, edge, off_the_rails(position)))


@once_per_position
def is_connected(position: "BarbarossaPosition", city: Hex) -> bool:
    """Rule 9.5: whether a Soviet city is in supply, with a rail connection to the map edge."""
    if city not in position.towns(Side.SOVIET):
        return False
    return (
        city in network(position) and position.ground_status(Side.SOVIET, city) is Supply.SUPPLIED
    )


@once_per_position
def major_cities(position: "BarbarossaPosition") -> tuple[frozenset[Hex], frozenset[Hex]]:
    """The Soviet major cities that are connected, and the self-reliant ones that are not."""
    scenario = position.scenario
    held = position.towns(Side.SOVIET).intersection(map(scenario.town, scenario.soviet.cities))
    connected = frozenset(hex for hex in held if is_connected(position, hex))
    return connected, held.intersection(
        map(scenario.town, scenario.soviet.self_reliant)
    ) - connected


@once_per_position
def _distance_from_the_axis(position: "BarbarossaPosition") -> dict[Hex, int]:
    holdings = position.occupied(Side.AXIS) | position.towns(Side.AXIS)
    return spread(position.scenario.as_the_crow_flies, holdings, frozenset())
