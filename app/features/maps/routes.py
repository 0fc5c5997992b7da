"""Railways and roads, as chains of hexes through the places that a recipe names."""

from collections.abc import Iterator, Set
from functools import cached_property
from itertools import combinations, pairwise

import shapely

from app.features.maps.coast import Waters
from app.features.maps.gazetteer import Gazetteer
from app.features.maps.geography import Geography, Town
from app.features.maps.lattice import Lattice, as_line
from app.features.maps.network import Network
from app.features.maps.recipe import DraftError, Route, Spot
from app.features.maps.towns import Settlements
from app.features.maps.tracing import hex_chain, numbered, runs
from rules.core.board import Hexside
from rules.core.hexes import Hex

Stretch = tuple[str, tuple[str, ...]]
"""A name, and the labels of the hexes."""

_GAP_KM = 2
_STATION_KM = 20
_LONGEST_DETOUR = 1.8
_UNASKED_JUNCTIONS = 20


class Surveyor:
    def __init__(
        self,
        lattice: Lattice,
        geography: Geography,
        gazetteer: Gazetteer,
        settlements: Settlements,
        waters: Waters,
        rivers: Set[Hexside],
    ) -> None:
        self._lattice, self._tracks, self._gazetteer = lattice, geography.tracks, gazetteer
        self._settlements, self._sea, self._rivers = settlements, waters.sea, rivers
        self.notes: list[str] = []

    def survey(self, route: Route, *, by_rail: bool) -> list[Stretch]:
        """A route's stretches on the map. Each leg follows the real track, or runs straight."""
        chain = [self._hex(route.via[0])]
        for start, end in pairwise(route.via):
            points = self._gazetteer.point(start), self._gazetteer.point(end)
            track = self._track(*points) if by_rail else None
            if by_rail and self._tracks and not track:
                self.notes.append(
                    f"The {route.name} runs straight from {start} to {end}: "
                    "the source has no direct track."
                )
            leg = self._leg(track or as_line(points), chain[-1], self._hex(end))
            if not leg:
                raise DraftError(f"the {route.name} meets the sea between {start} and {end}")
            for hex in leg[1:]:
                # A waypoint beside the line would otherwise leave a spur, out and back.
                if chain[-2:-1] == [hex] and chain[-1] not in self._settlements.hexes.values():
                    chain.pop()
                else:
                    chain.append(hex)
        stretches = list(self._stretches(route.name, chain))
        if not stretches:
            raise DraftError(f"the {route.name} does not cross two hexes of the map")
        return stretches

    def trunk_lines(self) -> Iterator[Stretch]:
        """The real track between each two large towns that have no third between them."""
        hexes = self._settlements.hexes
        towns = sorted(hexes, key=lambda town: -town.population)[:_UNASKED_JUNCTIONS]
        for one, other in combinations(towns, 2):
            if not any(_is_between(town, one, other) for town in towns):
                track = self._track(one.at, other.at)
                leg = self._leg(track, hexes[one], hexes[other]) if track else []
                yield from self._stretches(f"{one.name}-{other.name} line", leg)

    @cached_property
    def _network(self) -> Network:
        return Network(self._tracks, _GAP_KM)

    def _track(self, start: complex, end: complex) -> shapely.LineString | None:
        points = self._network.route(start, end, _STATION_KM)
        line = as_line([start, *points, end])
        return line if points and line.length <= _LONGEST_DETOUR * abs(end - start) else None

    def _leg(self, line: shapely.LineString, start: Hex, end: Hex) -> list[Hex]:
        return hex_chain(self._lattice, line, (start, end), self._sea, self._rivers)

    def _hex(self, spot: Spot) -> Hex:
        town = self._gazetteer.town_at(spot)
        if town in self._settlements.hexes:
            return self._settlements.hexes[town]
        return self._settlements.hex_for(self._gazetteer.point(spot))

    def _stretches(self, name: str, chain: list[Hex]) -> Iterator[Stretch]:
        labels = self._lattice.labels
        on_map = [run for run in runs(chain, labels.__contains__) if len(run) > 1]
        for title, run in numbered(name, on_map):
            yield title, tuple(labels[hex] for hex in run)


def _is_between(town: Town, one: Town, other: Town) -> bool:
    return max(abs(town.at - one.at), abs(town.at - other.at)) < abs(one.at - other.at)
