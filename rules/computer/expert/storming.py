"""Attacks on the few hexes that decide a game, which are worked out for every face of the die."""

from itertools import chain
from math import log
from statistics import fmean

from rules.computer.doctrine import doctrine_of
from rules.computer.expert.chances import prospects
from rules.computer.expert.dice import ImaginedDice, imagine
from rules.computer.expert.plans import Meter, Plan, draw_up
from rules.computer.outlook import BY_THE_BOOK
from rules.core.assessment import DIE
from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.orders import Attack
from rules.mechanics.combat import BattleStep

_FEW = 3
"""Of more hexes than these, none decides the game by itself."""
_TO_SPARE = 3
"""The turns to come that leave time for a better attack."""
_CERTAIN = 0.001


def stormed(plan: Plan) -> Hex | None:
    """The deciding hex that a plan ends by attacking, if it does."""
    if not (plan.is_sealed and isinstance(order := plan.orders[-1], Attack)):
        return None
    position = plan.game.position
    hexes = {hex for goal in position.objectives() for hex in goal.hexes}
    target = position.board.hex(order.hex)
    return target if target in hexes and len(hexes) <= _FEW else None


def outcomes(plan: Plan, seed: int, meter: Meter) -> dict[int, Game]:
    """By the face of the first die, the game once the plan's battle has been fought out."""
    found, settled = {}, list[tuple[Game, Game]]()
    for face in DIE:
        meter.charge(plan.game)
        rest = ImaginedDice(seed, face, "storm")
        dice = chain([face], iter(rest, 0)).__next__
        game = rolled = imagine(plan.game, plan.orders[-1], dice)
        game = next((end for start, end in settled if start.state == rolled.state), game)
        while not game.state.result and isinstance(game.step, BattleStep):
            meter.charge(game)
            answer = draw_up(game, seed, BY_THE_BOOK)
            game = answer.game
            game = imagine(game, answer.orders[-1], dice) if answer.is_sealed else game
        settled.append((rolled, game))
        found[face] = game
    return found


def is_rash(plan: Plan, target: Hex, seed: int) -> bool:
    """Whether the plan's attack would leave the side's chances worse, on the average.

    With turns to spare the mean is of the log odds, so that no side gambles only for being behind.
    Near the end it has little to lose, and with no turn left there is nothing to wait for.
    """
    game, side = plan.game, plan.game.step.side
    order, doctrine = plan.orders[-1], doctrine_of(game, side)
    assessment = game.preview(side, order).assessment
    if game.position.turns_left <= 0 or not (assessment and assessment.chances):
        return False
    throws = ((x.result, round(x.probability * doctrine.throws)) for x in assessment.chances)
    results = tuple(result for result, count in throws for _ in range(count))
    attackers = game.position.units(getattr(order, "units", ()))
    forecast = doctrine.forecast(results, attackers, target, trapped=False)
    if forecast.inflicted >= forecast.suffered:
        return False
    ends = outcomes(plan, seed, Meter()).values()
    worth = _log_odds if game.position.turns_left >= _TO_SPARE else float
    return fmean(worth(prospects(end, side)) for end in ends) < worth(prospects(game, side))


def _log_odds(chances: float) -> float:
    return log((chances + _CERTAIN) / (1 - chances + _CERTAIN))
