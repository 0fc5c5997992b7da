"""Writes that wait together share one transaction, and so one wait for the disk."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, exc
from sqlalchemy.orm import Session

from app.platform.database import UNAVAILABLE, Database

LARGEST_GROUP = 64

_Result = TypeVar("_Result")
Write = Callable[[Session], _Result | None]
Preparation = Callable[[Session], Write[_Result]]

_log = logging.getLogger(__name__)


class _Waiting(NamedTuple):
    prepare: Preparation[Any]
    future: Future[Any]
    deadline: float


class GroupCommit:
    """One thread serves the writes, first come, first served, on a connection that it keeps."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: SimpleQueue[_Waiting | None] = SimpleQueue()
        self._connection: Connection | None = None

    def submit(self, prepare: Preparation[_Result]) -> Future[_Result | None]:
        """`prepare` reads, outside the write lock, and returns the function that writes.

        The future has that function's result once it is on disk. A result of None means that
        nothing was written, and that the caller must try again in a transaction of its own: the
        function declined, or one of the group failed.
        """
        future: Future[_Result | None] = Future()
        self._queue.put(_Waiting(prepare, future, time.monotonic() + self._database.wait_seconds))
        return future

    @contextmanager
    def running(self) -> Iterator[None]:
        """On leaving, what has been submitted is still written."""
        thread = threading.Thread(target=self._serve, name="group commit")
        thread.start()
        try:
            yield
        finally:
            self._queue.put(None)
            thread.join()

    def _serve(self) -> None:
        is_stopping = False
        while not is_stopping:
            writes: dict[Future[Any], Write[Any]] = {}
            # Those that arrive while the first are prepared join the same group.
            while not writes or (len(writes) < LARGEST_GROUP and not self._queue.empty()):
                if (waiting := self._queue.get()) is None:
                    is_stopping = True
                    break
                if write := self._prepared(waiting):
                    writes[waiting.future] = write
            if writes:
                self._commit(writes)
        self._disconnect()

    def _prepared(self, waiting: _Waiting) -> Write[Any] | None:
        if not waiting.future.set_running_or_notify_cancel():
            return None
        try:
            if time.monotonic() > waiting.deadline:
                raise exc.TimeoutError("too many writers are waiting")
            with self._database.reading() as session:
                return waiting.prepare(session)
        except Exception as error:
            waiting.future.set_exception(error)
            return None

    def _commit(self, writes: dict[Future[Any], Write[Any]]) -> None:
        try:
            with self._database.writing_on(self._writer) as session:
                results = [write(session) for write in writes.values()]
        except Exception as error:
            # A connection that was lost while it lay idle says nothing of the database.
            was_lost = self._connection is not None and self._connection.invalidated
            self._disconnect()
            if isinstance(error, UNAVAILABLE) and not was_lost:
                for future in writes:
                    future.set_exception(error)
                return
            _log.debug("A group of writes failed, and each is tried alone", exc_info=True)
            results = [None] * len(writes)
        for future, result in zip(writes, results, strict=True):
            future.set_result(result)

    def _writer(self) -> Connection:
        self._connection = self._connection or self._database.writer()
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(*UNAVAILABLE):
                connection.close()
