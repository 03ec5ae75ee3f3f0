"""A call that can be set, set again and cancelled without bookkeeping."""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IReactorTime


class Timer:
    """A slot for one delayed call. Starting it again replaces the call."""

    __slots__ = ("_action", "_args", "_call", "_clock")

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._call: IDelayedCall | None = None
        self._action: Callable[..., object] | None = None
        self._args: tuple[Any, ...] = ()

    @property
    def seconds_left(self) -> float | None:
        """None unless the timer is running."""
        return None if self._call is None else max(0, self._call.getTime() - self._clock.seconds())

    def start(self, seconds: float, action: Callable[..., object], *args: object) -> None:
        self._action, self._args = action, args
        if (call := self._call) is not None:
            # Postponing a call is cheap, but bringing one forward searches the reactor's heap.
            if (later_by := self._clock.seconds() + seconds - call.getTime()) >= 0:
                call.delay(later_by)
                return
            call.cancel()
        self._call = self._clock.callLater(seconds, self._fire)

    def cancel(self) -> None:
        if self._call is not None:
            self._call.cancel()
        self._call, self._action, self._args = None, None, ()

    def _fire(self) -> None:
        action, args = self._action, self._args
        self._call, self._action, self._args = None, None, ()
        assert action is not None
        action(*args)
