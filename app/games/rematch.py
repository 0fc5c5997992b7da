"""A rematch: the same scenario and terms, with the sides swapped."""

from dataclasses import dataclass
from http import HTTPStatus

from app.accounts.schemas import Member
from app.clocks.clock import Clock
from app.games.access import own_side
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import GameStatus, Seat, StoredGame
from app.games.opening import Terms, challenge
from app.problems import Problem
from rules.core.events import Event
from rules.core.units import Side


@dataclass(frozen=True)
class OfferRematch:
    """Opens the new game, which the opponent accepts by joining, and links the old one to it."""

    salt: str

    def admit(self, game: StoredGame, member: Member) -> Side:
        return own_side(game, member)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        game, opponent = loaded.stored, loaded.stored.seat(side.enemy)
        if game.status != GameStatus.FINISHED or not game.has_begun:
            raise Problem(HTTPStatus.CONFLICT, "Only a game that was played out has a rematch.")
        if earlier := game.view["rematch"]:
            offered = loaded.session.get_one(StoredGame, earlier)
            if offered.has_begun or offered.status == GameStatus.OPEN:
                detail = "A rematch has been offered already."
                raise Problem(HTTPStatus.CONFLICT, detail, rematch=earlier)
        other = Seat(side=side, joined=False, computer=opponent.computer)
        if opponent.user:
            if opponent.user.deleted_at or opponent.user.suspended_at:
                raise Problem(HTTPStatus.CONFLICT, "Your opponent can no longer play here.")
            other.reserve(opponent.user)
        clock = Clock.of(game.view)
        terms = Terms(
            set_up=loaded.set_up,
            digest=game.scenario_digest,
            private=game.private,
            rated=game.rated,
            days_per_turn=clock.days_per_turn if clock else None,
        )
        rematch = challenge(loaded.session, terms, member, other, self.salt)
        text = f"{member.name} offered a rematch, with the sides swapped."
        return Change(
            order={"type": "rematch"},
            side=side,
            events=[Event(type="rematch", text=text, side=side)],
            fields={"rematch": rematch.id},
        )
