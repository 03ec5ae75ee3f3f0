"""Where the button and the blinds sit. Seats are numbered clockwise from 0."""

from collections.abc import Sequence
from typing import Self

from pokernet.rules.values import Value


def clockwise_from(seat: int, seats: int) -> list[int]:
    """Every seat, starting at the left of ``seat`` and ending on it."""
    return [*range(seat + 1, seats), *range(seat + 1)]


def _next_live(seat: int, stacks: Sequence[int]) -> int:
    return next(other for other in clockwise_from(seat, len(stacks)) if stacks[other])


def _heads_up(stacks: Sequence[int]) -> bool:
    return sum(1 for stack in stacks if stack) == 2


class Positions(Value, frozen=True):
    """The button or the small blind is dead when its seat has no chips."""

    button: int
    small_blind: int
    big_blind: int

    @classmethod
    def first(cls, button: int, stacks: Sequence[int]) -> Self:
        small_blind = button if _heads_up(stacks) else _next_live(button, stacks)
        return cls(button, small_blind, _next_live(small_blind, stacks))

    def next(self, stacks: Sequence[int]) -> "Positions":
        """The big blind moves on by one player, so nobody skips it or pays it twice."""
        big_blind = _next_live(self.big_blind, stacks)
        if _heads_up(stacks):
            other = _next_live(big_blind, stacks)
            return Positions(other, other, big_blind)
        # The button follows the small blind, unless a newcomer has sat down between the two.
        backwards = reversed(clockwise_from(self.big_blind, len(stacks))[:-1])
        button = next(seat for seat in backwards if stacks[seat] or seat == self.small_blind)
        return Positions(button, self.big_blind, big_blind)
