"""Picks each river's pieces from the source, and stitches them into one line."""

from collections.abc import Sequence

import shapely

from app.features.maps.gazetteer import Gazetteer, folded, unknown
from app.features.maps.geography import Stream
from app.features.maps.lattice import Lattice, as_line, as_point
from app.features.maps.network import Network
from app.features.maps.recipe import DraftError, RiverChoice
from rules.eastern_front import RiverKind

_GAP_KM = 25
_PICKING_KM = 15
_PINPOINT_KM = 0.001
_UNASKED_RIVERS = 12
_UNASKED_MAJOR_RIVERS = 3


def longest_rivers(lattice: Lattice, streams: Sequence[Stream]) -> list[RiverChoice]:
    """The choice for a recipe that makes none."""
    lengths: dict[str, float] = {}
    for name, line in streams:
        if name:
            lengths[name] = lengths.get(name, 0) + line.intersection(lattice.frame).length
    names = sorted((x for x in lengths if lengths[x] > 2 * lattice.km), key=lambda x: -lengths[x])
    return [
        RiverChoice(
            name=name, kind=RiverKind.MAJOR if rank < _UNASKED_MAJOR_RIVERS else RiverKind.MINOR
        )
        for rank, name in enumerate(names[:_UNASKED_RIVERS])
    ]


def stitched(
    choice: RiverChoice, lattice: Lattice, streams: Sequence[Stream], gazetteer: Gazetteer
) -> list[shapely.LineString]:
    """The river as one line, or as several where its pieces lie too far apart to be joined."""
    pieces = []
    for name in _source_names(choice, streams):
        found = [x.line for x in streams if x.name and folded(x.name) == folded(name)]
        if not found:
            raise unknown("river", name, (x.name for x in streams if x.name))
        pieces += found
    for spot in choice.near:
        point = as_point(gazetteer.point(spot))
        nearest = min((x.line for x in streams), key=point.distance, default=None)
        if nearest is None or point.distance(nearest) > _PICKING_KM:
            raise DraftError(f"no river passes within {_PICKING_KM} km of {spot} ({choice.name})")
        pieces.append(nearest)
    if choice.line:
        pieces.append(as_line(map(gazetteer.point, choice.line)))

    network = Network(pieces, _GAP_KM)
    if choice.between:
        start, end = map(gazetteer.point, choice.between)
        trunks = [network.route(network.nearest(start), network.nearest(end), _PINPOINT_KM)]
        if len(trunks[0]) < 2:
            raise DraftError(f"the {choice.name} does not run between the two places given")
    else:
        trunks = list(network.trunks())
    lines = [line for line in map(as_line, trunks) if line.intersects(lattice.frame)]
    if not lines:
        raise DraftError(f"the {choice.name} does not cross the map")
    return lines


def _source_names(choice: RiverChoice, streams: Sequence[Stream]) -> Sequence[str]:
    """A `line` stands alone, unless `between` asks for part of a river that the source has."""
    if choice.source or choice.near:
        return choice.source
    is_known = any(x.name and folded(x.name) == folded(choice.name) for x in streams)
    return () if choice.line and not (choice.between and is_known) else (choice.name,)
