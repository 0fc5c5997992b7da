"""The review as JSON, its maps, and the writing of comments."""

import gzip
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from app.features.review import comments
from app.features.review.access import find_finished, stage_of
from app.features.review.appraising import appraisal_of
from app.features.review.keeping import findings_of, packed_map
from app.features.review.schemas import Appraisal, Comment, NewComment, Review
from app.members.auth import Caller, KnownCaller
from app.members.schemas import Member
from app.members.shares import STUDY, Sender
from app.platform.club import Club, TheClub
from app.platform.conditional import NOT_MODIFIED, not_modified
from app.platform.rates import Rate
from app.record.match import Match
from app.views.audience import Audience

router = APIRouter(prefix="/games/{game_id}/review", tags=["Review"])

Turn = Annotated[int, Path(gt=-(2**31), lt=2**31)]
_SVG = "image/svg+xml"
_PICTURE: dict[int | str, dict[str, Any]] = {
    HTTPStatus.OK: {"content": {_SVG: {}}},
    **NOT_MODIFIED,
}


def review_of(session: Session, match: Match, viewer: Member | None) -> Review:
    findings = findings_of(session, match)
    [game] = Audience(session, viewer).summaries([match])
    said = comments.comments_on(session, match, [x.turn for x in findings.turns], viewer)
    return Review(**dict(findings), game=game, comments=said)


@router.get("", dependencies=[STUDY])
def read_review(club: TheClub, viewer: Caller, game_id: str) -> Review:
    """A finished game's figures by turn, each side's luck, the decisive battles and comments."""
    with club.database.reading() as session:
        return review_of(session, find_finished(session, game_id, viewer), viewer)


@router.get("/chances")
async def read_chances(
    request: Request, club: TheClub, viewer: Caller, sender: Sender, game_id: str
) -> Appraisal:
    """Each side's chances by turn, the turns that lost the most, and the computer's in their place.

    The first request for a game may take some seconds.
    """
    await club.rates.spend_async(Rate.STUDY, sender)
    match = await run_in_threadpool(_finished, club, game_id, viewer)
    return await appraisal_of(club, request.app.state.thinkers.spare, match, sender)


@router.get("/map.svg", response_class=Response, responses=_PICTURE, dependencies=[STUDY])
def draw_opening_map(request: Request, club: TheClub, viewer: Caller, game_id: str) -> Response:
    """The position before the first turn."""
    with club.database.reading() as session:
        packed = packed_map(session, find_finished(session, game_id, viewer), 0)
    return _map_answer(request, packed)


@router.get(
    "/turns/{turn}/map.svg", response_class=Response, responses=_PICTURE, dependencies=[STUDY]
)
def draw_turn_map(
    request: Request, club: TheClub, viewer: Caller, game_id: str, turn: Turn
) -> Response:
    """The position as a turn ended."""
    with club.database.reading() as session:
        match = find_finished(session, game_id, viewer)
        packed = packed_map(session, match, stage_of(findings_of(session, match), turn))
    return _map_answer(request, packed)


@router.put("/turns/{turn}/comment")
def write_comment(
    club: TheClub, member: KnownCaller, game_id: str, turn: Turn, new: NewComment
) -> Comment:
    """Write or replace your comment on a turn. Whoever may see the game can read it."""
    return comments.write_comment(club, game_id, member, turn, new.text)


@router.delete("/turns/{turn}/comment", status_code=HTTPStatus.NO_CONTENT)
def remove_comment(club: TheClub, member: KnownCaller, game_id: str, turn: Turn) -> None:
    """Remove your comment on a turn."""
    comments.remove_comment(club.database, game_id, member, turn)


def _finished(club: Club, game_id: str, viewer: Member | None) -> Match:
    with club.database.reading() as session:
        return find_finished(session, game_id, viewer)


def _map_answer(request: Request, packed: bytes) -> Response:
    headers = {"ETag": f'W/"{sha256(packed).hexdigest()[:32]}"'}
    if unchanged := not_modified(request.headers.get("If-None-Match", ""), headers):
        return unchanged
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(gzip.decompress(packed), media_type=_SVG, headers=headers)
    headers["Content-Encoding"] = "gzip"
    return Response(packed, media_type=_SVG, headers=headers)
