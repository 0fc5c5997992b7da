"""The view as an HTTP answer."""

from http import HTTPStatus

from fastapi import Request, Response

from app.members.schemas import Member
from app.platform.club import base_url, club_of
from app.platform.errors import respond
from app.platform.problems import Problem
from app.platform.wire import json_answer
from app.record.change import Command
from app.record.match import Match
from app.record.transaction import transact
from app.views.audience import Audience
from rules.core.refusal import Refusal


def view_answer(
    request: Request, member: Member, match: Match, status: HTTPStatus = HTTPStatus.OK
) -> Response:
    with club_of(request).database.reading() as session:
        return json_answer(Audience(session, member, base_url(request)).view(match), status)


def view_after(request: Request, member: Member, game_id: str, command: Command) -> Response:
    """Carry out a command, and answer with the game as it then is."""
    match = transact(club_of(request).database, game_id, member, command)
    return view_answer(request, member, match)


async def answer_refusal(request: Request, refusal: Refusal) -> Response:
    problem = Problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal), rule=refusal.rule)
    return await respond(request, problem)
