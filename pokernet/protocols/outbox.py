"""What is waiting to go to one client."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol
from weakref import ref

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from zope.interface import implementer

from pokernet.protocols.scheduler import RequestScheduler
from pokernet.twisted_internals import DirectWriter


class OutboxOwner(Protocol):
    """The connection, as its outbox reports to it."""

    def overflowed(self) -> None:
        """Too much is waiting to go out."""

    def released(self) -> None:
        """What the output was held for is stored."""

    def write_lost(self) -> None:
        """A write of the client's can never succeed, so all that was waiting has been dropped."""

    def write_delayed(self) -> None:
        """A write of the client's has failed, and its output is held until one works."""


@implementer(IPushProducer)
class Outbox:
    """
    A buffer that gathers a client's output for one write in each turn of the reactor.

    Nothing goes out ahead of the disk. Output is held until the client's own writes are stored,
    however long that takes. It is also held for any change that the room has already made,
    unless the store is failing, when reading and chat must still work.
    """

    __slots__ = (
        *("_awaited", "_catching_up", "_held", "_is_paused", "_is_sealed", "_most_unsent"),
        *("_owner", "_scheduler", "_store", "_transport", "unsent", "_writer"),
    )

    def __init__(
        self, transport: ITransport, scheduler: RequestScheduler, owner: OutboxOwner
    ) -> None:
        # Replaced once sent. If it were emptied it would pin its block, and fragment the heap.
        self.unsent = bytearray()
        # Set apart from later output, or a room that kept changing would hold it for ever.
        self._held = b""
        self._transport = transport
        self._writer = DirectWriter(transport)
        self._scheduler = scheduler
        self._store = scheduler.service.env.store
        self._owner = ref(owner)
        self._most_unsent = scheduler.service.config.limits.unsent_bytes
        self._awaited: set[Deferred[bool]] = set()
        self._catching_up: Deferred[bool] | None = None
        self._is_paused = False
        self._is_sealed = False
        IConsumer(transport).registerProducer(self, True)

    @property
    def is_held(self) -> bool:
        return bool(self._awaited)

    def add(self, data: bytes) -> None:
        if data and not self._is_sealed:
            self.unsent += data
            self._scheduler.flush_soon(self)

    def hold_until(self, stored: Deferred[bool]) -> None:
        self._awaited.add(stored)
        self._scheduler.held[self] = None
        stored.addCallback(self._stop_awaiting, stored)

    @contextmanager
    def out_of_turn(self) -> Iterator[None]:
        """Send what is added in the block ahead of all that is waiting."""
        waiting, self.unsent = self.unsent, bytearray()
        try:
            yield
        finally:
            self._write()
            self.unsent = waiting

    def seal(self) -> None:
        """Discard whatever is added from now on."""
        self._is_sealed = True

    def flush(self) -> None:
        store = self._store
        if store.is_behind and self.unsent and not self._held and not store.is_failing:
            self._held, self.unsent = bytes(self.unsent), bytearray()
            self._catching_up = store.catch_up()
            self.hold_until(self._catching_up)
        if not (self._is_paused or self._awaited):
            self._write()
            return
        is_full = len(self._held) + len(self.unsent) > self._most_unsent
        if is_full and (self._is_paused or store.is_failing) and (owner := self._owner()):
            owner.overflowed()

    def store_failed(self) -> None:
        if self._awaited - {self._catching_up}:
            if owner := self._owner():
                owner.write_delayed()
        elif self._catching_up is not None:
            self._stop_awaiting(True, self._catching_up)

    def shut_down(self) -> bool:
        """Send what is left and then the end of the stream, if that can be done at once."""
        self._write()
        return self._writer.shut_down()

    def close(self) -> None:
        """Hand over what is left, and have the transport close once it is sent."""
        self._write()
        IConsumer(self._transport).unregisterProducer()
        self._transport.loseConnection()

    def pauseProducing(self) -> None:
        self._is_paused = True

    def resumeProducing(self) -> None:
        self._is_paused = False
        self.flush()

    def stopProducing(self) -> None:
        # A request that is still being handled keeps a closed connection alive.
        self._discard()
        self._writer.release()

    def _stop_awaiting(self, is_stored: bool, awaited: Deferred[bool]) -> None:
        if awaited not in self._awaited:
            return
        if not is_stored:
            # The client's other writes no longer matter, as nothing is left to confirm them.
            self._awaited = {awaited}
            self._discard()
            if owner := self._owner():
                owner.write_lost()
        self._awaited.remove(awaited)
        if self._awaited:
            return
        del self._scheduler.held[self]
        held, self._held, self._catching_up = self._held, b"", None
        if self._is_paused:
            self.unsent[:0] = held
        elif held:
            self._writer.write(held)
        if owner := self._owner():
            owner.released()
        self.flush()

    def _discard(self) -> None:
        self.unsent, self._held = bytearray(), b""

    def _write(self) -> None:
        if data := self.unsent:
            self.unsent = bytearray()
            self._writer.write(data)
