"""The routes under /api/games. Answers are plain JSON; their models document them."""

import hashlib
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import JSONResponse

from app.accounts.auth import Caller, KnownCaller
from app.board.picture import poster
from app.club import TheClub, base_url
from app.games import advice, history, lobby, schemas, standing, transfer, views
from app.games.access import find_game, own_side
from app.games.answers import view_answer
from app.games.commands import GiveOrder
from app.games.export_format import Export
from app.games.import_file import import_file
from app.games.loaded import LoadedGame
from app.games.opening import open_game
from app.games.seats import Join
from app.games.transaction import Idempotency, transact
from app.site.rates import Rate
from rules.core.units import Side

router = APIRouter(prefix="/games", tags=["Games"])

Count = Annotated[int, Query(ge=0, le=2**31 - 1)]
_EXPORT = {"schema": {"$ref": "#/components/schemas/Export"}}


@router.post("", status_code=HTTPStatus.CREATED, response_model=schemas.View)
def create_game(
    request: Request, club: TheClub, member: KnownCaller, new: schemas.NewGame
) -> Response:
    """Open a game. A hot-seat or computer game starts at once."""
    game = open_game(club, member, new)
    return view_answer(request, member, game, HTTPStatus.CREATED)


@router.get("", response_model=schemas.GameList)
def list_games(
    club: TheClub,
    member: KnownCaller,
    offset: Count = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = lobby.PAGE_SIZE,
) -> Response:
    """Your games, those that wait for you first. `next` is the next page's `offset`."""
    with club.database.reading() as session:
        return JSONResponse(lobby.own_games(session, member, offset, limit))


async def _uploaded(request: Request, _member: KnownCaller) -> bytes:
    """A file may be large, so it is read only for a member, and parsed off the event loop."""
    return await request.body()


@router.post(
    "/import",
    status_code=HTTPStatus.CREATED,
    response_model=schemas.View,
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": _EXPORT}}},
)
def import_game(
    request: Request, club: TheClub, member: KnownCaller, file: Annotated[bytes, Depends(_uploaded)]
) -> Response:
    """Make a private copy of an exported game, with you in both seats."""
    game = import_file(club, member, file)
    return view_answer(request, member, game, HTTPStatus.CREATED)


@router.post("/{game_id}/join", response_model=schemas.View)
def join_game(
    request: Request,
    club: TheClub,
    member: KnownCaller,
    game_id: str,
    joining: schemas.Joining | None = None,
    invitation: str | None = None,
) -> Response:
    """Take the free seat, which starts the game, or a seat that is offered to you.

    An `invitation` may be in the body or the query.
    """
    joining = joining or schemas.Joining()
    code = joining.invitation or invitation
    command = Join(joining.salt, code)
    game, _ = transact(club.database, game_id, member, command, invitation=code)
    return view_answer(request, member, game)


@router.get(
    "/{game_id}",
    response_model=schemas.View | schemas.Delta | schemas.FullView,
    responses={HTTPStatus.NOT_MODIFIED: {"description": "`If-None-Match` has the current ETag."}},
)
def read_game(
    request: Request,
    club: TheClub,
    viewer: Caller,
    game_id: str,
    since: Annotated[int | None, Query(ge=0)] = None,
    if_none_match: Annotated[str, Header()] = "",
) -> Response:
    """The view; or with `since`, what has changed after that revision.

    When `since` is too old or unknown, the answer is the whole view with `full: true`.
    """
    with club.database.reading() as session:
        game = find_game(session, game_id, viewer)
        headers = {"ETag": views.etag(game.revision, viewer.id if viewer else None)}
        if headers["ETag"] in if_none_match or if_none_match == "*":
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        if since is None:
            return JSONResponse(views.view_for(game, viewer, base_url(request)), headers=headers)
        changes = history.catch_up(session, game, since)
        own = views.seen_by(game, viewer, base_url(request))
        return JSONResponse(changes | own, headers=headers)


