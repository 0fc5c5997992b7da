"""The computer's turns, as a background job: think outside any transaction, then give orders."""

import logging
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from sqlalchemy.orm import Session

from app.accounts.schemas import Member
from app.club import Club
from app.computer.thinking import SavedPosition
from app.database import now
from app.games.access import SERVER, find_game
from app.games.commands import GiveOrder
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import StoredGame
from app.games.transaction import transact
from app.jobs.queue import Claim
from app.problems import Problem
from app.scenarios.models import ScenarioVersion
from rules.core.standing import StandingOrders
from rules.core.units import Side

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _ComputerOrder(GiveOrder):
    """It passes every check that a member's order does."""

    standing_orders: StandingOrders

    def admit(self, game: StoredGame, member: Member) -> Side:
        return next(Side(seat.side) for seat in game.seats if seat.computer)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        loaded.stored.seat(side).standing_orders = self.standing_orders.model_dump(mode="json")
        return super().perform(loaded, member, side)


def saved_position(session: Session, game: StoredGame) -> SavedPosition:
    scenario = session.get_one(ScenarioVersion, game.scenario_digest).document
    return SavedPosition(scenario, game.state, seed=int(game.id, 16))


def play_on(club: Club, claim: Claim) -> datetime | None:
    """Play up to the next roll, and then let any other game that waits go first."""
    with club.database.reading() as session:
        game = find_game(session, claim.key, SERVER)
        if game.active is None or not game.seat(game.active).computer:
            return None
        saved, first = saved_position(session, game), game.revision
    _log.debug("The computer thinks about game %s at revision %s", claim.key, first)
    thought = club.thinker.think(saved).result()
    try:
        for revision, order in enumerate(thought.orders, first):
            command = _ComputerOrder(revision, order, thought.standing_orders)
            transact(club.database, claim.key, SERVER, command)
    except Problem as problem:
        # The member has resigned or gone back a turn meanwhile, which calls for a new look.
        if problem.status is not HTTPStatus.CONFLICT:
            raise
    return now()
