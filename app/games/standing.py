"""A seat's standing orders. They are no part of the state, so editing them raises no revision."""

from app.games.loaded import LoadedGame
from rules.core.data import Json
from rules.core.standing import StandingOrders
from rules.core.units import Side


def read_standing_orders(loaded: LoadedGame, side: Side) -> Json:
    questions, orders = loaded.set_up.ruleset.questions[side], loaded.secrets(side)
    defaults = {question.id: question.default for question in questions if question.default}
    return {
        "side": side,
        "defaults": defaults | orders.defaults,
        "units": orders.units,
        "questions": [question.model_dump(mode="json") for question in questions],
    }


def replace_standing_orders(loaded: LoadedGame, side: Side, orders: StandingOrders) -> None:
    orders.check(loaded.set_up.position, side, loaded.set_up.ruleset.questions[side])
    loaded.stored.seat(side).standing_orders = orders.model_dump(mode="json")
