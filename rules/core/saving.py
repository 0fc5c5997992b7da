"""A state as JSON, and back. This is the stored format; docs/formats.md describes it."""

from functools import cache
from typing import Any, Literal

from pydantic import NonNegativeInt, TypeAdapter

from rules.core.board import Board
from rules.core.data import Data, Json
from rules.core.game import Game
from rules.core.ruleset import Ruleset
from rules.core.scenario import Scenario
from rules.core.state import Result, State
from rules.core.steps import Step
from rules.core.units import Side, Status, Unit

FORMAT = 1


class _SavedUnit(Data):
    status: Status
    hex: str | None = None
    marks: frozenset[str] = frozenset()
    due: int | None = None
    losses: NonNegativeInt = 0


class _SavedState(Data):
    format: Literal[1]
    turn: int
    weather: str
    units: dict[str, _SavedUnit]
    control: dict[Side, list[str]]
    agenda: list[Json]
    ledger: Json
    result: Result | None


@cache
def _adapter(value_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(value_type)


def _dump(value: object) -> Json:
    value_type: type = type(value)
    fields: Json = _adapter(value_type).dump_python(value, mode="json")
    return fields


def save(game: Game) -> Json:
    state, position = game.state, game.position
    return {
        "format": FORMAT,
        "turn": state.turn,
        "weather": str(state.weather),
        "units": {key: _save_unit(position.board, unit) for key, unit in state.units.items()},
        "control": {side.value: position.board.labels(position.controlled(side)) for side in Side},
        "agenda": [{"step": step.id, **_dump(step)} for step in state.agenda],
        "ledger": _dump(state.ledger),
        "result": state.result and state.result.model_dump(mode="json"),
    }


def _save_unit(board: Board, unit: Unit) -> Json:
    saved: Json = {"status": str(unit.status)}
    if unit.location is not None:
        saved["hex"] = board.label(unit.location)
    if unit.marks:
        saved["marks"] = sorted(map(str, unit.marks))
    if unit.due is not None:
        saved["due"] = unit.due
    if unit.losses:
        saved["losses"] = unit.losses
    return saved


def load(ruleset: Ruleset[Any], scenario: Scenario, document: Json) -> Game:
    """The game that `save` wrote. Raises ValueError if the document does not fit the scenario."""
    saved, board = _SavedState.model_validate(document), scenario.board
    if strays := saved.units.keys() ^ scenario.counters_by_id.keys():
        raise ValueError(f"unit {min(strays)} is in only one of the state and the scenario")
    if not scenario.first_turn <= saved.turn <= scenario.last_turn:
        raise ValueError(f"turn {saved.turn} is not part of this scenario")
    if saved.weather not in scenario.weathers:
        raise ValueError(f"there is no weather {saved.weather} in this scenario")
    units = {}
    for counter in scenario.counters:
        unit = saved.units[counter.id]
        location = None if unit.hex is None else board.find(unit.hex)
        if (location in board.hexes) != (unit.status is Status.ACTIVE and not counter.flies):
            raise ValueError(f"{counter.name} is {unit.status}, but its hex is {unit.hex}")
        units[counter.id] = Unit(counter, unit.status, location, unit.marks, unit.due, unit.losses)
    state = State(
        turn=saved.turn,
        weather=saved.weather,
        units=units,
        control={board.find(x): side for side, held in saved.control.items() for x in held},
        agenda=tuple(_load_step(ruleset, scenario, step) for step in saved.agenda),
        ledger=_adapter(ruleset.ledger_type).validate_python(saved.ledger, context=scenario),
        result=saved.result,
    )
    return Game.at(ruleset, scenario, state)


def _load_step(ruleset: Ruleset[Any], scenario: Scenario, saved: Json) -> Step[Any]:
    fields = dict(saved)
    step_id = fields.pop("step", None)
    for step_type in ruleset.step_types:
        if step_type.id == step_id:
            kind: type = step_type
            step: Step[Any] = _adapter(kind).validate_python(fields, context=scenario)
            return step
    raise ValueError(f"{scenario.game_title} has no step {step_id}")
