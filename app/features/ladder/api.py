from typing import Annotated

from fastapi import APIRouter, Path

from app.features.ladder import service
from app.features.ladder.schemas import Ladder, Profile
from app.members.auth import Caller
from app.members.finding import find_user
from app.members.models import User
from app.members.schemas import Name
from app.platform.club import TheClub
from app.platform.wire import Count

router = APIRouter(tags=["The club"])

MemberId = Annotated[int, Path(ge=1, le=2**31 - 1)]


@router.get("/ladder")
def read_ladder(club: TheClub, offset: Count = 0) -> Ladder:
    """The members with a rated result, the best first. `next` is the next page's `offset`."""
    with club.database.reading() as session:
        return service.ladder(session, offset)


@router.get("/profiles")
def find_profile(club: TheClub, viewer: Caller, name: Name, offset: Count = 0) -> Profile:
    """The profile of the member with this name."""
    with club.database.reading() as session:
        return service.profile(session, find_user(session, name), viewer, offset)


@router.get("/profiles/{member_id}")
def read_profile(club: TheClub, viewer: Caller, member_id: MemberId, offset: Count = 0) -> Profile:
    """A member's rating and results. `next` is the `offset` of the next page of results."""
    with club.database.reading() as session:
        return service.profile(session, session.get(User, member_id), viewer, offset)
