"""Taking units from one hex to another, however they go."""

from collections.abc import Sequence
from typing import Literal

from rules.core.events import Moved
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Position
from rules.core.units import Unit, ids, names

Motion = Literal["move", "rail", "retreat", "advance"]

_VERBS: dict[Motion, str] = {
    "move": "moved",
    "rail": "went by rail",
    "retreat": "retreated",
    "advance": "advanced",
}


def relocate(
    play: Play[Position],
    units: Sequence[Unit],
    path: Sequence[Hex],
    motion: Motion,
    rule: str,
    *,
    claims_path: bool = True,
) -> None:
    """Put units at the end of a path. Their side controls every hex of it, or else just that."""
    board, side = play.position.board, units[0].side
    play.update(unit.standing_in(path[-1]) for unit in units)
    play.take_control(side, path if claims_path else path[-1:])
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
