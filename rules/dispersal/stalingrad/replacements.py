"""Rules 9.4 to 9.6: where a lost Soviet army or tank corps comes back."""

from collections.abc import Collection

from rules.core.hexes import Edge, Hex
from rules.core.position import once_per_position
from rules.core.units import Side
from rules.dispersal.arrivals import Entry
from rules.dispersal.marks import is_dispersed
from rules.dispersal.stalingrad.position import StalingradPosition
from rules.dispersal.stalingrad.reinforcements import supplied_city_hexes
from rules.dispersal.stalingrad.rulebook import OwnRule


@once_per_position
def army_edge_hexes(position: StalingradPosition) -> frozenset[Hex]:
    """Friendly edge hexes: not beside an UnDispersed Axis unit, nor west of one on that edge."""
    board, axis = position.board, position.on_map(Side.AXIS)
    hexes = position.home(Side.SOVIET) - position.controlled(Side.AXIS)
    hexes -= board.beside(unit.hex for unit in axis if not is_dispersed(unit))
    for edge in (board.edges[Edge.NORTH], board.edges[Edge.SOUTH]):
        for cut in edge & position.occupied(Side.AXIS):
            hexes -= {hex for hex in edge if hex.q < cut.q}
    return hexes


def army_entry(position: StalingradPosition, target: Hex | None, used: Collection[Hex]) -> Entry:
    """`used` are the city hexes that have taken their replacement this turn.

    The explanation is that of the rule which bears on `target`.
    """
    hexes = army_edge_hexes(position) | supplied_city_hexes(position).difference(used)
    if target in position.scenario.city_hexes:
        return Entry(
            hexes,
            OwnRule.CITY_ENTRY,
            "each Stalingrad hex takes one replacement army a turn, "
            "and only while it is friendly and supplied from the map edge",
        )
    return Entry(
        hexes,
        OwnRule.ARMY_REPLACEMENTS,
        "it enters on a friendly north, east or south edge hex that is not beside an UnDispersed "
        "Axis unit, nor west of an Axis unit on that edge",
    )


def tank_entry(position: StalingradPosition) -> Entry:
    lost, rule = position.controlled(Side.AXIS), OwnRule.TANK_REPLACEMENTS
    if position.state.turn % 2:
        hexes = position.board.edges[Edge.NORTH] - position.occupied(Side.AXIS)
        return Entry(hexes, rule, "on odd turns it enters on the north edge, where no enemy stands")
    factory = position.board.hex(position.scenario.city.factory)
    place = position.board.place_name(factory)
    explanation = f"on even turns it enters at the tank factory, {place}, while that is friendly"
    return Entry(frozenset({factory}) - lost, rule, explanation)
