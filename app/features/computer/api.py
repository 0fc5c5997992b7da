"""The computer's advice to a member who plays alone."""

import asyncio
from http import HTTPStatus

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from app.features.computer.thinking import SavedPosition, Thinker
from app.features.computer.turns import saved_position
from app.members.auth import KnownCaller
from app.members.schemas import Member
from app.platform.club import Club, TheClub
from app.platform.problems import Problem
from app.platform.rates import Rate
from app.platform.wire import Answer
from app.play.schemas import AnyOrder
from app.record.access import find_match, own_side, require_turn
from app.record.history import game_of
from rules.core.game import Game
from rules.core.orders import Order
from rules.core.units import names

router = APIRouter(prefix="/games", tags=["Games"])

_MOST_NAMED = 8
"""The most units that a caption lists."""


class Suggestion(Answer):
    revision: int = Field(description="The revision for which the order is meant.")
    order: AnyOrder
    caption: str


@router.get("/{game_id}/suggestion")
async def suggest_order(
    request: Request, club: TheClub, member: KnownCaller, game_id: str
) -> Suggestion:
    """The order that the computer would give now. Only in a computer or hot-seat game."""
    club.rates.spend(Rate.SUGGESTION, member.id)
    revision, game, saved = await run_in_threadpool(_position, club, member, game_id)
    thinker: Thinker = request.app.state.thinker
    order = (await asyncio.wrap_future(thinker.think(saved))).orders[0]
    caption = await run_in_threadpool(_caption, game, order)
    return Suggestion(revision=revision, order=order, caption=caption)


def _position(club: Club, member: Member, game_id: str) -> tuple[int, Game, SavedPosition]:
    with club.database.reading() as session:
        match = find_match(session, game_id, member)
        side = own_side(match, member)
        if not match.is_solitaire:
            detail = "The computer gives no advice in a game against another member."
            raise Problem(HTTPStatus.FORBIDDEN, detail)
        require_turn(match, side)
        return match.revision, game_of(session, match), saved_position(session, match)


def _caption(game: Game, order: Order) -> str:
    """The words of the listed order that is most like it, since attacks are listed by example."""
    side, unit_ids = game.step.side, getattr(order, "units", ())
    aim = order.model_dump(exclude={"units", "path"})
    listed = [*(game.offers(side, unit_ids[0]) if unit_ids else ()), *game.offers(side)]
    alike = [x for x in listed if x.order.model_dump(exclude={"units", "path"}) == aim]
    alike.sort(key=lambda offer: offer.order != order)
    words = alike[0].caption if alike else order.type.replace("_", " ").capitalize()
    is_named = 0 < len(unit_ids) <= _MOST_NAMED
    return f"{names(game.position.units(unit_ids))}: {words}" if is_named else words
