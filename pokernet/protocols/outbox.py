"""What is waiting to go to one client."""

from collections.abc import Callable

from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from zope.interface import implementer

from pokernet.protocols.scheduler import RequestScheduler
from pokernet.twisted_internals import DirectWriter


@implementer(IPushProducer)
class Outbox:
    """
    A buffer that gathers a client's output for one write in each turn of the reactor.

    It keeps the output while the client is behind, and calls ``overflowed`` if that is too much.
    """

    __slots__ = (
        *("_commits_awaited", "_is_paused", "_is_promising", "_is_sealed", "_most_unsent"),
        *("_overflowed", "_parts", "_scheduler", "_transport", "_writer", "size"),
    )

    def __init__(
        self, transport: ITransport, scheduler: RequestScheduler, overflowed: Callable[[], None]
    ) -> None:
        self.size = 0
        # A bytearray that was emptied and used again would pin its block, and fragment the heap.
        self._parts: list[bytes | bytearray] = []
        self._transport = transport
        self._writer = DirectWriter(transport)
        self._scheduler = scheduler
        self._overflowed = overflowed
        self._most_unsent = scheduler.service.config.limits.unsent_bytes
        self._is_promising = False
        self._commits_awaited = 0
        self._is_paused = False
        self._is_sealed = False
        IConsumer(transport).registerProducer(self, True)

    def add(self, data: bytes) -> None:
        if data and not self._is_sealed:
            self._parts.append(data)
            self.size += len(data)
            self._scheduler.flush_soon(self)

    def hold_until_stored(self) -> None:
        """Keep back the output until all that happens in this turn is stored."""
        self._is_promising = True

    def seal(self) -> None:
        """Discard whatever is added from now on."""
        self._is_sealed = True

    def flush(self) -> None:
        if self._is_promising:
            self._is_promising = False
            self._commits_awaited += 1
            self._scheduler.service.stored().addCallback(self._committed)
        elif not (self._is_paused or self._commits_awaited):
            self._write()
        elif self._is_paused and self.size > self._most_unsent:
            self._overflowed()
        elif self._is_paused and self._parts:
            self._merge_parts()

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
        # A closed connection may wait long for the garbage collector.
        self._parts, self.size = [], 0
        self._writer.release()

    def _write(self) -> None:
        if parts := self._parts:
            self._parts, self.size = [], 0
            self._writer.write(b"".join(parts))

    def _merge_parts(self) -> None:
        """Many small parts would take several times their size in memory."""
        first, *rest = self._parts
        merged = first if isinstance(first, bytearray) else bytearray(first)
        merged += b"".join(rest)
        self._parts = [merged]

    def _committed(self, _: None) -> None:
        self._commits_awaited -= 1
        self.flush()
