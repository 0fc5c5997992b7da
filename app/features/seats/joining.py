"""Taking a free seat, which starts the game, and handing a seat on."""

from dataclasses import replace
from http import HTTPStatus

from sqlalchemy.orm import Session

from app.features.notices.announcements import tell, tell_others
from app.features.notices.queue import Topic
from app.members.finding import find_user
from app.members.models import User
from app.members.names import Words
from app.members.schemas import Member
from app.platform.problems import Problem
from app.record import history
from app.record.access import offered_seat, own_side, require_playing, why_not_join
from app.record.change import Change, logged
from app.record.length import require_room
from app.record.match import Match, Seat
from app.views.audience import COMPUTER_NAME
from rules.core.units import Side


def named_player(session: Session, name: str) -> User:
    """The member of this name, who must be able to play."""
    user = find_user(session, name)
    if user is None or user.deleted_at:
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, f"There is no member named {name}.")
    if user.suspended_at:
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, f"{user.name} is suspended.")
    return user


def join(
    session: Session, match: Match, member: Member, salt: str, invitation: str | None
) -> Change:
    """Take the free seat, or one that is being handed on."""
    if problem := why_not_join(session, match, member, invitation):
        raise problem
    if seat := offered_seat(match, member):
        return _succeed(session, match, member, seat)
    return start(session, match, match.free_seat.taken_by(member.id), salt)


def start(session: Session, match: Match, second: Seat, salt: str) -> Change:
    """Fill the second seat, and play up to the first decision."""
    seats = match.with_seat(second._replace(joined=True)).seats
    *spent, epoch = match.epochs
    begun = replace(
        match,
        seats={side: seat._replace(starter_id=seat.user_id) for side, seat in seats.items()},
        epochs=(*spent, epoch._replace(salts=(*epoch.salts, salt))),
    )
    text = second.user_id or COMPUTER_NAME, f" took the {match.side_name(second.side)} side."
    play = history.game_of(session, match).start
    change = Change.played(begun, {"type": "join"}, second.side, play)
    return change.introduced_by(logged("join", text, second.side))


def _succeed(session: Session, match: Match, member: Member, seat: Seat) -> Change:
    taken = f" took over the {match.side_name(seat.side)} side from "
    text = member.id, taken, seat.user_id or COMPUTER_NAME, "."
    tell_others(session, match, member, Topic.PROPOSAL, "A seat has changed hands", text)
    return _logged(match.with_seat(seat.taken_by(member.id)), "succeed", seat.side, text)


def offer_seat(session: Session, match: Match, member: Member, successor: str) -> Change:
    """The seat, with its standing orders, changes hands when the successor joins."""
    side, user = own_side(match, member), named_player(session, successor)
    require_playing(match)
    require_room(match, side)
    other = match.seats[side.enemy]
    if match.is_solitaire:
        raise Problem(HTTPStatus.CONFLICT, "A game that you play alone cannot be handed on.")
    if user.id in (member.id, other.user_id, other.starter_id, other.successor_id):
        detail = f"{user.name} already has a part in this game."
        raise Problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    text = member.id, " asked ", user.id, f" to take over the {match.side_name(side)} side."
    tell(session, match, user.id, Topic.INVITATION, "A seat is offered to you", text)
    offered = match.with_seat(match.seats[side]._replace(successor_id=user.id))
    return _logged(offered, "offer_seat", side, text)


def dismiss_offer(session: Session, match: Match, member: Member) -> Change:
    """Withdraw the offer of one's own seat, or decline the offer of another's."""
    seat = offered_seat(match, member) or match.seats[own_side(match, member)]
    if seat.successor_id is None:
        raise Problem(HTTPStatus.CONFLICT, "This seat is offered to nobody.")
    declines = seat.successor_id == member.id
    verb = "declined" if declines else "withdrew"
    text = member.id, f" {verb} the offer of the {match.side_name(seat.side)} side."
    if declines:
        tell(session, match, seat.user_id, Topic.PROPOSAL, "Declined", text)
    return _logged(match.with_seat(seat._replace(successor_id=None)), "dismiss", seat.side, text)


def _logged(match: Match, order: str, side: Side, text: Words) -> Change:
    return Change.aside(match, order, side, logged("seat", text, side))
