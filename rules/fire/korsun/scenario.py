"""The data that this game adds to the family's."""

from collections.abc import Iterator
from typing import Self, cast

from pydantic import Field, model_validator

from rules.core.data import Data, Flaw, require_flawless
from rules.core.prose import listing
from rules.core.units import Unit
from rules.fire.scenario import FireCounter, FireScenario, Positive


class KorsunCounter(FireCounter):
    """A unit of the set-up may belong to a `front`. A reinforcement enters in an `area`."""

    front: str | None = None
    area: str | None = None


class Victory(Data):
    strength_per_point: Positive
    levels: dict[str, Positive] = Field(min_length=1)
    """The least lead in points for each level of victory. A smaller lead is a draw."""


class KorsunScenario(FireScenario):
    """The entry areas are the map's regions."""

    counters: tuple[KorsunCounter, ...]
    fronts: dict[str, int] = Field(default_factory=dict)
    """The first turn on which the units of each front may move and fire."""
    victory: Victory

    @model_validator(mode="after")
    def _check_fronts_and_areas(self) -> Self:
        require_flawless(self._front_and_area_flaws())
        return self

    def _front_and_area_flaws(self) -> Iterator[Flaw]:
        placed, areas = set(self.setup.units), self.map.regions
        for index, counter in enumerate(self.counters):
            if counter.front is not None and counter.front not in self.fronts:
                cause = f"{counter.name} is on the front {counter.front}, which `fronts` lacks"
                yield Flaw(cause, ("counters", index), ("fronts",))
            if counter.id not in placed and counter.area not in areas:
                given = f"enters in the area {counter.area}" if counter.area else "has no `area`"
                cause = f"{counter.name} {given}; the map's regions are {listing(areas) or 'none'}"
                yield Flaw(cause, ("counters", index))


def printed(unit: Unit) -> KorsunCounter:
    return cast(KorsunCounter, unit.counter)
