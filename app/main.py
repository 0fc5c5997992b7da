"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app import resources
from app.accounts import account_pages
from app.accounts import api as accounts_api
from app.accounts import pages as accounts_pages
from app.admin import api as admin_api
from app.admin import game_pages as admin_game_pages
from app.admin import pages as admin_pages
from app.background import background_work
from app.chat import api as chat_api
from app.clocks import api as clocks_api
from app.clocks import pages as clocks_pages
from app.club import Club
from app.computer import api as computer_api
from app.database import Database
from app.games import api as games_api
from app.games import board_page, dice_page, lobby_api, table_api
from app.games import overlays as games_overlays
from app.games import pages as games_pages
from app.games import replay as games_replay
from app.games.polling import UnchangedPolls
from app.ladder import api as ladder_api
from app.ladder import pages as ladder_pages
from app.notices import api as notices_api
from app.notices import pages as notices_pages
from app.problems import ProblemDocument
from app.scenarios import api as scenarios_api
from app.scenarios import pages as scenarios_pages
from app.scenarios.catalog import Catalog
from app.settings import Settings
from app.site import pages as site_pages
from app.site.errors import PROBLEM_JSON, handle_errors
from app.site.limits import RequestLimits
from app.site.middleware import DefaultHeaders, RequestLog
from app.storage.schema import migrate
from app.tournaments import api as tournaments_api
from app.tournaments import pages as tournaments_pages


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

    refused = {
        "model": ProblemDocument,
        "description": "Refused, with the cause in `detail`. Nothing has changed.",
        "content": {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}},
    }
    api = APIRouter(prefix="/api", responses={"4XX": refused})
    for router in (
        accounts_api.router,
        notices_api.router,
        scenarios_api.router,
        games_api.router,
        games_overlays.router,
        games_replay.router,
        table_api.router,
        clocks_api.router,
        dice_page.api_router,
        chat_api.router,
        lobby_api.router,
        ladder_api.router,
        tournaments_api.router,
        computer_api.router,
        admin_api.router,
    ):
        api.include_router(router)
    app.include_router(api)
    app.include_router(site_pages.router)
    for router in (accounts_pages.router, scenarios_pages.router, games_pages.router):
        app.include_router(router, include_in_schema=False)
    for feature in (board_page, dice_page, clocks_pages, ladder_pages, tournaments_pages):
        app.include_router(feature.router, include_in_schema=False)
    for pages in (account_pages, notices_pages, admin_pages, admin_game_pages):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=resources.STATIC))

    handle_errors(app)
    app.add_middleware(RequestLimits, settings)
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=5)
    app.add_middleware(UnchangedPolls, database=club.database)
    app.add_middleware(DefaultHeaders, settings)
    if settings.log_level == "debug":
        app.add_middleware(RequestLog)
    return app
