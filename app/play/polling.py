"""Most requests are polls that find nothing new. These get their 304 before any routing.

Only the plain case is settled here: a public game or the viewer's own, at the revision in
`If-None-Match`. Everything else goes on to `read_game`, which would give the same answer.
"""

import re
from contextlib import suppress
from http import HTTPStatus

from sqlalchemy import bindparam, exists, select
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.members.finding import HOLDER_ID, shown
from app.members.models import TokenKind
from app.members.names import EDITION
from app.platform.cookie import COOKIE
from app.platform.database import Database
from app.record.models import StoredGame, StoredSeat
from app.views.audience import etag

_GAME = re.compile(r"/api/games/([0-9a-f]+)")
_SINCE = re.compile(rb"(since=\d{1,16})?")
_SEATED = exists().where(StoredSeat.game_id == StoredGame.id, StoredSeat.user_id == HOLDER_ID)
_REVISION = select(StoredGame.revision, HOLDER_ID, EDITION).where(
    StoredGame.id == bindparam("game"), ~StoredGame.private | _SEATED
)


class UnchangedPolls:
    def __init__(self, app: ASGIApp, database: Database) -> None:
        self._app = app
        self._database = database

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        game = scope.get("method") == "GET" and _GAME.fullmatch(scope["path"])
        if game and _SINCE.fullmatch(scope["query_string"]):
            with suppress(SQLAlchemyError):
                if tag := await self._unchanged(game[1], HTTPConnection(scope)):
                    answer = Response(status_code=HTTPStatus.NOT_MODIFIED, headers={"ETag": tag})
        await answer(scope, receive, send)

    async def _unchanged(self, game_id: str, request: HTTPConnection) -> str | None:
        seen, bearer = request.headers.get("If-None-Match"), request.headers.get("Authorization")
        if seen is None:
            return None
        if bearer is None:
            token = shown(request.cookies.get(COOKIE, ""), TokenKind.SESSION)
        else:
            token = shown(bearer.partition("Bearer ")[2], TokenKind.API)
        row = await self._database.quick_read(_REVISION, token | {"game": game_id})
        if row is None:
            return None
        revision, viewer_id, edition = row
        if bearer is not None and viewer_id is None:
            return None
        tag = etag(revision, viewer_id, edition)
        return tag if tag in seen else None
