"""The position as both players and any spectator see it."""

from collections.abc import Iterator

from rules.core.data import Json
from rules.core.game import Game
from rules.core.units import Side, Unit, factor_line

NO_DECISION: Json = dict.fromkeys(
    ("active", "phase", "phase_title", "phase_rule", "prompt", "focus")
)


def public_view(game: Game, earlier: tuple[Game, Json] | None = None) -> Json:
    """With an `earlier` moment of the game and its view, unchanged units are not drawn up again."""
    state, position, board = game.state, game.position, game.position.board
    return {
        "turn": state.turn,
        "last_turn": position.last_turn,
        "date": game.scenario.on_calendar(state.turn).date,
        "weather": state.weather.value,
        "weather_title": state.weather.label,
        **_decision(game),
        "result": state.result and state.result.model_dump(mode="json"),
        "notes": list(game.ruleset.notes(position)),
        "tallies": {
            title: chart._asdict() for title, chart in game.ruleset.tallies(position).items()
        },
        "frozen_rivers": sorted(game.ruleset.frozen_rivers(position)),
        "control": {
            x.value: board.labels(position.controlled(x) & game.scenario.contested) for x in Side
        },
        "units": [*_units(game, earlier)],
    }


def _decision(game: Game) -> Json:
    if not game.state.agenda:
        return NO_DECISION
    step = game.step
    focus = step.focus(game.position)
    return {
        "active": step.side.value,
        "phase": step.id,
        "phase_title": step.title,
        "phase_rule": str(step.rule),
        "prompt": step.prompt(game.position),
        "focus": focus and game.position.board.label(focus),
    }


def _units(game: Game, earlier: tuple[Game, Json] | None) -> Iterator[Json]:
    formers = earlier[0].state.units if earlier else {}
    for index, (unit_id, unit) in enumerate(game.state.units.items()):
        described = game.ruleset.describe(game.position, unit)
        view = earlier[1]["units"][index] if earlier and formers[unit_id] is unit else None
        yield view if view and described.items() <= view.items() else _unit(game, unit, described)


def _unit(game: Game, unit: Unit, described: Json) -> Json:
    counter = unit.counter
    view: Json = {
        "id": counter.id,
        "name": counter.name,
        "side": counter.side.value,
        "hex": unit.location and game.position.board.label(unit.location),
        "nation": counter.nation.value,
        "kind": counter.kind.value,
        "size": counter.size.value,
        "formation": counter.formation,
        "attack": counter.attack,
        "defense": counter.defense,
        "movement": counter.movement,
        "status": unit.status.value,
        "due": unit.due,
        **described,
    }
    return view | {"factors": factor_line(view["attack"], view["defense"], view["movement"])}
