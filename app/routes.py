"""Every route of the service. A request is tried against them in this order."""

from fastapi import APIRouter

from app.accounts import account_pages
from app.accounts import api as accounts_api
from app.accounts import pages as accounts_pages
from app.admin import api as admin_api
from app.admin import game_pages as admin_game_pages
from app.admin import pages as admin_pages
from app.chat import api as chat_api
from app.clocks import api as clocks_api
from app.clocks import pages as clocks_pages
from app.computer import api as computer_api
from app.games import api as games_api
from app.games import board_page, dice_page, lobby_api, overlays, players_api, replay
from app.games import pages as games_pages
from app.ladder import api as ladder_api
from app.ladder import pages as ladder_pages
from app.notices import api as notices_api
from app.notices import pages as notices_pages
from app.problems import ProblemDocument
from app.scenarios import api as scenarios_api
from app.scenarios import pages as scenarios_pages
from app.site import pages as site_pages
from app.site.errors import PROBLEM_JSON
from app.tournaments import api as tournaments_api
from app.tournaments import pages as tournaments_pages

_API = (
    games_api.router,
    overlays.router,
    replay.router,
    computer_api.router,
    players_api.router,
    clocks_api.router,
    dice_page.api_router,
    chat_api.router,
    scenarios_api.router,
    lobby_api.router,
    ladder_api.router,
    tournaments_api.router,
    accounts_api.router,
    notices_api.router,
    admin_api.router,
)
_PAGES = (
    games_pages.router,
    board_page.router,
    dice_page.router,
    scenarios_pages.router,
    clocks_pages.router,
    ladder_pages.router,
    tournaments_pages.router,
    accounts_pages.router,
    account_pages.router,
    notices_pages.router,
    admin_pages.router,
    admin_game_pages.router,
)
_REFUSED = {
    "model": ProblemDocument,
    "description": "Refused, with the cause in `detail`. Nothing has changed.",
    "content": {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/ProblemDocument"}}},
}


def add_routes(root: APIRouter) -> None:
    for router in _API:
        root.include_router(router, prefix="/api", responses={"4XX": _REFUSED})
    root.include_router(site_pages.router)
    for router in _PAGES:
        root.include_router(router, include_in_schema=False)
