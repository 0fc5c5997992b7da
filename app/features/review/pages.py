"""The review's page, and the forms with which its comments are written."""

from typing import NamedTuple

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.features.review import comments
from app.features.review.access import find_finished
from app.features.review.api import Turn, read_chances, review_of
from app.features.review.plots import chances_plot, plots, tenures
from app.features.review.schemas import LONGEST_COMMENT, NewComment, Review
from app.members.auth import KnownVisitor, Visitor
from app.members.schemas import Member
from app.members.shares import STUDY, Sender
from app.platform.club import Club, TheClub, base_url, club_of
from app.platform.cookie import protect_form
from app.platform.problems import Problem
from app.platform.rendering import FormText, page, parse_form, see_other
from app.play.visiting import find_for_page
from app.record import history
from app.views.board.geometry import Sheet

router = APIRouter(prefix="/games/{game_id}/review")


class Unsaved(NamedTuple):
    """A comment that was refused, and goes back into its form."""

    turn: int
    text: str
    problem: Problem


@router.get("", dependencies=[STUDY])
def review_page(request: Request, club: TheClub, visitor: Visitor, game_id: str) -> Response:
    _admit(club, visitor, game_id)
    return _page(request, visitor, game_id)


@router.get("/chances")
async def chances_page(
    request: Request, club: TheClub, visitor: Visitor, sender: Sender, game_id: str
) -> Response:
    """The review takes its section from this page, which may be some seconds in coming."""
    await run_in_threadpool(_admit, club, visitor, game_id)
    appraisal = await read_chances(request, club, visitor, sender, game_id)
    review = await run_in_threadpool(_review, club, visitor, game_id)
    game, plot = review.game.model_dump(mode="json"), chances_plot(appraisal)
    context = {"review": review, "game": game, "appraisal": appraisal, "plot": plot}
    return page(request, visitor, "review/chances.html", **context)


@router.post("/turns/{turn}/comment", dependencies=[Depends(protect_form)])
def write_comment(
    request: Request,
    club: TheClub,
    member: KnownVisitor,
    game_id: str,
    turn: Turn,
    text: FormText = "",
) -> Response:
    try:
        # A browser counts a line break as one character, and sends two.
        new = parse_form(NewComment, text=text.replace("\r\n", "\n"))
        comments.write_comment(club, game_id, member, turn, new.text)
    except Problem as problem:
        return _page(request, member, game_id, Unsaved(turn, text, problem))
    return see_other(f"/games/{game_id}/review#comments-{turn}")


@router.post("/turns/{turn}/comment/removal", dependencies=[Depends(protect_form)])
def remove_comment(club: TheClub, member: KnownVisitor, game_id: str, turn: Turn) -> Response:
    comments.remove_comment(club.database, game_id, member, turn)
    return see_other(f"/games/{game_id}/review#comments-{turn}")


def _admit(club: Club, visitor: Member | None, game_id: str) -> None:
    with club.database.reading() as session:
        find_for_page(session, game_id, visitor)


def _review(club: Club, visitor: Member | None, game_id: str) -> Review:
    with club.database.reading() as session:
        return review_of(session, find_finished(session, game_id, visitor), visitor)


def _page(
    request: Request, visitor: Member | None, game_id: str, unsaved: Unsaved | None = None
) -> Response:
    with club_of(request).database.reading() as session:
        match = find_finished(session, game_id, visitor)
        review = review_of(session, match, visitor)
        board = history.set_up_of(session, match).scenario.board
    sheet = Sheet(board.grid)
    return page(
        request,
        visitor,
        "review/review.html",
        unsaved and unsaved.problem,
        review=review,
        game=review.game.model_dump(mode="json"),
        finished_at=match.finished_at,
        imported=match.terms.billing.imported,
        address=f"{base_url(request)}/games/{game_id}/review",
        plots=plots(review),
        tenures=tenures(review),
        sheet=sheet,
        centres={x: sheet.centre(board.find(x)) for stage in review.turns for x in stage.attacked},
        unsaved=unsaved,
        longest_comment=LONGEST_COMMENT,
    )
