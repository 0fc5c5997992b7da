"""Requests that keep the processor busy wait in line, and their senders take turns.

They wait on the event loop, so that no flood of them takes the threads that serve everything else.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from http import HTTPStatus

from app.platform.problems import Problem

MOST_FROM_ONE = 200
PATIENCE_SECONDS = 30


@dataclass(slots=True)
class _Sender:
    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0


class Line:
    """Only each sender's first request stands in it, so nobody waits behind another's second."""

    def __init__(self, at_once: int) -> None:
        self._places = asyncio.Semaphore(at_once)
        self._senders: defaultdict[Hashable, _Sender] = defaultdict(_Sender)

    @asynccontextmanager
    async def turn(self, who: Hashable) -> AsyncIterator[None]:
        sender = self._senders[who]
        if sender.requests >= MOST_FROM_ONE:
            raise _refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many of your requests are waiting.")
        sender.requests += 1
        try:
            async with AsyncExitStack() as held:
                await self._wait(held, sender)
                yield
        finally:
            sender.requests -= 1
            if not sender.requests:
                del self._senders[who]

    async def _wait(self, held: AsyncExitStack, sender: _Sender) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await held.enter_async_context(sender.front)
                await held.enter_async_context(self._places)
        except TimeoutError:
            raise _refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is busy.") from None


class Lines:
    """A worker has one for each kind of work, so that none holds up another."""

    def __init__(self) -> None:
        self.passwords = Line(1)
        self.known_passwords = Line(1)
        """For browsers that have signed in before."""
        self.suggestions = Line(1)
        self.spare_suggestions = Line(1)
        self.appraisals = Line(1)
        self.looks = Line(4)
        self.studies = Line(4)
        self.checks = Line(1)
        self.edits = Line(1)
        self.pictures = Line(1)


def _refusal(status: HTTPStatus, cause: str) -> Problem:
    problem = Problem(status, f"{cause} Try again in a moment.")
    problem.headers["Retry-After"] = "5"
    return problem
