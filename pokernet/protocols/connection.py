"""What the connections of all protocols have in common: admission, order and closing."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Coroutine
from enum import Enum, auto
from typing import Any, Generic, TypeAlias, TypeVar

from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from zope.interface import implementer

from pokernet.protocols.deadlines import Deadlines
from pokernet.protocols.inbox import Inbox
from pokernet.protocols.outbox import Outbox
from pokernet.protocols.scheduler import RequestScheduler
from pokernet.protocols.transports import tune_tcp
from pokernet.room.events import Announcement, News
from pokernet.room.requests import (
    Abilities,
    IConnection,
    Reason,
    Receipt,
    Refusal,
    Timer,
    weakly,
    without_receipt,
)
from pokernet.room.views import Player

Request = TypeVar("Request")
Handling: TypeAlias = Deferred[Any] | Coroutine[Deferred[Any], Any, Any] | None

PROXY_HEADER_SECONDS = 1
GOODBYE_SECONDS = 5
LINGER_SECONDS = 1
# How many requests may be served ahead of other clients, for a player whose time is running out.
URGENT_REQUESTS = 32
_REPLY_BYTES_PER_UNIT = 1024
_DELAYED = Announcement(
    "The server cannot save what you have just done. You will hear more from it once it can."
)


class _Stage(Enum):
    """Where a connection is in its life. It only moves down this list."""

    # Not yet counted against its address, which a PROXY header may still change.
    ARRIVING = auto()
    ADMITTED = auto()
    # The client will send no more, and is owed its replies.
    FINISHING = auto()
    # Out of the room, with its last output held until the store has caught up.
    LEAVING = auto()
    CLOSED = auto()


class _Work(Enum):
    """What is happening to a connection's oldest request."""

    NONE = auto()
    # It waits for the connection's output to be released.
    HELD = auto()
    SCHEDULED = auto()
    HANDLING = auto()


