"""What the people at a cash table are told, beyond its play."""

from dataclasses import dataclass

from pokernet.room.basics.notices import Notice
from pokernet.room.basics.stakes import Stakes
from pokernet.room.people.players import Player
from pokernet.room.records.ledger import Ledger
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant


class Chair(Value, frozen=True):
    """
    What one seated player has yet to pay or to get.

    One who ``owes`` any chips in missed blinds waits for the big blind unless they
    ``will_post``. They are ``adding`` chips, or ``leaving``, once the hand ends.
    """

    owes: int
    will_post: bool
    adding: int
    leaving: bool


class NextGame(Value, frozen=True):
    """
    The game that a table changes to, after so many more ``hands`` of this one.

    Those are not known until an orbit's first deal. The seat that is the ``picker`` may change it.
    """

    variant: Variant
    hands: int | None
    picker: int | None


@dataclass(frozen=True, slots=True)
class CashStatus:
    """
    How a cash table stands. It is published whenever it changes. ``chairs`` are by seat.

    If a bomb pot is coming, ``bomb_in`` hands go before it.
    """

    stakes: Stakes
    chairs: tuple[Chair | None, ...]
    waiting: tuple[Player, ...]
    is_ending: bool = False
    awaits_start: bool = False
    next_game: NextGame | None = None
    bomb_in: int | None = None


class WaitEnded(Notice):
    """To a player who is left with no chair by a waiting list or a request."""


@dataclass(frozen=True, slots=True)
class LedgerAsked:
    """To a player who has asked for it in chat."""

    ledger: Ledger


@dataclass(frozen=True, slots=True)
class LedgerClosed:
    """To each player who was there when a cash game ended."""

    ledger: Ledger
