"""Runs the daemon's service tree, and tells whoever started it where to go."""

import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import segno
from twisted.internet.defer import Deferred
from twisted.logger import globalLogBeginner

from pokernet import __version__, tap
from pokernet.cli.browser import open_in_browser
from pokernet.daemon.logs import terminal
from pokernet.daemon.options import Options
from pokernet.protocols.web.links import link_to, server_link

_BLACK_ON_WHITE, _USUAL_COLOURS = "\x1b[30;107m", "\x1b[0m"
# For the upper and the lower square of a character, whether each is dark.
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


class ServeOptions(Options):
    hint = "; --help lists the options"
    synopsis = "Usage: pokernet serve [options]"
    optFlags = (("no-browser", None, "Do not open the page in a browser."),)


def serve(arguments: Sequence[str]) -> None:
    options = ServeOptions()  # type: ignore[no-untyped-call]
    options.parseOptions(arguments)
    globalLogBeginner.beginLoggingTo([terminal()], redirectStandardIO=False)
    daemon = tap.makeService(options, _tell_of_tunnel)
    run(daemon, lambda: _welcome(daemon, options))


def run(daemon: tap.Daemon, welcome: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Serve until told to stop. ``welcome`` is called once the listeners are open."""
    # Only now, as the daemon chooses which reactor that is.
    reactor = daemon.reactor

    def hang_up(number: int, frame: object) -> None:
        reactor.callFromThread(signal.raise_signal, signal.SIGTERM)

    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, hang_up)
    daemon.startService()  # type: ignore[no-untyped-call]
    reactor.addSystemEventTrigger("before", "shutdown", daemon.stopService)
    reactor.callWhenRunning(lambda: Deferred.fromCoroutine(welcome()))
    reactor.run()


async def _welcome(daemon: tap.Daemon, options: Options) -> None:
    poker, listeners = daemon.poker, daemon.listeners
    key, here = poker.config.share_key, listeners.own_url()
    # An address that is found may be a container's, so the operator's own takes its place.
    nearby = None if options["url"] else listeners.network_url()
    public = None if options["share"] else poker.url
    page = public or here
    admin_key = await poker.logins.first_admin.offer() if page else None
    others = [f"{name} {where}" for name, where in listeners.addresses() if name != "web"]
    facts = {
        "Play here": here and server_link(here, key),
        "On this network": nearby and server_link(nearby, key),
        "From anywhere": public,
        "Become its admin": page and admin_key and f"{link_to(page, admin=admin_key)} (works once)",
        "Other listeners": ", ".join(others),
        "Data": options["data"],
    }
    lines = [f"  {f'{name}:':<18}{fact}" for name, fact in facts.items() if fact]
    if options["share"]:
        lines.append("\nOpening a tunnel for your friends...")
    elif listeners.are_private() and not public:
        lines.append("\nOnly this machine can connect. Add --lan or --share to let friends in.")
    _say(f"pokernet {__version__} is running. Ctrl-C stops it.\n", *lines)
    if nearby and not options["share"] and sys.stdout.isatty():
        _say("", *_qr_code(nearby))
    if here and not options["no-browser"]:
        open_in_browser(server_link(here, key))


def _tell_of_tunnel(news: str, link: str) -> None:
    _say(f"\n{news}\n\n  {link}\n", *_qr_code(link))


def _say(*lines: str) -> None:
    # The game goes on, even if nobody is reading.
    with suppress(OSError):
        print(*lines, sep="\n", flush=True)


def _qr_code(link: str) -> list[str]:
    """Its colours are set, because some phones cannot read a code that is light on dark."""
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=4)]
    rows.append([0] * len(rows))
    lines = [
        "".join(_BLOCKS[squares] for squares in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
    try:
        "".join(_BLOCKS.values()).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    if sys.stdout.isatty():
        return [f"  {_BLACK_ON_WHITE}{line}{_USUAL_COLOURS}" for line in lines]
    return lines
