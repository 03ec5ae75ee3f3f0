"""The requests for chips at a cash table whose host approves them."""

from typing import Protocol

from pokernet.room.contests.cash import CashGame
from pokernet.room.contests.cash_state import AddChips
from pokernet.room.contests.stays import BuyInRange
from pokernet.room.lobby.formats.desk import Desk, DeskOwner
from pokernet.room.lobby.formats.venue import Wishes
from pokernet.room.people.players import Player
from pokernet.room.records.asks import Ask, Wanted


class Cashier(DeskOwner, Protocol):
    @property
    def contest(self) -> CashGame: ...

    def buy_in_range(self, player: Player) -> BuyInRange: ...

    def sell_chair(self, player: Player, wishes: Wishes) -> None: ...


class CashDesk(Desk):
    """A desk that takes buy-ins and top-ups as well as claims."""

    _venue: Cashier

    def needs_approval(self, player: Player) -> bool:
        """Whoever is first at a table is its host, and so needs none."""
        table = self._table
        is_host = player is table.host or self._venue.is_run_by(player)
        return table.settings.approval and table.game is not None and not is_host

    def ask_to_sit(self, player: Player, chips: int, seat: int | None) -> None:
        self._file(player, Wanted.BUY_IN, chips=chips, seat=seat)

    def ask_to_add(self, player: Player, chips: int) -> None:
        # A trial, so that what could not be granted is refused now.
        self._venue.contest.after(AddChips(self._venue.running().entry_of(player).number, chips))
        self._file(player, Wanted.TOP_UP, chips=chips)

    def _agree(self, by: Player, asker: Player, ask: Ask) -> None:
        if ask.wanted is Wanted.CLAIM:
            super()._agree(by, asker, ask)
            return
        if ask.wanted is Wanted.TOP_UP:
            runner = self._venue.running()
            runner.submit(AddChips(runner.entry_of(asker).number, ask.chips))
        else:
            is_free = ask.seat is None or self._venue.contest.seating.chairs[ask.seat] is None
            self._venue.sell_chair(asker, Wishes(ask.chips, ask.seat if is_free else None))
        self._end(ask)

    def _follow_up(self, asker: Player, ask: Ask) -> None:
        if ask.wanted is Wanted.CLAIM:
            super()._follow_up(asker, ask)
        elif ask.wanted is Wanted.BUY_IN:
            self._venue.buy_in_range(asker).choose(ask.chips, self._table.settings.unit)
