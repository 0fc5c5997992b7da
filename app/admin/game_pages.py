"""The admin's pages for finding a game, and for rewinding or adjudicating it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from app.accounts.auth import protect_form
from app.accounts.schemas import Member
from app.admin import games
from app.admin.access import AdminVisitor
from app.admin.schemas import Search
from app.club import TheClub, club_of
from app.games import checkpoints, schemas
from app.games.access import find_game
from app.games.api import Count
from app.games.models import GameStatus
from app.games.rulings import Adjudicate, Rewind, require_umpire
from app.games.transaction import transact
from app.problems import Problem
from app.site.rendering import FormText, page, parse_form, see_other

router = APIRouter(prefix="/admin/games")
_PROTECTED = [Depends(protect_form)]


@router.get("")
def games_page(
    request: Request,
    club: TheClub,
    admin: AdminVisitor,
    search: Search = "",
    status: GameStatus | Literal[""] = "",
    offset: Count = 0,
) -> Response:
    listed = games.list_games(club.database, admin, search, status or None, offset)
    return page(request, admin, "admin/games.html", listed=listed, search=search, status=status)


@router.get("/{game_id}")
def game_page(request: Request, admin: AdminVisitor, game_id: str, done: str = "") -> Response:
    return _game_page(request, admin, game_id, None, done=done)


@router.post("/{game_id}/rewind", dependencies=_PROTECTED)
def rewind(
    request: Request,
    club: TheClub,
    admin: AdminVisitor,
    game_id: str,
    revision: Annotated[int, Form()],
    reason: FormText = "",
) -> Response:
    try:
        given = parse_form(schemas.Rewind, revision=revision, reason=reason)
        transact(club.database, game_id, admin, Rewind(given.reason, given.revision))
    except Problem as problem:
        return _game_page(request, admin, game_id, problem, rewind_reason=reason)
    return see_other(f"/admin/games/{game_id}?done=rewind")


@router.post("/{game_id}/adjudication", dependencies=_PROTECTED)
def adjudicate(
    request: Request,
    club: TheClub,
    admin: AdminVisitor,
    game_id: str,
    winner: FormText = "",
    reason: FormText = "",
) -> Response:
    try:
        side = None if winner == "nobody" else winner
        given = parse_form(schemas.Adjudication, winner=side, reason=reason)
        transact(club.database, game_id, admin, Adjudicate(given.reason, given.winner))
    except Problem as problem:
        return _game_page(request, admin, game_id, problem, verdict_reason=reason)
    return see_other(f"/admin/games/{game_id}?done=adjudication")


def _game_page(
    request: Request, admin: Member, game_id: str, problem: Problem | None, **more: str
) -> Response:
    with club_of(request).database.reading() as session:
        game = find_game(session, game_id, admin)
        require_umpire(game, admin)
        shown = {
            "game": game.view,
            "has_begun": game.has_begun,
            "checkpoints": checkpoints.kept(session, game),
        }
    return page(request, admin, "admin/game.html", problem, **shown, **more)
