"""``pokernet view``: a file of hands in the page's replayer, served to this machine alone."""

import argparse
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

import msgspec

from pokernet.cli.browser import open_in_browser
from pokernet.cli.option_types import number
from pokernet.cli.phh_files import check_hands
from pokernet.cli.viewed_hands import SortOrder, ViewedHands
from pokernet.errors import CommandError
from pokernet.protocols.web.page import HEADERS, File, page_files

HOST = "127.0.0.1"


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "view",
        help="replay a file of hands in the browser",
        description="List the hands of a history, each player's biggest losses first, and replay "
        "any of them with every card that the file has. Only this machine can open the page.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="a .phh or .phhs file, or - for standard input"
    )
    parser.add_argument(
        "--port", type=number(int, 0, 65535), default=0, help="the page's port (default: any)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.set_defaults(run=_run)


def read(path: str) -> ViewedHands:
    """The hands of a file that can be read. The rest are named as they are met."""
    hands = ViewedHands(Path(path).name.encode(errors="replace").decode())
    checked = check_hands([path], hands.add)
    if not len(hands):
        raise CommandError(f"there is no hand to show in {path}")
    if checked.bad_hands:
        hands.warnings.append(f"{checked.bad_hands:,} of its hands could not be read.")
    if checked.broken_files:
        hands.warnings.append("The end of the file could not be read.")
    return hands


def _run(arguments: argparse.Namespace) -> None:
    hands = read(arguments.file)
    # The secret keeps out this machine's other users, and any site that points its name here.
    root = f"/{secrets.token_urlsafe(12)}"
    try:
        server = ThreadingHTTPServer((HOST, arguments.port), _handler(root, hands))
    except OSError as error:
        raise CommandError(f"cannot use port {arguments.port}: {error.strerror}") from None
    with server:
        link = f"http://{HOST}:{server.server_port}{root}/"
        print(f"Hands: {len(hands):,}. See them at {link}\nCtrl-C stops it.", flush=True)
        if not arguments.no_browser:
            open_in_browser(link)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _handler(root: str, hands: ViewedHands) -> type[BaseHTTPRequestHandler]:
    files = page_files("viewer")
    questions: dict[str, Callable[[Mapping[str, str]], object]] = {
        "/file": lambda asked: hands.summary(),
        "/hands": lambda asked: hands.listed(
            asked["player"], SortOrder(asked["order"]), int(asked["skip"])
        ),
        "/hand": lambda asked: hands.retold(int(asked["number"])),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path, _, query = self.path.partition("?")
            status, file = HTTPStatus.NOT_FOUND, File(b"There is no such page", "text/plain", False)
            if path.startswith(f"{root}/"):
                with suppress(LookupError, ValueError):
                    status, file = HTTPStatus.OK, _answer(path.removeprefix(root), query)
            self.send_response_only(status)
            for name, value in HEADERS.items():
                self.send_header(name, value)
            self.send_header("Content-Type", file.content_type)
            # A browser may leave before it has its answer.
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(file.content)

    def _answer(path: str, query: str) -> File:
        if path in files:
            return files[path]
        answer = questions[path](dict(parse_qsl(query)))
        return File(msgspec.json.encode(answer), "application/json", is_versioned=False)

    return Handler
