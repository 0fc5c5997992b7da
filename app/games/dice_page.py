"""A game's dice, as a page and as JSON. Both read stored rows, and never run the rules."""

from collections.abc import Iterator

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from app.accounts.auth import Caller, Visitor, required
from app.club import TheClub
from app.games.access import find_game
from app.games.models import Revision, StoredGame
from app.games.roll_statistics import Spread, roll_statistics
from app.games.schemas import EpochView
from app.problems import Problem
from app.site.rendering import page
from rules.core.data import Json
from rules.core.units import Side

api_router = APIRouter(tags=["Games"])
router = APIRouter()


class ShownRoll(BaseModel):
    number: int
    value: int
    side: Side | None = Field(description="Null for a roll that is neither side's, like weather.")
    revision: int
    text: str | None = Field(description="What it decided, as the log tells it.")


class Dice(BaseModel):
    epochs: list[EpochView]
    spread: Spread | None = Field(description="Of all the rolls. Null before the first.")
    sides: dict[Side, Spread] = Field(description="For each side that has rolled.")
    rolls: list[ShownRoll]


@api_router.get("/games/{game_id}/dice")
def read_dice(club: TheClub, viewer: Caller, game_id: str) -> Dice:
    """Every roll, each side's spread, and the commitments. A secret shows once the game is over."""
    with club.database.reading() as session:
        return _dice(session, find_game(session, game_id, viewer))


@router.get("/games/{game_id}/dice")
def dice_page(request: Request, club: TheClub, visitor: Visitor, game_id: str) -> Response:
    with club.database.reading() as session:
        try:
            game = find_game(session, game_id, visitor)
        except Problem:
            # As at the board: it may be the visitor's own private game.
            required(visitor)
            raise
        dice, view = _dice(session, game), game.view
    return page(request, visitor, "games/dice.html", dice=dice, view=view)


def _dice(session: Session, game: StoredGame) -> Dice:
    query = select(Revision.number, Revision.rolls, Revision.events).where(
        Revision.game_id == game.id, cast(Revision.rolls, Text) != "[]"
    )
    rows = session.execute(query.order_by(Revision.number))
    rolls = [roll for row in rows for roll in _explained(*row)]
    by_side = {side: [x.value for x in rolls if x.side is side] for side in Side}
    return Dice(
        epochs=game.view["dice"],
        spread=roll_statistics([roll.value for roll in rolls]) if rolls else None,
        sides={side: roll_statistics(values) for side, values in by_side.items() if values},
        rolls=rolls,
    )


def _explained(revision: int, rolls: list[Json], events: list[Json]) -> Iterator[ShownRoll]:
    """A revision's events show its rolls in the order in which they were made."""
    showing = [event for event in events if event.get("roll") is not None]
    for roll in rolls:
        event = showing.pop(0) if showing and showing[0]["roll"] == roll["value"] else {}
        # An imported event may say anything.
        side = next((side for side in Side if side == event.get("side")), None)
        yield ShownRoll(**roll, side=side, revision=revision, text=event.get("text"))
