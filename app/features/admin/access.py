"""Who may use the admin's routes and pages."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends

from app.members.auth import KnownCaller, KnownVisitor
from app.members.schemas import Member
from app.platform.problems import Problem


def _admin(member: Member) -> Member:
    if not member.admin:
        raise Problem(HTTPStatus.FORBIDDEN, "Only an admin can do this.")
    return member


async def _calling_admin(member: KnownCaller) -> Member:
    return _admin(member)


async def _visiting_admin(member: KnownVisitor) -> Member:
    return _admin(member)


AdminCaller = Annotated[Member, Depends(_calling_admin)]
AdminVisitor = Annotated[Member, Depends(_visiting_admin)]
