"""Positions for the dispersal family, played under the rules and tables of Stalingrad 1942."""

from dataclasses import replace
from functools import partial

from rules.core.standing import StandingOrders
from rules.core.steps import Phase
from rules.core.units import Side, Status
from rules.dispersal import orders
from rules.dispersal.marks import Mark
from rules.dispersal.position import Ledger
from rules.dispersal.stalingrad.game import EndOfTurn, player_turn
from rules.eastern_front import Weather
from tests.rules.positions import ScriptedGame, counter, lay_out
from tests.shipped import DOCUMENTS

JULY = DOCUMENTS["stalingrad-july"]
NOVEMBER = DOCUMENTS["stalingrad-november"]
CAMPAIGN = DOCUMENTS["stalingrad-campaign"]

GAME_TURN = [*player_turn(Side.AXIS), *player_turn(Side.SOVIET), EndOfTurn(Side.AXIS)]

GOOD, MUD, FROST, SNOW = 2, 8, 11, 13
"""A turn of each weather."""

NO_RETREAT = orders.NoRetreat()
ALLOW_RETREAT = orders.AllowRetreat()
EXCHANGE = orders.Exchange()

division = partial(counter, "division")
corps = partial(counter, "corps")
army = partial(counter, "army")
tanks = partial(counter, "division", kind="armor", movement=6)


def bare(*, terrain=None, rivers=(), railways=(), edge_line=100, columns=11):
    """The campaign on an empty map, where whatever is not cut off is in supply.

    Stalingrad keeps its hexes, and the Volga shrinks to one hexside in the north-east corner.
    `rivers` are pairs of a kind and its hexsides, and each of `railways` is a string of hexes.
    """
    waters = [{"name": kind, "kind": kind, "hexsides": sides.split()} for kind, sides in rivers]
    empty_map = {
        "grid": {**CAMPAIGN["map"]["grid"], "columns": columns},
        "terrain": {"city": ["G9", "H9"], **{k: v.split() for k, v in (terrain or {}).items()}},
        "rivers": [{"name": "Volga", "kind": "great", "hexsides": ["A11/B11"]}, *waters],
        "railways": [{"name": "line", "hexes": line.split()} for line in railways],
    }
    return {**CAMPAIGN, "map": empty_map, "supply": {**CAMPAIGN["supply"], "edge_line": edge_line}}


BARE = bare()


def position(
    document,
    at,
    *,
    turn=GOOD,
    axis=None,
    soviet=None,
    air="",
    waiting="",
    returning="",
    eliminated="",
    axis_held="",
    soviet_held="",
    soviet_no_retreat=False,
    axis_orders=None,
    soviet_orders=None,
    ledger=None,
    weather=None,
    steps=None,
    **marks,
):
    """A game at a step such as "axis movement", with only the units that are named.

    `waiting` units are due on their calendar turn, and `returning` armies now. `axis_held` and
    `soviet_held` are empty hexes that a side controls. Any other keyword is a mark, with the
    units that bear it: `dispersed="C3 D4"`. Another game gives its `ledger` and a turn's `steps`.
    """
    game = lay_out(document, {Side.AXIS: axis or {}, Side.SOVIET: soviet or {}}, turn)
    table = ScriptedGame(
        game, {Side.AXIS: _standing(axis_orders), Side.SOVIET: _standing(soviet_orders)}
    )
    units = game.state.units
    for unit_id in air.split():
        table.put(units[unit_id].off_map(Status.ACTIVE))
    for unit_id in waiting.split():
        table.put(units[unit_id].off_map(Status.WAITING, units[unit_id].counter.arrives))
    for unit_id in returning.split():
        table.put(units[unit_id].off_map(Status.WAITING, turn).marked(Mark.REPLACEMENT))
    for unit_id in eliminated.split():
        table.put(units[unit_id].off_map(Status.ELIMINATED))
    for mark, names in marks.items():
        for unit_id in table.ids(names):
            table.put(table.state.units[unit_id].marked(Mark(mark)))
    held = {Side.AXIS: axis_held, Side.SOVIET: soviet_held}
    control = {table.board.find(label): side for side in Side for label in held[side].split()}
    table.alter(
        control=control | game.state.control,
        ledger=replace(ledger or Ledger(), soviet_no_retreat=soviet_no_retreat),
        weather=Weather(weather or game.state.weather),
    )
    return table.start(_rest_of_turn(steps or GAME_TURN, at))


def _standing(answers):
    """Standing orders from a side's answers, or as they are given."""
    return (
        answers if isinstance(answers, StandingOrders) else StandingOrders(defaults=answers or {})
    )


def _rest_of_turn(steps, at):
    first, *rest = steps[[f"{step.side} {step.id}" for step in steps].index(at) :]
    # The phase is opened, so that it waits even if the test leaves nothing to do in it.
    return [replace(first, opened=True) if isinstance(first, Phase) else first, *rest]


def entrench(units):
    return orders.Entrench(units=units.split())


def withhold(units):
    return orders.Withhold(units=units.split())


def disband(units):
    return orders.Disband(units=units.split())


def disperse(units):
    return orders.Disperse(units=units.split())


def bomb(units, hex):
    return orders.Bomb(units=units.split(), hex=hex)


def airdrop(units, hex):
    return orders.Airdrop(units=units.split(), hex=hex)


def intercept(units):
    return orders.Intercept(units=units.split())
