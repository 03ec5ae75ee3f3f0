"""``pokernet account``: manage accounts, whether or not the daemon is running."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from getpass import getpass

from pokernet.cli import invite
from pokernet.cli.data import add_data_option, data_directory, database_in, has_database
from pokernet.cli.output import add_json_option, as_table, rows_as_json
from pokernet.cli.streams import complain, is_agreed
from pokernet.errors import CommandError
from pokernet.room.basics.names import player_name
from pokernet.room.people.passwords import (
    MAX_PASSWORD_BYTES,
    check_new_password,
    make_verifier,
    warning_about,
)
from pokernet.room.records.people import Verifier
from pokernet.storage import accounts


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "account",
        help="add, invite, change, remove and list accounts",
        description="Manage accounts. A running server notices within a second. A password is "
        "asked for at a terminal, and is otherwise the first line of standard input.",
    )
    add_data_option(parser)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(
        name: str, run: Callable[[argparse.Namespace], None], summary: str, *operands: str
    ) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=summary, description=summary)
        for operand in operands:
            parser.add_argument(operand, metavar=operand.upper())
        add_data_option(parser)
        parser.set_defaults(run=run)
        return parser

    action("add", _add, "make an account", "name")
    invite.add_arguments(
        action("invite", invite.run, "print links at which members set or reset their passwords")
    )
    action("passwd", _change_password, "set an account's password, and log it out", "name")
    action("rename", _rename, "give an account another name", "name", "new_name")
    action(
        "remove", _remove, "delete an account and its place in the standings", "name"
    ).add_argument("-y", "--yes", action="store_true", help="do not ask first")
    action("promote", partial(_set_admin, True), "make an account an admin of the server", "name")
    action("demote", partial(_set_admin, False), "take an account's admin rights away", "name")
    add_json_option(action("list", _list, "list the accounts"))


def _add(arguments: argparse.Namespace) -> None:
    name = player_name(arguments.name)
    directory = data_directory(arguments)
    verifier = _ask_for_password(name)
    was_there = has_database(directory)
    # In a directory that the operator did not name, a new database may be one that no server reads.
    with database_in(directory, create="data" in arguments) as database:
        accounts.add(database.cursor(), name, verifier)
    print(f"Added {name} {'' if was_there else 'to a new database '}in {directory}.")


def _change_password(arguments: argparse.Namespace) -> None:
    with database_in(data_directory(arguments)) as database:
        account = accounts.existing(database.cursor(), arguments.name)
        accounts.reset_password(database.cursor(), account, _ask_for_password(account.name))
    print(f"Changed the password of {account.name}.")


def _rename(arguments: argparse.Namespace) -> None:
    with database_in(data_directory(arguments)) as database:
        account = accounts.existing(database.cursor(), arguments.name)
        accounts.rename(database.cursor(), account, name := player_name(arguments.new_name))
    print(f"{account.name} is now {name}.")


def _remove(arguments: argparse.Namespace) -> None:
    with database_in(data_directory(arguments)) as database:
        account = accounts.existing(database.cursor(), arguments.name)
        if not arguments.yes:
            _confirm_removal(account.name)
        accounts.remove(database.cursor(), account)
    print(f"Removed {account.name}.")


def _set_admin(admin: bool, arguments: argparse.Namespace) -> None:
    with database_in(data_directory(arguments)) as database:
        account = accounts.existing(database.cursor(), arguments.name)
        accounts.set_admin(database.cursor(), account, admin)
    print(f"{account.name} is {'an' if admin else 'not an'} admin.")


def _list(arguments: argparse.Namespace) -> None:
    with database_in(data_directory(arguments)) as database:
        everyone = accounts.everyone(database.cursor())
    rows = [
        (account.name, "admin" if account.admin else "player", has_password)
        for account, has_password in everyone
    ]
    if arguments.json:
        print(rows_as_json(("name", "role", "has_password"), rows))
    elif rows:
        shown = [(name, role if ready else f"{role}, invited") for name, role, ready in rows]
        print(as_table(shown, ("name", "role")))
    else:
        print("No accounts.")


def _confirm_removal(name: str) -> None:
    question = f"Remove {name} and their place in the standings, for good?"
    if not is_agreed(question, f"add --yes to remove {name}"):
        raise CommandError(f"{name} was not removed")


def _ask_for_password(name: str) -> Verifier:
    try:
        if sys.stdin.isatty():
            password = getpass(f"Password for {name}: ")
            if getpass("The same again: ") != password:
                raise CommandError("the two passwords differ")
        else:
            line = sys.stdin.buffer.readline(4 * MAX_PASSWORD_BYTES)
            password = line.decode("utf-8-sig").rstrip("\r\n")
            # Nobody could log in with a space that an editor or `echo` left unseen.
            if password != password.strip():
                raise CommandError(
                    "the password begins or ends with a space; remove it, or use the prompt"
                )
    except EOFError:
        password = ""
    except UnicodeDecodeError:
        raise CommandError("the password is not UTF-8 text") from None
    if not password:
        raise CommandError("no password was given")
    check_new_password(password)
    if warning := warning_about(password):
        complain(warning)
    return make_verifier(password)
