"""Rules 8.1 to 8.4: who is in supply."""

from typing import TYPE_CHECKING

from rules.core.hexes import Hex
from rules.core.position import once_per_position
from rules.core.units import Side, Unit
from rules.dispersal.marks import Mark
from rules.mechanics.supply import Supply, SupplyLines

if TYPE_CHECKING:
    from rules.dispersal.stalingrad.position import StalingradPosition


def supply_status(position: "StalingradPosition", unit: Unit) -> Supply:
    if Mark.AIR_SUPPLIED in unit.marks:
        return Supply.SUPPLIED
    if unit.side is Side.SOVIET and unit.hex in _city_and_river(position):
        return Supply.SUPPLIED
    return overland_status(position, unit.side, unit.hex)


def overland_status(position: "StalingradPosition", side: Side, hex: Hex) -> Supply:
    """Supply from the side's own map edge, for a unit that stands or would stand in `hex`."""
    lines = position.supply_lines(side)
    if hex in lines.blocked:
        lines = SupplyLines(lines.board, lines.blocked - {hex})
    supplied, in_touch = _reach(position, side, lines.blocked)
    if hex in supplied:
        return Supply.SUPPLIED
    return Supply.UNSUPPLIED if hex in in_touch else Supply.ISOLATED


@once_per_position
def _reach(
    position: "StalingradPosition", side: Side, blocked: frozenset[Hex]
) -> tuple[set[Hex], set[Hex]]:
    """Rules 8.1 and 8.3: the hexes within the allowed length of a source, and within twice it."""
    lines, held = SupplyLines(position.board, blocked), position.controlled(side.enemy)
    edge = position.home(side) - held
    railway = lines.open_railway(edge & position.board.rail_exits, held)
    supplied: set[Hex] = set()
    in_touch: set[Hex] = set()
    for sources, allowed in (
        (railway, position.weather.line(side)),
        (edge, position.scenario.supply.edge_line),
    ):
        lengths = lines.lengths(sources, 2 * allowed)
        in_touch.update(lengths)
        supplied.update(hex for hex, length in lengths.items() if length <= allowed)
    return supplied, in_touch


@once_per_position
def _city_and_river(position: "StalingradPosition") -> frozenset[Hex]:
    """Rule 8.4: the city, and both banks of the river from either end as far as a block."""
    course = position.board.courses[position.scenario.city.river]
    axis = position.occupied(Side.AXIS)

    def is_blocked(index: int) -> bool:
        # The hexsides before and after this one bring in the hexes at its two ends.
        touching = course[max(index - 1, 0) : index + 2]
        return all(not axis.isdisjoint(bank) for bank in zip(*touching, strict=True))

    blocks = [index for index in range(len(course)) if is_blocked(index)]
    flowing = course[: blocks[0]] + course[blocks[-1] + 1 :] if blocks else course
    return position.scenario.city_hexes.union(*flowing)
