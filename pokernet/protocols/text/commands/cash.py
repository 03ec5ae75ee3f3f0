"""Cash tables, and their ledgers."""

from pokernet.protocols.text.commands.command import Topic, own_table, seated, table_id
from pokernet.protocols.text.connection import TextConnection
from pokernet.protocols.text.replies import Item, ok
from pokernet.protocols.text.requests import Request
from pokernet.room.views import RemarkLine, Row, Total, as_date
from pokernet.spreadsheets import iso_date
from pokernet.typed.units import Unit

topic = Topic("CASH")


@topic.command("ADD_CHIPS AMOUNT=n [GAME_ID=n]", "Buy more chips. In a hand, they come after it.")
async def add_chips(connection: TextConnection, request: Request) -> bytes | None:
    player, table = connection.logged_in(), own_table(connection, table_id(request))
    unit = table.settings.unit
    amount = request.amount(unit, "AMOUNT")
    await connection.service.cash.add_chips(player, amount or 0)
    return ok(("PENDING", True)) if player.asks_at == table.id else None


@topic.command("END_GAME [ID=n]", "Cash everyone out after this hand, if you are the admin.")
def end_game(connection: TextConnection, request: Request) -> None:
    connection.service.cash.end_game(seated(connection, request))


@topic.command(
    "GET_LEDGER [GAME=n] [KEY=secret]", "Show who pays whom at your cash table, or at your last."
)
async def get_ledger(connection: TextConnection, request: Request) -> bytes:
    service = connection.service
    game, key = request.number("GAME", None), request.values.get("KEY")
    ledger = await service.cash.ledger(connection.logged_in(), game, key)

    def name(recorded: str) -> str:
        return connection.form.recorded_name(recorded, service.directory)

    def chips(line: Row | Total) -> list[Item]:
        return [
            ("USERNAME", name(line.name)),
            ("PLAYER_ID", line.player_id),
            ("BOUGHT", line.bought),
            ("CASHED_OUT", line.cashed_out),
            ("STACK", line.stack),
            ("NET", line.net),
        ]

    def dates(row: Row) -> list[Item]:
        both = ("BEGAN", as_date(row.began)), ("ENDED", as_date(row.ended))
        return [(label, iso_date(date)) for label, date in both if date]

    def remark(line: RemarkLine) -> Item:
        people: list[Item] = [("USERNAME", name(line.name)), ("BY", name(line.by))]
        if line.holder is None:
            return line.deed.name, [*people, ("AMOUNT", line.chips)]
        return line.deed.name, [*people, ("SEAT_OF", name(line.holder)), ("NET_THEN", line.chips)]

    payments: list[Item] = [
        ("PAYMENT", [("FROM", name(each.payer)), ("TO", name(each.payee)), ("AMOUNT", each.chips)])
        for each in ledger.payments
    ]
    return ok(
        ("GAME", ledger.game),
        ("NAME", ledger.table),
        ("FINAL", ledger.is_final),
        ("CENTS", ledger.unit is Unit.CENTS),
        ("KEY", ledger.key or ""),
        *[("STAY", chips(row) + dates(row)) for row in ledger.rows],
        *[("TOTAL", chips(total)) for total in ledger.totals],
        *payments,
        *map(remark, ledger.remarks),
    )
