"""A hex for each of several units: where its player wishes, or else by a plain rule of thumb.

Every order comes from the legal lists, and is tried. The computer player has no part in it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from rules.core.game import Game
from rules.core.hexes import Hex
from rules.core.orders import Advance, Move, Pass, Place, Rail, Retreat
from rules.core.refusal import CoreRule, Refusal
from rules.core.steps import Phase
from rules.core.supply import Supply
from rules.core.units import Unit, ids
from rules.mechanics.advance import Advancing
from rules.mechanics.movement import Redeploying
from rules.mechanics.retreat import Retreating
from rules.mechanics.sequences import Trial
from rules.mechanics.stacking import has_room

Going = Advance | Move | Place | Rail | Retreat
Wishes = Mapping[str, Hex | None]
"""By unit, the hex that its player wants for it, or None if it is to stay. The first go first."""


class Outline(NamedTuple):
    """`units` are all that were concerned, as they stood before."""

    trial: Trial
    units: list[Unit]


def ways(game: Game, unit: Unit, kind: type[Going] | None = None) -> dict[Hex, Going]:
    """A unit's legal orders to each hex, or only those of one kind."""
    offers, find = game.step.offers_for(game.position, unit), game.position.board.hex
    orders = (order for order, _ in offers if isinstance(order, Going))
    return {find(order.to): order for order in orders if kind in (None, type(order))}


def way_of_moving(game: Game, unit: Unit) -> type[Going]:
    """The kind of order that takes a unit across the map in this step."""
    step = game.step
    if isinstance(step, Phase) and unit.location is not None:
        action = step.action(game.position, Redeploying)  # type: ignore[type-abstract]
        if action and isinstance(order := action.order(unit, (unit.hex, unit.hex)), Going):
            return type(order)
    raise Refusal(CoreRule.SEQUENCE, f"{unit.name} cannot move now: the game is at {step.title}")


class Outliner(ABC):
    kind: type[Going] | None = None

    def __init__(self, game: Game) -> None:
        self.start, self.side = game, game.step.side

    @abstractmethod
    def concerned(self, game: Game) -> Iterable[Unit]:
        """The units to be given a hex at this point, in the order of their turns."""

    @abstractmethod
    def favourites(self, game: Game, unit: Unit, hexes: Iterable[Hex]) -> Iterable[Hex]:
        """Those of some open hexes to which a unit should go unasked, the best first."""

    def is_prudent(self, before: Game, after: Game, party: Sequence[Unit]) -> bool:
        return True

    def companions(self, game: Game, unit: Unit, order: Going) -> Iterable[Unit]:
        """The units that go with one, itself among them, unless they are wished elsewhere."""
        return game.position.units(order.units)

    def conclusions(self, trial: Trial, units: Sequence[Unit]) -> Iterator[Trial | None]:
        """What is left to do when none of the units wants to go."""
        return iter(())

    def outline(self, wishes: Wishes) -> Outline:
        trial, seen = Trial.of(self.start), dict[str, Unit]()
        while units := self._waiting(trial):
            waiting = {unit.id: unit for unit in units}
            seen |= waiting
            turns = [waiting[x] for x in dict.fromkeys([*wishes, *waiting]) if x in waiting]
            steps = chain(*(self._sendings(trial, unit, wishes) for unit in turns))
            by_wish = sorted(units, key=lambda unit: unit.id in wishes)
            following = next(filter(None, chain(steps, self.conclusions(trial, by_wish))), None)
            if following is None:
                break
            trial = following
        return Outline(trial, [*seen.values()])

    def choices(self, wishes: Wishes, unit_id: str) -> tuple[set[Hex], bool]:
        """The hexes that a unit could be wished to, and whether it could stay."""
        trial, _ = self.outline({**wishes, unit_id: None})
        hexes: set[Hex] = set()
        for count in range(len(trial.tried) + 1):
            moment = replace(trial, tried=trial.tried[:count])
            if unit_id in ids(self._waiting(moment)):
                hexes.update(ways(moment.game, moment.game.state.units[unit_id], self.kind))
        return hexes, unit_id not in _sent(trial)

    def _waiting(self, trial: Trial) -> list[Unit]:
        game, sent = trial.game, _sent(trial)
        units = self.concerned(game) if game.state.active is self.side else ()
        return [
            x for x in units if x.id not in sent and any(game.step.offers_for(game.position, x))
        ]

    def _sendings(self, trial: Trial, unit: Unit, wishes: Wishes) -> Iterator[Trial | None]:
        game, wish = trial.game, wishes.get(unit.id, ...)
        orders = {} if wish is None else ways(game, unit, self.kind)
        hexes = self.favourites(game, unit, orders) if wish is ... else orders.keys() & {wish}
        for hex in hexes:
            company = self.companions(game, unit, orders[hex])
            party = [
                x for x in company if wishes.get(x.id, ...) == wish and x.id not in _sent(trial)
            ]
            after = trial.if_legal(orders[hex].model_copy(update={"units": ids(party)}))
            if after and (wish is not ... or self.is_prudent(game, after.game, party)):
                yield after


