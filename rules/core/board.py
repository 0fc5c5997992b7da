"""The map: as its file describes it, and as the rules ask about it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter

from pydantic import Field

from rules.core.data import Data, require_distinct
from rules.core.hexes import Edge, Grid, Hex
from rules.core.refusal import CoreRule, Refusal

Hexside = tuple[Hex, Hex]


class Terrain(StrEnum):
    CLEAR = "clear"
    ROUGH = "rough"
    FOREST = "forest"
    MARSH = "marsh"
    VILLAGE = "village"
    CITY = "city"


class RiverKind(StrEnum):
    MINOR = "minor"
    MAJOR = "major"
    GREAT = "great"
    LAKE = "lake"


class River(Data):
    """An unbroken chain of hexsides, each written as its two hexes: "G9/G10"."""

    name: str
    kind: RiverKind
    hexsides: tuple[str, ...] = Field(min_length=1)


class Railway(Data):
    """A chain of adjacent hexes. One that ends in an edge hex leads off the map there."""

    name: str
    hexes: tuple[str, ...] = Field(min_length=2)
    low_capacity: bool = False


class Road(Data):
    name: str
    hexes: tuple[str, ...] = Field(min_length=2)
    highway: bool = False


class Border(Data):
    """A line along hexsides, such as a frontier."""

    name: str
    hexsides: tuple[str, ...] = Field(min_length=1)


class Map(Data):
    """A map file. Hexes that `terrain` does not list are clear. No unit enters the `sea`."""

    grid: Grid
    terrain: dict[Terrain, tuple[str, ...]] = Field(default_factory=dict)
    towns: dict[str, str] = Field(default_factory=dict)
    rivers: tuple[River, ...] = ()
    railways: tuple[Railway, ...] = ()
    roads: tuple[Road, ...] = ()
    borders: tuple[Border, ...] = ()
    sea: tuple[str, ...] = ()
    fortresses: tuple[str, ...] = ()
    regions: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Named sets of hexes that a game's rules refer to, such as a country."""


_READING_ORDER = attrgetter("r", "q")


class Board:
    """A map compiled for look-ups. Raises ValueError if the map contradicts itself."""

    def __init__(self, source: Map) -> None:
        self.grid = source.grid
        self._by_label = dict(source.grid.labelled_hexes())
        self._labels = {hex: label for label, hex in self._by_label.items()}
        self.sea = frozenset(map(self.find, source.sea))
        self.hexes = frozenset(self._labels) - self.sea
        """The land. `neighbours` and `edges` hold land alone, so no path leads over the sea."""
        self.neighbours = {hex: self.hexes.intersection(hex.around()) for hex in self._labels}
        self.edges = {
            edge: frozenset(hex for hex in self.hexes if self.grid.is_on_edge(hex, edge))
            for edge in Edge
        }
        self.towns = {self.find(label): name for label, name in source.towns.items()}

        require_distinct((x for labels in source.terrain.values() for x in labels), "terrain hex")
        self.terrain = dict.fromkeys(self.hexes, Terrain.CLEAR)
        for terrain, labels in source.terrain.items():
            self.terrain.update(dict.fromkeys(map(self.find, labels), terrain))

        require_distinct((river.name for river in source.rivers), "river")
        self.courses = {river.name: self._course(river) for river in source.rivers}
        self.rivers: dict[Hexside, River] = {}
        for river in source.rivers:
            for one, other in self.courses[river.name]:
                self.rivers[one, other] = self.rivers[other, one] = river

        self.lines = tuple(self._line(railway) for railway in source.railways)
        self.rail_links = _links(self.lines)
        ends = {end for line in self.lines for end in (line[0], line[-1])}
        self.rail_exits = self.along(Edge) & ends
        self.roads = tuple((road, self._line(road)) for road in source.roads)
        self.road_links = _links(line for _, line in self.roads)
        self.highway_links = _links(line for road, line in self.roads if road.highway)
        self.fortresses = frozenset(map(self.find, source.fortresses))
        self.regions = {x: frozenset(map(self.find, held)) for x, held in source.regions.items()}
        self.borders = {x.name: tuple(map(self._hexside, x.hexsides)) for x in source.borders}

    def is_land(self, label: str) -> bool:
        return self._by_label.get(label) in self.hexes

    def find(self, label: str) -> Hex:
        """The hex that a data file names. Raises ValueError if there is none."""
        if label not in self._by_label:
            raise ValueError(f"there is no hex {label} on this map")
        return self._by_label[label]

    def hex(self, label: str) -> Hex:
        """The hex that an order names. Refuses the order if there is none."""
        if label not in self._by_label:
            raise Refusal(CoreRule.MAP, f"There is no hex {label} on this map")
        if self._by_label[label] in self.sea:
            raise Refusal(CoreRule.MAP, f"{label} is sea")
        return self._by_label[label]

    def label(self, hex: Hex) -> str:
        return self._labels[hex]

    def labels(self, hexes: Iterable[Hex]) -> list[str]:
        """The labels of some hexes, in reading order."""
        return [self._labels[hex] for hex in sorted(hexes, key=_READING_ORDER)]

    def place_name(self, hex: Hex) -> str:
        """A hex as a sentence names it: "Kalach (H7)", or "H8" where there is no town."""
        town = self.towns.get(hex)
        return f"{town} ({self.label(hex)})" if town else self.label(hex)

    def along(self, edges: Iterable[Edge]) -> frozenset[Hex]:
        return frozenset[Hex]().union(*(self.edges[edge] for edge in edges))

    def beside(self, hexes: Iterable[Hex]) -> frozenset[Hex]:
        """Every hex that is adjacent to one of `hexes`."""
        return frozenset[Hex]().union(*map(self.neighbours.__getitem__, hexes))

    def _course(self, river: River) -> tuple[Hexside, ...]:
        """A river's hexsides in order, each with the hex of the same bank first."""
        require_distinct(river.hexsides, f"the {river.name}'s hexside")
        course = [self._hexside(text) for text in river.hexsides]
        for index in range(1, len(course)):
            (left, right), (one, other) = course[index - 1 : index + 1]
            corner = {left, right, one, other}
            if len(corner) != 3 or any(a.distance(b) > 1 for a in corner for b in corner):
                before, after = river.hexsides[index - 1 : index + 1]
                raise ValueError(f"the {river.name} is broken between {before} and {after}")
            if one == right or other == left:
                course[index] = other, one
        return tuple(course)

    def _hexside(self, text: str) -> Hexside:
        labels = text.split("/")
        if len(labels) != 2:
            raise ValueError(f"the hexside {text} should be two hexes, as in G9/G10")
        one, other = map(self.find, labels)
        if one.distance(other) != 1:
            raise ValueError(f"{text} is no hexside: the two hexes are not adjacent")
        return one, other

    def _line(self, way: Railway | Road) -> tuple[Hex, ...]:
        for one, other in pairwise(way.hexes):
            if self.find(other) not in self.neighbours[self.find(one)]:
                raise ValueError(f"the {way.name} is broken between {one} and {other}")
        return tuple(map(self.find, way.hexes))


def _links(lines: Iterable[Sequence[Hex]]) -> dict[Hex, frozenset[Hex]]:
    links: dict[Hex, set[Hex]] = defaultdict(set)
    for line in lines:
        for one, other in pairwise(line):
            links[one].add(other)
            links[other].add(one)
    return {hex: frozenset(linked) for hex, linked in links.items()}
