"""Chooses the towns, and puts each in the nearest hex on its own bank."""

from collections.abc import Sequence, Set

import shapely

from app.features.maps.gazetteer import Gazetteer, folded
from app.features.maps.geography import Town
from app.features.maps.lattice import Lattice, as_line
from app.features.maps.recipe import DraftError, Towns
from rules.core.hexes import Hex

_HEXES_PER_UNASKED_TOWN = 12
_SUBURB_KM = 13


class Settlements:
    """One town to a hex: those that the recipe names come first, and then the largest."""

    def __init__(
        self, lattice: Lattice, land: Set[Hex], rivers: Sequence[shapely.LineString]
    ) -> None:
        self._lattice, self._land, self._rivers = lattice, land, rivers
        self.hexes: dict[Town, Hex] = {}
        self.notes: list[str] = []

    def settle(self, choice: Towns | None, gazetteer: Gazetteer) -> None:
        largest = sorted(gazetteer.towns, key=lambda town: -town.population)
        if choice is None:
            self._fill(largest, max(3, len(self._land) // _HEXES_PER_UNASKED_TOWN))
            return
        for name, label in choice.hexes.items():
            hex = self._lattice.by_label[label]
            if hex not in self._land or hex in self.hexes.values():
                raise DraftError(f"{name} cannot go in {label}, which is sea or has another town")
            self.hexes[gazetteer.town(name)] = hex
        named = (
            *(*choice.cities, *choice.fortresses, *choice.names),
            *(*choice.places, *choice.villages),
        )
        for town in map(gazetteer.town, named):
            if town not in self.hexes:
                self._place(town)
        if choice.min_population is not None:
            done = {folded(gazetteer.town(x).name) for x in (*choice.skip, *choice.places)}
            large = (x for x in largest if x.population >= choice.min_population)
            self._fill([x for x in large if folded(x.name) not in done], len(self._land))

    def hex_for(self, point: complex) -> Hex:
        """Where a route's waypoint goes, on the map or off it."""
        return next(iter(self._sites(point)), self._lattice.hex_at(point))

    def _place(self, town: Town) -> None:
        sites = self._sites(town.at)
        free = [hex for hex in sites if hex not in self.hexes.values()]
        if not free:
            cause = "no hex near it is free" if sites else "it is off the map, or out at sea"
            self.notes.append(f"{town.name} is left out: {cause}.")
            return
        self.hexes[town] = free[0]
        if free[0] != sites[0]:
            wanted, given = (self._lattice.labels[hex] for hex in (sites[0], free[0]))
            self.notes.append(f"{town.name} is in {given}, since another town has {wanted}.")

    def _fill(self, towns: Sequence[Town], limit: int) -> None:
        for town in towns:
            sites = self._sites(town.at) if len(self.hexes) < limit else []
            if sites and sites[0] not in self.hexes.values() and not self._is_suburb(town):
                self.hexes.setdefault(town, sites[0])

    def _is_suburb(self, town: Town) -> bool:
        """Gazetteers list the districts of a large city as towns."""
        return any(
            abs(other.at - town.at) < _SUBURB_KM
            and other.population > max(100_000, town.population)
            for other in self.hexes
        )

    def _sites(self, point: complex) -> list[Hex]:
        """The land hexes around a point on the map, the best first."""
        own = self._lattice.hex_at(point)
        if own not in self._lattice.labels:
            return []

        def rank(hex: Hex) -> tuple[int, float]:
            way = as_line([point, self._lattice.centre(hex)])
            crossings = (shapely.get_num_coordinates(way.intersection(x)) for x in self._rivers)
            return sum(int(count) % 2 for count in crossings), way.length

        return sorted((hex for hex in (own, *own.around()) if hex in self._land), key=rank)
