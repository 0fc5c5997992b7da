"""Builds a position that a test can show whole, and plays it as a player would.

Tests name units by id ("ge-6-army") or by hex ("C3", for all that stand there). A made-up counter
takes its id from the hex in which it starts: "c3", then "c3-2".
"""

from dataclasses import replace

import pytest

from rules.core.game import Game
from rules.core.orders import Advance, Attack, EndPhase, Lose, Move, Pass, Place, Rail, Retreat
from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.state import State
from rules.core.units import Side, Status, Unit
from rules.core.view import public_view
from rules.registry import rulesets

END_PHASE = EndPhase()
PASS = Pass()


def hexes(labels):
    return set(labels.split())


def move(units, to, via=None):
    return Move(units=units.split(), to=to, path=None if via is None else [*via.split(), to])


def attack(units, hex):
    return Attack(units=units.split(), hex=hex)


def place(units, to):
    return Place(units=units.split(), to=to)


def rail(units, to):
    return Rail(units=units.split(), to=to)


def retreat(units, to):
    return Retreat(units=units.split(), to=to)


def advance(units, to):
    return Advance(units=units.split(), to=to)


def lose(units):
    return Lose(units=units.split())


def counter(size, attack, defense=None, *, kind="infantry", movement=4, **printed):
    """A made-up counter. One figure serves for both attack and defence."""
    factors = {"attack": attack, "defense": attack if defense is None else defense}
    return {"size": size, "kind": kind, "movement": movement, **factors, **printed}


def lay_out(document, forces, turn):
    """A game with only `forces` in it: for each side, a unit or a list of them by hex."""
    counters, placed = list(document["counters"]), {}
    for side, stacks in forces.items():
        for label, stack in stacks.items():
            for number, piece in enumerate(stack if isinstance(stack, list) else [stack], 1):
                if isinstance(piece, dict):
                    name = label if number == 1 else f"{label}-{number}"
                    nation = "german" if side is Side.AXIS else "soviet"
                    own = {"id": name.lower(), "name": f"Unit {name}", "label": name}
                    counters.append({**own, "side": side, "nation": nation, "arrives": 1, **piece})
                    piece = name.lower()
                placed[piece] = label
    ruleset = rulesets()[document["game"]]
    scenario = ruleset.scenario_type.model_validate({**document, "counters": counters})
    units = {x.id: Unit(x, Status.RETIRED) for x in scenario.counters}
    for unit_id, label in placed.items():
        units[unit_id] = units[unit_id].standing_in(scenario.board.find(label))
    control = {units[unit_id].hex: units[unit_id].side for unit_id in placed}
    weather = scenario.on_calendar(turn).possible_weather[0]
    return Game.at(
        ruleset, scenario, State(turn, weather, units, control, (), ruleset.ledger_type())
    )


class ScriptedGame:
    """A game in progress, with its log, its scripted dice and both sides' standing orders."""

    def __init__(self, game, standing=None):
        self.game = game
        self.standing = {side: (standing or {}).get(side, StandingOrders()) for side in Side}
        self.log = []

    def start(self, agenda=None):
        """Play on to the first decision: from the scenario's opening, or through `agenda`."""
        game = self.game
        if agenda is not None:
            game = replace(game, ruleset=replace(game.ruleset, opening=lambda _: agenda))
        self._take(game.start(_script([]), self.standing.get))
        return self

    def alter(self, **fields):
        self.game = Game.at(self.game.ruleset, self.game.scenario, replace(self.state, **fields))

    def put(self, unit):
        self.alter(units={**self.state.units, unit.id: unit})

    @property
    def state(self):
        return self.game.state

    @property
    def board(self):
        return self.game.position.board

    @property
    def view(self):
        return public_view(self.game)

    @property
    def waiting_for(self):
        """The side that must decide, and the id of its step."""
        return self.state.active, self.game.step.id

    def ids(self, names):
        found = []
        for name in names.split():
            stack = self.game.position.stack(self.board.find(name)) if name[0].isupper() else ()
            found += [unit.id for unit in stack] or [name]
        return found

    def unit(self, name):
        """A unit as the players see it; for a hex, the first that stands there."""
        return next(unit for unit in self.view["units"] if unit["id"] == self.ids(name)[0])

    def where(self, name):
        """A unit's hex, or its status if it has none."""
        unit = self.unit(name)
        return unit["hex"] or unit["status"]

    def marks(self, name):
        return set(self.unit(name)["marks"])

    def controlled(self, side):
        return set(self.board.labels(self.game.position.controlled(Side(side))))

    def events(self, event_type):
        return [event for event in self.log if event.type == event_type]

    def give(self, order, dice=()):
        """Give an order for the side whose turn it is. It must use exactly the dice given."""
        faces = list(dice)
        side, order = self.state.active, self._named(order)
        outcome = self.game.apply(side, order, _script(faces), self.standing.get)
        assert not faces, f"{faces} were not rolled"
        return self._take(outcome)

    def refusal(self, order, side=None):
        side = side or self.state.active
        with pytest.raises(Refusal) as refused:
            self.game.apply(side, self._named(order), _script([]), self.standing.get)
        return refused.value

    def preview(self, order):
        return self.game.preview(self.state.active, self._named(order))

    def offers(self, name=None):
        """The legal orders for a unit, or those that need none."""
        unit_id = name and self.ids(name)[0]
        return [offer.order for offer in self.game.offers(self.state.active, unit_id)]

    def actors(self):
        return {unit.id for unit in self.game.actors(self.state.active)}

    def destinations(self, name, order_type=None):
        """The hexes that a unit's legal orders name, or only its orders of one type."""
        orders = [order for order in self.offers(name) if order_type in (None, order.type)]
        return {getattr(x, "to", None) or getattr(x, "hex", None) for x in orders} - {None}

    def accepted(self, make_order, names):
        """The hexes for which an order is accepted, found by trying every one on the map."""
        found = set()
        for label in self.board.labels(self.board.hexes):
            try:
                self.preview(make_order(names, label))
            except Refusal:
                continue
            found.add(label)
        return found

    def within(self, label, distance):
        """The other hexes that are no further than `distance` from one."""
        centre = self.board.find(label)
        near = (hex for hex in self.board.hexes if 0 < hex.distance(centre) <= distance)
        return set(self.board.labels(near))

    def skip(self):
        """End the phase, or decline what is offered."""
        self.give(END_PHASE if END_PHASE in self.offers() else PASS)

    def skip_to(self, side, step, turn=None):
        while self.waiting_for != (side, step) or turn not in (None, self.state.turn):
            self.skip()

    def _named(self, order):
        if not hasattr(order, "units"):
            return order
        return order.model_copy(update={"units": tuple(self.ids(" ".join(order.units)))})

    def _take(self, outcome):
        self.game = outcome.game
        self.log += outcome.events
        assert list(self.game.ruleset.faults(self.game.position)) == []
        return outcome


def _script(faces):
    def roll():
        assert faces, "a die was rolled that the test did not script"
        return faces.pop(0)

    return roll
