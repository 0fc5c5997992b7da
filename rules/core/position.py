"""A state seen together with its scenario and its policies: what the rules put questions to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, wraps
from typing import Any, Final, Generic, NamedTuple, Protocol, Self, TypeVar, TypeVarTuple, cast

from rules.core.hexes import Hex
from rules.core.refusal import CoreRule, Refusal
from rules.core.scenario import Scenario
from rules.core.state import State
from rules.core.supply import OverlayRules, Supply
from rules.core.units import Side, Unit

S_co = TypeVar("S_co", bound=Scenario, covariant=True)
R_co = TypeVar("R_co", covariant=True)
L_co = TypeVar("L_co", covariant=True)
_W_co = TypeVar("_W_co", covariant=True)

_Answers = dict[tuple[object, ...], Any]


class Goal(NamedTuple):
    """A place that decides victory, and the side for which it counts at this moment."""

    name: str
    hexes: frozenset[Hex]
    points: int | None
    side: Side | None


class _HasWeather(Protocol[_W_co]):
    @property
    def weather(self) -> Mapping[Any, _W_co]: ...


class _Climate(Protocol[_W_co]):
    @property
    def scenario(self) -> _HasWeather[_W_co]: ...
    @property
    def state(self) -> State: ...


class Position(ABC, Generic[S_co, R_co, L_co]):
    """Read-only, so what is worked out from it stays true, and passes to a position that follows.

    Its parameters are the types of its scenario, its policies and its ledger.
    """

    def __init__(self, scenario: S_co, policies: Callable[[Any], R_co], state: State) -> None:
        self.scenario: Final = scenario
        self._policies: Final = policies
        self.board: Final = scenario.board
        self.state = state
        self.stacks: dict[Hex, tuple[Unit, ...]] = {}
        for unit in state.units.values():
            if unit.location is not None:
                self.stacks[unit.location] = (*self.stack(unit.location), unit)
        owners = state.control.items()
        self._controlled = {x: frozenset(hex for hex, y in owners if y is x) for x in Side}
        self.answers: _Answers = {}
        self.turn_answers: _Answers = {}
        self.army_answers: dict[Side, _Answers] = {side: {} for side in Side}

    @cached_property
    def rules(self) -> R_co:
        """The policies, which are read from the scenario when they are first wanted."""
        derived = self.scenario.derived
        if self._policies not in derived:
            derived[self._policies] = self._policies(self.scenario)
        return cast(R_co, derived[self._policies])

    @property
    @abstractmethod
    def overlay_rules(self) -> OverlayRules: ...

    @property
    @abstractmethod
    def last_turn(self) -> int:
        """The turn after which the game ends, as things stand."""

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.last_turn - self.state.turn

    @abstractmethod
    def zone_of_control(self, side: Side) -> frozenset[Hex]:
        """The hexes in which a side's units hinder the enemy's movement."""

    @abstractmethod
    def supplied_area(self, side: Side) -> frozenset[Hex]:
        """The hexes, free of the enemy, in which a unit of the side would be in supply."""

    @abstractmethod
    def supply(self, unit: Unit) -> Supply:
        """The standing of a unit on the map, as its line runs at this moment."""

    @abstractmethod
    def supply_line(self, unit: Unit) -> tuple[Hex, ...]:
        """From a unit's hex to its source: too long if it is unsupplied, and empty if isolated."""

    @abstractmethod
    def objectives(self) -> Iterable[Goal]:
        """None, in a game that is decided by losses alone."""

    @property
    def ledger(self) -> L_co:
        return cast(L_co, self.state.ledger)

    @property
    def weather(self: _Climate[_W_co]) -> _W_co:
        """This turn's row of the scenario's weather table."""
        return self.scenario.weather[self.state.weather]

    @property
    def weather_name(self) -> str:
        return self.scenario.weather_name(self.state.weather)

    def stack(self, hex: Hex) -> tuple[Unit, ...]:
        return self.stacks.get(hex, ())

    def units(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [self.state.units[unit_id] for unit_id in unit_ids]

    def surviving(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [unit for unit in self.units(unit_ids) if unit.location is not None]

    def forces(self, side: Side) -> list[Unit]:
        """All of a side's units, on the map or not."""
        return self.units(self.scenario.rosters[side])

    def on_map(self, side: Side) -> tuple[Unit, ...]:
        return _on_map(self, side)

    def occupied(self, side: Side) -> frozenset[Hex]:
        return _occupied(self, side)

    def controlled(self, side: Side) -> frozenset[Hex]:
        return self._controlled[side]

    def unit(self, unit_id: str) -> Unit:
        """The unit that a player names. Refuses if there is none."""
        if unit_id not in self.state.units:
            raise Refusal(CoreRule.UNITS, f"There is no unit {unit_id} in this game")
        return self.state.units[unit_id]

    def own_units(self, side: Side, unit_ids: Iterable[str]) -> list[Unit]:
        """The units that an order names. Refuses unless they all belong to `side`."""
        units = [self.unit(unit_id) for unit_id in unit_ids]
        for unit in units:
            if unit.side is not side:
                raise Refusal(CoreRule.UNITS, f"{unit.name} is not one of your units")
        return units

    def one_own_unit(self, side: Side, unit_ids: Iterable[str]) -> Unit:
        unit, *others = self.own_units(side, unit_ids)
        if others:
            raise Refusal(CoreRule.UNITS, "This order is given to one unit at a time")
        return unit

    def afresh(self, state: State) -> Self:
        """The position of any other state of the same game, with nothing handed on."""
        return type(self)(self.scenario, self._policies, state)

    def giving_way_to(
        self, state: State, units: Iterable[Unit] = (), taken: Collection[Hex] = ()
    ) -> Self:
        """The position of a later state, in which only these `units` and `taken` hexes differ."""
        before, after = self.state, object.__new__(type(self))
        vars(after).update(vars(self), state=state)
        if (state.turn, state.weather) != (before.turn, before.weather):
            after.answers, after.turn_answers = {}, {}
        if state.ledger is not before.ledger:
            after.answers = {}
        if state.control is not before.control:
            after.answers, after._controlled = {}, dict(self._controlled)
            for side, held in self._controlled.items():
                if flipped := {x for x in taken if (x in held) != (state.control[x] is side)}:
                    after._controlled[side] = held ^ flipped
        if state.units is not before.units:
            after.answers, after.army_answers = {}, dict(self.army_answers)
            after.stacks = dict(self.stacks)
            for unit in units:
                after.army_answers[unit.side] = {}
                after._restack(before.units[unit.id], unit)
        return after

    def _restack(self, former: Unit, unit: Unit) -> None:
        if former.location is not None:
            self.stacks[former.hex] = tuple(x for x in self.stack(former.hex) if x is not former)
            if not self.stacks[former.hex]:
                del self.stacks[former.hex]
        if unit.location is not None:
            rank = self.scenario.ranks
            self.stacks[unit.hex] = (
                *sorted((*self.stack(unit.hex), unit), key=lambda x: rank[x.id]),
            )


AnyPosition = Position[Scenario, Any, Any]
P = TypeVar("P", bound=AnyPosition)
_Arguments = TypeVarTuple("_Arguments")
_Answer = TypeVar("_Answer")


def _kept(
    question: Callable[[P, *_Arguments], _Answer], store: Callable[..., _Answers]
) -> Callable[[P, *_Arguments], _Answer]:
    @wraps(question)
    def ask(position: P, *arguments: *_Arguments) -> _Answer:
        answers, key = store(position, arguments), (question, arguments)
        try:
            answer: _Answer = answers[key]
        except KeyError:
            answer = answers[key] = question(position, *arguments)
        return answer

    return ask


def once_per_position(
    question: Callable[[P, *_Arguments], _Answer],
) -> Callable[[P, *_Arguments], _Answer]:
    """Keep a function's answers until anything changes but the agenda, which it must not read."""
    return _kept(question, lambda position, _: position.answers)


def once_per_turn(
    question: Callable[[P, *_Arguments], _Answer],
) -> Callable[[P, *_Arguments], _Answer]:
    """Likewise, for a function that reads nothing of the state but the turn and the weather."""
    return _kept(question, lambda position, _: position.turn_answers)


def once_per_army(
    question: Callable[[P, *_Arguments], _Answer],
) -> Callable[[P, *_Arguments], _Answer]:
    """Likewise, for one that reads only the units of the side that is its second argument."""
    return _kept(question, lambda position, arguments: position.army_answers[arguments[0]])


@once_per_army
def _on_map(position: AnyPosition, side: Side) -> tuple[Unit, ...]:
    return tuple([unit for unit in position.forces(side) if unit.location is not None])


@once_per_army
def _occupied(position: AnyPosition, side: Side) -> frozenset[Hex]:
    return frozenset([unit.hex for unit in position.on_map(side)])
