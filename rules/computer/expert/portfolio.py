"""The plans that are worth trying for a step, the likeliest first."""

from collections.abc import Iterator
from itertools import chain, count
from math import prod

from rules.computer.doctrine import Aim, doctrine_of
from rules.computer.expert.dice import draw
from rules.computer.expert.plans import Meter, Plan, draw_up
from rules.computer.expert.raids import raid_in
from rules.computer.expert.stance import Stance
from rules.computer.expert.storming import stormed
from rules.core.game import Game
from rules.core.orders import EndPhase, Order, Pass
from rules.core.units import Side

_SCHOOLS: dict[str, dict[str, float]] = {
    "all in": {"drive": 2, "ambition": 2, "stakes": 3, "caution": -3, "thrift": -3, "ground": -2},
    "rear guard": {"ground": 2, "screen": 1, "ambition": -1, "guard": 1},
    "attrition": {"drive": -2, "stakes": -1, "appetite": 1.5, "pocket": 1, "caution": -1},
    "siege": {"glacis": 1.5, "spoiling": 2, "screen": -2, "stakes": 1},
    "wary": {"drive": -1.5, "caution": 1.5, "thrift": 2, "wariness": 2, "pocket": 1, "hunger": 1},
    "envelopment": {"pocket": 2, "breach": 1.5, "hunger": -1},
}
"""The notches by which each moves the expert's habits."""
_IN_FORCE = {"stakes": 3, "thrift": 2}
_IN_HAND = {"reserve": 4}
_VARIED = ("drive", "ambition", "screen", "caution", "thrift", "ground", "pocket", "appetite")
_MIXTURE = 2
"""The notches by which a chance mixture moves each of those."""
_FOCI = 3
"""The aims on which a concentration is tried."""
_ENDGAME = 2
"""With so few turns to come, the concentrations are tried first."""


def declarations(game: Game) -> list[Order]:
    """The orders that name no unit and do more than go on, such as a wager or an offer to stop."""
    offers = (order for order, _ in game.offers(game.step.side))
    return [order for order in offers if not isinstance(order, EndPhase | Pass)]


def departures(game: Game, seed: int, usual: Plan) -> Iterator[Plan]:
    """The usual plan with each declaration that it lacks, and without each that it has."""
    for order in declarations(game):
        if order not in usual.orders:
            yield draw_up(game, seed, Stance(), [order])
        elif rest := [x for x in usual.orders if x != order]:
            yield draw_up(game, seed, Stance(), rest)


def raids(game: Game, seed: int, meter: Meter) -> Iterator[Plan]:
    if raid := raid_in(game, meter):
        yield draw_up(game, seed, Stance(), raid)


def storms(game: Game, seed: int, usual: Plan) -> Iterator[Plan]:
    """In place of an attack on a deciding hex: to keep the units in hand, or to use more."""
    if hex := stormed(usual):
        yield draw_up(game, seed, Stance(_IN_HAND, shunned=frozenset({hex})))
        yield draw_up(game, seed, Stance(_IN_FORCE))


def manoeuvres(game: Game, seed: int) -> Iterator[Plan]:
    """Without end: each school of play, each concentration, and then chance mixtures."""
    for number, stance in enumerate(_stances(game, seed), 1):
        yield draw_up(game, seed + number, stance)


def _stances(game: Game, seed: int) -> Iterator[Stance]:
    schools, foci = map(Stance, _SCHOOLS.values()), _concentrations(game)
    is_late = game.position.turns_left <= _ENDGAME
    yield from chain(foci, schools) if is_late else chain(schools, foci)
    for number in count():
        key = seed, game.state.turn, number
        yield Stance({name: _MIXTURE * (draw(*key, name) % 3 - 1) for name in _VARIED})


def _concentrations(game: Game) -> Iterator[Stance]:
    """On the aims that lie nearest to both armies, for their worth."""
    aims, position = list(doctrine_of(game, game.step.side).aims()), game.position

    def remoteness(aim: Aim) -> float:
        gaps = (min(map(aim.hex.distance, position.occupied(side)), default=0) for side in Side)
        return prod(1 + gap for gap in gaps) / (aim.worth or 1)

    if aims[1:]:
        yield from (Stance(focus=aim.hex) for aim in sorted(aims, key=remoteness)[:_FOCI])
