"""What every route works with: the settings, the database and the scenarios on offer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Request

from app.computer.thinking import Thinker
from app.database import Database
from app.scenarios.catalog import Catalog
from app.settings import Settings
from app.site.rates import Rates


@dataclass(frozen=True)
class Club:
    settings: Settings
    database: Database
    catalog: Catalog

    @cached_property
    def rates(self) -> Rates:
        return Rates(self.settings)

    @cached_property
    def thinker(self) -> Thinker:
        return Thinker()


def club_of(request: Request) -> Club:
    club: Club = request.app.state.club
    return club


def base_url(request: Request) -> str:
    """The start of every link that is sent out, without a closing slash."""
    return str(club_of(request).settings.base_url or request.base_url).rstrip("/")


async def _club(request: Request) -> Club:
    # Asynchronous only so that FastAPI does not send it to the thread pool.
    return club_of(request)


TheClub = Annotated[Club, Depends(_club)]
