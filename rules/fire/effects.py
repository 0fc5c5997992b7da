"""The things that happen to units, each with its line in the log."""

from collections.abc import Sequence

from rules.core.events import Eliminated
from rules.core.hexes import Hex
from rules.core.units import Status, Unit
from rules.fire.position import FirePlay
from rules.fire.rulebook import Rule
from rules.mechanics import travel
from rules.mechanics.travel import Motion

_RULES: dict[Motion, str] = {"move": Rule.MOVING, "retreat": Rule.RETREAT, "advance": Rule.ADVANCE}


def relocate(play: FirePlay, units: Sequence[Unit], path: Sequence[Hex], motion: Motion) -> None:
    travel.relocate(play, units, path, motion, _RULES[motion], claims_path=False)


def eliminate(play: FirePlay, unit: Unit, fate: str, rule: str) -> None:
    """`fate` follows the unit's name: "was eliminated"."""
    label = play.position.board.label(unit.hex)
    play.update([unit.off_map(Status.ELIMINATED)])
    text = f"{unit.name} {fate}."
    play.log(Eliminated(text=text, rule=rule, side=unit.side, units=(unit.id,), hex=label))
