"""Section 10: each side's victory is checked after its opponent's turn."""

from dataclasses import dataclass

from rules.core.steps import Step
from rules.core.units import Side
from rules.dispersal.stalingrad.position import StalingradPlay, StalingradPosition
from rules.dispersal.stalingrad.rulebook import OwnRule
from rules.dispersal.stalingrad.supply import has_overland_supply


def has_won(position: StalingradPosition, side: Side) -> bool:
    """Rules 10.1 and 10.2: both city hexes occupied, in supply from the side's own edge."""
    first = position.scenario.victory.soviet_from_turn
    if side is Side.SOVIET and (first is None or position.state.turn < first):
        return False
    city = position.scenario.city_hexes
    return city <= position.occupied(side) and all(
        has_overland_supply(position, side, hex) for hex in city
    )


def _declare(play: StalingradPlay, side: Side) -> None:
    rule = OwnRule.AXIS_VICTORY if side is Side.AXIS else OwnRule.SOVIET_VICTORY
    play.end_game(side, f"The {side.label} side holds all of Stalingrad, in supply.", rule)


def judge_last_turn(play: StalingradPlay) -> None:
    """Rule 10.3. The Axis check has just been made."""
    otherwise = play.position.scenario.victory.otherwise
    if has_won(play.position, Side.SOVIET):
        _declare(play, Side.SOVIET)
    elif isinstance(otherwise, Side):
        reason = f"Time ran out before the {otherwise.enemy.label} side held all of Stalingrad."
        play.end_game(otherwise, reason, OwnRule.LAST_TURN)
    else:
        reason = "Time ran out with neither side holding all of Stalingrad in supply."
        play.end_game(None, reason, OwnRule.LAST_TURN)


@dataclass(frozen=True)
class VictoryCheck(Step[StalingradPosition]):
    id = "victory_check"
    title = "Victory check"

    def proceed(self, play: StalingradPlay) -> None:
        if has_won(play.position, self.side):
            _declare(play, self.side)
        else:
            play.finish()
