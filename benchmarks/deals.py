"""
What checked deals add to the CPU time of a move.

Two servers run at once under the same load, so that they share the machine's noise. One deals as
usual, and the other draws plain decks that have no proof.
"""

import argparse
import asyncio
import secrets
import sys
from hashlib import sha256
from statistics import median
from typing import Any

from benchmarks import players
from benchmarks.load import Metronome, fill
from benchmarks.players import Crowd, WebPlayer
from benchmarks.servers import Server, pokernet

# Runs the script that follows it.
_WITH_PLAIN_DECKS = """
import random, runpy, sys
from pokernet.room.games.decks import Decks
sample = random.SystemRandom().sample
Decks.draw = lambda self, order, *_: (tuple(sample(range(52), order.setup.cards_needed)), None)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class Contributor(WebPlayer):
    """Adds a value to every hand, with its first move or at the result, as the page does."""

    def __init__(self, crowd: Crowd) -> None:
        super().__init__(crowd)
        self._value: str | None = None
        self._is_due = False

    def _send(self, kind: str, **fields: object) -> None:
        if self._is_due and kind in ("move", "contribute"):
            value, self._value, self._is_due = self._value, secrets.token_hex(32), False
            fields |= {"value": value, "promise": sha256(bytes.fromhex(self._value)).hexdigest()}
        # The page asks for a reply to every request.
        super()._send(kind, id=self.number, **fields)

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "deal":
            self._is_due = True
        elif message["type"] == "result" and self._is_due:
            self._send("contribute")
        super()._hear(message)


async def _ratios(servers: list[Server], arguments: argparse.Namespace) -> list[float]:
    crowds = [Crowd(Metronome(arguments.rate)) for _ in servers]
    pairs = list(zip(servers, crowds, strict=True))
    await asyncio.gather(
        *(fill(server, arguments.protocol, arguments.clients, crowd) for server, crowd in pairs)
    )
    ratios = []
    for _ in range(arguments.rounds):
        before = [(server.cpu_seconds(), len(crowd.echoes)) for server, crowd in pairs]
        await asyncio.sleep(arguments.seconds)
        if errors := crowds[0].errors + crowds[1].errors:
            raise SystemExit(f"The players met errors: {dict(errors)}")
        plain, checked = (
            1e6 * (server.cpu_seconds() - cpu) / (len(crowd.echoes) - moves)
            for (server, crowd), (cpu, moves) in zip(pairs, before, strict=True)
        )
        print(f"{plain:.0f} µs a move plain, {checked:.0f} checked", flush=True)
        ratios.append(checked / plain)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("protocol", choices=players.PLAYERS)
    parser.add_argument("--clients", type=int, default=120)
    parser.add_argument("--rate", type=float, default=200, help="moves a second, on each server")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    players.PLAYERS["web"] = Contributor
    protocol, options = arguments.protocol, ("--pace=0", "--max-lobbies=1000")
    plain_decks = sys.executable, "-c", _WITH_PLAIN_DECKS
    with (
        pokernet(protocol, *options, through=plain_decks) as plain,
        pokernet(protocol, *options) as checked,
    ):
        added = [ratio - 1 for ratio in asyncio.run(_ratios([plain, checked], arguments))]
    print(f"Median {median(added):+.1%}, from {min(added):+.1%} to {max(added):+.1%}")


if __name__ == "__main__":
    main()
