"""A table's requests, which wait for an answer, and corrections to a stack."""

from collections.abc import Awaitable

from pokernet.protocols.web.commands.request import Amount, Caller, Request


class Answer(Request):
    name: str
    agree: bool
    key: str | None = None

    def obey(self, caller: Caller) -> None:
        caller.service.asks.answer(caller.player, self.name, self.key, agree=self.agree)


class Claim(Request):
    """With no ``table``, it takes back a seat that was claimed from this login."""

    table: int | None = None
    name: str = ""
    password: str | None = None
    key: str | None = None

    def obey(self, caller: Caller) -> None:
        caller.service.seating.claim(caller.player, self.table, self.name, self.password, self.key)


class Adjust(Request):
    player: int
    amount: Amount

    def obey(self, caller: Caller) -> Awaitable[None]:
        target = caller.service.directory.by_id(self.player)
        chips = caller.chips(self.amount, "The chips")
        return caller.service.asks.adjust(caller.player, target, chips)
