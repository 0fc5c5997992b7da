"""Rules 7.4 and 8.1 to 8.4: the ways in which a unit is supplied."""

from collections.abc import Iterable

from rules.core.hexes import Hex
from rules.core.position import once_per_army
from rules.core.supply import Supply
from rules.core.units import Side, Unit
from rules.dispersal.policies import own_edge
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.mechanics import supply
from rules.mechanics.paths import trace
from rules.mechanics.policies import SupplyLine


def edge_sources(position: StalingradPosition, side: Side) -> frozenset[Hex]:
    """Rule 8.1: the side's own edges, less what it has lost, and what it holds of any other."""
    return own_edge(position, side) | (position.scenario.edge_hexes & position.controlled(side))


def lines(position: StalingradPosition, side: Side) -> list[SupplyLine]:
    """To the railway, to the side's own edge, to any edge, and for the Soviets to the Volga.

    Rule 8.3: a line is followed to twice its allowed length.
    """
    scenario, board, home = position.scenario, position.board, own_edge(position, side)
    to_rail, to_edge = position.weather.line(side), scenario.supply.edge_line
    lost = board.masks.mask(position.controlled(side.enemy) & position.rules.supply.must_hold)
    railway = trace(board.by_rail, home & board.rail_exits, supply.blocked(position, side) | lost)
    any_edge = supply.overland(position, side, edge_sources(position, side), 2 * to_edge)
    found = [
        SupplyLine([supply.overland(position, side, railway.mask, 2 * to_rail), railway], to_rail),
        SupplyLine([supply.overland(position, side, home, 2 * to_edge)], to_edge, home),
        SupplyLine([any_edge], to_edge, scenario.edge_hexes, local=True),
    ]
    if side is Side.SOVIET:
        banks = _city_and_river(position, Side.AXIS)
        found.append(SupplyLine([trace(board.overland, (), (), 0)], 0, banks, local=True))
    return found


def supplied_city_hexes(position: StalingradPosition) -> frozenset[Hex]:
    """The city hexes that the Soviets control, in supply from any map edge."""
    *from_edges, _ = supply.lines(position, Side.SOVIET)
    held = position.scenario.city_hexes - position.controlled(Side.AXIS)
    return frozenset(hex for hex in held if supply.is_supplied_by(position, from_edges, hex))


def airdrop_hexes(position: StalingradPosition, unit: Unit) -> Iterable[Hex]:
    """A drop helps only the isolated, who must trace a short line to it."""
    if position.supply(unit) is not Supply.ISOLATED:
        return ()
    return supply.overland(position, unit.side, [unit.hex], position.scenario.airdrop_radius)


@once_per_army
def _city_and_river(position: StalingradPosition, blocker: Side) -> frozenset[Hex]:
    """Rule 8.4: the city, and both banks of the river from either end as far as a block."""
    scenario, held = position.scenario, position.occupied(blocker)
    course = position.board.courses[scenario.city.river]
    blocks = [
        index
        for index, (left, right) in enumerate(scenario.river_banks)
        if not held.isdisjoint(left) and not held.isdisjoint(right)
    ]
    flowing = course[: blocks[0]] + course[blocks[-1] + 1 :] if blocks else course
    return scenario.city_hexes.union(*flowing)
