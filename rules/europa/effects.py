"""The changes that many rules make to a game, each with its line in the log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules.core.events import Affected, Eliminated, Moved
from rules.core.hexes import Hex
from rules.core.units import Side, Status, Unit, ids, names
from rules.europa.counters import leaves_cadre
from rules.europa.position import EuropaPlay, Pools

Motion = Literal["move", "rail", "retreat", "advance"]

_VERBS: dict[Motion, str] = {
    "move": "moved",
    "rail": "went by rail",
    "retreat": "retreated",
    "advance": "advanced",
}


def relocate(
    play: EuropaPlay, units: Sequence[Unit], path: Sequence[Hex], motion: Motion, rule: str
) -> None:
    """Put units at the end of a path. Their side owns every hex of it (rule 1.5)."""
    board, side = play.position.board, units[0].side
    play.update(unit.standing_in(path[-1]) for unit in units)
    play.take_control(side, path)
    start, end = board.place_name(path[0]), board.place_name(path[-1])
    play.log(
        Moved(
            type=motion,
            text=f"{names(units)} {_VERBS[motion]} from {start} to {end}.",
            rule=rule,
            side=side,
            units=ids(units),
            hex=board.label(path[-1]),
            path=tuple(map(board.label, path)),
        )
    )


def affect(play: EuropaPlay, units: Sequence[Unit], what: str, rule: str) -> None:
    """Store changed units of one side, and say `what` has become of them."""
    if units:
        play.update(units)
        text, hex = f"{names(units)}: {what}.", _label(play, units[0])
        play.log(Affected(text=text, rule=rule, side=units[0].side, units=ids(units), hex=hex))


def destroy(play: EuropaPlay, units: Sequence[Unit], rule: str, how: str = "eliminated") -> None:
    """Take units of one side off the map, leaving no cadre."""
    if units:
        play.update(unit.off_map(Status.ELIMINATED) for unit in units)
        text, hex = f"{names(units)}: {how}.", _label(play, units[0])
        play.log(Eliminated(text=text, rule=rule, side=units[0].side, units=ids(units), hex=hex))


def eliminate(play: EuropaPlay, units: Sequence[Unit], rule: str) -> None:
    """Rule 1.4: a division that has a cadre is reduced to it, and any other unit is destroyed."""
    cadres = [replace(unit, losses=1) for unit in units if leaves_cadre(unit)]
    affect(play, cadres, "reduced to cadre", rule)
    destroy(play, [unit for unit in units if not leaves_cadre(unit)], rule)


def set_pools(play: EuropaPlay, side: Side, pools: Pools) -> None:
    ledger = play.position.ledger
    play.record(replace(ledger, pools={**ledger.pools, side: pools}))


def spend(
    play: EuropaPlay, side: Side, *, air: int = 0, rail: float = 0, replacements: int = 0
) -> None:
    left = play.position.pools(side)
    set_pools(play, side, Pools(left.air - air, left.rail - rail, left.replacements - replacements))


def _label(play: EuropaPlay, unit: Unit) -> str | None:
    return unit.location and play.position.board.label(unit.location)
