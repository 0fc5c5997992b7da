"""Rule 6.3: the way that the server finds for a retreat."""

from collections.abc import Sequence

from rules.core.units import Unit
from rules.fire.position import FirePosition
from rules.mechanics.paths import Path, Route
from rules.mechanics.retreat import routes_away
from rules.mechanics.stacking import has_room


def retreat_route(
    position: FirePosition, stack: Sequence[Unit], firers: Sequence[Unit], length: int
) -> Route | None:
    """The best way to a hex `length` away that has room for the whole stack, if there is one."""
    start, home = stack[0].hex, position.scenario.homes[stack[0].side]

    def rank(route: Route) -> tuple[int, int, int, Path]:
        end = route.path[-1]
        from_fire = min(end.distance(unit.hex) for unit in firers)
        return route.cost, -from_fire, min(map(end.distance, home), default=0), route.path

    routes = routes_away(position, stack[0], length, start).items()
    ways = (
        x for hex, x in routes if hex.distance(start) == length and has_room(position, hex, stack)
    )
    return min(ways, key=rank, default=None)
