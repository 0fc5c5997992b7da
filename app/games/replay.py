"""A game's past positions, put together from its stored revisions without the rules."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.auth import Caller
from app.board.picture import poster
from app.club import TheClub
from app.games import views
from app.games.access import find_game
from app.games.loaded import LoadedGame
from app.games.models import Revision, StoredGame
from app.games.schemas import Answer, Delta
from app.problems import Problem
from rules.core.data import Json

router = APIRouter(prefix="/games", tags=["Games"])

RevisionNumber = Annotated[int, Path(ge=0, le=2**31 - 1)]


class PastView(Answer):
    view: Json = Field(description="What a spectator saw then, in the shape of a view.")
    deltas: list[Delta] = Field(description="One for each of the `following` revisions.")


@router.get("/{game_id}/revisions/{revision}", response_model=PastView)
def read_past_view(
    club: TheClub,
    viewer: Caller,
    game_id: str,
    revision: RevisionNumber,
    following: Annotated[int, Query(ge=0, le=200)] = 0,
) -> Response:
    """The public view as it was at a revision, and the steps that lead on from it."""
    with club.database.reading() as session:
        game = find_game(session, game_id, viewer)
        view = view_at(session, game, revision)
        later = select(Revision).where(Revision.game_id == game.id, Revision.number > revision)
        steps = session.scalars(later.order_by(Revision.number).limit(following))
        return JSONResponse({"view": view, "deltas": [views.delta(game.id, [x]) for x in steps]})


@router.get(
    "/{game_id}/revisions/{revision}/map.svg",
    response_class=Response,
    responses={HTTPStatus.OK: {"content": {"image/svg+xml": {}}}},
)
def draw_past_map(
    club: TheClub, viewer: Caller, game_id: str, revision: RevisionNumber
) -> Response:
    """The position at a revision, as a standalone picture."""
    with club.database.reading() as session:
        game = find_game(session, game_id, viewer)
        set_up, view = LoadedGame(session, game).set_up, view_at(session, game, revision)
        is_imported = game.view["imported"]
    try:
        picture = poster(set_up, view)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # An import checks the present position, and takes the file's word for the past.
        if not is_imported:
            raise
        detail = f"The imported file has no position that can be drawn at revision {revision}."
        raise Problem(HTTPStatus.NOT_FOUND, detail) from error
    return Response(picture, media_type="image/svg+xml")


def view_at(session: Session, game: StoredGame, revision: int) -> Json:
    if revision > game.revision:
        detail = f"There is no revision {revision}: the game is at {game.revision}."
        raise Problem(HTTPStatus.NOT_FOUND, detail)
    query = select(Revision.changes).where(Revision.game_id == game.id, Revision.number <= revision)
    fields: Json = {}
    units: Json = {}
    for changes in session.scalars(
        query.order_by(Revision.number).execution_options(yield_per=200)
    ):
        fields |= changes
        units |= {unit["id"]: unit for unit in changes["units"]}
    return {**fields, "units": [*units.values()]}
