from fastapi import APIRouter, Request, Response

from app.accounts.auth import Visitor
from app.accounts.schemas import Name
from app.club import TheClub
from app.games.api import Count
from app.ladder import api, elo
from app.site.rendering import page, see_other

router = APIRouter()


@router.get("/ladder")
def ladder(request: Request, club: TheClub, visitor: Visitor, offset: Count = 0) -> Response:
    listed = api.read_ladder(club, offset)
    return page(request, visitor, "ladder/ladder.html", ladder=listed, elo=elo)


@router.get("/members")
def find_member(club: TheClub, visitor: Visitor, name: Name) -> Response:
    return see_other(f"/members/{api.find_profile(club, visitor, name).id}")


@router.get("/members/{member_id}")
def profile(
    request: Request, club: TheClub, visitor: Visitor, member_id: api.MemberId, offset: Count = 0
) -> Response:
    shown = api.read_profile(club, visitor, member_id, offset)
    return page(request, visitor, "ladder/profile.html", profile=shown)