@router.get("/{game_id}/legal", response_model=schemas.LegalOrders)
def list_legal_orders(
    club: TheClub,
    viewer: Caller,
    game_id: str,
    unit: Annotated[list[str] | None, Query(max_length=20)] = None,
) -> Response:
    """The units that can act and the orders that need none; or with `unit`, that unit's orders.

    Repeat `unit` for the orders that several units can carry out together.
    """
    with club.database.reading() as session:
        loaded = LoadedGame(session, find_game(session, game_id, viewer))
        return JSONResponse(advice.legal_orders(loaded, viewer, [*dict.fromkeys(unit or ())]))


@router.post("/{game_id}/preview", response_model=schemas.PreviewAnswer)
def preview_order(
    club: TheClub, member: KnownCaller, game_id: str, body: schemas.PreviewRequest
) -> Response:
    """What an order would do, or why it would be refused. Changes nothing."""
    with club.database.reading() as session:
        loaded = LoadedGame(session, find_game(session, game_id, member))
        return JSONResponse(advice.preview(loaded, member, body))


@router.post("/{game_id}/orders", response_model=schemas.Delta)
async def give_order(
    club: TheClub,
    member: KnownCaller,
    game_id: str,
    body: schemas.OrderRequest,
    idempotency_key: Annotated[str | None, Header(max_length=255)] = None,
) -> Response:
    """Give an order: 403 if it is not your seat or turn, 409 if stale, 422 if illegal.

    A repeat with the same `Idempotency-Key` gets the first answer, and applies nothing.
    """
    digest = hashlib.sha256(body.model_dump_json().encode()).hexdigest()
    once = Idempotency(idempotency_key, digest) if idempotency_key else None
    club.rates.spend(Rate.ORDER, member.id)
    command = GiveOrder(body.revision, body.order)
    _, revision = await club.database.queued(
        lambda: transact(club.database, game_id, member, command, idempotency=once)
    )
    return JSONResponse(views.delta(game_id, [revision]))


@router.get("/{game_id}/standing-orders", response_model=schemas.StandingOrdersAnswer)
def read_standing_orders(
    club: TheClub, member: KnownCaller, game_id: str, side: Side | None = None
) -> Response:
    """Your standing orders, and the questions that they answer. `side` is for hot-seat games."""
    with club.database.reading() as session:
        game = find_game(session, game_id, member)
        side = own_side(game, member, side)
        return JSONResponse(standing.read_standing_orders(LoadedGame(session, game), side))


@router.put("/{game_id}/standing-orders", response_model=schemas.StandingOrdersAnswer)
def replace_standing_orders(
    club: TheClub,
    member: KnownCaller,
    game_id: str,
    orders: schemas.StandingOrdersRequest,
    side: Side | None = None,
) -> Response:
    """Replace your standing orders. This works off turn, and raises no revision."""
    with club.database.writing() as session:
        game = find_game(session, game_id, member, lock=True)
        loaded, side = LoadedGame(session, game), own_side(game, member, side or orders.side)
        standing.replace_standing_orders(loaded, side, orders)
        answer = standing.read_standing_orders(loaded, side)
    return JSONResponse(answer)


@router.get("/{game_id}/log", response_model=schemas.Log)
def read_log(
    club: TheClub,
    viewer: Caller,
    game_id: str,
    after: Count = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """The events after the one numbered `after`. `next` is the next page's `after`."""
    with club.database.reading() as session:
        game = find_game(session, game_id, viewer)
        return JSONResponse(history.read_log(session, game, after, limit))


@router.get(
    "/{game_id}/map.svg",
    response_class=Response,
    responses={HTTPStatus.OK: {"content": {"image/svg+xml": {}}}},
)
def draw_map(club: TheClub, viewer: Caller, game_id: str) -> Response:
    """The position as a standalone picture, with its legend."""
    with club.database.reading() as session:
        game = find_game(session, game_id, viewer)
        set_up, view = LoadedGame(session, game).set_up, game.view
    return Response(poster(set_up, view), media_type="image/svg+xml")


@router.get("/{game_id}/export", response_model=Export)
def export_game(club: TheClub, viewer: Caller, game_id: str) -> Response:
    """The whole game as one file, without anyone else's standing orders or an unspent secret."""
    with club.database.reading() as session:
        export = transfer.export_game(session, find_game(session, game_id, viewer), viewer)
    disposition = f'attachment; filename="hexpost-{game_id}.json"'
    return JSONResponse(export, headers={"Content-Disposition": disposition})
