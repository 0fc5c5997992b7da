"""One order being carried out: the only place where a state gives way to the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from rules.core.events import Event, GameEnded
from rules.core.hexes import Hex
from rules.core.position import AnyPosition
from rules.core.standing import Question, StandingOrders
from rules.core.state import AgendaItem, Result, State
from rules.core.units import Side, Unit, ids

P_co = TypeVar("P_co", bound=AnyPosition, covariant=True)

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

    def report(
        self,
        kind: type[Event],
        text: str,
        rule: str,
        about: Side | Sequence[Unit],
        hex: Hex | None = None,
        **fields: object,
    ) -> None:
        """Log an event about a side, or about some units and so about the side of the first."""
        side, units = (about, ()) if isinstance(about, Side) else (about[0].side, ids(about))
        label = hex and self._position.board.label(hex)
        usual = {"text": text, "rule": rule, "side": side, "units": units, "hex": label}
        self.log(kind.model_validate(usual | fields))

    def update(self, units: Iterable[Unit]) -> None:
        """Put changed units in the place of their former selves."""
        if changed := {unit.id: unit for unit in units}:
            state = replace(self.state, units={**self.state.units, **changed})
            self._position = self._position.giving_way_to(state, units=changed.values())

    def clear_marks(self, *marks: str) -> None:
        units = self.state.units.values()
        self.update(unit.unmarked(*marks) for unit in units if not unit.marks.isdisjoint(marks))

    def take_control(self, side: Side, hexes: Iterable[Hex]) -> None:
        if taken := {hex: side for hex in hexes if self.state.control.get(hex) is not side}:
            state = replace(self.state, control={**self.state.control, **taken})
            self._position = self._position.giving_way_to(state, taken=taken)

    def record(self, **entries: object) -> None:
        """Change some fields of the ledger."""
        self._become(replace(self.state, ledger=replace(self._position.ledger, **entries)))

    def set_turn(self, turn: int, weather: str) -> None:
        self._become(replace(self.state, turn=turn, weather=weather))

    def interrupt(self, *steps: AgendaItem) -> None:
        """Take these steps first, then return to the current one."""
        self._schedule((*steps, *self.state.agenda))

    def finish(self, *successors: AgendaItem) -> None:
        """End the current step, and go on with `successors` if there are any."""
        self._schedule((*successors, *self.state.agenda[1:]))

    def end_game(self, winner: Side | None, reason: str, rule: str) -> None:
        self.sealed = True
        self._become(replace(self.state, agenda=(), result=Result(winner=winner, reason=reason)))
        self.log(GameEnded(text=reason, rule=rule, winner=winner))

    def _schedule(self, agenda: tuple[AgendaItem, ...]) -> None:
        self._become(replace(self.state, agenda=agenda))

    def _become(self, state: State) -> None:
        self._position = self._position.giving_way_to(state)
