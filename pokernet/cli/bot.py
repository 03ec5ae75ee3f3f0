"""``pokernet bot``: start a bot with the kit, and seat it at a table."""

import argparse
import os
import socket
import ssl
import sys
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from pokernet.bots.loading import Bot, NotABot, load, print_fault
from pokernet.bots.state import Result
from pokernet.bots.text_line import CannotPlay
from pokernet.bots.visit import Visit, VisitPlan
from pokernet.cli.option_types import number
from pokernet.errors import CommandError
from pokernet.rules.variants import Variant

# After this much silence the bot asks whether the server is there, and after as much again redials.
SILENCE_SECONDS = 20

_say = partial(print, flush=True)


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser("bot", help="write a bot in Python, and seat it at a table")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    new = commands.add_parser("new", help="write a bot's file, to start from")
    new.add_argument("file", metavar="FILE", type=Path, help="a new file, such as ann.py")
    new.add_argument("--from", dest="example", metavar="EXAMPLE", help="copy an example bot")
    new.set_defaults(run=_new)

    join = commands.add_parser(
        "join",
        help="play one game on a server",
        epilog="Passwords are read from POKERNET_PASSWORD (the account's),"
        " POKERNET_SERVER_PASSWORD and POKERNET_LOBBY_PASSWORD.",
    )
    identity = number(int, 1, 2**31 - 1)
    join.add_argument("file", metavar="FILE", help="the bot")
    join.add_argument("host", metavar="HOST")
    join.add_argument("port", metavar="PORT", type=number(int, 1, 65535), help="usually 7236")
    where = join.add_mutually_exclusive_group()
    where.add_argument(
        "lobby", metavar="LOBBY", type=identity, nargs="?", help="without one, it plays computers"
    )
    where.add_argument("--tournament", metavar="ID", type=identity, help="enter a tournament")
    join.add_argument("--name", help="its name or account, if that is not its file's name")
    join.add_argument("--key", help="the key in a private game's link")
    join.add_argument("--buy-in", metavar="CHIPS", help="at a cash table")
    join.add_argument("--tls", action="store_true", help="the port speaks TLS")
    join.set_defaults(run=_join)

    play = commands.add_parser("play", help="play against your bot, in the browser")
    play.add_argument("file", metavar="FILE", help="the bot")
    play.add_argument(
        "--variant", metavar="GAME", type=str.upper, choices=Variant.__members__, default="NLHE"
    )
    play.add_argument("--no-browser", action="store_true", help="only print the link")
    play.set_defaults(run=_play)


def _new(arguments: argparse.Namespace) -> None:
    path = arguments.file
    if path.suffix != ".py":
        path = Path(f"{path}.py")
    if path.stem in {*sys.stdlib_module_names, "pokernet", "numpy", "msgspec"}:
        raise CommandError(f"{path.name} would hide Python's module {path.stem}: try another name")
    source = files("pokernet.bots") / "starter.py"
    if arguments.example is not None:
        examples = (files("pokernet.bots") / "examples").iterdir()
        named = {each.name[:-3]: each for each in examples if not each.name.startswith("_")}
        if (wanted := arguments.example.removesuffix(".py").lower()) not in named:
            raise CommandError(f"the examples are {', '.join(sorted(named))}")
        source = named[wanted]
    try:
        with path.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        raise CommandError(f"{path} is there already, and was left as it is") from None
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    print(f"Wrote {path}. Change its act function, and try: pokernet match {path} computer")


def _join(arguments: argparse.Namespace) -> int:
    def tell(result: Result) -> None:
        _say(f"Hand {result.hand}: {result.net:+}")

    def visit() -> None:
        bot = load(arguments.file)
        plan = VisitPlan(
            arguments.name or bot.name,
            arguments.lobby,
            arguments.tournament,
            os.environ.get("POKERNET_PASSWORD") or None,
            os.environ.get("POKERNET_SERVER_PASSWORD") or None,
            os.environ.get("POKERNET_LOBBY_PASSWORD") or None,
            arguments.key,
            arguments.buy_in,
        )
        connect = partial(_connect, arguments.host, arguments.port, arguments.tls)
        try:
            Visit(bot, plan, connect, _say, tell).play()
        except CannotPlay as error:
            place = f"{arguments.host} port {arguments.port}"
            raise CommandError(f"cannot play at {place}: {error}") from None

    return _showing_faults(visit)


def _play(arguments: argparse.Namespace) -> int:
    # Loading the daemon would slow every other command.
    from pokernet.cli.bot_table import host

    def visit(bot: Bot, port: int, lobby: int) -> None:
        connect = partial(_connect, "127.0.0.1", port)
        # A file is often named after its author, who will want that name.
        plan = VisitPlan("Your bot", lobby)
        try:
            Visit(bot, plan, connect, _say, lambda end: _say(f"\n{end}")).play()
        except CannotPlay as error:
            raise CommandError(f"{bot.name} cannot play: {error}") from None

    def play() -> None:
        variant = Variant[arguments.variant]
        host(partial(visit, load(arguments.file)), variant, opens_browser=not arguments.no_browser)

    return _showing_faults(play)


def _connect(host: str, port: int, is_tls: bool = False) -> socket.socket:
    try:
        line = socket.create_connection((host, port), SILENCE_SECONDS)
    except UnicodeError:
        raise CannotPlay("that is not a host's name") from None
    return ssl.create_default_context().wrap_socket(line, server_hostname=host) if is_tls else line


def _showing_faults(run: Callable[[], None]) -> int:
    """An author needs the traceback of their own code, even for an error that `main` shortens."""
    try:
        run()
    except NotABot as error:
        raise CommandError(error) from None
    except (CommandError, BrokenPipeError):
        raise
    except Exception as error:
        print_fault(error)
        return 1
    return 0
