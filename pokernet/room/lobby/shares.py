"""Shares the server's tables among addresses, so that none can take them all."""

from collections import Counter
from collections.abc import Collection, Iterable

from pokernet.room.config import Limits
from pokernet.room.refusals import Reason, Refusal
from pokernet.room.tables.status import Hold
from pokernet.room.tables.table import Table, TableState


def is_adjourned(table: Table) -> bool:
    is_running = table.state is TableState.RUNNING
    return is_running and table.game is not None and Hold.ADJOURNED in table.game.holds


def table_to_give_way(
    limits: Limits,
    tables: Collection[Table],
    own: Collection[Table],
    barely_begun: Collection[Table],
    *,
    opened_empty: bool,
) -> Table | None:
    """
    The table that must close for an address to open another, or a ``Refusal``.

    ``own`` are those that it has made, and ``barely_begun`` those whose games were adjourned after
    a few hands. ``tables`` and ``own`` have the oldest first.
    """
    if opened_empty:
        lobbies = [table for table in own if table.spec.opened_empty and not is_adjourned(table)]
        if len(lobbies) >= limits.lobbies:
            spent = (table for table in lobbies if _is_spent(table))
            return _first(spent, f"Maximum number of {limits.lobbies} lobbies reached")
    unattended = [table for table in own if _is_unattended(table)]
    if len(unattended) >= limits.unattended_tables:
        waiting = (table for table in unattended if not is_adjourned(table))
        return _first(waiting, f"This address has {len(unattended)} adjourned games")
    forsaken = [table for table in barely_begun if not table.audience]
    if len(forsaken) > limits.barely_begun_games:
        held = Counter(table.spec.address for table in forsaken)
        return max(forsaken, key=lambda table: (held[table.spec.address], -table.id))
    if len(tables) < limits.tables:
        return None
    spare = [table for table in tables if _is_unattended(table) or _is_spent(table)]
    held = Counter(table.spec.address for table in spare)
    spare.sort(key=lambda table: (-held[table.spec.address], is_adjourned(table)))
    hoarded = (
        table
        for table in spare
        if not is_adjourned(table) or held[table.spec.address] > len(unattended) + 1
    )
    return _first(hoarded, f"The server has its {len(tables)} tables")


def _is_unattended(table: Table) -> bool:
    """Kept for players who are not there: adjourned, or waiting for friends to follow a link."""
    is_undealt = table.settings.is_cash and not (table.game and table.game.is_dealt)
    is_waiting = table.state is TableState.WAITING or is_undealt
    return is_adjourned(table) or (is_waiting and table.spec.has_link and not table.audience)


def _is_spent(table: Table) -> bool:
    """Opened empty, used, and now empty again."""
    is_empty = table.state is TableState.WAITING and not table.members
    return is_empty and table.spec.opened_empty and bool(table.access.admitted)


def _first(tables: Iterable[Table], otherwise: str) -> Table:
    for table in tables:
        return table
    raise Refusal(Reason.TOO_MANY_TABLES, otherwise)
