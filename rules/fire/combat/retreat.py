"""Rule 6.3: the way that the server finds for a retreat."""

from collections.abc import Sequence

from rules.core.hexes import Hex
from rules.core.units import Side, Unit
from rules.fire.position import FirePosition
from rules.fire.stacking import has_room

Path = tuple[Hex, ...]


def zones_entered(position: FirePosition, side: Side, path: Path) -> int:
    return len(position.zone_of_control(side.enemy).intersection(path[1:]))


def retreat_path(
    position: FirePosition, stack: Sequence[Unit], firers: Sequence[Unit], length: int
) -> Path | None:
    """The best way to a hex `length` away that has room for the whole stack, if there is one."""
    start, side = stack[0].hex, stack[0].side
    neighbours, enemy = position.board.neighbours, position.occupied(side.enemy)
    paths: list[Path] = [(start,)]
    for distance in range(1, length + 1):
        paths = [
            (*path, step)
            for path in paths
            for step in neighbours[path[-1]] - enemy
            if step.distance(start) == distance
        ]

    def rank(path: Path) -> tuple[int, int, int, Path]:
        from_fire = min(path[-1].distance(unit.hex) for unit in firers)
        from_home = min(map(path[-1].distance, position.scenario.homes[side]), default=0)
        return zones_entered(position, side, path), -from_fire, from_home, path

    return min((x for x in paths if has_room(position, x[-1], stack)), key=rank, default=None)
