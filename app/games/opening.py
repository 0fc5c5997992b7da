"""Opening a new game."""

import secrets
from http import HTTPStatus

from sqlalchemy.orm import Session

from app.accounts.models import User
from app.accounts.schemas import COMPUTER, Member, name_key
from app.accounts.service import find_user
from app.club import Club
from app.games import history
from app.games.commands import Join
from app.games.dice import begin_epoch
from app.games.models import DiceEpoch, Seat, StoredGame
from app.games.schemas import NewGame
from app.games.table import GameTable
from app.problems import Problem, cause_of
from app.scenarios.versions import keep
from rules import registry
from rules.core.events import Event
from rules.core.game import Game
from rules.core.scenario import Scenario

_INVALID = HTTPStatus.UNPROCESSABLE_ENTITY


def open_game(club: Club, member: Member, new: NewGame) -> StoredGame:
    set_up = _with_options(club.catalog.find(new.scenario, _INVALID), new.options)
    with club.database.writing() as session:
        opponent = _opponent(session, new.opponent)
        seats = [
            Seat(side=new.side, user=session.get_one(User, member.id), joined=True),
            Seat(side=new.side.enemy, user=opponent, joined=False),
        ]
        game = blank_game(session, set_up.scenario, seats, private=new.private)
        text = f"{member.name} opened the game, on the {new.side.label} side."
        events = [Event(type="open", text=text, side=new.side)]
        events.append(commitment_event(begin_epoch(game, [new.salt])))
        change = history.Change(order={"type": "open"}, side=new.side, events=events, game=set_up)
        history.append(session, game, member, change)
        if opponent and opponent.id == member.id:
            change = Join(salt="").perform(GameTable(session, game), member, new.side.enemy)
            history.append(session, game, member, change)
    return game


def blank_game(
    session: Session, scenario: Scenario, seats: list[Seat], *, private: bool
) -> StoredGame:
    """A game row that lacks only its first revision."""
    game_id = secrets.token_hex(6)
    return StoredGame(
        id=game_id,
        scenario_digest=keep(session, scenario),
        private=private,
        invitation=secrets.token_urlsafe(16) if private else None,
        revision=-1,
        rolls_made=0,
        seats=sorted(seats, key=lambda seat: seat.side),
        view={
            "id": game_id,
            "scenario": scenario.id,
            "game": scenario.game,
            "game_title": scenario.game_title,
            "title": scenario.title,
            "last_turn": scenario.last_turn,
            "options": scenario.settings,
            "private": private,
            "imported": False,
            "last_seq": 0,
        },
    )


def commitment_event(epoch: DiceEpoch) -> Event:
    text = f"The dice from roll {epoch.first_roll} on are committed to {epoch.commitment}."
    return Event(type="dice", text=text)


def _with_options(game: Game, chosen: dict[str, bool | str]) -> Game:
    if not chosen:
        return game
    try:
        return registry.set_up(game.scenario.model_dump(exclude_unset=True) | {"chosen": chosen})
    except ValueError as error:
        raise Problem(_INVALID, f"These options cannot be used: {cause_of(error)}") from error


def _opponent(session: Session, name: str | None) -> User | None:
    if name is None:
        return None
    if name_key(name) == COMPUTER:
        raise Problem(_INVALID, "This server has no computer opponent.")
    user = find_user(session, name)
    if user is None:
        raise Problem(_INVALID, f"There is no member named {name}.")
    return user
