"""Positions on a small, bare map, played with the tables of Lost Victories.

The map has rows A to I and columns 1 to 20. E5 touches D5, D6, E4, E6, F5 and F6.
"""

from dataclasses import replace

from rules.core.standing import ASK, StandingOrders
from rules.core.units import Side
from rules.eastern_front import Weather
from rules.europa.combat.phase import CombatPhase
from rules.europa.lost_victories.game import player_turn
from rules.europa.orders import Overrun
from rules.europa.position import Ledger, Pools
from rules.mechanics.calendar import EndOfTurn
from tests.rules.positions import ScriptedGame, attack, counter, lay_out
from tests.shipped import DOCUMENTS

PANZER = counter("division", 12, kind="armor", movement=10, cadre=5)
MOTORISED = counter("division", 6, kind="motorised", movement=10, cadre=2)
BATTALION = counter("battalion", 4, 3, kind="armor", movement=8)
TANK_CORPS = counter("corps", 6, 4, kind="armor", movement=8, cadre=2)
ANTITANK = counter("brigade", 1, 2, kind="antitank", movement=8)
GUNS = counter("regiment", 3, 1, kind="artillery", movement=6)
CAVALRY = counter("corps", 4, 3, kind="cavalry", movement=8)
HEADQUARTERS = counter("army", 0, kind="headquarters", movement=8)

ASK_ME = {"losses": ASK, "fall_back": ASK, "air_defense": ASK}


def division(strength, cadre=None):
    return counter("division", strength, movement=6, cadre=cadre)


def brigade(strength):
    return counter("brigade", strength, movement=6)


RIFLES = division(4)


def overrun(units, to):
    return Overrun(units=units.split(), to=to)


def row(letter, first, last):
    return [f"{letter}{column}" for column in range(first, last + 1)]


def line(hexes, **fields):
    """A road or a railway."""
    return {"name": f"{hexes[0]} line", "hexes": hexes, **fields}


def river(kind, *hexsides):
    return {"rivers": [{"name": "Don", "kind": kind, "hexsides": hexsides}]}


def position(
    step="movement",
    *,
    side="axis",
    axis=None,
    soviet=None,
    ground=None,
    weather="frost",
    turn=1,
    owned=None,
    marks=None,
    cadres="",
    pools=None,
    standing=None,
    start=True,
    **tables,
):
    """A game at a step of one side's turn. `standing` are the other side's standing orders."""
    side = Side(side)
    document = {
        **DOCUMENTS["lost-victories"],
        "map": {"grid": {"rows": 9, "columns": 20, "hex_km": 26}, **(ground or {})},
        "counters": [],
        "setup": {"hexes": {}},
        "objectives": [],
        **tables,
    }
    game = lay_out(document, {Side.AXIS: axis or {}, Side.SOVIET: soviet or {}}, turn)
    table = ScriptedGame(game, {side.enemy: StandingOrders(defaults=standing or {})})
    held = {table.board.find(x): Side(owner) for owner, xs in (owned or {}).items() for x in xs}
    table.alter(
        weather=Weather(weather),
        control={**held, **table.state.control},
        ledger=Ledger({Side(owner): Pools(**left) for owner, left in (pools or {}).items()}),
    )
    for name, mark in (marks or {}).items():
        for unit in table.game.position.units(table.ids(name)):
            table.put(unit.marked(mark))
    for unit in table.game.position.units(table.ids(cadres)):
        table.put(replace(unit, losses=1))
    return table.start(agenda(step, side)) if start else table


def agenda(step, side):
    """The rest of a game turn. Its combat phases wait to be ended, even with nothing to attack."""
    steps = [*player_turn(side), *(player_turn(Side.AXIS) if side is Side.SOVIET else ())]
    steps = steps[[x.id for x in steps].index(step) :]
    held_open = [replace(x, opened=True) if isinstance(x, CombatPhase) else x for x in steps]
    return [*held_open, EndOfTurn(Side.AXIS)]


def rolling(cell):
    """A combat table whose every cell reads `cell`."""
    return {"columns": ["1:9"], "rows": {roll: [cell] for roll in range(1, 7)}}


def battle(attackers, defenders, **setting):
    """The Axis combat phase, with attackers in E4 and defenders in E5."""
    axis, soviet = setting.pop("axis", {}), setting.pop("soviet", {})
    return position(
        "combat", axis={"E4": attackers, **axis}, soviet={"E5": defenders, **soviet}, **setting
    )


def odds(game, units="E4"):
    return game.preview(attack(units, "E5")).assessment


def fight(cell, attackers, defenders, *, units="E4", hex="E5", **setting):
    """A battle just rolled, on a table whose every cell reads `cell`."""
    axis, soviet = setting.pop("axis", {}), setting.pop("soviet", {})
    forces = {"axis": {units.split()[0]: attackers, **axis}, "soviet": {hex: defenders, **soviet}}
    if setting.get("side") == "soviet":
        forces = {
            "soviet": {units.split()[0]: attackers, **soviet},
            "axis": {hex: defenders, **axis},
        }
    game = position("combat", combat_table=rolling(cell), **forces, **setting)
    game.give(attack(units, hex), dice=[1])
    return game


def fates(game, names):
    """Each unit's hex or status, with "cadre" before it if it is one."""
    return [f"{'cadre ' * ('cadre' in game.marks(x))}{game.where(x)}" for x in names.split()]
