"""The chat commands for a table's requests and corrections."""

from pokernet.room.actions.asks import AskActions
from pokernet.room.actions.cash import CashActions
from pokernet.room.actions.chat_commands import ChatCommands
from pokernet.room.actions.hosting import HostActions
from pokernet.room.actions.seating import SeatingActions
from pokernet.room.people.players import Player


def add_ask_commands(
    commands: ChatCommands,
    asks: AskActions,
    cash: CashActions,
    seating: SeatingActions,
    hosting: HostActions,
) -> None:
    def claim(player: Player, name: str) -> None:
        seating.claim(player, player.table_id, name)

    def adjust(host: Player, text: str) -> None:
        name, _, amount = text.strip().rpartition(" ")
        chips = cash.chips_typed(host, amount if name else "", "/adjust ann -200")
        asks.adjust(host, hosting.named_at_table(host, name.strip()), chips)

    for usage, purpose, run in (
        ("/start", "deals", lambda host, _: hosting.start(host)),
        ("/approve NAME", "grants a request", lambda by, name: asks.answer(by, name, agree=True)),
        ("/refuse NAME", "turns it down", lambda by, name: asks.answer(by, name, agree=False)),
        ("/adjust NAME CHIPS", "corrects a stack", adjust),
        ("/claim NAME", "asks for your absent seat", claim),
    ):
        commands.add(usage, purpose, run, topic="The host's say")
