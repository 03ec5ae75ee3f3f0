"""Doing the same step of many requests together."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from twisted.logger import Logger

_T = TypeVar("_T")


class Batcher:
    """
    A queue for the next steps of the requests that one poll of the sockets brings.

    Reading them all, then decoding them all, then playing them all is quicker than taking each
    to its end, as one step's code stays in the processor's cache. Outside a poll nothing waits.
    A step that has waited may find that its connection or its game has closed.
    """

    _log = Logger()

    def __init__(self) -> None:
        self._steps: deque[tuple[Callable[..., object], object]] = deque()
        self._is_gathering = False

    def call(self, step: Callable[[_T], object], argument: _T) -> None:
        if self._is_gathering:
            self._steps.append((step, argument))
        else:
            step(argument)

    def gather(self, poll: Callable[[_T], object], timeout: _T) -> None:
        """Poll, and then take in order the steps that were asked for and any that they ask for."""
        self._steps.append((poll, timeout))
        self._is_gathering = True
        try:
            while self._steps:
                step, argument = self._steps.popleft()
                try:
                    step(argument)
                except Exception:
                    self._log.failure("A step of a request has failed")
        finally:
            self._is_gathering = False
