"""``pokernet ledger``: who bought what at a cash game, and who pays whom."""

import argparse
from collections.abc import Sequence
from sqlite3 import Cursor

from msgspec import to_builtins

from pokernet.cli.data import add_data_option, data_directory, database_in
from pokernet.cli.output import add_json_option, as_json, as_table, write_utf8
from pokernet.errors import CommandError
from pokernet.room.records.book import Line
from pokernet.room.records.ledger import Ledger, Payment, Row, Total, as_csv, as_date, payments_for
from pokernet.room.records.season import season, unit_of
from pokernet.rules.values import Value
from pokernet.storage import books, ledgers
from pokernet.typed.units import Unit

_CHIPS = "bought", "cashed out", "stack", "net"


class OwedOnTab(Value, frozen=True):
    """What a regular game's tab still asks for, over all its nights."""

    table: str
    cents: bool
    payments: list[Payment]


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "ledger",
        help="show who pays whom after a cash game",
        description="Show a cash game's ledger: each stay, each player's total, and the payments "
        "that settle them. The game may still be running. Several games are summed.",
    )
    add_data_option(parser)
    parser.add_argument(
        "--game",
        type=_numbers,
        nargs="+",
        action="extend",
        required=True,
        metavar="N",
        help="its hands' _game; give several to sum them",
    )
    parser.add_argument(
        "--by-name",
        action="store_true",
        help="in a sum, count players with no account who have one name as one person",
    )
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--csv", action="store_true", help="write CSV, with Poker Now's columns")
    parser.set_defaults(run=_run)


def _numbers(text: str) -> list[int]:
    try:
        return [int(each) for each in text.split(",") if each.strip()]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not the number of a game") from None


def _run(arguments: argparse.Namespace) -> None:
    games = []
    with database_in(data_directory(arguments)) as database:
        for number in sorted({number for typed in arguments.game for number in typed}):
            if (ledger := ledgers.ledger(database.cursor(), number)) is None:
                raise CommandError(f"there is no cash game numbered {number}")
            games.append(ledger)
        latest = {ledger.book.number: ledger for ledger in games if _is_on_tab(ledger)}
        tabs = [_owed_on_tab(database.cursor(), night) for night in latest.values()]
    if not games:
        raise CommandError("give the number of a game")
    if arguments.csv:
        if len({ledger.unit for ledger in games}) > 1:
            raise CommandError("only some of those games are in cents, and the CSV has no unit")
        write_utf8(as_csv(row for ledger in games for row in ledger.rows))
    else:
        _show(games, tabs, arguments)


def _is_on_tab(ledger: Ledger) -> bool:
    """Such a night has no payments of its own, as what is ticked off is for the whole tab."""
    return ledger.book.is_regular and ledger.is_final


def _owed_on_tab(cursor: Cursor, night: Ledger) -> OwedOnTab:
    tab = books.tab(cursor, night.book.number)
    people = tab.book.people
    owed = [Payment(people[d.payer].name, people[d.payee].name, d.chips) for d in tab.debts]
    return OwedOnTab(night.table, night.unit is Unit.CENTS, owed)


def _show(games: list[Ledger], tabs: list[OwedOnTab], arguments: argparse.Namespace) -> None:
    unit, by_name = unit_of(games), arguments.by_name
    on_tab = {ledger.game for ledger in games if _is_on_tab(ledger)}
    if len(games) == 1:
        facts, report = games[0].as_dict(), _report(games[0])
        payments = [] if on_tab else games[0].payments
    else:
        totals = season(games, by_name=by_name)
        each = [ledger.as_dict() for ledger in games]
        facts = {"games": each, "totals": totals, "cents": unit is Unit.CENTS}
        report = _report_sum(games, totals, unit)
        payments = payments_for(season(games, by_name=by_name, settled=on_tab))
    if arguments.json:
        print(as_json(to_builtins(facts | {"payments": payments, "tabs": tabs})))
        return
    owed = [_in_words(payments, unit)] if len(on_tab) < len(games) else []
    for tab in tabs:
        heading = f"Still owed on the tab of {tab.table}, over all its nights:"
        owed.append(f"{heading}\n{_in_words(tab.payments, Unit.of(tab.cents))}")
    print(report, *owed, sep="\n\n")


def _report_sum(games: list[Ledger], totals: list[Total], unit: Unit) -> str:
    rows = [(total.name, total.player_id, *_chips(total, unit)) for total in totals]
    parts = [
        "\n".join(map(_heading, games)),
        as_table(rows, ("player", "id", *_CHIPS), names_in=["player"]),
    ]
    if len({total.player_id for total in totals}) < len(totals):
        parts.append("Players with no account may only share a name. --by-name adds them up.")
    return "\n\n".join(parts)


def _report(ledger: Ledger) -> str:
    unit = ledger.unit
    stays = [
        (row.name, _local(row.began), _local(row.ended), *_chips(row, unit)) for row in ledger.rows
    ]
    totals = [(total.name, *_chips(total, unit)) for total in ledger.totals]
    parts = [
        _heading(ledger),
        as_table(stays, ("stay", "from", "to", *_CHIPS), names_in=["stay"]),
        "\n".join(f"{line.in_words(unit)} at {_local(line.when)}." for line in ledger.remarks),
        "\n".join(map(_merge, ledger.merges)),
        as_table(totals, ("player", *_CHIPS), names_in=["player"]),
    ]
    return "\n\n".join(filter(None, parts))


def _heading(ledger: Ledger) -> str:
    state = "over" if ledger.is_final else "still running"
    return f"Game {ledger.game} at {ledger.table} is {state}."


def _merge(line: Line) -> str:
    undone = f" {line.undone_by} undid that at {_local(line.undone_when)}." * bool(line.undone_by)
    return f"{line.by} merged {line.source} into {line.target} at {_local(line.when)}.{undone}"


def _in_words(payments: Sequence[Payment], unit: Unit) -> str:
    return "\n".join(each.in_words(unit) for each in payments) or "Nobody owes anything."


def _chips(line: Row | Total, unit: Unit) -> list[str]:
    amounts = line.bought, line.cashed_out, line.stack, line.net
    return [unit.write(chips) for chips in amounts]


def _local(when: float | None) -> str:
    date = as_date(when)
    return f"{date.astimezone():%Y-%m-%d %H:%M}" if date else ""
