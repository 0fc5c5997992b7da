"""A tournament's games. They are drafted before the lock is taken, as their rules may be slow."""

from itertools import permutations
from typing import NamedTuple

from sqlalchemy.orm import Session

from app.catalogue.versions import kept_set_up
from app.features.clocks.clock import timed
from app.features.lobby.opening import opening
from app.features.seats.joining import start
from app.features.tournaments.models import Pairing, StoredTournament
from app.members.schemas import SERVER
from app.record.drafts import Draft, draft
from app.record.founding import new_match
from app.record.match import Attachment, Billing, Seat, Terms
from app.record.transaction import append_locked
from app.views.schemas import TournamentLink
from rules.core.units import Side

TOURNAMENT = Attachment("tournament", TournamentLink)


class Entrant(NamedTuple):
    user_id: int
    salt: str


class RoundRobin:
    """Each entrant plays each other twice, once on each side."""

    def __init__(self) -> None:
        self._drafts: dict[tuple[Entrant, Entrant], tuple[Draft, Draft]] = {}

    def prepare(self, session: Session, tournament: StoredTournament) -> list[tuple[Draft, Draft]]:
        """Only the games that an earlier call did not come to are worked out."""
        pairs = [*permutations((Entrant(x.user_id, x.salt) for x in tournament.field), 2)]
        for pair in pairs:
            if pair not in self._drafts:
                self._drafts[pair] = _drafted(session, tournament, *pair)
        return [self._drafts[pair] for pair in pairs]

    def begin(self, session: Session, tournament: StoredTournament) -> None:
        for opened, started in self.prepare(session, tournament):
            append_locked(session, opened)
            append_locked(session, started)
            session.add(Pairing(game_id=opened.match.id, tournament_id=tournament.id))


def _drafted(
    session: Session, tournament: StoredTournament, first: Entrant, second: Entrant
) -> tuple[Draft, Draft]:
    digest = tournament.scenario_digest
    set_up = kept_set_up(session, digest)
    terms = Terms(Billing.of(set_up.scenario), digest, private=False, rated=tournament.rated)
    seats = [Seat(x).taken_by(y.user_id) for x, y in zip(Side, (first, second), strict=True)]
    match = timed(new_match(terms, seats), tournament.days_per_turn)
    match = TOURNAMENT.put(match, TournamentLink(id=tournament.id, title=tournament.title))
    text = f"This game is part of a tournament: {tournament.title}"
    opened = draft(session, match, SERVER, opening(match, set_up, None, first.salt, text))
    change = start(session, opened.match, seats[1], second.salt)
    return opened, draft(session, opened.match, SERVER, change)
