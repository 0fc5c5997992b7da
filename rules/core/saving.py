"""A state as JSON, and back. This is the stored format; docs/formats.md describes it."""

from functools import cache
from typing import Any, Literal

from pydantic import NonNegativeInt, TypeAdapter

from rules.core.board import Board
from rules.core.data import Data, Json
from rules.core.game import Earlier, Game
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


def save(game: Game, earlier: Earlier | None = None) -> Json:
    """What has not changed since an `earlier` game was saved is taken from that."""
    state = game.state
    return {
        "format": FORMAT,
        "turn": state.turn,
        "weather": str(state.weather),
        "units": _save_units(game, earlier),
        "control": {side.value: _save_control(game, side, earlier) for side in Side},
        "agenda": _save_agenda(game, earlier),
        "ledger": (
            earlier[1]["ledger"]
            if earlier and earlier[0].state.ledger is state.ledger
            else _dump(state.ledger)
        ),
        "result": state.result and state.result.model_dump(mode="json"),
    }


def _save_units(game: Game, earlier: Earlier | None) -> Json:
    board, units = game.position.board, game.state.units
    if earlier is None:
        return {key: _save_unit(board, unit) for key, unit in units.items()}
    pairs = zip(units.values(), earlier[0].state.units.values(), strict=True)
    saved: Json = earlier[1]["units"]
    return saved | {unit.id: _save_unit(board, unit) for unit, then in pairs if unit is not then}


def _save_control(game: Game, side: Side, earlier: Earlier | None) -> object:
    held = game.position.controlled(side)
    if earlier and earlier[0].position.controlled(side) is held:
        return earlier[1]["control"][side]
    return game.position.board.labels(held)


def _save_agenda(game: Game, earlier: Earlier | None) -> list[Json]:
    pairs = zip(earlier[0].state.agenda, earlier[1]["agenda"], strict=True) if earlier else ()
    known = {id(step): saved for step, saved in pairs}
    return [known.get(id(step)) or {"step": step.id, **_dump(step)} for step in game.state.agenda]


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
