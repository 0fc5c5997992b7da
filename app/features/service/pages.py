"""The health check, and the API reference, which is rendered here so that it needs no CDN."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from app.members.auth import Visitor
from app.platform.club import TheClub
from app.platform.rendering import page

router = APIRouter()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", tags=["Server"])
def check_health(club: TheClub) -> dict[str, str]:
    """Answers 200 when the database does, and 503 when it does not."""
    with club.database.reading() as session:
        session.execute(select(1))
    return {"status": "ok"}


@router.get("/docs", include_in_schema=False)
def api_reference(request: Request, visitor: Visitor) -> Response:
    return page(request, visitor, "api.html", api=request.app.openapi())
