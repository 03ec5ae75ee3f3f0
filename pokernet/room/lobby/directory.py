"""The one way to read the room."""

from typing import Any

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.lobby.hall import Hall
from pokernet.room.people.players import Player
from pokernet.room.tables.table import Table
from pokernet.typed.units import Unit


class Directory:
    """Finds tables and players. ``hosted`` are the tables that people opened."""

    def __init__(self, hall: Hall[Any]) -> None:
        self.tables = hall.tables
        self.hosted = hall.quotas.tables
        self.online = hall.registry.online
        self.by_id = hall.registry.by_id
        self.by_token = hall.registry.by_token
        self.named = hall.registry.named
        self.holder_of = hall.registry.holder_of
        self._running = hall.games.running

    def table(self, table_id: int) -> Table:
        if table := self.tables.get(table_id):
            return table
        raise Refusal(Reason.NO_SUCH_TABLE, f"There is no table {table_id}")

    def table_of(self, player: Player | None) -> Table | None:
        """Where a player sits or watches."""
        return None if player is None else self.tables.get(player.table_id or 0)

    def own_table(self, player: Player) -> Table:
        """The same, or a ``Refusal``."""
        if player.table_id is None:
            raise Refusal(Reason.NOT_AT_TABLE, "You are not at a table")
        return self.tables[player.table_id]

    def table_hosted_by(self, host: Player) -> Table:
        """The table of which a player is the host, or a ``Refusal``."""
        table = self.own_table(host)
        table.check_host(host)
        return table

    def unit_for(self, player: Player) -> Unit:
        """That of the table where a player sits, watches or waits."""
        table = self.tables.get(player.table_id or player.waits_at or 0)
        return table.settings.unit if table else Unit.CHIPS

    def tables_with_chips(self, player: Player) -> list[Table]:
        """Where a player has chips in a running game, which is so even after they leave."""
        runners = [self._running[number] for number in player.games]
        entries = [(runner, runner.find_entry(player)) for runner in runners]
        places = [
            runner.table_of(entry)
            for runner, entry in entries
            if entry is not None and runner.contest.is_playing(entry)
        ]
        return [table for table in places if table is not None]

    def kept_for(self, player: Player) -> list[Table]:
        """Tables in no list: those that a player has left empty, and private ones open to them."""
        own = player.identities
        return [
            each
            for each in self.hosted.values()
            if (each.owner in own and not each.members)
            or (each.settings.private and each.access.lets_in(player))
        ]
