"""Group commit: the writes of all tables share a transaction, off the reactor thread."""

from collections.abc import Callable, Hashable, Sequence
from sqlite3 import Cursor, DataError, IntegrityError, InterfaceError, ProgrammingError
from typing import TypeAlias

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from pokernet.room.environment import Meter
from pokernet.room.timer import Timer
from pokernet.storage.pacer import CommitPacer

# Each write's statement, its parameters, and the game that it belongs to.
_Batch: TypeAlias = dict[Hashable, tuple[str, Sequence[object], int | None]]

RETRY_SECONDS = 1

# These are the fault of a write, where a full disk or a lock is the fault of the moment.
_HOPELESS = DataError, IntegrityError, InterfaceError, OverflowError, ProgrammingError, UnicodeError


class _Unwritable(Exception):
    """The write under this key can never succeed."""

    def __init__(self, key: Hashable, cause: Exception) -> None:
        super().__init__(str(cause))
        self.key = key


class Writer:
    """The queue of writes, and the loop that commits them and tells whoever waits."""

    _log = Logger()

    def __init__(self, pool: ConnectionPool, clock: IReactorTime, meter: Meter) -> None:
        self.is_failing = False
        self.pacer = CommitPacer()
        self.health_observers: list[Callable[[], None]] = []
        self.fault_observers: list[Callable[[int], None]] = []
        self._pool = pool
        self._clock = clock
        self._meter = meter
        self._timer = Timer(clock)
        self._queued: _Batch = {}
        self._waiters: list[Deferred[None]] = []
        self._attempts: dict[Deferred[None], None] = {}
        self._is_due = False
        self._is_writing = False
        self._closed: Deferred[None] | None = None
        self._last_began = self._last_due = 0.0

    def queue(
        self, key: Hashable, statement: str, parameters: Sequence[object], game: int | None = None
    ) -> None:
        """Queue a write that is harmless to repeat. It replaces any queued under the same key."""
        if self._closed is None:
            self._queued.pop(key, None)
            self._queued[key] = statement, parameters, game
            self._schedule()

    def commit(self) -> Deferred[None]:
        if not (self._queued or self._is_writing or self._closed):
            return succeed(None)
        waiter: Deferred[None] = Deferred()
        if self._closed is None:
            self._waiters.append(waiter)
        return waiter

    def attempt(self) -> Deferred[None]:
        if self.is_failing:
            return succeed(None)
        attempted: Deferred[None] = Deferred()
        self._attempts[attempted] = None
        self.commit().addCallback(lambda _: self._end_attempt(attempted))
        return attempted

    def seconds_until_commit(self) -> float:
        gap = self.pacer.gap
        return gap and max(0, self._last_due + gap - self._clock.seconds())

    def close(self) -> Deferred[None]:
        closed: Deferred[None] = Deferred()
        self._closed = closed
        self._timer.cancel()
        if not self._is_writing:
            self._write()
        return closed

    def _schedule(self) -> None:
        if self._is_due or self._is_writing:
            return
        now = self._clock.seconds()
        self.pacer.review(now)
        self._is_due = True
        wait = RETRY_SECONDS if self.is_failing else self.seconds_until_commit()
        self._timer.start(wait, self._write_when_due, now + wait)

    def _write_when_due(self, due: float) -> None:
        # The gap runs from here, so that serving the moves that share a commit does not widen it.
        self._last_due = due
        self._write()

    def _write(self) -> None:
        batch, self._queued = self._queued, {}
        waiters, self._waiters = self._waiters, []
        self._is_due, self._is_writing = False, True
        self._last_began = self._clock.seconds()
        self._pool.runInteraction(_execute, batch).addCallbacks(
            self._written, self._failed, callbackArgs=(waiters,), errbackArgs=(batch, waiters)
        )

    def _written(self, _: None, waiters: list[Deferred[None]]) -> None:
        self._meter.commit_took(self._clock.seconds() - self._last_began)
        if self.is_failing:
            self._log.warn("The database can be written again; play goes on")
            self._set_failing(False)
        for waiter in waiters:
            waiter.callback(None)
        self._is_writing = False
        if not (self._queued or self._waiters):
            if self._closed is not None:
                self._closed.callback(None)
        elif self._closed is not None:
            self._write()
        else:
            self._schedule()

    def _failed(self, failure: Failure, batch: _Batch, waiters: list[Deferred[None]]) -> None:
        self._queued = {key: batch[key] for key in batch if key not in self._queued} | self._queued
        self._waiters = waiters + self._waiters
        if isinstance(failure.value, _Unwritable):
            self._give_up(failure.value, batch)
            self._write()
            return
        if not self.is_failing:
            self._log.error(
                "The database cannot be written, so play is paused: {why}",
                why=failure.getErrorMessage(),
            )
            self._set_failing(True)
            for attempted in list(self._attempts):
                self._end_attempt(attempted)
        self._is_writing = False
        if self._closed is not None:
            self._closed.callback(None)
        else:
            self._schedule()

    def _give_up(self, fault: _Unwritable, batch: _Batch) -> None:
        """Drop a hopeless write. Its game's other writes depend on it, so they go too."""
        game = batch[fault.key][2]
        self._log.error("A write was dropped, as it can never succeed: {why}", why=str(fault))
        if game is None:
            if self._queued[fault.key] is batch[fault.key]:
                del self._queued[fault.key]
            return
        self._queued = {key: write for key, write in self._queued.items() if write[2] != game}
        for observer in self.fault_observers:
            observer(game)

    def _end_attempt(self, attempted: Deferred[None]) -> None:
        if attempted in self._attempts:
            del self._attempts[attempted]
            attempted.callback(None)

    def _set_failing(self, failing: bool) -> None:
        self.is_failing = failing
        for observer in self.health_observers:
            observer()


def _execute(cursor: Cursor, batch: _Batch) -> None:
    execute = cursor.execute
    for key, (statement, parameters, _) in batch.items():
        try:
            execute(statement, parameters)
        except _HOPELESS as error:
            raise _Unwritable(key, error) from None
