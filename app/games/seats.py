"""Who sits in a seat: taking a free one, handing one on, and a player's renaming or leaving."""

from dataclasses import dataclass
from http import HTTPStatus

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.accounts.finding import find_user
from app.accounts.models import User
from app.accounts.schemas import Member
from app.clocks.clock import Clock, current_holiday
from app.games.access import is_invited, is_named, own_side, require_playing, sides_of
from app.games.announcements import tell, tell_others
from app.games.commands import Resign
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import GameStatus, Seat, StoredGame
from app.games.transaction import record
from app.notices.queue import Topic
from app.problems import Problem
from rules.core.data import Json
from rules.core.events import Event
from rules.core.units import Side


def named_player(session: Session, name: str) -> User:
    """The member of this name, who must be able to play."""
    user = find_user(session, name)
    if user is None or user.deleted_at:
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, f"There is no member named {name}.")
    if user.suspended_at:
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, f"{user.name} is suspended.")
    return user


def offered_seat(game: StoredGame, member: Member | None) -> Seat | None:
    """The seat that its player would hand on to this member."""
    return next((x for x in game.seats if member and x.successor_id == member.id), None)


def why_not_join(game: StoredGame, member: Member | None, invitation: str | None) -> Problem | None:
    if sides_of(game, member):
        return Problem(HTTPStatus.CONFLICT, "You already have a seat in this game.")
    if game.status == GameStatus.PLAYING and offered_seat(game, member):
        return None
    if game.status != GameStatus.OPEN:
        return Problem(HTTPStatus.CONFLICT, "This game is no longer open.")
    if is_named(game, member) or is_invited(game, invitation):
        return None
    if kept_for := game.free_seat.user:
        return Problem(HTTPStatus.FORBIDDEN, f"The free seat is kept for {kept_for.name}.")
    if game.private:
        return Problem(HTTPStatus.FORBIDDEN, "A private game is joined by its invitation link.")
    return None


@dataclass(frozen=True)
class Join:
    """Take the free seat, which starts the game, or a seat that is being handed on."""

    salt: str
    invitation: str | None = None

    def admit(self, game: StoredGame, member: Member) -> Side:
        if problem := why_not_join(game, member, self.invitation):
            raise problem
        return Side((offered_seat(game, member) or game.free_seat).side)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        seat, user = loaded.stored.seat(side), loaded.session.get_one(User, member.id)
        if seat.joined:
            return _succeed(loaded, member, side, user)
        seat.sit(user)
        return start(loaded, side, member.name, self.salt)


def start(loaded: LoadedGame, side: Side, name: str, salt: str) -> Change:
    """Play up to the first decision, now that the second seat is filled."""
    epoch = loaded.stored.epochs[-1]
    epoch.salts = [*epoch.salts, salt]
    for seat in loaded.stored.seats:
        seat.starter_id = seat.user_id
    outcome = loaded.load().start(loaded.dice, loaded.secrets)
    joined = Event(type="join", text=f"{name} took the {side.label} side.", side=side)
    return Change(
        order={"type": "join"},
        side=side,
        events=[joined, *outcome.events],
        game=outcome.game,
        rolls=loaded.dice.rolls,
    )


def _succeed(loaded: LoadedGame, member: Member, side: Side, user: User) -> Change:
    game = loaded.stored
    former = game.view["seats"][side]["name"]
    text = f"{member.name} took over the {side.label} side from {former}."
    tell_others(loaded.session, game, member, Topic.PROPOSAL, "A seat has changed hands", text)
    game.seat(side).sit(user)
    clock = Clock.of(game.view)
    if clock and game.active == side:
        holiday = current_holiday(loaded.session, user.id)
        clock = clock.paused(holiday.ends_at if holiday else None)
        return _logged("succeed", side, text, clock.as_field())
    return _logged("succeed", side, text)


@dataclass(frozen=True)
class OfferSeat:
    """The seat, with its standing orders, changes hands when the successor joins."""

    successor: str

    def admit(self, game: StoredGame, member: Member) -> Side:
        return own_side(game, member)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        game, user = loaded.stored, named_player(loaded.session, self.successor)
        require_playing(game)
        other = game.seat(side.enemy)
        if game.is_solitaire:
            raise Problem(HTTPStatus.CONFLICT, "A game that you play alone cannot be handed on.")
        if user.id in (member.id, other.user_id, other.starter_id, other.successor_id):
            detail = f"{user.name} already has a part in this game."
            raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
        game.seat(side).offer(user)
        text = f"{member.name} asked {user.name} to take over the {side.label} side."
        tell(loaded.session, game, user.id, Topic.INVITATION, "A seat is offered to you", text)
        return _logged("offer_seat", side, text)


@dataclass(frozen=True)
class DismissSeatOffer:
    """Withdraw the offer of one's own seat, or decline the offer of another's."""

    def admit(self, game: StoredGame, member: Member) -> Side:
        seat = offered_seat(game, member)
        return Side(seat.side) if seat else own_side(game, member)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        seat = loaded.stored.seat(side)
        if seat.successor_id is None:
            raise Problem(HTTPStatus.CONFLICT, "This seat is offered to nobody.")
        verb = "declined" if seat.successor_id == member.id else "withdrew"
        text = f"{member.name} {verb} the offer of the {side.label} side."
        if verb == "declined":
            tell(loaded.session, loaded.stored, seat.user_id, Topic.PROPOSAL, "Declined", text)
        seat.offer(None)
        return _logged("dismiss", side, text)


def show_new_name(session: Session, member: Member, text: str) -> None:
    """Bring a member's games up to date with their row, and log `text` in each.

    `member` is who they were, and earlier log entries keep that name.
    """
    for game in _games_of(session, member):
        record(LoadedGame(session, game), member, _logged("rename", None, text))


def leave_games(session: Session, member: Member) -> None:
    """Resign or call off each of a member's unfinished games, and decline any seat on offer."""
    for game in _games_of(session, member):
        if game.status != GameStatus.FINISHED:
            loaded = LoadedGame(session, game)
            command = DismissSeatOffer() if offered_seat(game, member) else Resign(None)
            record(loaded, member, command.perform(loaded, member, command.admit(game, member)))


def _games_of(session: Session, member: Member) -> list[StoredGame]:
    named = (Seat.user_id == member.id) | (Seat.successor_id == member.id)
    query = select(StoredGame).where(StoredGame.id.in_(select(Seat.game_id).where(named)))
    return list(session.scalars(query.order_by(StoredGame.id).with_for_update()))


def _logged(order: str, side: Side | None, text: str, fields: Json | None = None) -> Change:
    events = [Event(type="seat", text=text, side=side)]
    return Change(order={"type": order}, side=side, events=events, fields=fields or {})
