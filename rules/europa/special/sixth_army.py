"""Rule 12.1: in 1942 the isolated units of the 6th Army may not move away from Stalingrad."""

from collections.abc import Sequence
from typing import cast

from rules.core.hexes import Hex
from rules.core.position import once_per_turn
from rules.core.refusal import Refusal
from rules.core.units import Side, Unit, ids
from rules.europa.marks import Mark
from rules.europa.position import EuropaPlay, EuropaPosition
from rules.europa.rulebook import Rule
from rules.europa.special.figures import HeldArmy
from rules.europa.supply import supplied_hexes
from rules.mechanics.effects import affect


def is_held(position: EuropaPosition, unit: Unit) -> bool:
    if Mark.ISOLATED not in unit.marks or not (army := position.scenario.held_army):
        return False
    return (
        (unit.side, unit.counter.formation) == (army.side, army.formation)
        and str(army.year) in position.scenario.on_calendar(position.state.turn).date
        and unit.id not in position.ledger.freed
    )


def out_of_bounds(position: EuropaPosition, unit: Unit) -> frozenset[Hex]:
    """The hexes that are further from the city than a held unit stands."""
    if not is_held(position, unit):
        return frozenset()
    return _beyond(position, _distance(position, unit.hex))


def why_out_of_bounds(position: EuropaPosition, unit: Unit, hex: Hex) -> Refusal:
    army = cast(HeldArmy, position.scenario.held_army)
    reason = (
        f"{unit.name} is isolated, and in {army.year} may not move away from {army.city}; "
        f"{position.board.label(hex)} is further from the city"
    )
    return Refusal(Rule.SIXTH_ARMY, reason)


def note_advance(play: EuropaPlay, units: Sequence[Unit]) -> None:
    ledger = play.position.ledger
    if held := ids(unit for unit in units if is_held(play.position, unit)):
        play.record(breaking_out=(*ledger.breaking_out, *held))


def free_the_supplied(play: EuropaPlay, side: Side) -> None:
    """At any moment of a movement or exploitation phase, for the units that have advanced."""
    position, ledger = play.position, play.position.ledger
    advanced = (unit for unit in position.surviving(ledger.breaking_out) if unit.side is side)
    if free := [unit for unit in advanced if unit.hex in supplied_hexes(position, side)]:
        rest = tuple(x for x in ledger.breaking_out if x not in ids(free))
        play.record(breaking_out=rest, freed=(*ledger.freed, *ids(free)))
        affect(play, free, "broken out to a supply line, and free to move", Rule.SIXTH_ARMY)


def forget_advances(play: EuropaPlay, side: Side) -> None:
    """The chance that an advance gives lasts to the end of the side's next movement phase."""
    ledger = play.position.ledger
    others = ids(x for x in play.position.units(ledger.breaking_out) if x.side is not side)
    play.record(breaking_out=others)


def _distance(position: EuropaPosition, hex: Hex) -> int:
    return min(map(hex.distance, position.scenario.held_city))


@once_per_turn
def _beyond(position: EuropaPosition, distance: int) -> frozenset[Hex]:
    return frozenset(hex for hex in position.board.hexes if _distance(position, hex) > distance)
