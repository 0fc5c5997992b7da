"""The changes that many rules make to a game, each with its line in the log."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.events import Affected, Eliminated
from rules.core.units import Side, Status, Unit, ids, names
from rules.europa.counters import leaves_cadre
from rules.europa.position import EuropaPlay, EuropaPosition, Pools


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


def note_gains(play: EuropaPlay, side: Side, before: EuropaPosition) -> None:
    """Rules 4.3 and 9.1: trains and arrivals cannot use what this phase has taken."""
    gained = play.position.controlled(side) - before.controlled(side)
    if taken := gained & before.scenario.contested:
        ledger = play.position.ledger
        play.record(replace(ledger, taken=(*ledger.taken, *sorted(taken))))


def _label(play: EuropaPlay, unit: Unit) -> str | None:
    return unit.location and play.position.board.label(unit.location)
