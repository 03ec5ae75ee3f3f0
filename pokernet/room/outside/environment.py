"""What the room needs from the world outside it."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from pokernet.room.basics.config import Config
from pokernet.room.basics.refusals import Reason
from pokernet.room.basics.slow_work import SlowWork
from pokernet.room.outside.store import IStore
from pokernet.rules.fair_deal import SECRET_BYTES


def _new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Meter:
    """A receiver of the measurements that an operator may want. This one discards them."""

    def hand_played(self) -> None:
        pass

    def move_took(self, seconds: float) -> None:
        pass

    def commit_took(self, seconds: float) -> None:
        pass

    def reactor_lagged(self, seconds: float) -> None:
        pass

    def refused(self, reason: Reason) -> None:
        pass


@dataclass(frozen=True)
class Environment:
    """
    The clocks, storage, settings and random sources that the room is given.

    ``clock`` is monotonic, leaves out stalls, and measures every duration. ``wall_time`` gives the
    Unix time, which may jump: it is only for dates that people see or that are stored.
    ``in_thread`` calls a function off the reactor thread. Each deck follows from a
    ``new_secret``, and ``dice`` make every other random choice. All computers queue for their
    ``thinking``.
    """

    clock: IReactorTime
    store: IStore
    in_thread: Callable[..., Deferred[Any]]
    config: Config = field(default_factory=Config)
    meter: Meter = field(default_factory=Meter)
    dice: Random = field(default_factory=SystemRandom)
    wall_time: Callable[[], float] = time.time
    new_secret: Callable[[], str] = _new_secret
    thinking: SlowWork = field(default_factory=lambda: SlowWork(at_once=1))
