"""Rule 9.4: pools of replacement points."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.core.events import Decided
from rules.core.hexes import Hex
from rules.core.prose import listing
from rules.core.units import Side, Unit
from rules.dispersal.strategic.position import StrategicPlay, StrategicPosition


class Price(NamedTuple):
    """What a replacement costs, and the pools that pay for it, in the order that they do."""

    points: int
    pools: tuple[str, ...]


@dataclass(frozen=True)
class Economy:
    """How one game's pools are filled and spent."""

    income: Callable[[Any, Side], Mapping[str, int]]
    """The points that a side's pools gain in this turn's replacement phase."""
    price: Callable[[Any, Unit, Hex | None], Price | None]
    """What it costs to replace a unit, in a hex or else as a rule; None if it never can be."""
    self_reliant: Callable[[Any], Iterable[Hex]] = lambda _: ()
    """The hexes that may have prices of their own."""

    def can_afford(self, position: StrategicPosition, unit: Unit) -> bool:
        places = (None, *self.self_reliant(position))
        return any(can_pay(position, self.price(position, unit, hex)) for hex in places)


def can_pay(position: StrategicPosition, price: Price | None) -> bool:
    return price is not None and position.ledger.total(*price.pools) >= price.points


def by_pool(points: Mapping[str, int]) -> str:
    return listing(f"{count} for {pool}" for pool, count in points.items())


def set_points(play: StrategicPlay, points: Mapping[str, int]) -> None:
    play.record(points={**play.position.ledger.points, **points})


def credit(play: StrategicPlay, side: Side, gains: Mapping[str, int], rule: str) -> None:
    if gains := {pool: points for pool, points in gains.items() if points}:
        set_points(play, {pool: play.position.ledger.total(pool) + gains[pool] for pool in gains})
        play.report(Decided, f"Replacement points gained: {by_pool(gains)}.", rule, side)


def pay(play: StrategicPlay, price: Price) -> None:
    owed = price.points
    for pool in price.pools:
        if share := min(owed, held := play.position.ledger.total(pool)):
            set_points(play, {pool: held - share})
            owed -= share
