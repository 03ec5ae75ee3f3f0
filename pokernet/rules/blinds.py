"""How the blinds rise through a tournament."""

from enum import Enum

from pokernet.rules.levels import Blinds, beyond
from pokernet.rules.values import Value

# Blinds that rise slowly enough to pass this level are taken to be at it.
_LAST_SOUGHT = 398


class Interval(Enum):
    HANDS = "hands"
    MINUTES = "minutes"


class Growth(Enum):
    """What the blinds do once the listed levels have run out."""

    DOUBLE = "double"
    ADD = "add"
    HOLD = "hold"


class LevelProgress(Value, frozen=True):
    """A place in a schedule, and the hands and seconds played there, or of the break before it."""

    number: int = 0
    hands: int = 0
    seconds: float = 0
    break_left: float = 0


class BlindSchedule(Value, frozen=True):
    """
    The blinds of each level: those ``written`` by an organiser, if there are any.

    Otherwise the small blind is ``first``, then each of ``listed``, then goes by ``growth``, and
    the big blind is twice that. They rise after ``every`` hands or minutes, or never if that is 0.
    """

    first: int = 100
    every: int = 10
    interval: Interval = Interval.HANDS
    listed: tuple[int, ...] = ()
    growth: Growth = Growth.DOUBLE
    step: int = 0
    written: tuple[Blinds, ...] = ()

    @property
    def is_timed(self) -> bool:
        return bool(self.every) and self.interval is Interval.MINUTES

    def small_blind(self, level: LevelProgress) -> int:
        levels = (self.first, *self.listed)
        past = level.number - len(self.listed)
        if past <= 0:
            return levels[level.number]
        if self.growth is Growth.DOUBLE:
            return levels[-1] << past
        return levels[-1] + (self.step * past if self.growth is Growth.ADD else 0)

    def blinds(self, number: int, ceiling: int) -> Blinds:
        """A level's blinds. Any that are not written stop rising at a small blind this size."""
        if not self.written:
            small = min(self.small_blind(LevelProgress(number)), ceiling)
            return Blinds(small, 2 * small)
        if number < len(self.written):
            return self.written[number]
        last, past = self.written[-1], 0
        while past <= number - len(self.written) and beyond(last, past).small < ceiling:
            past += 1
        return beyond(last, past)

    def first_level_with(self, small: int, big: int) -> int:
        """The number of the first level that reaches these blinds."""
        matches = (
            n for n in range(_LAST_SOUGHT) if self.blinds(n, small).amounts[:2] >= (small, big)
        )
        return next(matches, _LAST_SOUGHT)

    def seconds_left(self, level: LevelProgress) -> float | None:
        """Until the break ends or, if levels are timed, the level does."""
        return level.break_left or (60 * self.every - level.seconds if self.is_timed else None)

    def after_time(self, level: LevelProgress, seconds: float) -> LevelProgress:
        """The clock does not wait for a hand to end, so an overrun counts towards what follows."""
        while (left := self.seconds_left(level)) is not None and seconds >= left:
            seconds -= left
            level = LevelProgress(level.number) if level.break_left else self._next(level)
        if level.break_left:
            return level.replace(break_left=level.break_left - seconds)
        return level.replace(seconds=level.seconds + seconds) if self.is_timed else level

    def after_hand(self, level: LevelProgress, tables: int = 1) -> LevelProgress:
        """A level that goes by hands lasts ``every`` of them for each table."""
        if not self.every or self.is_timed or level.break_left:
            return level
        is_over = level.hands + 1 >= self.every * tables
        return self._next(level) if is_over else level.replace(hands=level.hands + 1)

    def _next(self, level: LevelProgress) -> LevelProgress:
        number = level.number + 1
        minutes = self.written[number].break_before if number < len(self.written) else 0
        return LevelProgress(number, break_left=60 * minutes)
