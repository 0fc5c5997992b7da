"""Rule 5.6 and section 10: the city, whose two hexes decide the game."""

from collections.abc import Iterable

from rules.core.hexes import Hex
from rules.core.play import Play
from rules.core.position import Goal
from rules.core.supply import Supply
from rules.core.units import Side
from rules.dispersal import sequence
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.mechanics import calendar
from rules.mechanics.odds import Shift
from rules.mechanics.policies import Ruled, Victory
from rules.mechanics.supply import is_supplied_from_home
from rules.mechanics.victory import declare_victory


def ruins(position: StalingradPosition, target: Hex) -> Iterable[Shift]:
    """Where a scenario has ruins, they shelter a garrison that is not isolated."""
    scenario = position.scenario
    shift = target in scenario.city_hexes and scenario.city.ruins_shift(position.state.turn)
    if shift and any(position.supply(x) is not Supply.ISOLATED for x in position.stack(target)):
        yield Shift(-shift, "The defenders hold the ruins", OwnRule.RUINS)


def _holds(position: StalingradPosition, side: Side) -> bool:
    """Both city hexes occupied, in supply from the side's own edge."""
    city = position.scenario.city_hexes
    return city <= position.occupied(side) and all(
        is_supplied_from_home(position, side, x) for x in city
    )


def _why_won(position: StalingradPosition, side: Side) -> str | None:
    first = position.scenario.victory.soviet_from_turn
    if side is Side.SOVIET and (first is None or position.state.turn < first):
        return None
    return (
        f"The {side.label} side holds all of Stalingrad, in supply."
        if _holds(position, side)
        else None
    )


def _objectives(position: StalingradPosition) -> Iterable[Goal]:
    holder = next((side for side in Side if _holds(position, side)), None)
    return [Goal("Stalingrad", position.scenario.city_hexes, None, holder)]


def _judge(play: StalingradPlay) -> None:
    winner = play.position.scenario.victory.otherwise
    if isinstance(winner, Side):
        reason = f"Time ran out before the {winner.enemy.label} side held all of Stalingrad."
        sequence.judge(play, winner, reason)
    else:
        sequence.judge(
            play, None, "Time ran out with neither side holding all of Stalingrad in supply."
        )


VICTORY = Victory(judge=_judge, sudden=_why_won, objectives=_objectives)


class EndOfTurn(calendar.EndOfTurn):
    def proceed(self, play: Play[Ruled]) -> None:
        """Rule 10.2. Every stored agenda ends with this step, whatever checks it lists before."""
        if not declare_victory(play, Side.SOVIET):
            super().proceed(play)
