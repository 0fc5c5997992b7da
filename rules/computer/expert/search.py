"""The expert's orders: by habit, and by a contest of plans at the steps that settle a turn."""

from dataclasses import replace
from functools import partial

from rules.computer.doctrine import doctrine_of
from rules.computer.expert import portfolio
from rules.computer.expert.chances import GENERAL, weights_for
from rules.computer.expert.contest import Contender, Contest
from rules.computer.expert.plans import Meter, Plan, draw_up
from rules.computer.expert.stance import Stance
from rules.computer.expert.storming import is_rash, stormed
from rules.computer.expert.trials import Trial
from rules.computer.rehearsal import Rehearsal
from rules.core.game import Game
from rules.core.orders import EndPhase
from rules.mechanics.arrivals import Arriving
from rules.mechanics.combat import BattleStep
from rules.mechanics.movement import Redeploying, why_not_move
from rules.mechanics.rail import Railing

_ARRIVALS = 0.4
"""The share of the budget for a phase of arrivals or rail, a declaration, or a deciding attack."""
_LEAST_SHARE = 0.15
"""A step that merits less is played by habit."""
_FOREGONE = 0.4
"""The share for a game that is all but decided, where fitted weights can be trusted to say so."""
_DOUBT = 0.002
"""What another plan must gain on the usual one, in chances, to be preferred."""
_COMMITMENT = 0.02
"""Likewise for a declaration, whose effects outlast a trial."""


def rehearse(game: Game, seed: int, effort: float = 1, stance: Stance | None = None) -> Rehearsal:
    """The expert's orders, up to and including the first that is sealed.

    `effort` scales the budget, and at 0 the expert plays by habit alone, or by a `stance`.
    """
    if game.state.result:
        raise ValueError("the game is over")
    rehearsal = Rehearsal(game)
    while True:
        _, plan = by_habit(rehearsal.game, seed, stance or Stance())
        if effort:
            plan = _improved(rehearsal.game, seed, plan, effort)
        rehearsal.game = plan.game
        rehearsal.orders += plan.orders
        if plan.is_sealed:
            return rehearsal


def by_habit(game: Game, seed: int, stance: Stance) -> tuple[Stance, Plan]:
    """The plan for a step, and the stance that gave it once any rash attack was shunned."""
    plan = draw_up(game, seed, stance)
    while (hex := stormed(plan)) and hex not in stance.shunned and is_rash(plan, hex, seed):
        stance = replace(stance, shunned=stance.shunned | {hex})
        plan = draw_up(game, seed, stance)
    return stance, plan


def _improved(game: Game, seed: int, usual: Plan, effort: float) -> Plan:
    if game.step.is_question or isinstance(game.step, BattleStep):
        return usual
    doctrine, meter = doctrine_of(game, game.step.side), Meter()
    share = _share(game, usual)
    moves = share >= _LEAST_SHARE
    declares = not game.step.targets(game.position) and bool(portfolio.declarations(game))
    storms = not moves and bool(stormed(usual))
    if not (moves or declares or storms):
        return usual
    kinds = (
        (storms, portfolio.storms(game, seed, usual), _DOUBT),
        (moves, portfolio.raids(game, seed, meter), _DOUBT),
        (declares, portfolio.departures(game, seed, usual), _COMMITMENT),
        (moves, portfolio.manoeuvres(game, seed), _DOUBT),
    )
    rivals = (Contender(x, burden) for is_open, plans, burden in kinds if is_open for x in plans)
    budget = effort * doctrine.budget * max(share, _ARRIVALS * (declares or storms))
    until = max(usual.game.state.turn, game.state.turn) + 1
    trial = partial(Trial, doctrine.side, until, seed, meter)
    least = 1 if weights_for(game) is GENERAL else _FOREGONE
    return Contest(trial, meter, budget, least).winner(usual, rivals)


def _share(game: Game, usual: Plan) -> float:
    """Of the budget: that of the army whose places are settled by this plan.

    A unit moves once in a phase, so the shares of a phase that takes many thoughts add up to 1.
    """
    doctrine, position = doctrine_of(game, game.step.side), game.position
    umpire, units, later = doctrine.umpire, position.forces(doctrine.side), usual.game.state.units
    is_closed = not usual.is_sealed or isinstance(usual.orders[-1], EndPhase)
    moved = [unit for unit in units if later[unit.id].location != unit.location]
    if not umpire.allows(Redeploying):
        has_trains, has_arrivals = umpire.allows(Railing), umpire.allows(Arriving)
        return _ARRIVALS * (has_trains or (has_arrivals and bool(moved)))
    army = position.on_map(doctrine.side)
    if is_closed:
        free = (x for x in army if not why_not_move(position, x))
        moved = [x for x in free if any(game.step.offers_for(position, x))]
    return min(sum(map(doctrine.strength, moved)) / (sum(map(doctrine.strength, army)) or 1), 1)
