"""``pokernet games``: the games that have been played, and how each came out."""

import argparse
from collections.abc import Sequence
from datetime import datetime
from sqlite3 import Cursor

from pokernet.cli.data import add_data_option, data_directory, database_in
from pokernet.cli.output import as_table, write_csv
from pokernet.errors import CommandError
from pokernet.room.basics.settings import Format
from pokernet.room.records.games import PLACE_COLUMNS
from pokernet.storage import results
from pokernet.storage.results import GameSummary

_GAME_COLUMNS = ["game", "started", "name", "format", "status", "players", "pool", "winner"]


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "games",
        help="list the games, or the places and prizes of one",
        description="List every game with its number or, given a number, its places and prizes.",
    )
    add_data_option(parser)
    parser.add_argument("number", type=int, nargs="?", metavar="N", help="a game's number")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--csv", action="store_true", help="write CSV, for a spreadsheet")
    choice.add_argument("--void", action="store_true", help="take game N out of the standings")
    choice.add_argument("--unvoid", action="store_true", help="put it back")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    number, is_change = arguments.number, arguments.void or arguments.unvoid
    if number is None and is_change:
        raise CommandError("say which game, as in: pokernet games 12 --void")
    with database_in(data_directory(arguments)) as database:
        cursor = database.cursor()
        if number is None:
            _list(results.games(cursor), as_csv=arguments.csv)
            return
        if not (found := results.games(cursor, number)):
            raise CommandError(f"there is no game {number}; `pokernet games` lists them")
        if not is_change:
            _show(cursor, found[0], as_csv=arguments.csv)
            return
        results.set_void(cursor, number, arguments.void)
    print(f"Game {number} {'is out of' if arguments.void else 'counts in'} the standings.")


def _list(games: list[GameSummary], *, as_csv: bool) -> None:
    rows = [
        (
            game.number,
            datetime.fromtimestamp(int(game.started)),
            game.name,
            game.format,
            _status(game),
            game.players,
            game.pool,
            game.winner,
        )
        for game in games
    ]
    if rows or as_csv:
        _write(_GAME_COLUMNS, rows, as_csv=as_csv)
    else:
        print("No game has been played.")


def _show(cursor: Cursor, game: GameSummary, *, as_csv: bool) -> None:
    if not as_csv:
        print(f"Game {game.number}, {game.name}: {_status(game)}\n")
        if game.format == Format.CASH.value:
            print(f"A cash game has no places. See `pokernet ledger --game {game.number}`.")
            return
    _write(PLACE_COLUMNS, results.finishers(cursor, game.number), as_csv=as_csv)


def _status(game: GameSummary) -> str:
    if game.is_void:
        return "void"
    if game.winner is not None:
        return "finished"
    if game.is_drawn:
        return "drawn"
    if game.is_scheduled:
        return "scheduled"
    return "unfinished" if game.ended is None else "closed"


def _write(columns: list[str], rows: Sequence[Sequence[object]], *, as_csv: bool) -> None:
    if as_csv:
        write_csv(columns, rows)
    else:
        print(as_table(rows, columns, names_in=("name", "winner")))
