"""Regular games, their tabs, and the record of merges and payments."""

from collections.abc import Awaitable
from typing import Literal

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import Amount, Caller, Request, chips
from pokernet.protocols.web.links import link_to
from pokernet.room.views import Balance, Debt, Line, RegularView


class Regular(wire.Shape):
    table: int
    name: str
    host: str
    blinds: tuple[int, int]
    cents: bool
    buy_in: int
    open: bool
    hosting: bool
    member: bool
    barred: bool
    removed: list[tuple[int, str]]
    key: str | None
    link: str | None = None


def _regular(view: RegularView) -> Regular:
    settings, stakes = view.settings, view.settings.stakes
    return Regular(
        table=view.table,
        name=settings.name or "",
        host=view.host,
        blinds=(stakes.small_blind, stakes.big_blind),
        cents=settings.cents,
        buy_in=view.buy_in,
        open=view.is_open,
        hosting=view.is_host,
        member=view.is_member,
        barred=view.is_removed,
        removed=list(view.removed.items()),
        key=view.link_key,
    )


class KeepGame(Request):
    def obey(self, caller: Caller) -> None:
        caller.service.regulars.keep(caller.player)


class RegularGames(Request):
    own_key: str | None = None

    def obey(self, caller: Caller) -> dict[Literal["games"], list[Regular]]:
        views = caller.service.regulars.games_of(caller.player, self.own_key)
        return {"games": [_regular(view) for view in views]}


class RegularGame(Request):
    """``page`` is the address at which the asker has the page open."""

    table: int
    key: str | None = None
    page: str | None = None

    def obey(self, caller: Caller) -> dict[Literal["game"], Regular]:
        game = _regular(caller.service.regulars.look(caller.player, self.table, self.key))
        if game.key and (page := caller.public_page(self.page)):
            game.link = link_to(page, table=game.table, key=game.key)
        return {"game": game}


class OpenNight(Request):
    table: int

    async def obey(self, caller: Caller) -> None:
        caller.service.regulars.open_night(caller.player, self.table)
        await caller.service.seating.when_seated()


class SetRemoved(Request):
    table: int
    person: int
    removed: bool

    def obey(self, caller: Caller) -> None:
        caller.service.regulars.set_removed(caller.player, self.table, self.person, self.removed)


class DeleteGame(Request):
    table: int

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.service.books.delete(caller.player, self.table)


class Night(wire.Shape):
    game: int
    began: float
    nets: list[tuple[int, int]]


class WholeTab(wire.Shape):
    game: int
    you: int
    people: list[Balance]
    nights: list[Night]
    debts: list[Debt]
    record: list[Line]
    notes: int


class Tab(Request):
    table: int

    async def obey(self, caller: Caller) -> WholeTab:
        tab, own = await caller.service.books.tab(caller.player, self.table)
        return WholeTab(
            game=tab.book.number,
            you=own,
            people=list(tab.balances),
            nights=[Night(each.game, each.began, list(each.nets.items())) for each in tab.nights],
            debts=list(tab.debts),
            record=list(tab.lines),
            notes=len(tab.book.notes),
        )


class TickOff(Request):
    table: int
    payer: int
    payee: int
    amount: Amount
    notes: int

    def obey(self, caller: Caller) -> Awaitable[None]:
        service, player = caller.service, caller.player
        unit = service.regulars.look(player, self.table).settings.unit
        paid = chips(self.amount, "The payment", unit)
        return service.books.tick_off(player, self.table, self.payer, self.payee, paid, self.notes)


class Merge(Request):
    game: int
    person: int
    into: int
    notes: int

    def obey(self, caller: Caller) -> Awaitable[None]:
        books = caller.service.books
        return books.merge(caller.player, self.game, self.person, self.into, self.notes)


class Undo(Request):
    game: int
    number: int
    notes: int

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.service.books.undo(caller.player, self.game, self.number, self.notes)
