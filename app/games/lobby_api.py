from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse

from app.accounts.auth import Caller
from app.club import TheClub
from app.games import lobby
from app.games.api import Count
from app.games.schemas import GameList

router = APIRouter(tags=["The club"])


@router.get("/lobby/{listing}", response_model=GameList)
def list_public_games(
    club: TheClub,
    viewer: Caller,
    listing: lobby.Listing,
    offset: Count = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = lobby.PAGE_SIZE,
) -> Response:
    """Public games, the latest first: `open` to anyone, `live` to watch, or `finished`.

    `next` is the next page's `offset`.
    """
    with club.database.reading() as session:
        return JSONResponse(lobby.public_games(session, listing, viewer, offset, limit))
