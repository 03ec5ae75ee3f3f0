"""How events reach connections."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct, field
from twisted.logger import Logger
from zope.interface import Interface

_T = TypeVar("_T")
_Table = TypeVar("_Table")
_log = Logger()


class News(Struct, Generic[_Table]):
    """Events that go together to one audience. ``table`` is where they happened, if at one."""

    events: tuple[Any, ...]
    table: _Table | None = None
    _renderings: dict[object, Any] = field(default_factory=dict)

    def rendered(self, render: Callable[[Self], _T]) -> _T:
        """``render(self)``, worked out once for all the listeners who pass an equal function."""
        rendering: _T | None = self._renderings.get(render)
        if rendering is None:
            rendering = self._renderings[render] = render(self)
        return rendering

    def deliver(self, listeners: Iterable["IListener"]) -> None:
        for listener in tuple(listeners):
            try:
                listener.notify(self)
            except Exception:
                _log.failure("One listener could not be told the news")


class IListener(Interface):
    """Something that hears news."""

    def notify(news: News[Any]) -> None:
        """Hear of events. The room is in the middle of a change, so read it but do not call it."""


class Channel:
    """A source of news for whoever subscribes."""

    def __init__(self) -> None:
        self._listeners: dict[IListener, None] = {}

    def subscribe(self, listener: IListener) -> None:
        self._listeners[listener] = None

    def unsubscribe(self, listener: IListener) -> None:
        self._listeners.pop(listener, None)

    def publish(self, *events: object) -> None:
        News(events).deliver(self._listeners)
