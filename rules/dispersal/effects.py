"""Being Dispersed and being eliminated, as the family's log tells of them."""

from collections.abc import Sequence

from rules.core.units import Unit
from rules.dispersal.marks import dispersed
from rules.dispersal.position import DispersalPlay, DispersalPosition
from rules.dispersal.rulebook import Rule
from rules.mechanics.effects import affect, eliminate

_FELL: dict[str, str] = {Rule.DISBANDING: "disbanded", Rule.ISOLATION: "lost to isolation"}


def prospect(position: DispersalPosition, unit: Unit, rule: str) -> str | None:
    """What is said of a unit that would go on the calendar if lost: "can return on turn 5"."""
    due = position.rules.losses.fallen(position, unit, rule).due
    if due is not None and due > position.scenario.last_turn:
        return "cannot return before the game ends"
    return None if due is None else f"can return on turn {due}"


def lose(play: DispersalPlay, units: Sequence[Unit], rule: str) -> None:
    for unit in units:
        comeback = prospect(play.position, unit, rule)
        fate = f"was {_FELL.get(rule, 'eliminated')}" + (f". It {comeback}" if comeback else "")
        eliminate(play, [unit], fate, rule)


def disperse(play: DispersalPlay, units: Sequence[Unit], rule: str, *, by_enemy: bool) -> None:
    affect(play, [dispersed(unit, by_enemy=by_enemy) for unit in units], "became Dispersed", rule)
