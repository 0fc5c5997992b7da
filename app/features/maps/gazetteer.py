"""Finds the towns, hexes and positions that a recipe names."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

from app.features.maps.geography import Town
from app.features.maps.lattice import Lattice, as_point
from app.features.maps.recipe import DraftError, Spot, Towns
from rules.core.hexes import Hex


def folded(name: str) -> str:
    """A name without its case, accents or punctuation, which sources seldom agree on."""
    return "".join(filter(str.isalnum, normalize("NFKD", name).casefold()))


def unknown(what: str, name: str, known: Iterable[str]) -> DraftError:
    close = get_close_matches(name, sorted(set(known)))
    hint = f"; did you mean {' or '.join(close)}?" if close else ""
    return DraftError(f"there is no {what} named {name} on or near the map{hint}")


class Gazetteer:
    """A town answers to its name in the source, and to the one that the recipe gives it."""

    def __init__(self, lattice: Lattice, towns: Sequence[Town], choice: Towns) -> None:
        self._lattice = lattice
        # Of namesakes, the one meant is on the map or nearest to it, and then the largest.
        ranked = sorted(
            towns, key=lambda x: (lattice.frame.distance(as_point(x.at)), -x.population)
        )
        self._named = {folded(town.name): town for town in reversed(ranked)}
        renamed = {self.town(old): new for old, new in choice.rename.items()}
        self.towns = [town._replace(name=renamed.get(town, town.name)) for town in ranked]
        for town, new in renamed.items():
            self._named[folded(town.name)] = town._replace(name=new)
        self._named |= {folded(new): town._replace(name=new) for town, new in renamed.items()}
        for name, position in choice.places.items():
            self._named[folded(name)] = Town(name, lattice.locate(position))
        for name, label in choice.hexes.items():
            if label not in lattice.by_label:
                raise DraftError(f"{name} cannot go in {label}: there is no such hex on this map")
            self._named.setdefault(folded(name), Town(name, self.point(label)))

    def town(self, name: str) -> Town:
        if folded(name) not in self._named:
            raise unknown("town", name, (town.name for town in self._named.values()))
        return self._named[folded(name)]

    def town_at(self, spot: Spot) -> Town | None:
        is_town = isinstance(spot, str) and spot not in self._lattice.by_label
        return self.town(str(spot)) if is_town else None

    def point(self, spot: Spot) -> complex:
        if not isinstance(spot, str):
            return self._lattice.locate(spot)
        town = self.town_at(spot)
        return town.at if town else self._lattice.centre(self._lattice.by_label[spot])

    def hex_on_map(self, spot: Spot) -> Hex:
        hex = self._lattice.hex_at(self.point(spot))
        if hex not in self._lattice.labels:
            raise DraftError(f"{spot} is off the map")
        return hex
