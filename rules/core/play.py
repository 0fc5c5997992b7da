"""One order being carried out: the only place where a state gives way to the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.core.events import Event, GameEnded
from rules.core.hexes import Hex
from rules.core.position import Position
from rules.core.scenario import Weather
from rules.core.standing import Question, StandingOrders
from rules.core.state import Result, State
from rules.core.units import Side, Unit

if TYPE_CHECKING:
    from rules.core.steps import Step

P_co = TypeVar("P_co", bound=Position, covariant=True)

Dice = Callable[[], int]
Secrets = Callable[[Side], StandingOrders]


class Play(Generic[P_co]):
    """Holds the latest position, and gathers events.

    Dice and standing orders are reached only through it. Either one seals the order, because
    the player has then learnt something that an undo would let them use.
    """

    def __init__(self, position: P_co, dice: Dice, secrets: Secrets) -> None:
        self._position = position
        self._dice = dice
        self._secrets = secrets
        self.events: list[Event] = []
        self.sealed = False

    @property
    def position(self) -> P_co:
        return self._position

    @property
    def state(self) -> State:
        return self._position.state

    def roll(self) -> int:
        self.sealed = True
        return self._dice()

    def consult(self, side: Side, question: Question, units: Iterable[Unit]) -> str | None:
        self.sealed = True
        return self._secrets(side).answer(question, units)

    def log(self, event: Event) -> None:
        self.events.append(event)

    def update(self, units: Iterable[Unit]) -> None:
        """Put changed units in the place of their former selves."""
        if changed := {unit.id: unit for unit in units}:
            self._become(replace(self.state, units={**self.state.units, **changed}))

    def clear_marks(self, *marks: str) -> None:
        units = self.state.units.values()
        self.update(unit.unmarked(*marks) for unit in units if not unit.marks.isdisjoint(marks))

    def take_control(self, side: Side, hexes: Iterable[Hex]) -> None:
        control = {**self.state.control, **dict.fromkeys(hexes, side)}
        self._become(replace(self.state, control=control))

    def record(self, ledger: object) -> None:
        self._become(replace(self.state, ledger=ledger))

    def set_turn(self, turn: int, weather: Weather) -> None:
        self._become(replace(self.state, turn=turn, weather=weather))

    def interrupt(self, *steps: "Step[Any]") -> None:
        """Take these steps first, then return to the current one."""
        self._schedule((*steps, *self.state.agenda))

    def finish(self, *successors: "Step[Any]") -> None:
        """End the current step, and go on with `successors` if there are any."""
        self._schedule((*successors, *self.state.agenda[1:]))

    def end_game(self, winner: Side | None, reason: str, rule: str) -> None:
        self.sealed = True
        self._become(replace(self.state, agenda=(), result=Result(winner=winner, reason=reason)))
        self.log(GameEnded(text=reason, rule=rule, winner=winner))

    def _schedule(self, agenda: tuple["Step[Any]", ...]) -> None:
        self._become(replace(self.state, agenda=agenda))

    def _become(self, state: State) -> None:
        self._position = type(self._position)(self._position.scenario, state)
