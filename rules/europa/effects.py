"""The changes that several rules make to units and to the ledger."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.units import Side, Unit
from rules.europa.counters import leaves_cadre
from rules.europa.position import EuropaPlay, EuropaPosition, Pools
from rules.mechanics.effects import affect, eliminate


def take_loss(play: EuropaPlay, units: Sequence[Unit], rule: str) -> None:
    """Rule 1.4: a division that has a cadre is reduced to it, and any other unit is destroyed."""
    cadres = [replace(unit, losses=1) for unit in units if leaves_cadre(unit)]
    affect(play, cadres, "reduced to cadre", rule)
    eliminate(play, [unit for unit in units if not leaves_cadre(unit)], "eliminated", rule)


def set_pools(play: EuropaPlay, side: Side, pools: Pools) -> None:
    play.record(pools={**play.position.ledger.pools, side: pools})


def spend(
    play: EuropaPlay, side: Side, *, air: int = 0, rail: float = 0, replacements: int = 0
) -> None:
    left = play.position.ledger.left(side)
    set_pools(play, side, Pools(left.air - air, left.rail - rail, left.replacements - replacements))


def charge(play: EuropaPlay, unit: Unit, points: int) -> None:
    spent = play.position.ledger.spent
    play.record(spent={**spent, unit.id: spent.get(unit.id, 0) + points})


def note_gains(play: EuropaPlay, side: Side, before: EuropaPosition) -> None:
    """Rules 4.3 and 9.1: trains and arrivals cannot use what this phase has taken."""
    held, former = play.position.controlled(side), before.controlled(side)
    if held is not former and (taken := (held - former) & before.scenario.contested):
        play.record(taken=(*play.position.ledger.taken, *sorted(taken)))
