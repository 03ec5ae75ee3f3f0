"""Answering the requests that wait at a table, and correcting a stack."""

from twisted.internet.defer import Deferred

from pokernet.room.basics.names import name_key
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.cash_state import Adjust
from pokernet.room.lobby.formats.cash import cash_table
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.people.players import Player
from pokernet.room.tables.table import Table


class AskActions:
    """The host's say over chips and seats. A request is made by joining, topping up or claiming."""

    def __init__(self, lobby: LobbyManager) -> None:
        self._lobby = lobby

    def answer(self, player: Player, name: str, key: str | None = None, *, agree: bool) -> None:
        """
        Grant or turn down the request made under this name. Turning down one's own withdraws it.

        With its ``key``, the answer is to that request and no later one.
        """
        check_can_save()
        tables = self._tables_answered_by(player)
        self._lobby.rates.count_change(player)
        for table in [table for table in tables if table.asks]:
            desk = self._lobby.venue(table).desk_at(table)
            desk.review()
            for ask in table.asks:
                if name_key(ask.name) == name_key(name) and key in (None, ask.key):
                    return desk.answer(player, ask, agree=agree)
        raise Refusal(Reason.NO_SUCH_PLAYER, "No such request is waiting")

    def adjust(self, host: Player, target: Player | None, chips: int) -> Deferred[None]:
        """Add chips to a stack or take them from it: now or, for a player in the hand, after it."""
        check_can_save()
        table = self._lobby.table_hosted_by(host)
        runner = cash_table(self._lobby.venue(table)).running()
        if target is None or target not in table.members:
            raise Refusal(Reason.NO_SUCH_PLAYER, "Nobody of that name has a seat here")
        self._lobby.rates.count_change(host)
        return runner.submit(Adjust(runner.entry_of(target).number, chips, host.name))

    def _tables_answered_by(self, player: Player) -> list[Table]:
        """Where they are or wait outside, and then the tables of any tournaments that they run."""
        own = self._lobby.tables.get(player.table_id or player.asks_at or 0)
        run = [each for each in self._lobby.tournaments.unfinished() if each.is_run_by(player)]
        tables = [game.table for each in run for game in each.runner.tables.values()]
        return [own, *tables] if own else tables or [self._lobby.own_table(player)]
