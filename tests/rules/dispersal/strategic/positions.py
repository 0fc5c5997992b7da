"""Positions for Moscow 1941 and Barbarossa 1941: their real towns, on otherwise empty ground."""

from functools import partial

from rules.core.units import Side
from rules.dispersal.barbarossa import game as barbarossa_game
from rules.dispersal.barbarossa.position import BarbarossaLedger
from rules.dispersal.moscow import game as moscow_game
from rules.dispersal.strategic.gamble import Gamble
from rules.dispersal.strategic.position import StrategicLedger
from tests.rules.dispersal.positions import position
from tests.rules.positions import attack, counter
from tests.shipped import DOCUMENTS

MOSCOW = DOCUMENTS["moscow"]
HISTORICAL = DOCUMENTS["barbarossa-historical"]
FREE = DOCUMENTS["barbarossa-free"]

GAMBLE = Gamble()

front = partial(counter, "front")
panzers = partial(counter, "corps", kind="armor", movement=6)


def cleared(document, *, terrain=None, rivers="", roads=None, highway=""):
    """The game with no rivers, and no terrain but its cities. `rivers` are single hexsides.

    It keeps its roads, unless `roads` or a `highway` is given: each a string of hexes.
    """
    source = document["map"]
    ground = {kind: hexes.split() for kind, hexes in (terrain or {}).items()}
    waters = [{"name": x, "kind": "minor", "hexsides": [x]} for x in rivers.split()]
    ways = [{"name": "road", "hexes": road.split()} for road in roads or ()]
    ways += [{"name": "highway", "hexes": highway.split(), "highway": True}] if highway else []
    changes = {
        "terrain": {"city": source["terrain"]["city"], **ground},
        "rivers": waters,
        "roads": source["roads"] if roads is None and not highway else ways,
    }
    return {**document, "map": {**source, **changes}}


def _position(sequence, ledger, document, at, axis_held="", soviet_held=None, **rest):
    """Each town belongs to the side that has it at the start, unless the test says otherwise."""
    towns, control = document["map"]["towns"], document["setup"]["control"]
    west = [x for x in control["axis"] if x in towns] + axis_held.split()
    east = [x for x in towns if x not in west] if soviet_held is None else soviet_held.split()
    steps = [step for side in Side for step in sequence.player_turn(side)]
    steps.append(sequence.EndOfTurn(Side.AXIS))
    held = {"axis_held": " ".join(west), "soviet_held": " ".join(east)}
    return position(document, at, ledger=ledger, steps=steps, **held, **rest)


def moscow(at, document=None, *, turn=1, points=None, **rest):
    ledger = StrategicLedger(points=points or {})
    return _position(moscow_game, ledger, document or cleared(MOSCOW), at, turn=turn, **rest)


def barbarossa(at, document=None, *, turn=3, points=None, **rest):
    """A game that began in June, on turn 1."""
    ledger = BarbarossaLedger(points=points or {}, opening_turn=1)
    document = document or cleared(HISTORICAL)
    return _position(barbarossa_game, ledger, document, at, turn=turn, **rest)


def points(game):
    """The pools that hold any points, as the board shows them."""
    rows = game.view["tallies"]["Replacement points"]["rows"]
    return {pool: int(held) for pool, held, _ in rows if held != "0"}


def odds(game, attackers, target):
    return game.preview(attack(attackers, target)).assessment


def results(game, attackers, target):
    """What the rolls 1 to 6 would bring."""
    chances = odds(game, attackers, target).chances
    by_roll = {roll: chance.result for chance in chances for roll in chance.rolls}
    return " ".join(by_roll[roll] for roll in range(1, 7))
