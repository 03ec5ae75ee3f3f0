"""Cash tables, and their ledgers."""

from typing import Literal

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import Amount, Caller, Request
from pokernet.protocols.web.messages import ledger, summary


class Offer(wire.Shape):
    least: int
    usual: int
    most: int
    taken_away: int
    table: wire.Summary


class ChipsOnOffer(Request):
    table: int
    key: str | None = None

    def obey(self, caller: Caller) -> Offer:
        player, table = caller.player, caller.service.directory.table(self.table)
        caller.service.seating.check_may_know(table, player.address, player, self.key)
        offer = caller.service.cash.chips_on_offer(player, table.id)
        return Offer(**offer.as_dict(), table=summary(table))


class Looking(Request):
    away: bool = False

    def obey(self, caller: Caller) -> None:
        caller.service.cash.set_looking(caller.player, not self.away)


class AddChips(Request):
    amount: Amount

    async def obey(self, caller: Caller) -> dict[Literal["pending"], bool] | None:
        player = caller.player
        await caller.service.cash.add_chips(player, caller.chips(self.amount, "The chips"))
        return {"pending": True} if player.asks_at and player.asks_at == player.table_id else None


class EndGame(Request):
    def obey(self, caller: Caller) -> None:
        caller.service.cash.end_game(caller.player)


class LastCashGame(Request):
    async def obey(self, caller: Caller) -> dict[Literal["game"], int | None]:
        return {"game": await caller.service.cash.last_game(caller.player)}


class LedgerReply(wire.Shape):
    ledger: wire.Ledger
    key: str | None
    may_merge: bool


class Ledger(Request):
    game: int | None = None
    key: str | None = None
    csv: bool = False

    async def obey(self, caller: Caller) -> LedgerReply | dict[Literal["csv"], str]:
        cash, client = caller.service.cash, caller.connection
        player = client.speaks_for
        if player is None and self.key is not None:
            accounts = await cash.final_ledger(client.address, self.key)
        else:
            accounts = await cash.ledger(caller.player, self.game, self.key)
        if self.csv:
            return {"csv": accounts.as_csv()}
        may_merge = player is not None and caller.service.books.may_merge(player, accounts)
        return LedgerReply(ledger(accounts), accounts.key, may_merge)
