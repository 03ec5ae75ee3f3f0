"""Shares the server's tables among addresses, so that none can take them all."""

from collections import Counter
from collections.abc import Iterable

from pokernet.room.basics.config import Limits
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.people.addresses import block_of
from pokernet.room.tables.table import Table, TableState


class TableQuotas:
    """The ``tables`` that people have opened, the oldest first. Tournaments have other limits."""

    def __init__(self, limits: Limits) -> None:
        self.tables: dict[int, Table] = {}
        self._limits = limits
        self._by_address: dict[str, dict[int, Table]] = {}

    def add(self, table: Table) -> None:
        self.tables[table.id] = table
        self._by_address.setdefault(table.spec.address, {})[table.id] = table

    def remove(self, table: Table) -> None:
        own = self._by_address[table.spec.address]
        del self.tables[table.id], own[table.id]
        if not own:
            del self._by_address[table.spec.address]

    def one_to_give_way(self, address: str, *, opened_empty: bool) -> Table | None:
        """The table that must close for an address to open another, or a ``Refusal``."""
        limits, own = self._limits, self._by_address.get(address, {}).values()
        if opened_empty:
            lobbies = [table for table in own if table.spec.opened_empty and not table.is_adjourned]
            if len(lobbies) >= limits.lobbies:
                spent = (table for table in lobbies if _is_spent(table))
                return _first(spent, f"Maximum number of {limits.lobbies} lobbies reached")
        unattended = [table for table in own if _is_unattended(table)]
        if len(unattended) >= limits.unattended_tables:
            waiting = (table for table in unattended if not table.is_adjourned)
            return _first(waiting, f"This address has {len(unattended)} adjourned games")
        return self._idle_table() if len(self.tables) >= limits.tables else None

    def _idle_table(self) -> Table:
        """One from the block of addresses that has the most, but never its last adjourned game."""
        idle = [each for each in self.tables.values() if _is_unattended(each) or _is_spent(each)]
        block = {table: block_of(table.spec.address) for table in idle}
        held = Counter(block.values())
        idle.sort(key=lambda one: (-held[block[one]], one.is_adjourned, len(one.audience)))
        spare = (table for table in idle if not table.is_adjourned or held[block[table]] > 1)
        return _first(spare, f"The server has its {len(self.tables)} tables")


def _is_unattended(table: Table) -> bool:
    """Kept for players who are not there: adjourned, or waiting for friends to follow a link."""
    is_waiting = table.state is TableState.WAITING or not (table.game and table.game.is_dealt)
    return table.is_adjourned or (is_waiting and table.spec.has_link and not table.audience)


def _is_spent(table: Table) -> bool:
    """Opened empty, used, and now empty again."""
    is_empty = table.state is TableState.WAITING and not table.members
    return is_empty and table.spec.opened_empty and bool(table.access.admitted)


def _first(tables: Iterable[Table], otherwise: str) -> Table:
    for table in tables:
        return table
    raise Refusal(Reason.TOO_MANY_TABLES, otherwise)
