from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from app.accounts.auth import Visitor
from app.accounts.schemas import Member
from app.board.legend import legend
from app.club import TheClub, club_of
from app.scenarios.rulebook import render_rulebook
from app.site.rendering import page
from rules.core.game import Game

router = APIRouter()


@router.get("/rules")
def list_rulebooks(request: Request, club: TheClub, visitor: Visitor) -> Response:
    return page(request, visitor, "scenarios/index.html", scenarios=club.catalog.scenarios)


@router.get("/rules/{scenario_id}")
def read_rulebook(request: Request, club: TheClub, visitor: Visitor, scenario_id: str) -> Response:
    return rulebook_page(request, visitor, club.catalog.find(scenario_id, HTTPStatus.NOT_FOUND))


def rulebook_page(request: Request, visitor: Member | None, game: Game) -> Response:
    catalog, scenario = club_of(request).catalog, game.scenario
    return page(
        request,
        visitor,
        "scenarios/rulebook.html",
        scenario=scenario,
        book=render_rulebook(catalog.rulebook(scenario.game), game),
        legend=legend(game),
        # A game keeps its own copy of a scenario that the club may never have had.
        is_on_offer=scenario.id in catalog.set_ups,
    )
