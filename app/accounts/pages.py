import re
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response

from app.accounts import auth, service
from app.accounts.schemas import Credentials, Member, NewUser
from app.club import TheClub, club_of
from app.problems import Problem
from app.site.rendering import FormText, page, parse_form, see_other

router = APIRouter()
_PROTECTED = [Depends(auth.protect_form)]
_LOCAL_PATH = re.compile(r"/(?!/)[\w\-./?=&%]*", re.ASCII)

Onward = Annotated[str, Query(alias="next")]
OnwardField = Annotated[str, Form(alias="next")]


@router.get("/signup")
def sign_up_form(request: Request, visitor: auth.Visitor, onward: Onward = "/") -> Response:
    return page(request, visitor, "accounts/signup.html", next=onward)


@router.post("/signup", dependencies=_PROTECTED)
def sign_up(
    request: Request,
    club: TheClub,
    name: FormText = "",
    password: FormText = "",
    email: FormText = "",
    onward: OnwardField = "/",
) -> Response:
    try:
        new = parse_form(NewUser, name=name, password=password, email=email or None)
        return _enter(request, service.sign_up(club.database, new), onward)
    except Problem as problem:
        kept = {"name": name, "email": email, "next": onward}
        return page(request, None, "accounts/signup.html", problem, **kept)


@router.get("/signin")
def sign_in_form(request: Request, visitor: auth.Visitor, onward: Onward = "/") -> Response:
    return page(request, visitor, "accounts/signin.html", next=onward)


@router.post("/signin", dependencies=_PROTECTED)
def sign_in(
    request: Request,
    club: TheClub,
    name: FormText = "",
    password: FormText = "",
    onward: OnwardField = "/",
) -> Response:
    try:
        credentials = parse_form(Credentials, name=name, password=password)
        return _enter(request, service.authenticate(club.database, credentials), onward)
    except Problem as problem:
        return page(request, None, "accounts/signin.html", problem, name=name, next=onward)


@router.post("/signout", dependencies=_PROTECTED)
def sign_out(request: Request, club: TheClub) -> Response:
    service.revoke_token(club.database, request.cookies[auth.COOKIE])
    response = see_other("/")
    response.delete_cookie(auth.COOKIE)
    return response


def _enter(request: Request, member: Member, onward: str) -> Response:
    """Start a session under a new cookie, and go on, but only to a page of this site."""
    club = club_of(request)
    lifetime = timedelta(days=club.settings.session_days)
    token = service.issue_token(club.database, member, service.TokenKind.SESSION, lifetime)
    response = see_other(onward if _LOCAL_PATH.fullmatch(onward) else "/")
    auth.set_cookie(request, response, token)
    return response
