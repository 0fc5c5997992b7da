from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from app.features.clocks import holidays
from app.features.clocks.api import NewHoliday
from app.members.auth import KnownVisitor
from app.members.schemas import Member
from app.platform.club import TheClub, club_of
from app.platform.cookie import protect_form
from app.platform.problems import Problem
from app.platform.rendering import page, parse_form, see_other

router = APIRouter(prefix="/holiday")


@router.get("")
def holiday(request: Request, member: KnownVisitor) -> Response:
    return _holiday_page(request, member, None)


@router.post("", dependencies=[Depends(protect_form)])
def begin(
    request: Request, club: TheClub, member: KnownVisitor, days: Annotated[int, Form()]
) -> Response:
    try:
        holidays.begin_holiday(club, member, parse_form(NewHoliday, days=days).days)
    except Problem as problem:
        return _holiday_page(request, member, problem)
    return see_other("/holiday")


@router.post("/end", dependencies=[Depends(protect_form)])
def end(club: TheClub, member: KnownVisitor) -> Response:
    # It may have ended by itself while the page was open.
    with suppress(Problem):
        holidays.end_holiday(club, member)
    return see_other("/holiday")


def _holiday_page(request: Request, member: Member, problem: Problem | None) -> Response:
    club = club_of(request)
    account, allowance = holidays.holiday_account(club, member), club.settings.holiday_days
    return page(request, member, "holiday.html", problem, account=account, allowance=allowance)
