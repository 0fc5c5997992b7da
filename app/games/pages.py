from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile

from app.accounts.auth import KnownVisitor, Visitor, protect_form
from app.accounts.schemas import COMPUTER, Member
from app.club import TheClub, club_of
from app.database import now
from app.games import lobby
from app.games.access import find_game
from app.games.api import Count
from app.games.hints import hints_for
from app.games.import_file import import_file
from app.games.loaded import LoadedGame
from app.games.opening import open_game
from app.games.scenario_order import easiest_first
from app.games.schemas import Joining, NewGame
from app.games.seats import Join
from app.games.transaction import transact
from app.problems import Problem
from app.scenarios.pages import rulebook_page
from app.site.rendering import FormText, page, parse_form, see_other
from rules.core.data import Json

router = APIRouter()


@router.get("/")
def home(request: Request, club: TheClub, visitor: Visitor, offset: Count = 0) -> Response:
    scenarios = club.catalog.scenarios
    if visitor is None:
        return page(request, None, "welcome.html", scenarios=easiest_first(scenarios))
    with club.database.reading() as session:
        listed = lobby.own_games(session, visitor, offset)
    return page(request, visitor, "games/mine.html", listed=listed, scenarios=scenarios, now=now())


@router.get("/games/open")
@router.get("/games/live")
@router.get("/games/finished")
def list_public_games(
    request: Request, club: TheClub, visitor: Visitor, offset: Count = 0
) -> Response:
    listing = lobby.Listing(request.url.path.rpartition("/")[2])
    with club.database.reading() as session:
        listed = lobby.public_games(session, listing, visitor, offset)
    shown = {"listing": listing, "listed": listed, "scenarios": club.catalog.scenarios}
    return page(request, visitor, "games/open.html", **shown, now=now())


@router.get("/games/new")
def new_game_form(
    request: Request, member: KnownVisitor, scenario: str = "", opponent: str = ""
) -> Response:
    chosen = {"scenario": scenario, "opponent": opponent, "against": opponent and "member"}
    return _new_game_page(request, member, None, **chosen, rated=True)


async def _posted_terms(
    request: Request,
    scenario: FormText = "",
    days_per_turn: FormText = "",
    rated: Annotated[bool, Form()] = False,
) -> Json:
    """The form has a field `SCENARIO:OPTION` for every option. Those of the chosen one count."""
    form = await request.form()
    options = {
        option.id: choice
        for offered in club_of(request).catalog.scenarios
        if offered.id == scenario
        for option in offered.options
        for choice in option.choices
        if str(choice) == form.get(f"{scenario}:{option.id}")
    }
    days = days_per_turn or None
    return {"scenario": scenario, "options": options, "days_per_turn": days, "rated": rated}


PostedTerms = Annotated[Json, Depends(_posted_terms)]


@router.post("/games/new", dependencies=[Depends(protect_form)])
def create_game(
    request: Request,
    club: TheClub,
    member: KnownVisitor,
    terms: PostedTerms,
    side: FormText = "",
    against: FormText = "anyone",
    opponent: FormText = "",
    private: Annotated[bool, Form()] = False,
    salt: FormText = "",
) -> Response:
    chosen = {**terms, "side": side, "private": private}
    named = {"member": opponent, "myself": member.name, "computer": COMPUTER}.get(against)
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
    scenarios = easiest_first(club_of(request).catalog.scenarios)
    shown = {"scenarios": scenarios, "hints_for": hints_for, "chosen": chosen}
    return page(request, member, "games/new.html", problem, **shown)


@router.get("/games/import")
def import_form(request: Request, member: KnownVisitor) -> Response:
    return page(request, member, "games/import.html")


@router.post("/games/import", dependencies=[Depends(protect_form)])
def upload_game(
    request: Request, club: TheClub, member: KnownVisitor, file: UploadFile | None = None
) -> Response:
    try:
        game = import_file(club, member, file.file.read() if file else b"")
    except Problem as problem:
        return page(request, member, "games/import.html", problem)
    return see_other(f"/games/{game.id}")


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
        set_up = LoadedGame(session, find_game(session, game_id, visitor)).set_up
    return rulebook_page(request, visitor, set_up)
