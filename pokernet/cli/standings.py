"""``pokernet standings``: the ranking of account holders."""

import argparse

from msgspec.structs import astuple

from pokernet.cli.data import add_data_option, data_directory, database_in
from pokernet.cli.option_types import end_of, start_of
from pokernet.cli.output import add_json_option, as_table, rows_as_json, write_csv
from pokernet.errors import CommandError
from pokernet.room.records.games import Period, Standing
from pokernet.room.records.leagues import LEAGUE_COLUMNS
from pokernet.storage import leagues
from pokernet.storage.results import standings


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "standings",
        help="rank the account holders",
        description="Rank account holders. In each game played to its end, one scores a point "
        "for every other account holder who placed lower. Fewer games breaks a tie. A league has "
        "its own points.",
    )
    add_data_option(parser)
    parser.add_argument(
        "--since", type=start_of, metavar="DATE", help="count games that ended on this day or later"
    )
    parser.add_argument(
        "--until", type=end_of, metavar="DATE", help="count games that ended on this day or earlier"
    )
    parser.add_argument("--league", metavar="NAME", help="show this league's table")
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--csv", action="store_true", help="write CSV, for a spreadsheet")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    since, until = arguments.since, arguments.until
    if since and until and since >= until:
        raise CommandError("--since is later than --until")
    if arguments.league is not None and (since or until):
        raise CommandError("a league has its own nights, so it takes no --since or --until")
    with database_in(data_directory(arguments)) as database:
        if arguments.league is None:
            columns = Standing.__struct_fields__
            rows = list(map(astuple, standings(database.cursor(), period=Period(since, until))))
            when = " in that period" if since or until else ""
            if_empty = f"No game between account holders has been finished{when}."
        else:
            columns = LEAGUE_COLUMNS
            rows = leagues.table(database.cursor(), arguments.league).sheet()
            if_empty = "No member has finished a night of that league."
    if arguments.csv:
        write_csv(columns, rows)
    elif arguments.json:
        print(rows_as_json(columns, rows))
    else:
        print(as_table(rows, columns, names_in=["name"]) if rows else if_empty)
