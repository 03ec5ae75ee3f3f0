"""Which writes a request has caused, so that it is not confirmed before they are stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol, TypeVar

from msgspec import Struct
from twisted.internet.defer import Deferred

from pokernet.room.basics.refusals import Reason, Refusal

_T = TypeVar("_T")
_R = TypeVar("_R")

current_receipt: ContextVar["Receipt | None"] = ContextVar("current_receipt", default=None)


class Disk(Protocol):
    """What a receipt needs to know of the store."""

    is_failing: bool


class Receipt(Struct):
    """
    One request's claim on the store.

    Each write that the request queues gives ``wait_for`` a Deferred, which fires with True once
    the write is stored, or with False if it never can be.
    """

    disk: Disk
    wait_for: Callable[[Deferred[bool]], None] | None

    def covering(self, handle: Callable[[_T], _R], request: _T) -> _R:
        """Handle the request. A coroutine that this starts is covered too, until ``close``."""
        token = current_receipt.set(self)
        try:
            return handle(request)
        finally:
            current_receipt.reset(token)

    def close(self) -> None:
        """The request is over, though something that it started, such as a game, may go on."""
        self.wait_for = None


def check_can_save() -> None:
    """Refuse the request under way if the store is failing. Call it before changing anything."""
    if (receipt := current_receipt.get()) and receipt.wait_for and receipt.disk.is_failing:
        why = "The server cannot save just now, so nothing was changed. Try again soon"
        raise Refusal(Reason.STORAGE_FAILING, why)


@contextmanager
def without_receipt() -> Iterator[None]:
    """Make changes that the reply does not promise, and that a failing store must not hold up."""
    token = current_receipt.set(None)
    try:
        yield
    finally:
        current_receipt.reset(token)
