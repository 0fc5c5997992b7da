"""Rule 9.4: pools of replacement points."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.events import Decided
from rules.core.prose import listing
from rules.core.units import Side
from rules.dispersal.strategic.position import Price, StrategicPlay


def by_pool(points: Mapping[str, int]) -> str:
    return listing(f"{count} for {pool}" for pool, count in points.items())


def set_points(play: StrategicPlay, points: Mapping[str, int]) -> None:
    ledger = play.position.ledger
    play.record(replace(ledger, points={**ledger.points, **points}))


def credit(play: StrategicPlay, side: Side, gains: Mapping[str, int], rule: str) -> None:
    if gains := {pool: points for pool, points in gains.items() if points}:
        set_points(play, {pool: play.position.points(pool) + gains[pool] for pool in gains})
        text = f"Replacement points gained: {by_pool(gains)}."
        play.log(Decided(text=text, rule=rule, side=side))


def pay(play: StrategicPlay, price: Price) -> None:
    owed = price.points
    for pool in price.pools:
        if share := min(owed, play.position.points(pool)):
            set_points(play, {pool: play.position.points(pool) - share})
            owed -= share
