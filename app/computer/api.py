"""The computer's advice to a member who plays alone."""

import asyncio
from http import HTTPStatus

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from app.accounts.auth import KnownCaller
from app.accounts.schemas import Member
from app.club import Club, TheClub
from app.computer.thinking import SavedPosition
from app.computer.turns import saved_position
from app.games.access import find_game, own_side, require_turn
from app.games.loaded import LoadedGame
from app.games.schemas import Answer, AnyOrder
from app.problems import Problem
from app.site.rates import Rate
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
async def suggest_order(club: TheClub, member: KnownCaller, game_id: str) -> Suggestion:
    """The order that the computer would give now. Only in a computer or hot-seat game."""
    club.rates.spend(Rate.SUGGESTION, member.id)
    revision, game, saved = await run_in_threadpool(_position, club, member, game_id)
    order = (await asyncio.wrap_future(club.thinker.think(saved))).orders[0]
    caption = await run_in_threadpool(_caption, game, order)
    return Suggestion(revision=revision, order=order, caption=caption)


def _position(club: Club, member: Member, game_id: str) -> tuple[int, Game, SavedPosition]:
    with club.database.reading() as session:
        stored = find_game(session, game_id, member)
        side = own_side(stored, member)
        if not stored.is_solitaire:
            detail = "The computer gives no advice in a game against another member."
            raise Problem(HTTPStatus.FORBIDDEN, detail)
        require_turn(stored, side)
        return stored.revision, LoadedGame(session, stored).load(), saved_position(session, stored)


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
