"""What a tournament stores, and the inputs that only a tournament takes."""

from dataclasses import dataclass, replace
from enum import Enum

from pokernet.room.contests.entries import Entry
from pokernet.room.contests.inputs import Input
from pokernet.room.contests.tournament_chops import Talks
from pokernet.room.play.seats import Entrant
from pokernet.rules.blinds import LevelProgress
from pokernet.rules.values import Value


class Phase(Enum):
    """A large field is seated a few tables at a time, while the tournament is ``DRAWING``."""

    REGISTERING = "registering"
    DRAWING = "drawing"
    RUNNING = "running"
    CANCELLED = "cancelled"


class Bust(Value, frozen=True):
    """An entry that has lost its chips in a hand. ``rank`` counts those there who lost more."""

    entry: int
    rank: int


class TournamentState(Value, frozen=True):
    """
    A tournament's clock, and whatever else belongs to no one entry or table.

    ``ceiling`` is the size at which the small blind stops rising. It grows with the chips in
    play, up to ``largest_small_blind``. ``seed`` makes the next random draw, and ``hands`` counts
    the deals at all tables. In a round of hand-for-hand, ``to_deal`` are the tables that have yet
    to deal, and ``busts`` await their places. ``last_call`` is the seconds in which a rebuy can
    still keep the only player left from winning.
    """

    ceiling: int
    level: LevelProgress
    phase: Phase = Phase.RUNNING
    largest_small_blind: int | None = None
    seed: int = 0
    hands: int = 0
    to_deal: tuple[int, ...] = ()
    busts: tuple[Bust, ...] = ()
    last_call: float | None = None
    talks: Talks = Talks()


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentEntry(Entry):
    """
    One player's part in a tournament.

    ``exit`` is higher for those who lasted longer, and equal for a tie. ``place`` is the one that
    they went out in, which later entries may lower. ``owed`` chips were bought during a hand.
    ``knockouts`` counts a shared one in part, and ``bounties`` is what has been won by them.
    """

    exit: int | None = None
    rebuys: int = 0
    has_add_on: bool = False
    owed: int = 0
    knockouts: float = 0
    bounties: int = 0

    def after_rebuy(self, entrant: Entrant) -> "TournamentEntry":
        fresh = replace(self, place=None, exit=None, absence=None, timeouts=0)
        return replace(fresh, entrant=entrant, rebuys=self.rebuys + 1)


class Register(Input, frozen=True):
    """A player enters, before the start or late."""

    entrant: Entrant


class Update(Input, frozen=True):
    """A player who has registered has a new name or account."""

    entrant: Entrant


class Withdraw(Input, frozen=True):
    entry: int


class Draw(Input, frozen=True):
    """Start, or go on seating the field."""


class Rebuy(Input, frozen=True):
    """A player who is out buys back in. They may have logged in afresh since they entered."""

    entrant: Entrant


class AddOn(Input, frozen=True):
    entry: int
