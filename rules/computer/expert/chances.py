"""Each side's chances in a position: a logistic model of its features, fitted to self-play."""

from math import exp

from rules.computer.doctrine import doctrine_of
from rules.computer.expert.features import Features, features
from rules.computer.habits import Weights
from rules.core.game import Game
from rules.core.units import Side
from rules.mechanics.scenario import StatedScenario

_MOST_LOG_ODDS = 30

_GENERAL = {
    "seat": 0, "time": 0, "move": 0.34, "troops": 2.06, "odds": 6.83, "want": 2.26, "shock": 0.15,
    "outflanking": 0.32, "ground": 0.19, "lead": 0.07, "brink": 1, "points": 1.69, "progress": 1.59,
    "goals": 0.09, "footholds": 0.15, "garrison": 0.28, "siege": 0.99, "approach": 2.3,
    "late lead": 0.49, "late points": 2.72, "late goals": 0.13, "late want": 0.57,
    "late siege": 0.7, "late garrison": 0.45, "storm": 0.72, "going": 0.41,
}  # fmt: skip
GENERAL: Weights = {name: (weight, weight) for name, weight in _GENERAL.items()}
"""For a game that has none of its own. They are fitted to 200 classic games, both sides alike."""


def chances(game: Game) -> float:
    """The probability that the first side wins, with a draw counted as half a win."""
    in_the_field = prospects(game, Side.AXIS)
    if game.state.result:
        return in_the_field
    first, second = (doctrine_of(game, side).jeopardy() for side in Side)
    return (1 - first) * (second + (1 - second) * in_the_field)


def prospects(game: Game, side: Side) -> float:
    """A side's chances, if neither side loses a wager that it has made."""
    if result := game.state.result:
        return 0.5 if result.winner is None else float(result.winner is side)
    lead = log_odds(features(game), weights_for(game))
    return 1 / (1 + exp(-lead if side is Side.AXIS else lead))


def weights_for(game: Game) -> Weights:
    """A game's own weights are for its own victory conditions, and not for a variant's."""
    is_variant = isinstance(game.scenario, StatedScenario) and game.scenario.terms
    return (None if is_variant else doctrine_of(game, Side.AXIS).weights()) or GENERAL


def log_odds(found: Features, weights: Weights) -> float:
    """For the first side.

    >>> log_odds({"troops": (1, 0.5)}, {"troops": (2, 3)})
    0.5
    """
    total = sum([x * found[name][0] - y * found[name][1] for name, (x, y) in weights.items()])
    return min(max(total, -_MOST_LOG_ODDS), _MOST_LOG_ODDS)
