"""The way of an order into the record: worked out before the lock, and committed with others."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy.orm import Session
from starlette.concurrency import run_in_threadpool

from app.members.schemas import Member
from app.platform.club import Club
from app.platform.group_commit import Write
from app.platform.problems import Problem
from app.record import store
from app.record.access import find_match, may_see
from app.record.change import Command
from app.record.drafts import Draft, draft
from app.record.history import Revision
from app.record.match import Match
from app.record.transaction import Idempotency, append, append_locked, first_attempt
from rules.core.refusal import Refusal

_Answer = TypeVar("_Answer")


@dataclass(frozen=True, slots=True)
class Submission(Generic[_Answer]):
    """The `command` may only read, since it runs again if the match has moved meanwhile.

    That second run holds the lock, so no amount of other traffic can keep it out. `answer` gets the
    revision that was made, or that the same request had made already.
    """

    game_id: str
    member: Member
    command: Command
    answer: Callable[[Session, Match, Revision], _Answer]
    once: Idempotency | None = None

    async def committed(self, club: Club) -> _Answer:
        answer = await asyncio.wrap_future(club.group_commit.submit(self._prepare))
        return await run_in_threadpool(self._alone, club) if answer is None else answer

    def wait(self, club: Club) -> _Answer:
        """As `committed`, for a thread."""
        answer = club.group_commit.submit(self._prepare).result()
        return self._alone(club) if answer is None else answer

    def _prepare(self, session: Session) -> Write[_Answer]:
        # The append will show whether the remembered match was current. A refusal would not.
        if (match := store.remembered(self.game_id)) and may_see(match, self.member):
            with suppress(Problem, Refusal):
                return self._appending(self._draft(session, match))
        match = find_match(session, self.game_id, self.member)
        if (repeated := self._repeated(session, match)) is not None:
            return lambda _: repeated
        return self._appending(self._draft(session, match))

    def _appending(self, drafted: Draft) -> Write[_Answer]:
        def write(session: Session) -> _Answer | None:
            appended = append(session, drafted, self.once)
            return self.answer(session, *appended) if appended else None

        return write

    def _alone(self, club: Club) -> _Answer:
        with club.database.writing() as session:
            match = find_match(session, self.game_id, self.member, lock=True)
            if (repeated := self._repeated(session, match)) is not None:
                return repeated
            appended = append_locked(session, self._draft(session, match), self.once)
            return self.answer(session, *appended)

    def _draft(self, session: Session, match: Match) -> Draft:
        return draft(session, match, self.member, self.command(session, match, self.member))

    def _repeated(self, session: Session, match: Match) -> _Answer | None:
        first = self.once and first_attempt(session, match, self.member, self.once)
        return self.answer(session, match, first) if first else None
