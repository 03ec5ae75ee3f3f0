"""Private tables, which a client must find in its list before it can enter them."""

from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.dialect import Dialect
from pokernet.protocols.pokerth.listings import TABLE_EVENTS, game_listing, list_changes
from pokernet.room import events as e
from pokernet.room.views import Player, Table, TableState


class Unlisted:
    """The private tables that one client has been shown, since it was invited or is at them."""

    __slots__ = ("_dialect", "_shown")

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._shown: tuple[Table, ...] = ()

    def afresh(self, tables: list[Table | None]) -> list[m.Message]:
        """For a client that has just been sent the whole public list."""
        self._shown = ()
        return [each for table in tables if table for each in self._show(table)]

    def hear(self, event: object, table: Table | None, player: Player | None) -> list[m.Message]:
        """What to say before the event itself."""
        if isinstance(event, TABLE_EVENTS):
            return list(list_changes(event, self._dialect)) if event.table in self._shown else []
        if table and isinstance(event, e.Invited) and event.guest is player:
            return self._show(table)
        if table and isinstance(event, e.Admitted):
            return self._show(table, arriving=player)
        return []

    def _show(self, table: Table, arriving: Player | None = None) -> list[m.Message]:
        if not table.settings.private or table in self._shown:
            return []
        self._shown = *[each for each in self._shown if each.state is not TableState.CLOSED], table
        listing = game_listing(table, self._dialect)
        # The news that they have taken their place comes next.
        others = [each for each in listing.player_ids if not arriving or each != arriving.id]
        return [listing.replace(player_ids=tuple(others))]
