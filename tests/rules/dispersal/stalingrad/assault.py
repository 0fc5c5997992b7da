"""The exact chance that a side's first turn in November takes the other half of the city.

The engine plays out every raid, roll, exchange, push and advance, and the attacker makes the best
choice at each. The defender is entrenched and on default standing orders. Mutual support is
waived, which can only help the attacker, and no other hex is attacked.
"""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

from rules.core.assessment import DIE
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.standing import StandingOrders
from rules.core.steps import Phase
from rules.core.units import Side, Status, attack_total, ids
from rules.dispersal.air import why_grounded
from rules.dispersal.combat.phase import OperationalAttacks, PreparedAttacks
from rules.dispersal.marks import why_idle
from rules.mechanics.routes import reach
from rules.mechanics.stacking import excess
from tests.rules.dispersal.positions import bomb
from tests.rules.positions import END_PHASE, ScriptedGame, attack, place
from tests.shipped import shipped


def first_turn(side):
    """November at the side's first air phase, with every unit entrenched and none moved."""
    game = shipped("stalingrad-november")
    scenario = game.scenario.model_copy(update={"mutual_support": ()})
    table = ScriptedGame(Game.at(game.ruleset, scenario, game.state)).start()
    for _ in Side:
        table.give(table.offers()[0])
        table.give(END_PHASE)
    if side is Side.AXIS:
        table.skip_to(side, "reinforcements")
        table.give(place("ge-48-pz-corps", "H8"))
    table.skip_to(side, "air")
    return table.game


class _OutOfDiceError(Exception):
    pass


def outcomes(game, order, rolled=()):
    """Each game that an order can lead to, with its chance."""
    faces = list(rolled)

    def roll():
        if not faces:
            raise _OutOfDiceError
        return faces.pop(0)

    try:
        outcome = game.apply(game.step.side, order, roll, lambda _: StandingOrders())
    except _OutOfDiceError:
        return [x for face in DIE for x in outcomes(game, order, (*rolled, face))]
    return [(outcome.game, Fraction(1, len(DIE) ** len(rolled)))]


class Assault:
    def __init__(self, game, label):
        self.start, self.side, self.label = game, game.step.side, label
        self.target = game.position.board.find(label)
        self.around = game.position.board.neighbours[self.target]
        self._last_attacks = {}

    def chance(self):
        return sum(chance * self._prepared(game) for game, chance in self._raids())

    def _garrison(self, game):
        return tuple((unit.id, unit.marks) for unit in game.position.stack(self.target))

    def _raids(self):
        """Every air unit bombs the garrison. Games that leave it alike are merged."""
        games = [(self.start, Fraction(1))]
        for flier in (x for x in self.start.position.forces(self.side) if x.flies):
            alike, chances = {}, defaultdict(Fraction)
            for game, chance in games:
                grounded = why_grounded(game.position, game.position.unit(flier.id))
                raid = [(game, 1)] if grounded else outcomes(game, bomb(flier.id, self.label))
                for after, share in raid:
                    alike[self._garrison(after)] = after
                    chances[self._garrison(after)] += chance * share
            games = [(alike[key], chances[key]) for key in alike]
        return games

    def _at(self, game, phase, units=()):
        agenda = (phase(self.side, opened=True), *game.state.agenda[1:])
        changed = {**game.state.units, **{unit.id: unit for unit in units}}
        return Game.at(
            game.ruleset, game.scenario, replace(game.state, agenda=agenda, units=changed)
        )

    def _ready(self, game):
        return [unit for unit in game.position.on_map(self.side) if not why_idle(unit)]

    def _prepared(self, game):
        """The best of no prepared attack, and one by any group that stands ready."""
        game = self._at(game, PreparedAttacks)
        near = [unit for unit in self._ready(game) if unit.hex in self.around]
        groups = (x for size in range(len(near)) for x in combinations(near, size + 1))
        return max(
            self._operational(game), *(self._attack(game, x, self._operational) for x in groups)
        )

    def _operational(self, game):
        """The best attack by whatever can move up, from any choice of hexes."""
        chances = [0]
        for origins, attackers in self._strongest(game).items():
            key = self._garrison(game), origins, attack_total(attackers)
            if key not in self._last_attacks:
                leaving = (x.off_map(Status.RETIRED) for x in self._ready(game) if x.hex in origins)
                moved = self._at(game, OperationalAttacks, [*leaving, *attackers])
                self._last_attacks[key] = self._attack(moved, attackers, lambda _: 0)
            chances.append(self._last_attacks[key])
        return max(chances)

    def _strongest(self, game):
        """The strongest attackers that can gather, by the hexes from which they would attack."""
        position, ready = game.position, self._ready(game)
        stacks = []
        for hex in sorted(self.around - position.occupied(self.side.enemy)):
            stuck = [unit for unit in position.stack(hex) if why_idle(unit)]
            able = [x.standing_in(hex) for x in ready if hex in (x.hex, *reach(position, x))]
            groups = (x for size in range(3) for x in combinations(able, size))
            stacks.append([x for x in groups if excess(position, [*stuck, *x]) is None])
        best = {}
        for choice in product(*stacks):
            units = [unit for stack in choice for unit in stack]
            if units and len(set(ids(units))) == len(units):
                origins = frozenset(unit.hex for unit in units)
                best[origins] = max(best.get(origins, []), units, key=attack_total)
        return best

    def _attack(self, game, attackers, afterwards):
        try:
            results = outcomes(game, attack(" ".join(ids(attackers)), self.label))
        except Refusal:
            return 0
        return sum(chance * self._settle(after, afterwards) for after, chance in results)

    def _settle(self, game, afterwards):
        """The attacker's best way through the choices that follow a roll."""
        if self.target not in game.position.occupied(self.side.enemy):
            return 1
        if isinstance(game.step, Phase):
            return afterwards(game)
        units = [None, *ids(game.actors(self.side))]
        orders = [offer.order for unit in units for offer in game.offers(self.side, unit)]
        return max(
            self._settle(x, afterwards) for order in orders for x, _ in outcomes(game, order)
        )
