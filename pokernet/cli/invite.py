"""``pokernet account invite``: one-time links at which members set their own passwords."""

import argparse
import sys
import time
from pathlib import Path

from pokernet.cli.data import data_directory, database_in
from pokernet.cli.output import add_json_option, as_table, rows_as_json, write_csv
from pokernet.cli.streams import is_agreed
from pokernet.daemon.addresses import parse_url
from pokernet.errors import CommandError
from pokernet.protocols.web.links import link_to
from pokernet.room.people.member_lists import MemberList, WhichColumn, read_member_list
from pokernet.room.records.members import ListedName, check_count
from pokernet.room.records.people import KeyPurpose
from pokernet.storage import accounts

MAX_LIST_BYTES = 1024 * 1024
_COLUMNS = "name", "account", "link"
_NAMES_SHOWN = 8
_LIST_SUFFIXES = (".csv", ".tsv", ".txt")
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="a name, or a .csv, .tsv or .txt file of names"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--column", metavar="HEADING", help="the file's column of names")
    where.add_argument("--no-heading", action="store_true", help="every line of the file is a name")
    parser.add_argument("-y", "--yes", action="store_true", help="do not ask about a doubtful file")
    parser.add_argument("--url", help="where members open the page (default: the server's --url)")
    form = parser.add_mutually_exclusive_group()
    add_json_option(form)
    form.add_argument("--csv", action="store_true", help="write CSV, for a mail merge")


def run(arguments: argparse.Namespace) -> None:
    names = [each for given in arguments.names for each in _names_in(given, arguments)]
    check_count(names)
    with database_in(data_directory(arguments), create="data" in arguments) as database:
        cursor = database.cursor()
        page = _page(arguments.url or accounts.page_url(cursor))
        invited = accounts.invite(cursor, None, names, time.time())
    rows = [
        (each.name, "new" if each.is_new else "existing", link_to(page, account=each.key))
        for each in invited
        if each.key
    ]
    if arguments.csv:
        write_csv(_COLUMNS, rows)
    elif arguments.json:
        print(rows_as_json(_COLUMNS, rows))
    else:
        print(as_table(rows, _COLUMNS))
        days = KeyPurpose.LINK.days
        print(f"\nSend each link to its owner alone. It works once, within {days} days.")


def _names_in(given: str, arguments: argparse.Namespace) -> list[ListedName]:
    path = Path(given)
    if path.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise CommandError(f'{given} is a workbook: save its sheet of names as "CSV UTF-8"')
    if path.suffix.lower() in _LIST_SUFFIXES:
        try:
            listed = read_member_list(
                _text_of(path), str(path), arguments.column, not arguments.no_heading
            )
        except WhichColumn as refusal:
            raise CommandError(f"{refusal} with --column") from None
        _show(path, listed)
        if listed.doubt and not arguments.yes:
            _confirm(listed)
        return listed.names
    return [ListedName(given)]


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
        if len(data) > MAX_LIST_BYTES:
            raise CommandError(f"{path} is larger than {MAX_LIST_BYTES} bytes")
        return data.decode()
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise CommandError(f'{path} is not UTF-8 text: save it as "CSV UTF-8"') from None


def _show(path: Path, listed: MemberList) -> None:
    shown = ", ".join(repr(each.name[:40]) for each in listed.names[:_NAMES_SHOWN])
    if more := len(listed.names[_NAMES_SHOWN:]):
        shown += f" and {more:,} more"
    print(f"The names in {path}, {listed.source}: {shown}.", file=sys.stderr)


def _confirm(listed: MemberList) -> None:
    otherwise = "say where the names are with --column HEADING or --no-heading"
    print(f"That is a guess: {listed.doubt}.", file=sys.stderr)
    if not is_agreed("Invite these?", f"add --yes if those are the names, or {otherwise}"):
        raise CommandError(f"nobody was invited: {otherwise}")


def _page(url: str | None) -> str:
    if not url:
        raise CommandError(
            "the links need the page's address: start the server with --url, or give --url here"
        )
    try:
        return parse_url(url)
    except ValueError as error:
        raise CommandError(f"--url: {error}") from None
