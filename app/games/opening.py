"""Opening a new game."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.accounts.models import User
from app.accounts.schemas import COMPUTER, Member, name_key
from app.clocks.clock import Clock
from app.club import Club
from app.games.access import SERVER
from app.games.announcements import tell
from app.games.dice import begin_epoch, commitment_event
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import GameStatus, Seat, StoredGame
from app.games.schemas import NewGame, TournamentLink
from app.games.seats import named_player, start
from app.games.transaction import record
from app.games.views import COMPUTER_NAME
from app.notices.queue import Topic
from app.problems import Problem, cause_of
from app.scenarios.versions import keep
from rules import registry
from rules.computer.player import standing_orders
from rules.core.events import Event
from rules.core.game import Game
from rules.core.units import Side

_INVALID = HTTPStatus.UNPROCESSABLE_ENTITY


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What is played, and how. A game that one member plays alone is never rated or timed.

    `digest` names the kept copy of the scenario, if there is one already.
    """

    set_up: Game
    digest: str | None = None
    private: bool
    rated: bool = False
    days_per_turn: int | None = None
    tournament: TournamentLink | None = None


def chosen_set_up(club: Club, scenario_id: str, options: Mapping[str, bool | str]) -> Game:
    game = club.catalog.find(scenario_id, _INVALID)
    if not options:
        return game
    try:
        return registry.set_up(game.scenario.model_dump(exclude_unset=True) | {"chosen": options})
    except ValueError as error:
        raise Problem(_INVALID, f"These options cannot be used: {cause_of(error)}") from error


def open_game(club: Club, member: Member, new: NewGame) -> StoredGame:
    terms = Terms(
        set_up=chosen_set_up(club, new.scenario, new.options),
        private=new.private,
        rated=new.rated,
        days_per_turn=new.days_per_turn,
    )
    with club.database.writing() as session:
        other = Seat(side=new.side.enemy, joined=False, computer=False)
        if new.opponent and name_key(new.opponent) == COMPUTER:
            other.computer = True
        elif new.opponent:
            other.reserve(named_player(session, new.opponent))
        game = challenge(session, terms, member, other, new.salt)
        if game.status == GameStatus.OPEN:
            _require_few_open(session, member, club.settings.max_open_games)
    return game


def challenge(session: Session, terms: Terms, member: Member, other: Seat, salt: str) -> StoredGame:
    """Open a game against whoever `other` is kept for. If that needs no answer, it starts."""
    side = Side(other.side).enemy
    own = Seat(side=side, computer=False)
    own.sit(session.get_one(User, member.id))
    text = f"{member.name} opened the game, on the {side.label} side."
    loaded = _opened(session, terms, member, [own, other], salt, text)
    if loaded.stored.is_solitaire:
        other.joined = True
        if other.computer:
            other.standing_orders = standing_orders(terms.set_up, side.enemy).model_dump(
                mode="json"
            )
        name = COMPUTER_NAME if other.computer else member.name
        record(loaded, member, start(loaded, side.enemy, name, ""))
    else:
        text = f"{member.name} invites you to play the {side.enemy.label} side."
        tell(session, loaded.stored, other.user_id, Topic.INVITATION, "An invitation", text)
    return loaded.stored


def arrange_game(
    session: Session, terms: Terms, players: Mapping[Side, tuple[User, str]], text: str
) -> StoredGame:
    """Start a game between two members, each with a salt, who have agreed to it beforehand."""
    seats = [Seat(side=side, computer=False) for side in Side]
    for seat in seats:
        seat.sit(players[Side(seat.side)][0])
    (_, first_salt), (second, second_salt) = players[Side.AXIS], players[Side.SOVIET]
    loaded = _opened(session, terms, SERVER, seats, first_salt, text)
    record(loaded, SERVER, start(loaded, Side.SOVIET, second.name, second_salt))
    return loaded.stored


def blank_game(session: Session, terms: Terms, seats: list[Seat]) -> StoredGame:
    """A game row that lacks only its first revision."""
    game_id, scenario = secrets.token_hex(6), terms.set_up.scenario
    game = StoredGame(
        id=game_id,
        scenario_digest=terms.digest or keep(session, scenario),
        private=terms.private,
        invitation=secrets.token_urlsafe(16) if terms.private else None,
        revision=-1,
        rolls_made=0,
        seats=sorted(seats, key=lambda seat: seat.side),
    )
    game.rated = terms.rated and not game.is_solitaire
    days = None if game.is_solitaire else terms.days_per_turn
    game.view = {
        "id": game_id,
        "scenario": scenario.id,
        "game": scenario.game,
        "game_title": scenario.game_title,
        "title": scenario.title,
        "options": scenario.settings,
        "private": terms.private,
        "rated": game.rated,
        "imported": False,
        "tournament": terms.tournament and terms.tournament.model_dump(),
        **(Clock(days_per_turn=days).as_field() if days else {"clock": None}),
        **dict.fromkeys(("active", "result", "proposal", "rematch")),
        "undoable": False,
        "last_seq": 0,
    }
    return game


def _opened(
    session: Session, terms: Terms, member: Member, seats: list[Seat], salt: str, text: str
) -> LoadedGame:
    loaded = LoadedGame(session, blank_game(session, terms, seats))
    side = None if member is SERVER else Side(seats[0].side)
    events = [Event(type="open", text=text, side=side)]
    events.append(commitment_event(begin_epoch(loaded.stored, [salt])))
    record(
        loaded, member, Change(order={"type": "open"}, side=side, events=events, game=terms.set_up)
    )
    return loaded


def _require_few_open(session: Session, member: Member, most: int) -> None:
    waiting = select(func.count()).select_from(Seat).join(StoredGame)
    waiting = waiting.where(
        Seat.user_id == member.id, Seat.joined, StoredGame.status == GameStatus.OPEN
    )
    if session.execute(waiting).scalar_one() > most:
        detail = f"You have {most} games that wait for an opponent. Call one off first."
        raise Problem(HTTPStatus.CONFLICT, detail)
