"""Claiming a game on time. Nothing ever claims it for the player."""

from dataclasses import dataclass
from http import HTTPStatus

from app.accounts.schemas import Member
from app.clocks.clock import Clock, in_words
from app.database import now
from app.games.access import own_side, require_playing
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import StoredGame
from app.problems import Problem
from rules.core.state import Result
from rules.core.units import Side


@dataclass(frozen=True)
class ClaimTimeout:
    def admit(self, game: StoredGame, member: Member) -> Side:
        return own_side(game, member)

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        require_playing(loaded.stored)
        clock = Clock.of(loaded.stored.view)
        if clock is None or clock.deadline is None:
            raise Problem(HTTPStatus.CONFLICT, "This game has no clock.")
        if side == loaded.stored.active:
            raise Problem(HTTPStatus.CONFLICT, "It is your own clock that is running.")
        if not clock.has_run_out:
            detail = f"Your opponent still has about {in_words(clock.deadline - now())}."
            raise Problem(HTTPStatus.CONFLICT, detail)
        reason = f"The {side.enemy.label} side ran out of time."
        return Change.ending("timeout", side, Result(winner=side, reason=reason))
