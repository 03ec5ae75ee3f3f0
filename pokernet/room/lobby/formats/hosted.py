"""What the tables that people open have in common: a host, and one game at a time."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count

from pokernet.computer.levels import Level
from pokernet.room.basics.settings import Settings
from pokernet.room.basics.weak import weakly
from pokernet.room.lobby.formats.venue import Venue, Wishes
from pokernet.room.lobby.hall import Hall
from pokernet.room.people.players import Player
from pokernet.room.records.games import GameRecord
from pokernet.room.records.people import PlayerKind
from pokernet.room.records.tables import TableRecord, TableSpec
from pokernet.room.tables.access import Access
from pokernet.room.tables.deadlines import TableDeadlines
from pokernet.room.tables.events import Departure, TableChange
from pokernet.room.tables.host import HostRole
from pokernet.room.tables.table import Table, TableState


class HostedTable(Venue):
    """A venue of one ``table``, which a player runs."""

    def __init__(self, hall: Hall[Venue], spec: TableSpec, access: Access) -> None:
        super().__init__(hall)
        table = self.table = hall.open(spec, access, self)
        self.host_role = HostRole(hall.env.clock, table, weakly(self._host_changed))
        self._deadlines = TableDeadlines(
            hall.env, table, partial(weakly(self.remove), table), weakly(self.close)
        )
        hall.quotas.add(table)

    @classmethod
    def check_wishes(cls, settings: Settings, wishes: Wishes) -> None:
        """Refuse what the first player at such a table could not have."""
        wishes.check_none()

    @abstractmethod
    def check_takes_players(self) -> None:
        """Refuse unless players may come and go just now."""

    @abstractmethod
    def add_computer(self, level: Level) -> None: ...

    def is_run_by(self, player: Player) -> bool:
        return self.table.owner in player.identities

    def add(self, table: Table, player: Player, *, spectator: bool = False) -> None:
        if player.is_human:
            table.access.forget(self._hall.registry.is_gone_for_good)
            table.access.admit(player)
        table.host = table.host or player
        super().add(table, player, spectator=spectator)
        table.save()

    def unseat(self, table: Table, player: Player, why: Departure) -> None:
        self._take_out(player, why)
        table.save()

    def wait_afresh(self) -> None:
        if self.table.state is TableState.WAITING:
            self._deadlines.wait_afresh()

    def open_table(self, number: int) -> None:
        self._play_at(self.table, number)

    def close(self, why: str) -> None:
        """``why`` is for the log, and follows the word "because"."""
        if self.game:
            self.game.cancel(why)
        if self.table.state is not TableState.CLOSED:
            self.suspend()
            self._hall.quotas.remove(self.table)
            self._hall.close(self.table, why)
            self._retire_game()
            self.table.review_start()

    def suspend(self) -> None:
        self._deadlines.cancel()
        self.host_role.stop()

    def restore(
        self, record: TableRecord, game: GameRecord | None, players: Mapping[str, Player]
    ) -> None:
        """Seat the people of a stored table, none of them connected. Call ``resume`` next."""
        table = self.table
        table.members = [players[uuid] for uuid in record.members if uuid in players]
        table.owner = record.owner
        self.desk_at(table).restore(record.asks)
        table.host = players.get(record.host or "") or next(iter(table.members), None)
        table.start_is_due, table.empty_since = record.is_starting, record.empty_since
        for player in table.members:
            player.table_id = table.id
        if game is not None:
            self.runner = self._hall.games.runner(game, players, self)
            self.runner.add_table(1, table)
        if table.host is not None:
            self._hall.occupy(table)
        self.host_role.review()

    def resume(self) -> None:
        """Go on from what was restored, now that every stored table is back."""
        if self.runner and not self.runner.contest.is_over:
            self._hall.games.start(self.runner, after_restart=True)
            return
        if self.runner:
            self.runner.suspend()
        self.table.state = TableState.WAITING
        self.wait_afresh()

    def _begin_game(self, players: Sequence[Player]) -> None:
        games, settings = self._hall.games, self.table.settings
        self._deadlines.cancel()
        self._retire_game()
        by_uuid = {player.uuid: player for player in players}
        self.runner = games.runner(games.new(settings, players), by_uuid, self)
        games.start(self.runner)

    def _retire_game(self) -> None:
        if self.runner is not None:
            self._env.store.retire_game(self.runner.number, self._env.wall_time())
            self.runner = self.table.game = None

    def _new_computer(self, level: Level) -> Player:
        """A computer with a name that is free at this table. It is not yet seated."""
        taken = {player.name for player in self.table.members}
        if self.game:
            taken |= {entry.entrant.name for entry in self.game.contest.seated()}
        name = next(name for n in count(1) if (name := f"Computer{n}") not in taken)
        computer = self._hall.registry.create(name, PlayerKind.COMPUTER)
        computer.level = level
        self._hall.registry.save(computer)
        return computer

    def _arrived(self, player: Player) -> None:
        table = self.table
        if table.audience and table.empty_since is not None:
            table.empty_since = None
            table.save()
        self.host_role.review()

    def _dropped(self, player: Player) -> None:
        self.host_role.review()

    def _take_out(self, player: Player, why: Departure) -> None:
        self._deadlines.stop_waiting_for(player)
        is_sitting_down = why is Departure.MOVED and player in self.table.spectators
        self._hall.take_out(self.table, player, why)
        if not is_sitting_down:
            self.host_role.player_left(player, why)

    def _host_changed(self) -> None:
        self._hall.relist(self.table, TableChange.HOST)
        self.wait_afresh()
        self.table.save()
