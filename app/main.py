"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app import resources
from app.background import background_work
from app.club import Club
from app.database import Database
from app.games.polling import UnchangedPolls
from app.routes import add_routes
from app.scenarios.catalog import Catalog
from app.settings import Settings
from app.site.errors import handle_errors
from app.site.limits import RequestLimits
from app.site.middleware import DefaultHeaders, RequestLog
from app.storage.schema import migrate


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    catalog = Catalog(resources.SCENARIOS, settings.scenario_folder)
    club = Club(settings, Database(settings.database_url, settings.database_wait_seconds), catalog)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        migrate(club.database)
        with background_work(club):
            yield
        club.database.close()

    app = FastAPI(
        title="Hexpost",
        summary="Hex-and-counter wargames, a turn at a time.",
        version=version("hexpost"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.club = club

    add_routes(app.router)
    app.mount("/static", StaticFiles(directory=resources.STATIC))

    handle_errors(app)
    app.add_middleware(RequestLimits, settings)
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=5)
    app.add_middleware(UnchangedPolls, database=club.database)
    app.add_middleware(DefaultHeaders, settings)
    if settings.log_level == "debug":
        app.add_middleware(RequestLog)
    return app
