from http import HTTPStatus

from fastapi import APIRouter

from app.accounts import service
from app.accounts.schemas import Credentials, IssuedToken, Member, NewUser
from app.club import TheClub

router = APIRouter(tags=["Accounts"])


@router.post("/users", status_code=HTTPStatus.CREATED)
def sign_up(club: TheClub, new: NewUser) -> Member:
    """Create an account. Names are unique, whatever their letter case."""
    return service.sign_up(club.database, new)


@router.post("/tokens", status_code=HTTPStatus.CREATED)
def create_token(club: TheClub, credentials: Credentials) -> IssuedToken:
    """Get a token to send as `Authorization: Bearer TOKEN`."""
    member = service.authenticate(club.database, credentials)
    return IssuedToken(token=service.issue_token(club.database, member, service.TokenKind.API))
