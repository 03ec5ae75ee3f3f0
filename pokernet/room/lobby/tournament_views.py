"""What anyone may read of a tournament that opens its own tables, and what its entrants hear."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum

from pokernet.room.basics.notices import Notice
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.entries import Remark
from pokernet.room.play.seats import Entrant
from pokernet.room.records.asks import Ask
from pokernet.room.records.timetable import Weekly
from pokernet.room.tables.status import Break, Hold
from pokernet.rules.chops import ChopKind
from pokernet.rules.levels import Blinds
from pokernet.rules.values import Value


class Status(Enum):
    REGISTERING = "registering"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class EntryView(Value, frozen=True):
    """
    One player's standing. ``chips`` are as before any hand in play.

    They have a ``table_id`` while seated and playing, and a ``place`` and a ``prize`` once out.
    ``claims`` are the times that their seat changed hands.
    """

    entrant: Entrant
    chips: int
    table_id: int | None
    place: int | None
    prize: int | None
    bounties: int
    claims: tuple[Remark, ...] = ()


class TableSize(Value, frozen=True):
    """An open table: its ``id`` in the lobby, and its ``number`` in the tournament."""

    id: int
    number: int
    players: int


class OwnPart(Value, frozen=True):
    """What one player has to do with a tournament. Whoever ``runs_it`` answers its ``asks``."""

    entry: EntryView | None
    may_rebuy: bool
    may_add_on: bool
    runs_it: bool
    asks: tuple[Ask, ...] = ()


class ClockView(Value, frozen=True):
    """
    A tournament's clock: the level, counted from 1, with its blinds and the next.

    While it ``is_on_break`` that level has yet to begin, and ``seconds_left`` are the break's.
    A level that is not timed has ``hands_left``, unless it never ends.
    """

    level: int
    blinds: Blinds
    coming: Blinds
    is_on_break: bool
    seconds_left: float | None
    hands_left: int | None
    holds: frozenset[Hold]
    called_break: Break | None


class ShareView(Value, frozen=True):
    entrant: Entrant
    amount: int
    accepts: bool


class ChopView(Value, frozen=True):
    """A deal that is proposed or agreed. It has no ``shares`` until the hand in play has ended."""

    number: int
    kind: ChopKind
    for_winner: int
    shares: tuple[ShareView, ...]
    is_agreed: bool
    seconds_left: float | None


class TournamentView(Value, frozen=True):
    """
    A tournament as a whole. ``chips`` are all that are in play.

    ``starts_at`` is a Unix time, which differs from ``planned_for`` after an early or late start.
    ``series`` is the number in its link. ``why`` it was cancelled follows "because".
    """

    id: int
    settings: Settings
    organiser: str
    has_password: bool
    starts_at: float | None
    status: Status
    clock: ClockView
    players: int
    left: int
    rebuys: int
    add_ons: int
    tables: int
    chips: int
    pool: int
    prizes: tuple[int, ...]
    is_entry_open: bool
    is_add_on_open: bool
    is_hand_for_hand: bool
    winners: tuple[Entrant, ...]
    planned_for: float | None
    zone: str | None
    weekly: Weekly | None
    series: int
    why: str | None
    chop: ChopView | None

    @property
    def name(self) -> str:
        return self.settings.name or ""

    @property
    def average_stack(self) -> int:
        return self.chips // max(1, self.left)


@dataclass(frozen=True, kw_only=True)
class EntryEnded(Notice):
    """Your part in a tournament is over. With its ``winners`` come your place and your prize."""

    tournament: int
    winners: tuple[Entrant, ...] = ()


class Happening(Enum):
    """What has become of a tournament. One that is cancelled has ``ENDED`` too."""

    OPENED = "opened"
    MOVED = "moved"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class TournamentsChanged:
    """To the subscribers of the lists: a tournament has come, gone, or changed its field."""


def format_start(when: float) -> str:
    return f"{datetime.fromtimestamp(when, UTC):%Y-%m-%dT%H:%M:%SZ}"
