"""The page on which a game is played."""

import logging
from http import HTTPStatus

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy.exc import SQLAlchemyError

from app.accounts.auth import KnownVisitor, Visitor, protect_form, required
from app.board.legend import legend
from app.board.picture import draw
from app.club import TheClub, base_url
from app.games import views
from app.games.access import find_game, is_named
from app.games.commands import Resign
from app.games.hints import hints_for
from app.games.history import read_log
from app.games.loaded import LoadedGame
from app.games.seats import why_not_join
from app.games.transaction import transact
from app.problems import Problem
from app.site.rendering import page, see_other
from rules.core.data import Json
from rules.core.game import Game

PLAIN_EVENTS = 500

router = APIRouter()
_log = logging.getLogger(__name__)


@router.get("/games/{game_id}")
def board(
    request: Request, club: TheClub, visitor: Visitor, game_id: str, invitation: str | None = None
) -> Response:
    with club.database.reading() as session:
        try:
            game = find_game(session, game_id, visitor, invitation=invitation)
        except Problem as problem:
            # It may be the visitor's own private game, so signing in comes before "not found".
            if problem.status is HTTPStatus.NOT_FOUND:
                required(visitor)
            raise
        view = views.view_for(game, visitor, base_url(request))
        may_join = why_not_join(game, visitor, invitation) is None
        has_seat = is_named(game, visitor)
        is_guest = game.private and not has_seat and not (visitor and visitor.admin)
        try:
            drawn = _drawn(LoadedGame(session, game).set_up, view)
        except SQLAlchemyError:
            raise
        except Exception:
            _log.exception("The board of game %s cannot be drawn", game_id)
            after = max(0, view["last_seq"] - PLAIN_EVENTS)
            events = [] if is_guest else read_log(session, game, after, PLAIN_EVENTS)["events"]
            plain = {"view": view, "events": events, "is_guest": is_guest}
            return page(request, visitor, "games/board/plain.html", **plain)
    return page(
        request,
        visitor,
        "games/board.html",
        view=view,
        may_join=may_join,
        has_seat=has_seat,
        is_guest=is_guest,
        rulebook=f"/rules/{view['scenario']}" if is_guest else f"/games/{game_id}/rules",
        invitation=invitation,
        **drawn,
    )


def _drawn(set_up: Game, view: Json) -> dict[str, object]:
    """All that the page needs from the game's rules and scenario."""
    scenario, ruleset = set_up.scenario, set_up.ruleset
    return {
        "scenario": scenario,
        "picture": draw(scenario, ruleset.badges, view),
        "legend": legend(set_up),
        "badges": {key: badge._asdict() for key, badge in ruleset.badges.items()},
        "towns": scenario.map.towns,
        "hints": hints_for(scenario.game),
        "has_questions": any(ruleset.questions.values()),
    }


@router.post("/games/{game_id}/resign", dependencies=[Depends(protect_form)])
def resign_from_plain_page(club: TheClub, member: KnownVisitor, game_id: str) -> Response:
    transact(club.database, game_id, member, Resign(None))
    return see_other(f"/games/{game_id}")
