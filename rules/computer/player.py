"""The computer player. It sees what a player sees: a position, and no dice or standing orders.

It keeps nothing between calls, so it can take over any position, however it came about.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rules.computer import choices, combat, reprieve
from rules.computer.manoeuvre import Manoeuvre
from rules.computer.rehearsal import Rehearsal
from rules.computer.sandtable import SandTable
from rules.computer.situation import Situation
from rules.core.doctrine import Doctrine, Work
from rules.core.game import Game, SealedError
from rules.core.orders import Order
from rules.core.standing import StandingOrders
from rules.core.units import Side


def plan(game: Game, seed: int) -> list[Order]:
    """Legal orders for the side on turn, up to and including the first that is sealed.

    The same position and seed always give the same orders. The first is its advice to a human.
    """
    return rehearse(game, seed).orders


def rehearse(game: Game, seed: int) -> Rehearsal:
    """The plan, together with the position in which its last order is given."""
    if game.state.result:
        raise ValueError("the game is over")
    rehearsal = Rehearsal(game)
    with suppress(SealedError):
        while True:
            given = len(rehearsal.orders)
            _take_step(rehearsal, seed)
            if len(rehearsal.orders) == given:
                choices.move_on(rehearsal)
    return rehearsal


def standing_orders(game: Game, side: Side) -> StandingOrders:
    """What the computer leaves for the enemy's turn. It never asks to be asked."""
    return game.ruleset.doctrine(game.position, side).standing_orders()


def _take_step(rehearsal: Rehearsal, seed: int) -> None:
    def lay_out() -> SandTable:
        game = rehearsal.game
        return SandTable(Situation(game.ruleset.doctrine(game.position, rehearsal.side), seed))

    doctrine = rehearsal.game.ruleset.doctrine(rehearsal.game.position, rehearsal.side)
    if (order := doctrine.decide()) and rehearsal.give(order):
        return
    if doctrine.faces_defeat() and reprieve.seek(rehearsal, lay_out()):
        return
    if doctrine.work():
        _play_phase(rehearsal, doctrine, lay_out)
    else:
        choices.answer(rehearsal, lay_out())


def _follow_up(rehearsal: Rehearsal) -> None:
    while True:
        game = rehearsal.game
        order = game.ruleset.doctrine(game.position, rehearsal.side).follow_up()
        if not order or not rehearsal.give(order):
            return


def _play_phase(
    rehearsal: Rehearsal, doctrine: Doctrine[Any], lay_out: Callable[[], SandTable]
) -> None:
    work = doctrine.work()
    if Work.ARRIVE in work:
        choices.bring_on(rehearsal, lay_out())
    if Work.RAIL in work:
        choices.entrain(rehearsal, lay_out())
    if Work.ATTACK in work and doctrine.is_under_way():
        combat.fight(rehearsal, lay_out())
    if Work.MOVE in work:
        manoeuvre = Manoeuvre(lay_out())
        if list(manoeuvre.staff.operations()) and Work.ATTACK in work:
            # Where moves and attacks mix, the rest wait to see what gaps the attacks open.
            manoeuvre.march(rehearsal)
            combat.fight(rehearsal, lay_out())
        manoeuvre.form_line()
        manoeuvre.march(rehearsal)
        manoeuvre.dig_in(rehearsal)
        _follow_up(rehearsal)
    if Work.ATTACK in work:
        combat.fight(rehearsal, lay_out())
    choices.move_on(rehearsal)
