"""The position as both players and any spectator see it."""

from rules.core.data import Json
from rules.core.game import Game
from rules.core.units import Side, Unit, factor_line

NO_DECISION: Json = dict.fromkeys(
    ("active", "phase", "phase_title", "phase_rule", "prompt", "focus")
)


def public_view(game: Game) -> Json:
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
        "units": [_unit(game, unit) for unit in state.units.values()],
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


def _unit(game: Game, unit: Unit) -> Json:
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
        **game.ruleset.describe(game.position, unit),
    }
    return view | {"factors": factor_line(view["attack"], view["defense"], view["movement"])}
