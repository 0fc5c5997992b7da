from fastapi import APIRouter, Request, Response

from app.features.ladder import api, elo
from app.members.auth import Visitor
from app.members.schemas import Name
from app.platform.club import TheClub
from app.platform.rendering import page, see_other
from app.platform.wire import Count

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
