"""What the room tells people in passing. The protocols put it into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pokernet.room.basics.settings import CHANGEABLE, Setting, Settings
from pokernet.room.basics.stakes import Stakes
from pokernet.rules.variants import Variant

_TOLD_APART = "small_blind", "big_blind", "ante", "variant"


class What(StrEnum):
    """What a notice is about. The WebSocket gives these names as its ``kind``."""

    # Any game
    SITTING_OUT = auto()
    YOU_SIT_OUT = auto()
    START_FAILED = auto()
    RESTARTED = auto()
    ADJOURNED = auto()
    HAND_VOID = auto()
    FAULT = auto()
    CLOSED_BY_ADMIN = auto()
    PROMOTED = auto()
    DEMOTED = auto()
    # Cash games
    SAT_DOWN = auto()
    WAITING_FOR_CHAIR = auto()
    TURNED_AWAY = auto()
    CHAIR_HELD = auto()
    CHAIR_MISSED = auto()
    WAITED_TOO_LONG = auto()
    WAITED_IN_VAIN = auto()
    IN_CENTS = auto()
    WAITING_FOR_BLIND = auto()
    OUT_OF_CHIPS = auto()
    WILL_ADD = auto()
    ADDED = auto()
    AT_MAXIMUM = auto()
    UNDER_MINIMUM = auto()
    CASHED_OUT = auto()
    AWAY_TOO_LONG = auto()
    WILL_BE_REMOVED = auto()
    NEW_STAKES = auto()
    NEW_GAME = auto()
    NEW_SETTINGS = auto()
    TO_PICK = auto()
    PICKED = auto()
    BOMB_POT = auto()
    HOST_ENDING = auto()
    MADE_REGULAR = auto()
    NAMESAKE = auto()
    HOST_ENDED = auto()
    DRAINING = auto()
    NOT_DRAINING = auto()
    ASKS_TO_SIT = auto()
    ASKS_TO_ADD = auto()
    CLAIMS_SEAT = auto()
    CLAIM_BACKED = auto()
    ASKED = auto()
    REFUSED = auto()
    LAPSED = auto()
    SEAT_CLAIMED = auto()
    SEAT_TAKEN_BACK = auto()
    YOUR_SEAT_CLAIMED = auto()
    YOUR_SEAT_WENT = auto()
    WILL_ADJUST = auto()
    ADJUSTED_UP = auto()
    ADJUSTED_DOWN = auto()
    # Tournaments
    SEATED = auto()
    SEAT_WAITING = auto()
    LEVEL_BREAK = auto()
    ADD_ON_OFFERED = auto()
    ADDED_ON = auto()
    HAND_FOR_HAND = auto()
    FINAL_TABLE = auto()
    LAST_CALL = auto()
    VOTED_OUT = auto()
    EXPELLED = auto()
    PRIZES = auto()
    YOURS_CANCELLED = auto()
    ENTRY_CLOSED = auto()
    REBUYS_CLOSED = auto()
    KNOCKOUT = auto()
    DEAL_PROPOSED = auto()
    DEAL_PRICED = auto()
    DEAL_LEAVES = auto()
    DEAL_ACCEPTED = auto()
    DEAL_OFF = auto()
    DEAL_AGREED = auto()
    ENTRY_CHANGED = auto()
    ENTRY_WITHDRAWN = auto()
    ENTRY_REMOVED = auto()
    ENTRY_CANCELLED = auto()
    ENTRY_PLACED = auto()
    ENTRY_PAID = auto()


@dataclass(frozen=True)
class Notice:
    """
    Something that a table or one player should know, with whichever facts belong to it.

    A ``number`` is never of chips. Chips are written in the unit of the table that it is told at,
    so give one when telling a player. A routine notice need not catch the eye.
    """

    what: What
    name: str | None = None
    chips: int | None = None
    number: int | None = None
    stakes: Stakes | None = None
    prizes: tuple[tuple[str, int], ...] = ()
    why: str | None = None
    other: str | None = None
    is_routine: bool = False
    variant: Variant | None = None
    changed: tuple[tuple[Setting, object], ...] = ()


def notices_of_change(was: Settings, now: Settings) -> list[Notice]:
    """What a table is told of its new settings. There are none if nothing would change."""
    notices = []
    if str(was.stakes) != str(now.stakes):
        notices.append(Notice(What.NEW_STAKES, stakes=now.stakes))
    if was.variant is not now.variant:
        notices.append(Notice(What.NEW_GAME, variant=now.variant))
    changed = [
        (each, getattr(now, each.name))
        for each in CHANGEABLE
        if getattr(was, each.name) != getattr(now, each.name) and each.name not in _TOLD_APART
    ]
    return notices + [Notice(What.NEW_SETTINGS, changed=tuple(changed))] * bool(changed)


@dataclass(frozen=True, slots=True)
class Answer:
    """A line of the reply to a chat command."""

    text: str


@dataclass(frozen=True, slots=True)
class Announcement:
    """The operator's or the server's words to everyone. An urgent one should interrupt."""

    text: str
    urgent: bool = False
