"""Who is dealt in, and what they post, at a table where people come and go."""

from collections.abc import Sequence
from enum import Enum

from pokernet.rules.button import Positions, clockwise_from
from pokernet.rules.hand import MIN_SEATS, BlindPost
from pokernet.rules.values import Value


class Owed(Enum):
    """The blinds that a player must make up, unless they wait for the big blind."""

    NOTHING = "nothing"
    SMALL = "small"
    BIG = "big"
    BOTH = "both"

    def post(self, small_blind: int, big_blind: int) -> BlindPost:
        """The big blind is made up live, and the small blind dead."""
        return BlindPost(
            live=big_blind if self in (Owed.BIG, Owed.BOTH) else 0,
            dead=small_blind if self in (Owed.SMALL, Owed.BOTH) else 0,
        )


class Sitter(Value, frozen=True):
    """A seated player. One who ``is_ready`` has chips and is not away."""

    is_ready: bool
    owes: Owed = Owed.NOTHING
    will_post: bool = False


class Round(Value, frozen=True):
    """The next hand, by seat: who is dealt in, what they post, and what they owe afterwards."""

    positions: Positions
    dealt_in: tuple[bool, ...]
    posts: tuple[Owed, ...]
    owed: tuple[Owed, ...]


def first_round(sitters: Sequence[Sitter | None], lot: int) -> Round | None:
    """A table's first hand, which is free to all who are ready. ``lot`` picks the button."""
    ready = tuple([each is not None and each.is_ready for each in sitters])
    seats = [seat for seat, is_ready in enumerate(ready) if is_ready]
    if len(seats) < MIN_SEATS:
        return None
    owed = tuple([Owed.NOTHING if is_ready else Owed.BIG for is_ready in ready])
    positions = Positions.first(seats[lot % len(seats)], ready)
    return Round(positions, ready, (Owed.NOTHING,) * len(ready), owed)


def next_round(sitters: Sequence[Sitter | None], last: Positions) -> Round | None:
    """The hand after one with these positions, or None while fewer than two are ready."""
    order = clockwise_from(last.big_blind, len(sitters))
    ready = {seat: each for seat in order if (each := sitters[seat]) and each.is_ready}
    if len(ready) < MIN_SEATS:
        return None
    big_blind, *others = ready
    paying = [seat for seat in others if ready[seat].owes is Owed.NOTHING or ready[seat].will_post]
    owed = [each.owes if each else Owed.NOTHING for each in sitters]
    posts = [Owed.NOTHING] * len(sitters)
    for seat in paying:
        posts[seat], owed[seat] = owed[seat], Owed.NOTHING
    owed[big_blind] = Owed.NOTHING
    # If the big blind would be alone, whoever is due it next takes the small blind meanwhile.
    dealt = {big_blind, *(paying or others[:1])}
    for seat in order[: order.index(big_blind)]:
        owed[seat] = Owed.BOTH
    if last.big_blind not in dealt and owed[last.big_blind] is Owed.NOTHING:
        owed[last.big_blind] = Owed.SMALL
    dealt_in = tuple([seat in dealt for seat in range(len(sitters))])
    return Round(last.next(dealt_in), dealt_in, tuple(posts), tuple(owed))
