"""What is waiting to go to one client."""

from collections.abc import Callable
from enum import Enum, auto

from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from zope.interface import implementer

from pokernet.protocols.scheduler import RequestScheduler
from pokernet.twisted_internals import DirectWriter


class _Hold(Enum):
    """How far a wait for the store has come."""

    # The output promises something that has yet to be handed to the store.
    PROMISING = auto()
    AWAITING_COMMIT = auto()


@implementer(IPushProducer)
class Outbox:
    """
    A buffer that gathers a client's output for one write in each turn of the reactor.

    It keeps the output while the client is behind, and calls ``overflowed`` if that is too much.
    """

    __slots__ = (
        *("_hold", "_is_paused", "_is_sealed", "_overflowed", "_scheduler"),
        *("_transport", "_writer", "unsent"),
    )

    def __init__(
        self, transport: ITransport, scheduler: RequestScheduler, overflowed: Callable[[], None]
    ) -> None:
        self.unsent = bytearray()
        self._transport = transport
        self._writer = DirectWriter(transport)
        self._scheduler = scheduler
        self._overflowed = overflowed
        self._hold: _Hold | None = None
        self._is_paused = False
        self._is_sealed = False
        IConsumer(transport).registerProducer(self, True)

    def add(self, data: bytes) -> None:
        if data and not self._is_sealed:
            self.unsent += data
            self._scheduler.flush_soon(self)

    def hold_until_stored(self) -> None:
        self._hold = _Hold.PROMISING

    def seal(self) -> None:
        """Discard whatever is added from now on."""
        self._is_sealed = True

    def flush(self) -> None:
        if self._hold is not None:
            self._await_commit()
        elif self._is_paused:
            if len(self.unsent) > self._scheduler.service.config.limits.unsent_bytes:
                self._overflowed()
        elif data := bytes(self.unsent):
            self.unsent.clear()
            self._writer.write(data)

    def shut_down(self) -> bool:
        """Send what is left and then the end of the stream, if that can be done at once."""
        self._flush_regardless()
        return self._writer.shut_down()

    def close(self) -> None:
        """Hand over what is left, and have the transport close once it is sent."""
        self._flush_regardless()
        IConsumer(self._transport).unregisterProducer()
        self._transport.loseConnection()

    def pauseProducing(self) -> None:
        self._is_paused = True

    def resumeProducing(self) -> None:
        self._is_paused = False
        self.flush()

    def stopProducing(self) -> None:
        # A closed connection may wait long for the garbage collector.
        self.unsent.clear()
        self._writer.release()

    def _flush_regardless(self) -> None:
        self._hold = None
        self.resumeProducing()

    def _await_commit(self) -> None:
        if self._hold is _Hold.PROMISING:
            self._hold = _Hold.AWAITING_COMMIT
            self._scheduler.service.stored().addCallback(self._committed)

    def _committed(self, _: None) -> None:
        if self._hold is _Hold.AWAITING_COMMIT:
            self._hold = None
        self.flush()
