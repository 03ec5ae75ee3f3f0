"""The parts of a contest that are stored one by one: its entries, and each table's seating."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from itertools import takewhile
from typing import Self

from pokernet.room.basics.names import name_key
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.play.seats import Entrant, identity_of
from pokernet.rules.betting import replaced
from pokernet.rules.button import Positions
from pokernet.rules.values import Value

MOST_REMARKS = 50


class Absence(Enum):
    """Why a player is away, which decides what brings them back."""

    # Their line dropped and a turn ran out. Reconnecting is enough.
    DISCONNECTED = "disconnected"
    # By choice, or after turns that ran out. They must say that they are back.
    SITTING_OUT = "sitting out"
    # They left the table, and may join it again.
    LEFT = "left"
    # They were put out of the game for good.
    EXPELLED = "expelled"


class Deed(StrEnum):
    ADJUSTED = auto()
    CLAIMED = auto()
    TAKEN_BACK = auto()


class Remark(Value, frozen=True):
    """
    On record: the player named ``by`` corrected a stack, agreed to a claim or took a seat back.

    A seat that changed hands was ``holder``'s. In a cash game, ``chips`` is then its net at that
    moment, so that people can tell what the claimant won or lost.
    """

    deed: Deed
    by: str
    chips: int
    when: float
    holder: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """
    One player's part in a contest. A format may subclass it to keep more.

    ``table`` is the number of the table where they have a chair. ``timeouts`` counts the
    turns running that they have let run out. ``forfeited`` chips left play when they were
    expelled. ``registered`` is the account that they made after entering. One that
    ``is_withdrawn`` no longer counts in the game. The seat has been claimed from each of its
    ``earlier_logins``, and any of those may take it back.
    """

    entrant: Entrant
    table: int | None = None
    place: int | None = None
    absence: Absence | None = None
    timeouts: int = 0
    time_bank: float = 0
    forfeited: int = 0
    registered: int | None = None
    is_withdrawn: bool = False
    earlier_logins: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def number(self) -> int:
        return self.entrant.entry

    @property
    def account(self) -> int | None:
        return self.entrant.account or self.registered

    @property
    def keys(self) -> tuple[str, ...]:
        """What it can be found by: its player's identities, and its name."""
        if self.is_withdrawn:
            return ()
        who, earlier = self.entrant, map(key_of_earlier, self.earlier_logins)
        return who.uuid, identity_of(who.uuid, self.account), key_of_name(who.name), *earlier

    @property
    def is_at_table(self) -> bool:
        return self.table is not None and self.absence not in (Absence.LEFT, Absence.EXPELLED)

    @property
    def whereabouts(self) -> int | None:
        """The table at which its player belongs."""
        return self.table if self.is_at_table else None

    def is_same_person(self, other: Self) -> bool:
        return self.number == other.number

    def check_takes_remark(self, pending: int = 0) -> None:
        if len(self.remarks) + pending >= MOST_REMARKS:
            why = f"A seat can have at most {MOST_REMARKS} corrections and claims"
            raise Refusal(Reason.NOT_ALLOWED, why)

    def taken_over(self, who: Entrant, by: str, stack: int, now: float) -> tuple[Self, Self]:
        """
        What is left of this entry, and the one under which its seat goes on.

        Cards belong to an entry, so the old keeps its hands. The new has everything else.
        """
        deed = Deed.TAKEN_BACK if who.uuid in self.earlier_logins else Deed.CLAIMED
        remark = Remark(deed, by, self._net(stack), now, self.entrant.name)
        logins = *self.earlier_logins, self.entrant.uuid
        return self._left_behind(now), replace(
            self,
            entrant=who,
            registered=None,
            absence=None if stack else Absence.SITTING_OUT,
            timeouts=0,
            earlier_logins=tuple(takewhile(lambda login: login != who.uuid, logins)),
            remarks=(*self.remarks, remark),
        )

    def _net(self, stack: int) -> int:
        return 0

    def _left_behind(self, now: float) -> Self:
        return replace(self, table=None, is_withdrawn=True, remarks=())


def key_of_earlier(uuid: str) -> str:
    return f"earlier {uuid}"


def key_of_name(name: str) -> str:
    return f"name {name_key(name)}"


class Seating(Value, frozen=True, kw_only=True):
    """
    One table of a contest, numbered from 1 within it.

    ``chairs`` has an entry's number or None for each seat. While a hand ``is_dealt``, ``stacks``
    stay as they were before it. ``positions`` are those of the last hand paid, or else of the
    first to come. ``hands`` and ``turns`` count those that have been played to a payout.
    A contest that needs the positions of the hand that is out keeps ``dealt_positions``.
    While it ``is_settling``, the last hand is paid but a bounty may follow, so no chips come or go.
    """

    number: int
    chairs: tuple[int | None, ...]
    stacks: tuple[int, ...]
    positions: Positions | None = None
    dealt_positions: Positions | None = None
    hands: int = 0
    turns: int = 0
    is_dealt: bool = False
    is_closed: bool = False
    is_settling: bool = False

    @property
    def is_busy(self) -> bool:
        return self.is_dealt or self.is_settling

    @property
    def seated(self) -> list[int]:
        return [chair for chair in self.chairs if chair is not None]

    def with_gains(self, gains: tuple[int, ...]) -> "Seating":
        pairs = zip(self.stacks, gains, strict=True)
        return self.replace(stacks=tuple([stack + gain for stack, gain in pairs]))

    def with_chair(self, seat: int, entry: int | None, stack: int) -> "Seating":
        chairs, stacks = replaced(self.chairs, seat, entry), replaced(self.stacks, seat, stack)
        return self.replace(chairs=chairs, stacks=stacks)