@implementer(IConnection)
class Connection(ABC, Generic[Request]):
    """
    One client, from its socket's opening to its close.

    A Twisted protocol cuts the inbox's bytes into requests, and calls ``open``, ``receive``
    and ``lost``. A subclass handles each request in order, translates the news, and passes
    the bytes to ``send``. It never waits for the store, as the ``Outbox`` does that.
    """

    # Past 30 ordinary attributes, Python gives each object a large and slow dict of its own.
    __slots__ = (
        *("_deadlines", "_has_been_welcomed", "_inbox", "_lingers", "_outbox", "_request_bytes"),
        *("_requests", "_scheduler", "_stage", "_timer", "_work", "address", "most_queued"),
        *("player", "send", "service", "transport"),
    )

    protocol: str
    abilities: Abilities

    _log = Logger()

    def __init__(self, scheduler: RequestScheduler, inbox: Inbox) -> None:
        self.service = service = scheduler.service
        self.transport = inbox.transport
        self.address = inbox.address
        self.player: Player | None = None
        self.most_queued = service.config.limits.queued_requests
        self._scheduler = scheduler
        self._inbox = inbox
        self._outbox = Outbox(self.transport, scheduler, self)
        # Not a method, as it is called for every player on every move. No subclass can override it.
        self.send = self._outbox.add
        self._requests: deque[tuple[Request, int]] = deque()
        self._request_bytes = 0
        self._stage = _Stage.ARRIVING
        self._work = _Work.NONE
        self._lingers = False
        self._has_been_welcomed = False
        self._deadlines = Deadlines(
            service.clock, service.config.limits, weakly(self.warn_idle), weakly(self.dismiss)
        )
        self._timer = Timer(service.clock)

    @abstractmethod
    def handle(self, request: Request) -> Handling:
        """Act on a request, or raise a ``Refusal``. The next waits for whatever is returned."""

    @abstractmethod
    def refuse(self, request: Request, refusal: Refusal) -> None:
        """Answer a request that was refused."""

    @abstractmethod
    def say_goodbye(self, why: Refusal) -> None:
        """Send the reason for which the connection is about to close."""

    @abstractmethod
    def notify(self, news: News) -> None: ...

    def warn_idle(self, seconds_left: int) -> None:
        """Tell the client, if it can be told, that it will be closed unless it speaks."""

    def closed(self) -> None:
        """Let go of anything that a subclass holds. Called once, whoever closed."""

    @property
    def is_open(self) -> bool:
        return self._stage is not _Stage.CLOSED and self._stage is not _Stage.LEAVING

    def logged_in(self) -> Player:
        if self.player is None:
            raise Refusal(Reason.NOT_LOGGED_IN, "You are not logged in")
        return self.player

    def open(self) -> None:
        """Admit the client or dismiss it; ``is_open`` says which."""
        if isinstance(self.transport, ProtocolWrapper):
            self._timer.start(PROXY_HEADER_SECONDS, self._admit)
        else:
            self._admit()

    def receive(self, request: Request, size: int) -> None:
        if self._stage is _Stage.ARRIVING:
            self._admit()
        if not self.is_open:
            return
        self._deadlines.note_request()
        self._requests.append((request, size))
        self._request_bytes += size
        if (
            len(self._requests) > self.most_queued
            or self._request_bytes > self.service.config.limits.queued_request_bytes
        ):
            self.dismiss(Refusal(Reason.FLOOD, "Too many requests are waiting for replies"))
        else:
            self._schedule_next()

    def serve_waiting_move(self) -> None:
        self._inbox.catch_up()
        for _ in range(URGENT_REQUESTS):
            self._serve_oldest()

    def finish(self) -> None:
        """The client will send no more: close once it has its replies."""
        if self.is_open:
            self._stage = _Stage.FINISHING
            self._schedule_next()

    def lost(self) -> None:
        self._timer.cancel()
        self._leave_room()
        self._stage = _Stage.CLOSED
        self.service.gate.release(self)

    def dismiss(self, why: Refusal) -> None:
        if self.is_open:
            self.service.env.meter.refused(why.reason)
            self.say_goodbye(why)
            self.close(linger=why.reason in (Reason.BAD_INPUT, Reason.FLOOD))

    def close(self, *, linger: bool = False) -> None:
        """
        Send what is left, and close.

        Closing on a client that is still sending resets it, perhaps before it has read
        why. With ``linger``, the socket stays open for a moment, unread.
        """
        if not self.is_open:
            return
        self._leave_room()
        self._stage, self._lingers = _Stage.LEAVING, linger
        self._timer.start(GOODBYE_SECONDS, self._abort)
        self._hang_up()

    # What the outbox reports.

    def overflowed(self) -> None:
        if self.is_open:
            self.service.env.meter.refused(Reason.SLOW_READER)
            self._abort()

    def released(self) -> None:
        if self._stage is _Stage.LEAVING:
            self._hang_up()
        elif self._work is _Work.HELD:
            self._submit_oldest()
        else:
            self._schedule_next()

    def write_lost(self) -> None:
        self.dismiss(Refusal(Reason.INTERNAL_ERROR, "The server could not save what you did"))

    def write_delayed(self) -> None:
        # Before that, a client could make nothing of it.
        if self._has_been_welcomed and self.is_open:
            with self._outbox.out_of_turn():
                News((_DELAYED,)).deliver([self])

    def _hang_up(self) -> None:
        self._outbox.flush()
        if self._outbox.is_held:
            return
        self._stage = _Stage.CLOSED
        if self._lingers and self._outbox.shut_down():
            self.transport.pauseProducing()
            self.service.gate.recount(self, logged_in=False)
            self._timer.start(LINGER_SECONDS, self._abort)
        else:
            self._outbox.close()

    def _admit(self) -> None:
        self._timer.cancel()
        self._stage = _Stage.ADMITTED
        self.address = self._inbox.address
        try:
            self.service.gate.admit(self)
        except Refusal as refusal:
            self.dismiss(refusal)
            return
        tune_tcp(self.transport)
        self._deadlines.start()

    def _schedule_next(self) -> None:
        if self._work is not _Work.NONE:
            return
        if not self._requests:
            if self._stage is _Stage.FINISHING and not self._outbox.is_held:
                self.close()
        elif self._outbox.is_held:
            self._work = _Work.HELD
        else:
            self._submit_oldest()

    def _submit_oldest(self) -> None:
        self._work = _Work.SCHEDULED
        self._scheduler.requests.submit(self.address, self._serve_oldest)

    def _serve_oldest(self) -> int:
        """Handle the oldest request if one is scheduled, and return the cost in units."""
        if self._work not in (_Work.SCHEDULED, _Work.HELD) or not self._requests:
            return 0
        self._work = _Work.HANDLING
        self._has_been_welcomed = self.player is not None
        request, size = self._requests.popleft()
        self._request_bytes -= size
        unsent = len(self._outbox.unsent)
        receipt = Receipt(self.service.env.store, self._outbox.hold_until)
        try:
            done = receipt.covering(self._begin, request)
        except Exception:
            done = None
            self._failed(Failure(), request)
        if done is None:
            self._served(None, request, receipt)
        else:
            done.addBoth(self._served, request, receipt)
        return 1 + max(0, len(self._outbox.unsent) - unsent) // _REPLY_BYTES_PER_UNIT

    def _begin(self, request: Request) -> Deferred[Any] | None:
        handling = self.handle(request)
        if handling is None or isinstance(handling, Deferred):
            return handling
        return Deferred.fromCoroutine(handling)

    def _served(self, outcome: object, request: Request, receipt: Receipt) -> None:
        receipt.close()
        if isinstance(outcome, Failure):
            self._failed(outcome, request)
        self._work = _Work.NONE
        if self.player is not None:
            self._deadlines.note_login()
        self._schedule_next()

    def _failed(self, failure: Failure, request: Request) -> None:
        refusal = failure.value
        if not isinstance(refusal, Refusal):
            self._log.failure("A {protocol} request failed", failure, protocol=self.protocol)
            refusal = Refusal(Reason.INTERNAL_ERROR, "The server failed; the fault is not yours")
        self.service.env.meter.refused(refusal.reason)
        if self.is_open:
            with self._log.failuresHandled("A refusal could not be sent") as refusing:
                self.refuse(request, refusal)
            if refusing.failed:
                # The client would wait for ever, or take the next reply for this one.
                self._abort()

    def _leave_room(self) -> None:
        if not self.is_open:
            return
        self._stage = _Stage.CLOSED
        self._deadlines.stop()
        self._inbox.close()
        self._outbox.seal()
        self._requests.clear()
        self.service.gate.release(self)
        self.service.lists.unsubscribe(self)
        self.service.chat.lobby.unsubscribe(self)
        # A failure here must not reach the scheduler, which has other clients to serve.
        with self._log.failuresHandled("A connection could not be let go"):
            if self.player is not None:
                with without_receipt():
                    self.service.logins.connection_lost(self.player)
            self.closed()

    def _abort(self) -> None:
        self._leave_room()
        self._stage = _Stage.CLOSED
        self._timer.cancel()
        self.transport.abortConnection()
