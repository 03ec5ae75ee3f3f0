"""What every way of holding a game has in common."""

from abc import ABC, abstractmethod

from pokernet.room.basics.notices import Notice
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.entries import Entry
from pokernet.room.contests.inputs import Expel
from pokernet.room.games.runner import Runner
from pokernet.room.lobby.formats.desk import Desk
from pokernet.room.lobby.hall import Hall
from pokernet.room.people.players import Player
from pokernet.room.tables.events import (
    AsksChanged,
    Departure,
    LinkRenewed,
    SettingsChanged,
    TableChange,
)
from pokernet.room.tables.table import Table, TableState
from pokernet.rules.values import Value


class Wishes(Value, frozen=True):
    """What a newcomer has chosen: a buy-in, and a chair."""

    chips: int | None = None
    seat: int | None = None

    def check_none(self) -> None:
        if self != Wishes():
            raise Refusal(Reason.BAD_INPUT, "Only a cash table takes a buy-in or a choice of chair")


class Venue(ABC):
    """
    Where a game is held: its tables, and people's comings and goings. It checks nobody's rights.

    It is the ``GameOwner`` of its ``runner``, which is that of its running or its last game.
    """

    def __init__(self, hall: "Hall[Venue]") -> None:
        self.runner: Runner | None = None
        self._hall = hall
        self._env = hall.env
        self._asked_at: set[Table] = set()

    # What differs between formats

    @abstractmethod
    def admit(self, table: Table, player: Player, wishes: Wishes) -> None:
        """Take in someone who has no chips here, or refuse them."""

    @abstractmethod
    def open_table(self, number: int) -> None: ...

    @abstractmethod
    def game_ended(self, why: str | None) -> None: ...

    @abstractmethod
    def suspend(self) -> None:
        """Stop every clock of its own, leaving what is stored as it is."""

    @abstractmethod
    def is_run_by(self, player: Player) -> bool:
        """Whether they are its own host or its organiser, and no stand-in."""

    def game_changed(self) -> None:
        for table in sorted(self._asked_at, key=lambda table: table.id):
            self.desk_at(table).review()

    def seat_claimed(self, entry: Entry, claimant: Player, agreed_by: str) -> None:  # noqa: B027
        """The seat of this entry has gone to another login."""

    def _arrived(self, player: Player) -> None:  # noqa: B027
        """They have come to a table, newly or on a new connection."""

    def _dropped(self, player: Player) -> None:  # noqa: B027
        """They have lost their connection, and keep their seat."""

    # The game

    @property
    def game(self) -> Runner | None:
        """The game under way, if there is one."""
        return self.runner if self.runner and self.runner.is_running else None

    def running(self) -> Runner:
        if (game := self.game) is None:
            raise Refusal(Reason.NOT_STARTED, "No game is running at this table")
        return game

    def close_table(self, table: Table, why: str) -> None:
        self._hall.close(table, why)

    def settings_changed(self, table: Table) -> None:
        self._hall.relist(table, TableChange.SETTINGS)
        table.publish(SettingsChanged())

    # Requests

    def desk_at(self, table: Table) -> Desk:
        return Desk(self._hall.registry, self, table)

    def show_in(self, table: Table, player: Player) -> None:
        """Bring someone with no seat from their old table, to watch if that is allowed."""
        if player not in table.spectators:
            self._leave_old_table(player, Departure.MOVED if player.asks_at else Departure.ASKED)
            if table.settings.spectators and player.connection:
                self.watch(table, player)

    def announce(self, table: Table, notice: Notice) -> None:
        """Tell of a request to all who could answer it."""
        table.publish(notice)

    def asks_changed(self, table: Table) -> None:
        (self._asked_at.add if table.asks else self._asked_at.discard)(table)
        table.publish(AsksChanged(table.asks))

    # People

    def seat(self, table: Table, player: Player) -> bool:
        if self._is_busy(player):
            return False
        self._leave_old_table(player, Departure.MOVED)
        self.add(table, player)
        return True

    def unseat(self, table: Table, player: Player, why: Departure) -> None:
        self._hall.take_out(table, player, why)

    def add(self, table: Table, player: Player, *, spectator: bool = False) -> None:
        self._hall.add(table, player, spectator=spectator)
        self._arrived(player)

    def watch(self, table: Table, player: Player) -> None:
        self._leave_old_table(player)
        self.add(table, player, spectator=True)

    def readmit(self, player: Player) -> None:
        """Take back someone who has left, and whose chips are still in play."""
        self._leave_old_table(player)
        self.running().readmit(player)

    def reconnect(self, table: Table, player: Player) -> None:
        self._hall.attend(table, player)
        self._arrived(player)
        if self.game:
            self.game.player_attends(player)

    def connection_lost(self, table: Table, player: Player) -> None:
        table.audience.pop(player, None)
        if player in table.spectators or not player.can_return:
            self.remove(table, player, Departure.DISCONNECTED)
            return
        self._dropped(player)
        if self.game:
            self.game.player_drops(player)

    def remove(self, table: Table, player: Player, why: Departure) -> None:
        """Take a player from the table. What becomes of their chips is for the contest to say."""
        if player.table_id != table.id:
            return
        game = self.game if player in table.members else None
        if game:
            game.leave(player)
        self.unseat(table, player, why)
        if game:
            game.player_drops(player)

    def expel(self, table: Table, player: Player) -> None:
        """Remove someone and keep them out, by their own link or under another name."""
        if self.game and player in table.members:
            self.game.submit(Expel(self.game.entry_of(player).number))
        else:
            self.remove(table, player, Departure.KICKED)
        if player.is_human:
            table.access.bar(player)
            self.renew_link(table)

    def renew_link(self, table: Table) -> None:
        table.access.renew_link()
        table.save()
        table.publish(LinkRenewed())

    def _play_at(self, table: Table, number: int) -> None:
        assert self.runner is not None
        self.runner.add_table(number, table)
        if table.is_occupied:
            self._hall.relist(table, TableChange.STATE)
        table.save()

    def _is_busy(self, player: Player) -> bool:
        """Whether they are in a game that they cannot be taken from."""
        old = self._hall.tables.get(player.table_id or 0)
        return old is not None and _is_playing(player, old)

    def _leave_old_table(self, player: Player, why: Departure = Departure.ASKED) -> None:
        if (old := player.table_id) is not None:
            self._hall.venues[old].remove(self._hall.tables[old], player, why)


def _is_playing(player: Player, table: Table) -> bool:
    if player not in table.members or table.state is TableState.WAITING:
        return False
    is_starting = table.state is TableState.STARTING
    return is_starting or (table.game is not None and table.game.number in player.games)
