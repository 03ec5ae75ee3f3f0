"""What the tables of one game share, and what a game needs of whoever holds it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pokernet.room.games.breaks import Breaks
from pokernet.room.games.holds import Holds
from pokernet.room.games.play_time import PlayTime
from pokernet.room.games.roster import Roster
from pokernet.room.games.stored_contest import StoredContest
from pokernet.room.people.players import Player
from pokernet.room.tables.events import Departure
from pokernet.room.tables.table import Table


class GameOwner(Protocol):
    """Whoever provides a game's tables. Each ``why`` that is text follows the word "because"."""

    def open_table(self, number: int) -> None:
        """Add the table with this number to the game."""

    def close_table(self, table: Table, why: str) -> None: ...

    def seat(self, table: Table, player: Player) -> bool:
        """Bring a player to a table, unless they are playing at another."""

    def unseat(self, table: Table, player: Player, why: Departure) -> None: ...

    def expel(self, table: Table, player: Player) -> None: ...

    def settings_changed(self, table: Table) -> None: ...

    def game_changed(self) -> None:
        """A change to the contest has been told."""

    def game_ended(self, why: str | None) -> None:
        """The game has been cancelled or, with None, played out."""


@dataclass(frozen=True, slots=True)
class GameParts:
    """A game's insides. A table calls ``proceed`` with its number when it is ready for a hand."""

    owner: GameOwner
    contest: StoredContest
    roster: Roster
    holds: Holds
    breaks: Breaks
    play_time: PlayTime
    proceed: Callable[[int], None]
    fail: Callable[[], None]
