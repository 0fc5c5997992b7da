"""What the computer's process is asked about the positions of a finished game."""

from app.features.computer.suggestions import suggested
from app.features.computer.thinking import SavedPosition, game_in
from app.features.review.schemas import Alternative
from rules.computer.advice import Advice
from rules.computer.expert import hindsight
from rules.computer.expert.chances import chances
from rules.core.game import Game
from rules.core.orders import Attack, EndPhase, Move, Pass, Rail
from rules.core.units import attack_total, defense_total

_KEY = 2
"""The attacks, and the moves, that are picked out."""


def chances_in(saved: SavedPosition) -> float:
    return chances(game_in(saved))


def expectation(saved: SavedPosition) -> float:
    return hindsight.chances_it_would_leave(game_in(saved), saved.seed)


def alternatives(saved: SavedPosition, sequel: SavedPosition) -> list[Alternative]:
    """`sequel` is where the turn really led."""
    turn, played = hindsight.turn_as_it_would_play(game_in(saved), saved.seed), game_in(sequel)
    turn = [x for x in turn if not isinstance(x.order, EndPhase | Pass)]
    attacks = [x for x in turn if isinstance(x.order, Attack)]
    moves = sorted((x for x in turn if _departure(x, played)), key=lambda x: -_departure(x, played))
    key = {*map(id, attacks[:_KEY] + moves[:_KEY])}
    return [Alternative(**dict(suggested(x)), is_key=id(x) in key) for x in turn]


def _departure(advice: Advice, played: Game) -> int:
    """The factors that an order sends to a hex more than a step from where they really went."""
    order, position = advice.order, played.position
    if not isinstance(order, Move | Rail):
        return 0
    hex = position.board.hex(order.to)
    units = [x for x in position.units(order.units) if not x.location or x.hex.distance(hex) > 1]
    return attack_total(units) + defense_total(units)
