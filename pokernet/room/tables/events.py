"""
What happens at tables, apart from the play of a game.

Events are delivered as they happen, so the players and tables that they
name are as the event left them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pokernet.room.basics.news import News
from pokernet.room.people.players import Player
from pokernet.room.play.events import HandStarted
from pokernet.room.records.asks import Ask
from pokernet.room.tables.status import Break, Hold, PetitionEnd, Tally
from pokernet.room.tables.table import Table


class PlayNews(News[Table], kw_only=True):
    """
    News of play at a table.

    ``hand`` is the start of the hand that it belongs to or follows. ``salts_of`` gives the
    proofs of the cards in its events.
    """

    table: Table
    hand: HandStarted
    salts_of: Callable[[tuple[Any, ...]], dict[str, str]]


class Departure(Enum):
    """Why someone is no longer at a table."""

    ASKED = "asked"
    KICKED = "kicked"
    DISCONNECTED = "disconnected"
    IDLE = "idle"
    MOVED = "moved"
    OUT = "out"
    START_FAILED = "start failed"
    TABLE_CLOSED = "table closed"


# To the subscribers of the list of tables.


class TableChange(Enum):
    """What has changed in a table's listing."""

    OPENED = "opened"
    OCCUPIED = "occupied"
    STATE = "state"
    HOST = "host"
    SETTINGS = "settings"
    VACATED = "vacated"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class TableChanged:
    table: Table
    change: TableChange


@dataclass(frozen=True, slots=True)
class PlaceTaken:
    table: Table
    player: Player
    spectator: bool


@dataclass(frozen=True, slots=True)
class PlaceFreed:
    table: Table
    player: Player
    spectator: bool


# To those at the table.


@dataclass(frozen=True, slots=True)
class Joined:
    """Somebody else has come to the table."""

    player: Player
    spectator: bool


@dataclass(frozen=True, slots=True)
class Left:
    """Somebody else has gone. If they have chips in a running game, those stay."""

    player: Player
    spectator: bool
    why: Departure


@dataclass(frozen=True, slots=True)
class HostChanged:
    host: Player


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    """The table has new settings, which hold from its next hand."""


@dataclass(frozen=True, slots=True)
class LinkRenewed:
    """The table's link has changed, and the old one admits nobody new."""


@dataclass(frozen=True, slots=True)
class Starting:
    """A game is about to begin. Clients that report when they are ready must now do so."""

    filled: bool


@dataclass(frozen=True, slots=True)
class Reopened:
    """The game is over or failed to start, and the table waits for another."""


@dataclass(frozen=True, slots=True)
class HoldsChanged:
    """What holds the game now. If nothing does, ``seconds_left`` is the open turn's clock."""

    holds: frozenset[Hold]
    seconds_left: float | None
    changed: Hold | None = None


@dataclass(frozen=True, slots=True)
class BreakChanged:
    """A ``caller`` has called a break, or it has begun or, with None, is over or cancelled."""

    called: Break | None
    caller: str | None = None
    is_cancelled: bool = False


@dataclass(frozen=True, slots=True)
class PetitionOpened:
    tally: Tally
    seconds: int


@dataclass(frozen=True, slots=True)
class PetitionUpdated:
    tally: Tally


@dataclass(frozen=True, slots=True)
class PetitionEnded:
    tally: Tally
    end: PetitionEnd


@dataclass(frozen=True, slots=True)
class Invited:
    """Someone is invited to the table. They hear this too."""

    guest: Player
    by: Player


@dataclass(frozen=True, slots=True)
class InvitationDeclined:
    guest: Player
    busy: bool


# To one player, about a table.


@dataclass(frozen=True, slots=True)
class Admitted:
    """You are at the table, newly or again, and hear its news from now on."""

    spectator: bool


@dataclass(frozen=True, slots=True)
class Removed:
    """You are no longer at the table."""

    why: Departure


@dataclass(frozen=True, slots=True)
class StartOverdue:
    """You are the host, and will be unseated unless you start the game or answer."""

    seconds_left: int


@dataclass(frozen=True, slots=True)
class AsksChanged:
    """All the requests that now wait for an answer at the table."""

    asks: tuple[Ask, ...]