def _sent(trial: Trial) -> set[str]:
    return {x for _, order, _ in trial.tried if isinstance(order, Going) for x in order.units}


class Aftermath(Outliner):
    """The defenders go far back, to a hex that is of no use to them, and the strongest follow."""

    def concerned(self, game: Game) -> Iterable[Unit]:
        if isinstance(game.step, Advancing):
            return sorted(game.position.on_map(self.side), key=lambda x: -x.counter.attack)
        return game.position.on_map(self.side.enemy) if isinstance(game.step, Retreating) else ()

    def favourites(self, game: Game, unit: Unit, hexes: Iterable[Hex]) -> Iterable[Hex]:
        position, battle = game.position, game.step.focus(game.position)
        if unit.side is self.side:
            return [hex for hex in hexes if hex == battle]
        goals, supplied = _goals(game), position.supplied_area(unit.side)

        def comfort(hex: Hex) -> tuple[bool, bool, bool, int, Hex]:
            gap = hex.distance(battle or unit.hex)
            return hex in goals, hex in position.board.towns, hex in supplied, -gap, hex

        return sorted(hexes, key=comfort)

    def is_prudent(self, before: Game, after: Game, party: Sequence[Unit]) -> bool:
        """An advance neither leaves an objective empty, nor takes a unit out of supply."""
        was, now = before.position, after.position
        return not any(
            (unit.hex in _goals(before) and not now.stack(unit.hex))
            or (was.supply(unit) is Supply.SUPPLIED is not now.supply(now.unit(unit.id)))
            for unit in party
            if unit.side is self.side
        )

    def conclusions(self, trial: Trial, units: Sequence[Unit]) -> Iterator[Trial | None]:
        """Decline the rest, or where the rules insist, send one more."""
        yield trial.if_legal(Pass())
        for unit in units:
            orders = ways(trial.game, unit)
            for hex in (*self.favourites(trial.game, unit, orders), *orders):
                yield trial.if_legal(orders[hex])


def _goals(game: Game) -> set[Hex]:
    return {hex for goal in game.position.objectives() for hex in goal.hexes}


class Arrival(Outliner):
    """Each unit that is due enters in supply and near the enemy, but not beside him.

    It shuns the hexes that only another arrival has opened, or they would creep round the enemy.
    """

    kind = Place

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        enemy = game.position.occupied(self.side.enemy)
        self._gap = cache(lambda hex: min(map(hex.distance, enemy), default=0))

    def concerned(self, game: Game) -> Iterable[Unit]:
        due = (x for x in game.position.forces(self.side) if x.is_due(game.state.turn))
        return sorted(due, key=lambda unit: -unit.counter.attack)

    def favourites(self, game: Game, unit: Unit, hexes: Iterable[Hex]) -> Iterable[Hex]:
        position, supplied = game.position, game.position.supplied_area(self.side)
        first_open = ways(self.start, unit, Place)

        def drawbacks(hex: Hex) -> tuple[tuple[bool, ...], int, int, Hex]:
            gap, is_full = self._gap(hex), not has_room(position, hex, [unit])
            faults = is_full, hex not in first_open, hex not in supplied, gap == 1
            return faults, gap, len(position.stack(hex)), hex

        return sorted(hexes, key=drawbacks)


class March(Outliner):
    """Each stack keeps together, and goes as near to the goal as it can, the nearest first."""

    def __init__(self, game: Game, unit_ids: Sequence[str], goal: Hex) -> None:
        super().__init__(game)
        units = game.position.own_units(self.side, unit_ids)
        for unit in units:
            self.kind = way_of_moving(game, unit)
            if not ways(game, unit, self.kind):
                raise Refusal(game.step.rule, f"{unit.name} has no move to make")
        self._goal = goal
        self._marchers = ids(sorted(units, key=lambda unit: unit.hex.distance(goal)))

    def concerned(self, game: Game) -> Iterable[Unit]:
        return game.position.units(self._marchers)

    def favourites(self, game: Game, unit: Unit, hexes: Iterable[Hex]) -> Iterable[Hex]:
        gap = self._goal.distance
        nearer = (hex for hex in hexes if gap(hex) < gap(unit.hex))
        return sorted(nearer, key=lambda hex: (gap(hex), hex.distance(unit.hex), hex))

    def companions(self, game: Game, unit: Unit, order: Going) -> Iterable[Unit]:
        return [x for x in game.position.stack(unit.hex) if x.id in self._marchers]
