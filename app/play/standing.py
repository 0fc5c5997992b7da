"""A seat's standing orders. They are no part of the state, so editing them raises no revision."""

from fastapi import APIRouter, Response
from sqlalchemy.orm import Session

from app.members.auth import KnownCaller
from app.platform.club import TheClub
from app.platform.wire import json_answer
from app.play.schemas import StandingOrdersAnswer, StandingOrdersRequest
from app.record.access import find_match, own_side
from app.record.history import set_up_of
from app.record.match import Match
from app.record.transaction import keep_standing_orders
from rules.core.standing import StandingOrders
from rules.core.units import Side

router = APIRouter(prefix="/games/{game_id}/standing-orders", tags=["Games"])


@router.get("", response_model=StandingOrdersAnswer)
def read_standing_orders(
    club: TheClub, member: KnownCaller, game_id: str, side: Side | None = None
) -> Response:
    """Your standing orders, and the questions that they answer. `side` is for hot-seat games."""
    with club.database.reading() as session:
        match = find_match(session, game_id, member)
        return _answer(session, match, own_side(match, member, side))


@router.put("", response_model=StandingOrdersAnswer)
def replace_standing_orders(
    club: TheClub,
    member: KnownCaller,
    game_id: str,
    orders: StandingOrdersRequest,
    side: Side | None = None,
) -> Response:
    """Replace your standing orders. This works off turn, and raises no revision."""
    with club.database.writing() as session:
        match = find_match(session, game_id, member, lock=True)
        side, set_up = own_side(match, member, side or orders.side), set_up_of(session, match)
        orders.check(set_up.position, side, set_up.ruleset.questions[side])
        return _answer(session, keep_standing_orders(session, match, side, orders), side)


def _answer(session: Session, match: Match, side: Side) -> Response:
    questions = set_up_of(session, match).ruleset.questions[side]
    orders = StandingOrders.model_validate(match.seats[side].standing_orders)
    defaults = {question.id: question.default for question in questions if question.default}
    return json_answer(
        {
            "side": side,
            "defaults": defaults | orders.defaults,
            "units": orders.units,
            "questions": [question.model_dump(mode="json") for question in questions],
        }
    )
