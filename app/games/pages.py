from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from app.accounts.auth import KnownVisitor, Visitor, protect_form
from app.accounts.schemas import Member
from app.club import TheClub, club_of
from app.games import lobby
from app.games.access import find_game
from app.games.api import Count
from app.games.opening import open_game
from app.games.schemas import Joining, NewGame
from app.games.seats import Join
from app.games.table import GameTable
from app.games.transaction import transact
from app.problems import Problem
from app.scenarios.pages import rulebook_page
from app.site.rendering import FormText, page, parse_form, see_other

router = APIRouter()


@router.get("/")
def home(request: Request, club: TheClub, visitor: Visitor, offset: Count = 0) -> Response:
    if visitor is None:
        return page(request, None, "welcome.html", scenarios=club.catalog.scenarios)
    with club.database.reading() as session:
        listed = lobby.own_games(session, visitor, offset)
    return page(request, visitor, "games/mine.html", listed=listed)


@router.get("/games/open")
def list_open_games(
    request: Request, club: TheClub, visitor: Visitor, offset: Count = 0
) -> Response:
    with club.database.reading() as session:
        listed = lobby.open_games(session, visitor, offset)
    return page(request, visitor, "games/open.html", listed=listed)


@router.get("/games/new")
def new_game_form(request: Request, member: KnownVisitor, scenario: str = "") -> Response:
    return _new_game_page(request, member, None, scenario=scenario)


async def _posted_options(request: Request) -> dict[str, bool | str]:
    """The form has a field `SCENARIO:OPTION` for every option. Those of the chosen one count."""
    form = await request.form()
    return {
        option.id: choice
        for scenario in club_of(request).catalog.scenarios
        if scenario.id == form.get("scenario")
        for option in scenario.options
        for choice in option.choices
        if str(choice) == form.get(f"{scenario.id}:{option.id}")
    }


@router.post("/games/new", dependencies=[Depends(protect_form)])
def create_game(
    request: Request,
    club: TheClub,
    member: KnownVisitor,
    options: Annotated[dict[str, bool | str], Depends(_posted_options)],
    scenario: FormText = "",
    side: FormText = "",
    against: FormText = "anyone",
    opponent: FormText = "",
    private: Annotated[bool, Form()] = False,
    salt: FormText = "",
) -> Response:
    chosen = {"scenario": scenario, "side": side, "private": private, "options": options}
    named = {"member": opponent, "myself": member.name}.get(against)
    try:
        game = open_game(club, member, parse_form(NewGame, **chosen, opponent=named, salt=salt))
    except Problem as problem:
        return _new_game_page(
            request, member, problem, **chosen, against=against, opponent=opponent
        )
    return see_other(f"/games/{game.id}")


def _new_game_page(
    request: Request, member: Member, problem: Problem | None, **chosen: object
) -> Response:
    scenarios = club_of(request).catalog.scenarios
    return page(request, member, "games/new.html", problem, scenarios=scenarios, chosen=chosen)


@router.post("/games/{game_id}/join", dependencies=[Depends(protect_form)])
def join_game(
    club: TheClub,
    member: KnownVisitor,
    game_id: str,
    salt: FormText = "",
    invitation: FormText = "",
) -> Response:
    joining = parse_form(Joining, salt=salt, invitation=invitation)
    transact(club.database, game_id, member, Join(joining.salt, invitation), invitation=invitation)
    return see_other(f"/games/{game_id}")


@router.get("/games/{game_id}/rules")
def game_rulebook(request: Request, club: TheClub, visitor: Visitor, game_id: str) -> Response:
    """The rulebook with the tables of this game's own copy of its scenario."""
    with club.database.reading() as session:
        set_up = GameTable(session, find_game(session, game_id, visitor)).set_up
    return rulebook_page(request, visitor, set_up)
