"""Who sent a request: a bearer token for scripts, a cookie with a CSRF token for browsers.

Every browser has the cookie, so that the sign-in form is protected too. Until it signs in, the
cookie's value matches no session. The CSRF token is a hash of that value, which other sites can
neither read nor work out.
"""

import hashlib
import hmac
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, Form, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.accounts.finding import token_holder
from app.accounts.models import TokenKind
from app.accounts.schemas import Member
from app.club import base_url, club_of
from app.problems import Problem

COOKIE = "hexpost_session"
_SECONDS_A_DAY = 86_400
_bearer = HTTPBearer(auto_error=False, description="A token from POST /api/tokens.")


def csrf_token(cookie: str) -> str:
    return hashlib.sha256(f"csrf {cookie}".encode()).hexdigest()


def set_cookie(request: Request, response: Response, value: str) -> None:
    response.set_cookie(
        COOKIE,
        value,
        max_age=club_of(request).settings.session_days * _SECONDS_A_DAY,
        httponly=True,
        samesite="lax",
        secure=base_url(request).startswith("https:"),
    )


async def browser_member(request: Request) -> Member | None:
    database, cookie = club_of(request).database, request.cookies.get(COOKIE)
    return await token_holder(database, cookie, TokenKind.SESSION) if cookie else None


def _check_csrf(request: Request, given: str) -> None:
    cookie = request.cookies.get(COOKIE)
    if not cookie or not hmac.compare_digest(given.encode(), csrf_token(cookie).encode()):
        raise Problem(
            HTTPStatus.FORBIDDEN,
            "The request has no valid CSRF token. Reload the page, and try again.",
        )


async def protect_form(request: Request, csrf: Annotated[str, Form()] = "") -> None:
    _check_csrf(request, csrf)


async def _caller(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Member | None:
    if bearer is not None:
        member = await token_holder(club_of(request).database, bearer.credentials, TokenKind.API)
        if member is None:
            raise Problem(HTTPStatus.UNAUTHORIZED, "This token is not valid.")
        return member
    member = await browser_member(request)
    if member is not None and request.method not in ("GET", "HEAD"):
        _check_csrf(request, request.headers.get("X-CSRF-Token", ""))
    return member


def required(member: Member | None) -> Member:
    if member is None:
        raise Problem(HTTPStatus.UNAUTHORIZED, "Sign in, or send a bearer token, to do this.")
    return member


Caller = Annotated[Member | None, Depends(_caller)]
Visitor = Annotated[Member | None, Depends(browser_member)]


async def _known_caller(member: Caller) -> Member:
    return required(member)


async def _known_visitor(member: Visitor) -> Member:
    return required(member)


KnownCaller = Annotated[Member, Depends(_known_caller)]
KnownVisitor = Annotated[Member, Depends(_known_visitor)]


async def _presented_token(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str:
    return bearer.credentials if bearer else request.cookies.get(COOKIE, "")


PresentedToken = Annotated[str, Depends(_presented_token)]
