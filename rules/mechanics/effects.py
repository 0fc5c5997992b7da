"""The things that happen to units in every game, each with its line in the log."""

from collections.abc import Sequence
from typing import Literal

from rules.core.events import Affected, Arrived, Decided, Eliminated, Moved
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.units import Side, Unit, names
from rules.mechanics.paths import Path
from rules.mechanics.policies import Ruled

Motion = Literal["move", "rail", "retreat", "advance"]

_VERBS = {"move": "moved", "rail": "went by rail", "retreat": "retreated", "advance": "advanced"}


def relocate(
    play: Play[Ruled], units: Sequence[Unit], path: Path, motion: Motion, rule: str
) -> None:
    """Put units at the end of a path."""
    position, board, policy = play.position, play.position.board, play.position.rules.movement
    for effect in policy.after_travel:
        units = [effect(position, unit, path) for unit in units]
    play.update(unit.standing_in(path[-1]) for unit in units)
    play.take_control(units[0].side, path if motion in policy.claims_path else path[-1:])
    start, end = board.place_name(path[0]), board.place_name(path[-1])
    text = f"{names(units)} {_VERBS[motion]} from {start} to {end}."
    play.report(Moved, text, rule, units, path[-1], type=motion, path=[*map(board.label, path)])


def bring_on(
    play: Play[Ruled], units: Sequence[Unit], hex: Hex, rule: str, verb: str = "arrived"
) -> None:
    play.update(unit.standing_in(hex) for unit in units)
    play.take_control(units[0].side, [hex])
    text = f"{names(units)} {verb} in {play.position.board.place_name(hex)}."
    play.report(Arrived, text, rule, units, hex)


def affect(play: Play[Ruled], changed: Sequence[Unit], what: str, rule: str) -> None:
    """Store units of one side in a new condition. `what` follows their names: "dug in"."""
    if changed:
        play.update(changed)
        policy, hex = play.position.rules.losses, changed[0].location
        has_hex = policy.points_to_the_first or all(unit.location == hex for unit in changed)
        text = policy.sentence.format(names(changed), what)
        play.report(Affected, text, rule, changed, hex if has_hex else None)


def eliminate(play: Play[Ruled], units: Sequence[Unit], what: str, rule: str) -> None:
    """Take units of one side out of the game. `what` follows their names: "was disbanded"."""
    if units:
        position, policy = play.position, play.position.rules.losses
        play.update(policy.fallen(position, unit, rule) for unit in units)
        text = policy.sentence.format(names(units), what)
        play.report(Eliminated, text, rule, units, units[0].location)


def announce(play: Play[Ruled], side: Side, what: str, rule: str, hex: Hex | None = None) -> None:
    """Record a side's decision. `what` follows its name: "chose to begin in May"."""
    text = f"The {play.position.scenario.side_name(side)} side {what}."
    play.report(Decided, text, rule, side, hex)
