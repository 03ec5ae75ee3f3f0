"""The clock of a person's turn."""

from twisted.internet.interfaces import IReactorTime


class TurnClock:
    """A stopwatch for one turn at a time: first the turn's own seconds, then the time bank."""

    __slots__ = ("_allowed", "_bank", "_clock", "_running_since", "_turn", "_used")

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._turn = 0
        self._allowed = self._bank = self._used = 0.0
        self._running_since: float | None = None

    def run(self, turn: int, allowed: float, bank: float, now: float) -> float:
        """Start a stopped clock on this turn, new or not, and say how long the turn has left."""
        if turn != self._turn:
            self._turn, self._allowed, self._bank, self._used = turn, allowed, bank, 0
        self._running_since = now
        return max(0, self._allowed + self._bank - self._used)

    def stop(self, when: float | None = None) -> None:
        if self._running_since is not None:
            now = self._clock.seconds() if when is None else when
            self._used += max(0, now - self._running_since)
            self._running_since = None

    def reset(self, turn: int, when: float | None = None) -> float:
        """Stop, give this turn its own seconds back, and say how much of the bank it has used."""
        self.stop(when)
        if turn != self._turn:
            return 0
        over, self._used = self._used - self._allowed, 0
        if over <= 0:
            return 0
        from_bank = min(over, self._bank)
        self._bank -= from_bank
        return from_bank
