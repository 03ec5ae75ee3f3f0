"""Group commit: the writes of all tables share a transaction, off the reactor thread."""

from collections.abc import Callable, Hashable, Sequence
from sqlite3 import Cursor, DataError, IntegrityError, InterfaceError, ProgrammingError
from typing import TypeAlias

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from pokernet.room.basics.receipts import current_receipt
from pokernet.room.basics.timer import Timer
from pokernet.room.outside.environment import Meter
from pokernet.storage.pacer import CommitPacer

# Each write's statement, its parameters, and the game that it belongs to.
_Batch: TypeAlias = dict[Hashable, tuple[str, Sequence[object], int | None]]
# What waits to be said until a batch is stored, each with the key of the write that it promises.
_Promises: TypeAlias = dict[Deferred[bool], Hashable]

RETRY_SECONDS = 1
# A disk that hangs is no better than a full one.
HUNG_SECONDS = 5

# These are the fault of a write, where a full disk or a lock is the fault of the moment.
_HOPELESS = DataError, IntegrityError, InterfaceError, OverflowError, ProgrammingError, UnicodeError


class _Unwritable(Exception):
    """The write under this key can never succeed."""

    def __init__(self, key: Hashable, cause: Exception) -> None:
        super().__init__(str(cause))
        self.key = key


class Writer:
    """
    The queue of writes, and the loop that commits them and tells whoever waits.

    A game tells of its own writes after they are stored. Any other write is of a change that the
    room has already made, so the store ``is_behind`` until then, and commits without delay.
    """

    _log = Logger()

    def __init__(self, pool: ConnectionPool, clock: IReactorTime, meter: Meter) -> None:
        self.is_failing = self.is_behind = False
        self._pacer = CommitPacer()
        self._health_observers: list[Callable[[], None]] = []
        self._fault_observers: list[Callable[[int], None]] = []
        self._writes = pool
        self._clock = clock
        self._meter = meter
        self._timer = Timer(clock)
        self._queued: _Batch = {}
        self._waiters: list[Deferred[None]] = []
        self._promises: _Promises = {}
        # The promises of the batch that has the room's latest change, while the store is behind.
        self._catching_up: _Promises = {}
        self._is_due = False
        self._is_writing = False
        self._closed: Deferred[None] | None = None
        self._last_began = self._last_due = 0.0

    def watch_health(self, observer: Callable[[], None]) -> None:
        self._health_observers.append(observer)

    def watch_faults(self, observer: Callable[[int], None]) -> None:
        self._fault_observers.append(observer)

    def queue(
        self, key: Hashable, statement: str, parameters: Sequence[object], game: int | None = None
    ) -> None:
        """Queue a write that is harmless to repeat. It replaces any queued under the same key."""
        if (receipt := current_receipt.get()) and receipt.wait_for:
            receipt.wait_for(_promise(self._promises if self._closed is None else {}, key))
        if self._closed is not None:
            return
        self._queued.pop(key, None)
        self._queued[key] = statement, parameters, game
        if game is None and self._catching_up is not self._promises:
            self.is_behind, self._catching_up = True, self._promises
            self._is_due &= self.is_failing
        self._schedule()

    def commit(self) -> Deferred[None]:
        if not (self._queued or self._is_writing or self._closed):
            return succeed(None)
        waiter: Deferred[None] = Deferred()
        if self._closed is None:
            self._waiters.append(waiter)
        return waiter

    def catch_up(self) -> Deferred[bool]:
        return _promise(self._catching_up, None) if self.is_behind else succeed(True)

    def seconds_until_commit(self) -> float:
        """How long it is before the next commit may begin, which is 0 unless the server is busy."""
        gap = 0 if self._catching_up is self._promises else self._pacer.gap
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
        self._pacer.review(now)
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
        promises, self._promises = self._promises, {}
        self._is_due, self._is_writing = False, True
        self._last_began = self._clock.seconds()
        self._timer.start(HUNG_SECONDS, self._note_failure, f"a write has taken {HUNG_SECONDS} s")
        self._writes.runInteraction(_execute, batch).addCallbacks(
            self._written,
            self._failed,
            callbackArgs=(waiters, promises),
            errbackArgs=(batch, waiters, promises),
        )

    def _written(self, _: None, waiters: list[Deferred[None]], promises: _Promises) -> None:
        self._timer.cancel()
        self._meter.commit_took(self._clock.seconds() - self._last_began)
        if self._catching_up is promises:
            self.is_behind, self._catching_up = False, {}
        if self.is_failing:
            self._log.warn("The database can be written again; play goes on")
            self._set_failing(False)
        for waiter in waiters:
            waiter.callback(None)
        # Last, so that a client's next request finds the effects of this one published.
        for promise in promises:
            promise.callback(True)
        self._is_writing = False
        if not (self._queued or self._waiters):
            if self._closed is not None:
                self._closed.callback(None)
        elif self._closed is not None:
            self._write()
        else:
            self._schedule()

    def _failed(
        self, failure: Failure, batch: _Batch, waiters: list[Deferred[None]], promises: _Promises
    ) -> None:
        self._timer.cancel()
        self._queued = {key: batch[key] for key in batch if key not in self._queued} | self._queued
        self._waiters = waiters + self._waiters
        self._promises = promises | self._promises
        if self.is_behind:
            self._catching_up = self._promises
        if isinstance(failure.value, _Unwritable):
            self._give_up(failure.value, batch)
            self._write()
            return
        self._note_failure(failure.getErrorMessage())
        self._is_writing = False
        if self._closed is not None:
            self._closed.callback(None)
        else:
            self._schedule()

    def _give_up(self, fault: _Unwritable, batch: _Batch) -> None:
        """Drop a hopeless write. Its game's other writes depend on it, so they go too."""
        game = batch[fault.key][2]
        self._log.error("A write was dropped, as it can never succeed: {why}", why=str(fault))
        if game is not None:
            dropped = {key for key, write in self._queued.items() if write[2] == game}
        else:
            dropped = {fault.key} if self._queued[fault.key] is batch[fault.key] else set()
        for key in dropped:
            del self._queued[key]
        broken = [promise for promise, key in self._promises.items() if key in dropped]
        if game is not None:
            for observer in self._fault_observers:
                observer(game)
        for promise in broken:
            del self._promises[promise]
            promise.callback(False)

    def _note_failure(self, why: str) -> None:
        if not self.is_failing:
            self._log.error("The database cannot be written, so play is paused: {why}", why=why)
            self._set_failing(True)

    def _set_failing(self, failing: bool) -> None:
        self.is_failing = failing
        for observer in self._health_observers:
            observer()


def _promise(promises: _Promises, key: Hashable) -> Deferred[bool]:
    promise: Deferred[bool] = Deferred()
    promises[promise] = key
    return promise


def _execute(cursor: Cursor, batch: _Batch) -> None:
    execute = cursor.execute
    for key, (statement, parameters, _) in batch.items():
        try:
            execute(statement, parameters)
        except _HOPELESS as error:
            raise _Unwritable(key, error) from None
