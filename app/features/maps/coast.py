"""Which hexes are sea."""

import shapely

from app.features.maps.gazetteer import Gazetteer
from app.features.maps.geography import Geography
from app.features.maps.lattice import Lattice
from app.features.maps.recipe import DraftError, Recipe
from app.features.maps.tracing import SAMPLES
from rules.core.hexes import Hex


class Waters:
    """The sea and the lakes, as the sources have them and as hexes."""

    def __init__(
        self, recipe: Recipe, lattice: Lattice, geography: Geography, gazetteer: Gazetteer
    ) -> None:
        self._lattice, self._geography, self._covers = lattice, geography, recipe.sources.covers
        shapely.prepare([geography.land, geography.lakes])
        sea = {hex for hex in lattice.labels if self._land_share(hex) < recipe.coast.land_share}
        sea |= set(map(gazetteer.hex_on_map, recipe.coast.sea))
        self.sea = frozenset(sea - set(map(gazetteer.hex_on_map, recipe.coast.land)))
        self.land = frozenset(lattice.labels) - self.sea
        if not self.land:
            raise DraftError("the whole map is sea; `centre` is latitude, then longitude")

    def is_near(self, point: complex, km: float) -> bool:
        return not all(self._is_land(point + sample * 2 * km) for sample in SAMPLES)

    def _land_share(self, hex: Hex) -> float:
        centre, km = self._lattice.centre(hex), self._lattice.km
        return sum(self._is_land(centre + sample * km) for sample in SAMPLES) / len(SAMPLES)

    def _is_land(self, point: complex) -> bool:
        longitude, latitude = self._lattice.proj(point.real, point.imag, inverse=True)
        if self._covers:
            # Where the source stops, whatever lies just inside its edge is taken to go on.
            (south, west), (north, east) = self._covers
            longitude = min(max(longitude, west + 0.01), east - 0.01)
            latitude = min(max(latitude, south + 0.01), north - 0.01)
        land, lakes = self._geography.land, self._geography.lakes
        is_ashore = land is None or shapely.intersects_xy(land, longitude, latitude)
        return bool(is_ashore and not shapely.intersects_xy(lakes, longitude, latitude))
