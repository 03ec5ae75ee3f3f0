"""
pokernet beside the C++ PokerTH server and bare Twisted. Run it with ``make bench``.

Identical runs vary widely, so each comparison is made in back-to-back pairs
and the figure is the median of the pairs' ratios. A run from which a virtual
machine's host stole time is discarded, and made again.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from math import ceil
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from benchmarks import restart, servers
from benchmarks.load import Metronome, Result, measure
from benchmarks.players import SEATS, Move, think_for
from pokernet.daemon.descriptors import raise_limit

SECONDS, ECHO_SECONDS = 20, 60
# The daemon's files and listeners.
OTHER_DESCRIPTORS = 32
# Moves a second. The second is what 167 tables can keep up between their pauses.
RATE, LOW_RATE = 450, 350
# A busy host steals for minutes at a time.
MOST_STOLEN_PERCENT, ATTEMPTS = 1, 10


class NotMeasured(Exception):
    """No run was fit to give a figure."""


class Row(NamedTuple):
    measure: str
    target: float
    measured: float
    detail: str


def _run(
    label: str,
    start: Callable[[], AbstractContextManager[servers.Server]],
    clients: int,
    think: Callable[[], Callable[[Move], None]],
    protocol: str = "pokerth",
    seconds: float = SECONDS,
) -> Result:
    for _ in range(ATTEMPTS):
        with start() as server:
            result = measure(server, protocol, clients, think(), seconds)
        print(f"{label}, {clients} clients: {result}", file=sys.stderr, flush=True)
        if result.errors:
            raise NotMeasured(f"{label} had errors")
        if result.stolen_percent <= MOST_STOLEN_PERCENT:
            return result
        print("That run is discarded, as the host stole time from it", file=sys.stderr)
    raise NotMeasured(f"the host stole over {MOST_STOLEN_PERCENT}% of {ATTEMPTS} runs running")


def _pokernet(clients: int, rate: float, protocol: str = "pokerth") -> Result:
    # The one change from the defaults: text players can make a table only as a lobby.
    options = ["--max-lobbies=4000"] * (protocol == "text")
    server = partial(servers.pokernet, protocol, *options)
    return _run(f"pokernet {protocol}", server, clients, partial(Metronome, rate), protocol)


def _echo(start: Callable[[], AbstractContextManager[servers.Server]], clients: int) -> Result:
    return _run("pokernet", start, clients, partial(think_for, 2), seconds=ECHO_SECONDS)


def _ratio(name: str, target: float, pairs: list[tuple[Result, Result]], figure: str) -> Row:
    values = [(getattr(ours, figure), getattr(theirs, figure)) for ours, theirs in pairs]
    ratios = [ours / theirs for ours, theirs in values]
    ours, theirs = map(median, zip(*values, strict=True))
    detail = f"{ours:.3g} against {theirs:.3g} {figure}; ratios {min(ratios):.2f}-{max(ratios):.2f}"
    return Row(name, target, median(ratios), detail)


def incumbent(rounds: int) -> Iterator[Row]:
    if not servers.POKERTH_SERVER.exists():
        raise SystemExit("The C++ server is missing: apt-get install pokerth-server")
    pairs = [
        (_pokernet(1998, RATE), _run("C++", servers.pokerth, 1998, partial(Metronome, RATE)))
        for _ in range(rounds)
    ]
    yield _ratio("CPU per move / C++", 1.5, pairs, "cpu_us_per_move")
    yield _ratio("CPU per login / C++", 1.0, pairs, "cpu_ms_per_login")
    yield _ratio("Memory per client / C++", 1.0, pairs, "kib_per_client")


def scale(rounds: int) -> Iterator[Row]:
    pairs = [(_pokernet(10_002, LOW_RATE), _pokernet(1002, LOW_RATE)) for _ in range(rounds)]
    yield _ratio("CPU per move, 10,002 / 1,002 clients", 1.3, pairs, "cpu_us_per_move")


def protocols(rounds: int) -> Iterator[Row]:
    others = "text", "asn1", "web"
    runs = [
        {name: _pokernet(1002, LOW_RATE, name) for name in ("pokerth", *others)}
        for _ in range(rounds)
    ]
    for name in others:
        pairs = [(run[name], run["pokerth"]) for run in runs]
        yield _ratio(f"CPU per move, {name} / protobuf", 2.0, pairs, "cpu_us_per_move")


def saturated(rounds: int) -> Iterator[Row]:
    ours, at_once = partial(servers.pokernet, "pokerth", "--pace=0"), partial(think_for, 0)
    pairs = [
        (
            _run("pokernet at pace 0", ours, 300, at_once),
            _run("bare Twisted", servers.bare_twisted, 300, at_once),
        )
        for _ in range(rounds)
    ]
    yield _ratio("CPU per move, saturated / bare Twisted", 2.5, pairs, "cpu_us_per_move")


def full_house(rounds: int) -> Iterator[Row]:
    """The echo's target is for every run, so its figure is the worst."""
    with ExitStack() as stack:
        directories = []

        def server() -> AbstractContextManager[servers.Server]:
            directories.append(stack.enter_context(servers.scratch_directory()))
            return servers.pokernet("pokerth", data=directories[-1])

        echoes = [_echo(server, 10_002).echo_p99_ms for _ in range(rounds)]
        data = directories[-1]
        restart.lengthen_history(data, 1_000_000)
        tables = restart.live_games(data)
        restarts = [restart.seconds_to_first_login(data) for _ in range(rounds)]
    yield Row("Echo p99 at 10,002 clients, ms", 50, max(echoes), f"runs of {_listed(echoes)}")
    detail = f"runs of {_listed(restarts)}; {tables} live tables, a million hands"
    yield Row("Restart to first login, s", 5, median(restarts), detail)


def double_house(rounds: int) -> Iterator[Row]:
    """One run with 20,000 clients, or as many as a process may have descriptors for."""
    tables = min(ceil(20_000 / SEATS), (raise_limit() - OTHER_DESCRIPTORS) // SEATS)
    clients = tables * SEATS
    result = _echo(partial(servers.pokernet, "pokerth", f"--max-players={clients}"), clients)
    cores = result.moves_per_second * result.cpu_us_per_move / 1e6
    detail = f"{result.moves_per_second:.0f} moves/s on {cores:.2f} cores"
    if clients < 20_000:
        detail += "; no descriptors for more clients"
    yield Row(f"Echo p99 at {clients:,} clients, ms", 50, result.echo_p99_ms, detail)


def _listed(values: list[float]) -> str:
    return ", ".join(f"{value:.3g}" for value in values)


PARTS = {
    part.__name__: part
    for part in (incumbent, saturated, full_house, double_house, scale, protocols)
}


def main() -> None:
    parser = argparse.ArgumentParser(description="pokernet's capacity and cost per move.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    raise_limit()
    table: list[tuple[object, ...]] = []
    for name in arguments.only or PARTS:
        try:
            for row in PARTS[name](arguments.rounds):
                table.append((*row, "met" if row.measured <= row.target else "MISSED"))
        except NotMeasured as why:
            table.append((name, None, None, str(why), "NOT MEASURED"))
    print(tabulate(table, ["Measure", "At most", "Measured", "Detail", ""], floatfmt=".3g"))


if __name__ == "__main__":
    main()
