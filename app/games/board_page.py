"""The page on which a game is played."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from app.accounts.auth import Visitor, required
from app.board.legend import legend
from app.board.picture import draw
from app.club import TheClub, base_url
from app.games import views
from app.games.access import find_game, is_named
from app.games.hints import hints_for
from app.games.seats import why_not_join
from app.games.table import GameTable
from app.problems import Problem
from app.site.rendering import page

router = APIRouter()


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
        set_up = GameTable(session, game).set_up
        view = views.view_for(game, visitor, base_url(request))
        may_join = why_not_join(game, visitor, invitation) is None
        has_seat = is_named(game, visitor)
    is_guest = view["private"] and not has_seat
    return page(
        request,
        visitor,
        "games/board.html",
        view=view,
        scenario=set_up.scenario,
        picture=draw(set_up.scenario, set_up.ruleset.badges, view),
        legend=legend(set_up),
        badges={key: badge._asdict() for key, badge in set_up.ruleset.badges.items()},
        towns=set_up.scenario.map.towns,
        hints=hints_for(set_up.scenario.game),
        has_questions=any(set_up.ruleset.questions.values()),
        may_join=may_join,
        has_seat=has_seat,
        is_guest=is_guest,
        rulebook=f"/rules/{view['scenario']}" if is_guest else f"/games/{game_id}/rules",
        invitation=invitation,
    )
