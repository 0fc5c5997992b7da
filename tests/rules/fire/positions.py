"""Small positions for the family's tests, under Korsun's tables.

The board is 9 hexes square and bare, unless a test draws on it. Around E5, clockwise from the
east, lie E6, F6, F5, E4, D5 and D6.
"""

from rules.core.units import Side, Status
from rules.eastern_front import Weather
from rules.fire.korsun.game import EndOfTurn, player_turn
from tests.rules.positions import ScriptedGame, counter, lay_out
from tests.shipped import DOCUMENTS

STAND, FALL_BACK, MISS = 1, 6, 6
"""Rolls: for either side's choice, and for fire on the 12-16 column or below."""


def division(strength=6, **printed):
    return counter("division", strength, **printed)


def regiment(strength=3, **printed):
    return counter("regiment", strength, **printed)


def brigade(strength=3, **printed):
    return counter("brigade", strength, **{"kind": "motorised", "movement": 8, **printed})


def tanks(strength=10, **printed):
    return counter("brigade", strength, **{"kind": "armor", "movement": 8, **printed})


def panzers(strength=6, **printed):
    return counter("battalion", strength, **{"kind": "armor", "movement": 10, **printed})


def panthers(**printed):
    return panzers(10, heavy=True, **printed)


def river(*hexsides, kind="minor"):
    """Each hexside as a river of its own, so that they need not join."""
    return [{"name": f"River {x}", "kind": kind, "hexsides": [x]} for x in hexsides]


def position(*, axis=None, soviet=None, side="soviet", turn=2, weather="snow", due=(), **ground):
    """A game at `side`'s first decision of a turn. `due` are the counters that are to arrive."""
    board = {"grid": {"rows": 9, "columns": 9, "hex_km": 5}, **ground}
    board["regions"] = {"rear": ["A1"], **ground.get("regions", {})}
    document = {**DOCUMENTS["korsun"], "map": board, "counters": due, "setup": {"hexes": {}}}
    forces = {Side.AXIS: _with_areas(axis), Side.SOVIET: _with_areas(soviet)}
    game = ScriptedGame(lay_out(document, forces, turn))
    game.alter(weather=Weather(weather))
    for arrival in due:
        unit = game.state.units[arrival["id"]]
        game.put(unit.off_map(Status.WAITING, unit.counter.arrives))
    soviet_half = player_turn(Side.SOVIET) if side == "soviet" else []
    return game.start([*soviet_half, *player_turn(Side.AXIS), EndOfTurn(Side.SOVIET)])


def strength(game, name):
    """A unit's strength as its counter shows it, or 0 once it is eliminated."""
    unit = game.unit(name)
    return unit["attack"] if unit["hex"] else 0


def _with_areas(stacks):
    """A made-up counter is in no set-up, so the scenario wants an entry area for it."""
    return {
        label: [{"area": "rear", **x} for x in (stack if isinstance(stack, list) else [stack])]
        for label, stack in (stacks or {}).items()
    }
