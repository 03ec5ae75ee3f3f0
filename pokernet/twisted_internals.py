"""
Every use that pokernet makes of behaviour that Twisted does not promise.

tests/test_twisted_internals.py has a test for each, which fails if Twisted changes it.
"""

import os
import socket
from collections.abc import Callable, Iterable
from select import select
from typing import Any

from twisted.internet.interfaces import (
    IAddress,
    IHalfCloseableProtocol,
    IProtocol,
    IProtocolFactory,
    ISystemHandle,
    ITransport,
)
from twisted.protocols.haproxy._wrapper import HAProxyProtocolWrapper
from twisted.protocols.policies import WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import implementer

from pokernet.awake_time import AwakeTime


def use_awake_time(reactor: Any, time: AwakeTime) -> None:
    """Keep the reactor's timers from following the date, or counting a stall. None may be set."""
    assert not reactor.getDelayedCalls(), "a call has been scheduled by the old clock"
    reactor.seconds = time.seconds
    reactor.callWhenRunning(time.start, reactor)


def rest_between_polls(reactor: Any, seconds_to_rest: Callable[[], float]) -> None:
    """
    Have a reactor with no call due rest before it polls, so that it wakes once for much work.

    Sockets that are ready and timers that fall due wait for the rest to end. A call from another
    thread ends it early, and so does a signal to stop.
    """
    poll = reactor.doIteration

    def rest_and_poll(timeout: float | None) -> None:
        if timeout != 0 and (seconds := seconds_to_rest()) > 0:
            select([reactor.waker], [], [], seconds)
            timeout = 0
        poll(timeout)

    reactor.doIteration = rest_and_poll


def limit_accepts(port: Any, most: int) -> None:
    """Set how many connections a port accepts in its next batch. Each full batch raises that."""
    port.numberAccepts = most


def read_now(transport: Any) -> None:
    """Deliver what the socket holds, ahead of the reactor. That will still notice a close."""
    if hasattr(transport, "doRead"):
        transport.doRead()


def close_after_response(request: Any) -> None:
    """Make this HTTP request its connection's last, and say so in the response."""
    request.channel.persistent = False
    request.setHeader("Connection", "close")


def forget_requests(channel: Any) -> None:
    """A channel keeps an upgraded or unanswered request for good, in a cycle."""
    channel._channel.requests.clear()
    # It is there if the request's body has yet to come.
    channel._channel._transferDecoder = None


def forget_producer(tls: Any) -> None:
    """A closed TLS transport keeps its producer, which has the transport, so they are a cycle."""
    tls._producer = None


def plain_socket(transport: ITransport) -> socket.socket | None:
    """The transport's socket, unless it is encrypted or has none."""
    handle = transport.getHandle() if ISystemHandle.providedBy(transport) else None
    return handle if isinstance(handle, socket.socket) else None


class DirectWriter:
    """
    A writer that sends on a transport's socket itself, for as long as that takes every byte.

    Twisted would buffer each write and poll the socket before sending it, which costs
    more than the game does. Nothing else may write to the transport.
    """

    __slots__ = ("_socket", "_transport")

    def __init__(self, transport: ITransport) -> None:
        self._transport = transport
        self._socket = plain_socket(transport)

    def write(self, data: bytes | bytearray) -> None:
        if self._socket is not None:
            try:
                sent = self._socket.send(data)
            except OSError:
                # Full, or broken; either way the transport knows what to do.
                sent = 0
            if sent == len(data):
                return
            self._socket, data = None, data[sent:]
        self._transport.write(bytes(data))

    def shut_down(self) -> bool:
        """End the stream, or return False if the transport may still have bytes to send."""
        if self._socket is None:
            return False
        try:
            self._socket.shutdown(socket.SHUT_WR)
        except OSError:
            return False
        return True

    def release(self) -> None:
        """Stop using the socket, which the transport is closing."""
        self._socket = None


class StandInReactor:
    """
    A reactor to give to server endpoints, which lets ``wrap`` replace each factory.

    Only so can a layer go between the socket and TLS. Twisted's own ``haproxy:ssl:``
    expects the PROXY header inside the TLS stream, but proxies send it first, in the clear.
    """

    def __init__(
        self, reactor: Any, wrap: Callable[[Any], IProtocolFactory], least_backlog: int
    ) -> None:
        self._reactor = reactor
        self._wrap = wrap
        self._least_backlog = least_backlog

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reactor, name)

    def listenTCP(self, port: int, factory: Any, backlog: int, interface: str) -> Any:
        backlog = max(backlog, self._least_backlog)
        return self._reactor.listenTCP(port, self._wrap(factory), backlog, interface)

    def listenSSL(self, port: int, factory: Any, contextFactory: Any, **where: Any) -> Any:
        # Built now, so that a key that does not fit stops start-up and not each client.
        contextFactory.getContext()
        return self.listenTCP(port, TLSMemoryBIOFactory(contextFactory, False, factory), **where)

    def listenUNIX(self, path: str, factory: Any, backlog: int, mode: int, wantPID: bool) -> Any:
        # No lock file: it would name this process, which twistd may be about to replace by a fork.
        backlog = max(backlog, self._least_backlog)
        return self._reactor.listenUNIX(path, self._wrap(factory), backlog, mode)

    def adoptStreamPort(self, descriptor: int, family: int, factory: Any) -> Any:
        with socket.socket(fileno=os.dup(descriptor)) as inherited:
            family = inherited.family
        return self._reactor.adoptStreamPort(descriptor, family, self._wrap(factory))


@implementer(ITransport)
class StandInTransport:
    """
    A transport to give to Twisted's HTTP channel, which never lets it touch the socket.

    The channel, and the WebSocket that it may become, need nothing more than this.
    """

    disconnecting = False

    def __init__(
        self, real: ITransport, write: Callable[[bytes], None], close: Callable[[], None]
    ) -> None:
        self._real = real
        self._write = write
        self._close = close

    def write(self, data: bytes) -> None:
        self._write(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self._write(b"".join(data))

    def loseConnection(self) -> None:
        self.disconnecting = True
        self._close()

    def getPeer(self) -> IAddress:
        return self._real.getPeer()

    def getHost(self) -> IAddress:
        return self._real.getHost()


@implementer(IHalfCloseableProtocol)
class _HalfCloseableProxyWrapper(HAProxyProtocolWrapper):
    def readConnectionLost(self) -> None:
        IHalfCloseableProtocol(self.wrappedProtocol).readConnectionLost()

    def writeConnectionLost(self) -> None:
        IHalfCloseableProtocol(self.wrappedProtocol).writeConnectionLost()


class ProxyFactory(WrappingFactory[Any]):
    """A factory that reads PROXY headers. Twisted's own turns a half-close into a full one."""

    noisy = False

    def __init__(self, wrapped: IProtocolFactory) -> None:
        WrappingFactory.__init__(self, wrapped)

    def buildProtocol(self, addr: IAddress | None) -> Any:
        wrapped: IProtocol = self.wrappedFactory.buildProtocol(addr)
        if IHalfCloseableProtocol.providedBy(wrapped):
            return _HalfCloseableProxyWrapper(self, wrapped)
        return HAProxyProtocolWrapper(self, wrapped)
