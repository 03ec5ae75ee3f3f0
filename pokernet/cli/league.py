"""``pokernet league``: making leagues, choosing their nights, and adjusting their points."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from datetime import date
from sqlite3 import Cursor

from pokernet.cli.data import add_data_option, data_directory, database_in
from pokernet.cli.option_types import number
from pokernet.cli.output import as_table
from pokernet.errors import CommandError
from pokernet.room.records.leagues import TERMS, THE_OPERATOR, League, LeagueNight
from pokernet.rules.points import FORMULAS, write_points
from pokernet.storage import leagues

_LEAGUE_COLUMNS = ["name", "points", "knockout", "best", "since", "until"]


def add_commands(subparsers: _SubParsersAction[ArgumentParser]) -> None:
    about = "make and run leagues"
    league = subparsers.add_parser("league", help=about, description=f"{about.capitalize()}.")
    add_data_option(league)
    actions = league.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, about: str, act: Callable[[Cursor, Namespace], str]) -> ArgumentParser:
        parser = actions.add_parser(name, help=about, description=f"{about.capitalize()}.")
        add_data_option(parser)
        parser.set_defaults(run=_run, act=act)
        if act is not _list:
            parser.add_argument("league", metavar="LEAGUE")
        return parser

    _add_terms(command("add", "make a league", _add))
    change = command("change", "change a league's terms, which rescores it", _change)
    _add_terms(change)
    change.add_argument("--name", help="a new name")
    command("list", "list the leagues", _list)
    command("show", "show a league's nights and adjustments", _show)
    for parser in (
        command("put", "make a tournament a night of a league", _put),
        command("take-out", "take a tournament out of a league", _take_out),
    ):
        parser.add_argument("game", type=number(int, 1, 10**15), metavar="N")
    adjust = command("adjust", "give a member points, or take some", _adjust)
    adjust.add_argument("member", metavar="NAME")
    adjust.add_argument("points", metavar="POINTS", help="as 5 or -2.5")
    adjust.add_argument("reason", nargs="+", metavar="REASON", help="which everyone can see")
    give = command("give-back", "give a removed member's row to their new account", _give_back)
    give.add_argument("member", metavar="NAME")
    give.add_argument("--undo", action="store_true", help="part the two rows again")
    command("remove", "delete a league that has no nights", _remove)


def _add_terms(parser: ArgumentParser) -> None:
    formulas = f"{', '.join(FORMULAS)}, or a list such as 100,70,60 (at first: outlasted)"
    parser.add_argument("--points", metavar="FORMULA", help=formulas)
    parser.add_argument("--knockout", metavar="POINTS", help="for each player knocked out")
    parser.add_argument("--best", metavar="N", help="count each member's best N nights; '' for all")
    parser.add_argument("--since", metavar="DATE", help="its first day")
    parser.add_argument("--until", metavar="DATE", help="its last day")


def _run(arguments: Namespace) -> None:
    with database_in(data_directory(arguments), create=arguments.act is _add) as database:
        outcome = arguments.act(database.cursor(), arguments)
    print(outcome)


def _typed(arguments: Namespace) -> dict[str, str]:
    return {term: text for term in TERMS if (text := vars(arguments).get(term)) is not None}


def _add(cursor: Cursor, arguments: Namespace) -> str:
    return _terms([leagues.save(cursor, None, {"name": arguments.league, **_typed(arguments)})])


def _change(cursor: Cursor, arguments: Namespace) -> str:
    if not (typed := _typed(arguments)):
        raise CommandError("say what to change, as in: pokernet league change Spring --best 8")
    return _terms([leagues.save(cursor, arguments.league, typed)])


def _list(cursor: Cursor, arguments: Namespace) -> str:
    listed = list(leagues.listed(cursor).values())
    return _terms(listed) if listed else "There is no league. `pokernet league add` makes one."


def _show(cursor: Cursor, arguments: Namespace) -> str:
    table = leagues.table(cursor, arguments.league)
    adjustments = [
        f"{each.name} {each.points / 100:+.2f}: {each.reason} ({each.by}, {_day(each.when)})"
        for each in table.adjustments
    ]
    parts = [_terms([table.league]), *map(_night, table.nights), "\n".join(adjustments)]
    return "\n\n".join(filter(None, parts))


def _put(cursor: Cursor, arguments: Namespace) -> str:
    league = leagues.put(cursor, arguments.league, arguments.game)
    return f"Tournament {arguments.game} is a night of {league.name}."


def _take_out(cursor: Cursor, arguments: Namespace) -> str:
    league = leagues.take_out(cursor, arguments.league, arguments.game)
    return f"Tournament {arguments.game} is out of {league.name}."


def _adjust(cursor: Cursor, arguments: Namespace) -> str:
    given = arguments.league, arguments.member, arguments.points, " ".join(arguments.reason)
    made = leagues.adjust(cursor, *given, THE_OPERATOR, time.time())
    return (
        f"{made.name} {'gains' if made.points > 0 else 'loses'} {write_points(abs(made.points))}."
    )


def _give_back(cursor: Cursor, arguments: Namespace) -> str:
    heir = leagues.give_row_back(cursor, arguments.league, arguments.member, arguments.undo)
    return f"{heir} {'no longer has' if arguments.undo else 'now has'} the removed member's row."


def _remove(cursor: Cursor, arguments: Namespace) -> str:
    return f"{leagues.remove(cursor, arguments.league).name} is deleted."


def _terms(listed: list[League]) -> str:
    rows = [
        (
            each.name,
            each.points,
            each.knockout / 100,
            each.best or "all",
            each.since and _day(each.since),
            each.until and _day(each.until - 1),
        )
        for each in listed
    ]
    return as_table(rows, _LEAGUE_COLUMNS, names_in=["name", "points"])


def _night(night: LeagueNight) -> str:
    if not night.placings:
        return f"Game {night.game}, {night.name}: not yet won"
    heading = f"Game {night.game}, {night.name}: {'void' if night.is_void else _day(night.started)}"
    rows = [(each.place, each.name, each.points and each.points / 100) for each in night.placings]
    return f"{heading}\n{as_table(rows, ['place', 'name', 'points'], names_in=['name'])}"


def _day(when: float) -> date:
    return date.fromtimestamp(when)
