"""What an admin can do to a game in which they do not play. The log shows each act."""

from dataclasses import dataclass, replace
from http import HTTPStatus

from app.accounts.schemas import Member
from app.games import checkpoints
from app.games.announcements import tell_others
from app.games.dice import begin_epoch, commitment_event
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import Checkpoint, GameStatus, StoredGame
from app.notices.queue import Topic
from app.problems import Problem
from rules.core.state import Result
from rules.core.units import Side


def require_umpire(game: StoredGame, member: Member) -> None:
    if not member.admin:
        raise Problem(HTTPStatus.FORBIDDEN, "Only an admin can do this.")
    if any(member.id in (seat.user_id, seat.starter_id) for seat in game.seats):
        raise Problem(HTTPStatus.FORBIDDEN, "An admin cannot rule on a game of their own.")


@dataclass(frozen=True)
class _Ruling:
    reason: str

    def admit(self, game: StoredGame, member: Member) -> None:
        require_umpire(game, member)


@dataclass(frozen=True)
class Adjudicate(_Ruling):
    """End a game, or overrule its result. One that has not begun can only be called off."""

    winner: Side | None

    def perform(self, loaded: LoadedGame, member: Member, side: None) -> Change:
        if loaded.stored.has_begun:
            verdict = f"a win for the {self.winner.label} side" if self.winner else "a draw"
        elif self.winner:
            raise Problem(HTTPStatus.CONFLICT, "The game has not begun, so nobody can win it.")
        else:
            verdict = "called off"
        reason = f"The admin {member.name} ruled the game {verdict}: {self.reason}"
        return Change.ending("adjudicate", None, Result(winner=self.winner, reason=reason))


@dataclass(frozen=True)
class Rewind(_Ruling):
    """Go back to a checkpoint. This reopens a finished game, whose secret is out, with new dice."""

    revision: int

    def perform(self, loaded: LoadedGame, member: Member, side: None) -> Change:
        game = loaded.stored
        point = loaded.session.get(Checkpoint, (game.id, self.revision))
        if point is None:
            detail = f"Revision {self.revision} is not one of this game's checkpoints."
            raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
        if any(seat.user and seat.user.deleted_at for seat in game.seats):
            raise Problem(HTTPStatus.CONFLICT, "One of the players has left the club.")
        text = f"The admin {member.name} set the game back to {point.title}: {self.reason}"
        tell_others(loaded.session, game, member, Topic.PROPOSAL, "Set back by an admin", text)
        change = checkpoints.go_back(loaded, point, "rewind", None, text)
        if game.status == GameStatus.FINISHED:
            epoch = begin_epoch(game, game.epochs[-1].salts)
            return replace(change, events=[*change.events, commitment_event(epoch)])
        return change
