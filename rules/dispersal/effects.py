"""The things that happen to units, each with its line in the log."""

from collections.abc import Sequence

from rules.core.events import Affected, Decided, Eliminated
from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.units import Side, Unit, ids, names
from rules.dispersal.marks import Mark, dispersed
from rules.dispersal.position import Cause, DispersalPosition
from rules.mechanics import travel
from rules.mechanics.travel import Motion

DispersalPlay = Play[DispersalPosition]

_FELL = {
    Cause.BATTLE: "eliminated",
    Cause.DISBANDED: "disbanded",
    Cause.ISOLATION: "lost to isolation",
}


def relocate(
    play: DispersalPlay, units: Sequence[Unit], path: Sequence[Hex], motion: Motion, rule: str
) -> None:
    """Take units along a path. They leave their entrenchments, and control each hex entered.

    A train only passes through, so its passengers control just the hex in which they get off.
    """
    leaving = [play.position.after_travel(x, path).unmarked(Mark.ENTRENCHED) for x in units]
    travel.relocate(play, leaving, path, motion, rule, claims_path=motion != "rail")


def prospect(position: DispersalPosition, due: int) -> str:
    """What is said of a lost unit that goes on the calendar: "can return on turn 5"."""
    if due > position.scenario.last_turn:
        return "cannot return before the game ends"
    return f"can return on turn {due}"


def eliminate(play: DispersalPlay, units: Sequence[Unit], cause: Cause, rule: str) -> None:
    for unit in units:
        fallen = play.position.fallen(unit, cause)
        play.update([fallen])
        comeback = "" if fallen.due is None else f" It {prospect(play.position, fallen.due)}."
        play.log(
            Eliminated(
                text=f"{unit.name} was {_FELL[cause]}.{comeback}",
                rule=rule,
                side=unit.side,
                units=(unit.id,),
                hex=unit.location and play.position.board.label(unit.location),
            )
        )


def affect(play: DispersalPlay, changed: Sequence[Unit], what: str, rule: str) -> None:
    """Record a change of condition. `what` follows the units' names: "dug in"."""
    if changed:
        play.update(changed)
        hexes = {unit.location for unit in changed}
        hex = hexes.pop() if len(hexes) == 1 else None
        play.log(
            Affected(
                text=f"{names(changed)} {what}.",
                rule=rule,
                side=changed[0].side,
                units=ids(changed),
                hex=hex and play.position.board.label(hex),
            )
        )


def disperse(play: DispersalPlay, units: Sequence[Unit], rule: str, *, by_enemy: bool) -> None:
    affect(play, [dispersed(unit, by_enemy=by_enemy) for unit in units], "became Dispersed", rule)


def announce(play: DispersalPlay, side: Side, what: str, rule: str) -> None:
    """Record a side's decision. `what` follows its name: "chose to begin in May"."""
    play.log(Decided(text=f"The {side.label} side {what}.", rule=rule, side=side))
