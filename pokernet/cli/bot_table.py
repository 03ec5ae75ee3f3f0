"""A server that keeps nothing, with one table for a bot and its author."""

from collections.abc import Callable
from tempfile import TemporaryDirectory
from threading import Thread

from twisted.logger import globalLogBeginner

from pokernet import tap
from pokernet.bots.dealer import SMALL_BLINDS, STACK
from pokernet.cli.browser import open_in_browser
from pokernet.cli.foreground import run
from pokernet.daemon.logs import terminal
from pokernet.protocols.web.links import link_to
from pokernet.room.basics.settings import MAX_TURN_SECONDS, Format, Settings
from pokernet.rules.variants import Variant

HANDS = 1000


def host(visit: Callable[[int, int], None], variant: Variant, *, opens_browser: bool) -> None:
    """Serve until stopped, or until ``visit`` fails. It is given the text port and the lobby."""
    faults: list[BaseException] = []
    with TemporaryDirectory(prefix="pokernet-") as data:
        options = tap.Options()  # type: ignore[no-untyped-call]
        options.parseOptions(
            [f"--data={data}", "--web=0", "--text=0", "--pokerth=off", "--asn1=off"]
        )
        globalLogBeginner.beginLoggingTo([terminal()], redirectStandardIO=False)
        daemon = tap.makeService(options)

        def seat_bot(port: int, lobby: int) -> None:
            try:
                visit(port, lobby)
            except BaseException as fault:
                faults.append(fault)
                daemon.reactor.callFromThread(daemon.reactor.stop)

        async def open_table() -> None:
            settings = Settings(
                format=Format.MATCH,
                variant=variant,
                hands=HANDS,
                seats=2,
                chips=STACK,
                small_blind=SMALL_BLINDS[variant],
                turn_seconds=MAX_TURN_SECONDS,
            )
            table = daemon.poker.seating.open_empty("127.0.0.1", None, settings)
            page = daemon.listeners.own_url() or ""
            link = link_to(page, table=table.id, key=table.access.link_key)
            print(f"Play your bot at {link}\nCtrl-C stops it.", flush=True)
            port = int(dict(daemon.listeners.addresses())["text"].rpartition(":")[2])
            Thread(target=seat_bot, args=(port, table.id), daemon=True).start()
            if opens_browser:
                open_in_browser(link)

        run(daemon, open_table)
    if faults:
        raise faults[0]
