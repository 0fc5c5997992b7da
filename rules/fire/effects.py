"""The things that happen to units, each with its line in the log."""

from collections.abc import Sequence
from typing import Literal

from rules.core.events import Eliminated, Moved
from rules.core.hexes import Hex
from rules.core.units import Status, Unit, ids, names
from rules.fire.position import FirePlay
from rules.fire.rulebook import Rule

_WAYS = {
    "move": ("moved", Rule.MOVING),
    "retreat": ("retreated", Rule.RETREAT),
    "advance": ("advanced", Rule.ADVANCE),
}


def relocate(
    play: FirePlay,
    units: Sequence[Unit],
    path: Sequence[Hex],
    how: Literal["move", "retreat", "advance"],
) -> None:
    board, side, (verb, rule) = play.position.board, units[0].side, _WAYS[how]
    labels = tuple(map(board.label, path))
    play.update(unit.standing_in(path[-1]) for unit in units)
    play.take_control(side, path[-1:])
    text = f"{names(units)} {verb} from {labels[0]} to {board.place_name(path[-1])}."
    play.log(
        Moved(
            type=how, text=text, rule=rule, side=side, units=ids(units), hex=labels[-1], path=labels
        )
    )


def eliminate(play: FirePlay, unit: Unit, fate: str, rule: str) -> None:
    """`fate` follows the unit's name: "was eliminated"."""
    label = play.position.board.label(unit.hex)
    play.update([unit.off_map(Status.ELIMINATED)])
    text = f"{unit.name} {fate}."
    play.log(Eliminated(text=text, rule=rule, side=unit.side, units=(unit.id,), hex=label))
