"""The view as an HTTP answer."""

from http import HTTPStatus

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from app.accounts.schemas import Member
from app.club import base_url, club_of
from app.games import views
from app.games.models import StoredGame
from app.games.transaction import AnyCommand, transact


def view_answer(
    request: Request, member: Member, game: StoredGame, status: HTTPStatus = HTTPStatus.OK
) -> Response:
    return JSONResponse(views.view_for(game, member, base_url(request)), status)


def view_after(request: Request, member: Member, game_id: str, command: AnyCommand) -> Response:
    """Carry out a command, and answer with the game as it then is."""
    game, _ = transact(club_of(request).database, game_id, member, command)
    return view_answer(request, member, game)
