"""One run: fill a server with tables, let them play, and measure."""

import asyncio
import gc
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import psutil

from benchmarks.players import SEATS, Crowd, Move, Player, log_in, sit_down
from benchmarks.servers import Server

WAVE = 60
RAMP_SECONDS = 12


@dataclass
class Result:
    moves_per_second: float
    cpu_us_per_move: float
    cpu_ms_per_login: float
    kib_per_client: float
    echo_p50_ms: float
    echo_p99_ms: float
    echo_longest_ms: float
    # The share of the time in which a virtual machine's host ran something else.
    stolen_percent: float
    errors: Counter[str]


class Metronome:
    """Lets waiting players move at random instants, so that any two servers see one rate."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._waiting: deque[Move] = deque()
        self._dice = Random(0)
        self._due = 0.0

    def __call__(self, move: Move) -> None:
        self._waiting.append(move)
        if len(self._waiting) == 1:
            self._due = max(self._due, asyncio.get_running_loop().time())
            self._wait()

    def _wait(self) -> None:
        self._due += self._dice.expovariate(self._per_second)
        asyncio.get_running_loop().call_at(self._due, self._beat)

    def _beat(self) -> None:
        self._waiting.popleft()()
        if self._waiting:
            self._wait()


async def fill(
    server: Server, protocol: str, clients: int, crowd: Crowd
) -> tuple[list[list[Player]], float]:
    """Seat clients in waves and start their games. Gives the tables, and the logins' CPU time."""
    tables: list[list[Player]] = []
    login_cpu = 0.0
    for first in range(0, clients, WAVE):
        before = server.cpu_seconds()
        wave = await log_in(protocol, server.port, crowd, min(WAVE, clients - first))
        await _until_quiet(server)
        login_cpu += server.cpu_seconds() - before
        groups = [wave[at : at + SEATS] for at in range(0, len(wave), SEATS)]
        await asyncio.gather(*map(sit_down, groups))
        await _until_quiet(server)
        tables += groups

    async def start(number: int, host: Player) -> None:
        await asyncio.sleep(RAMP_SECONDS * number / len(tables))
        await host.start()

    await asyncio.gather(*(start(number, table[0]) for number, table in enumerate(tables)))
    return tables, login_cpu


async def _until_quiet(server: Server) -> None:
    for _ in range(100):
        before = server.cpu_seconds()
        await asyncio.sleep(0.05)
        if server.cpu_seconds() - before < 0.005:
            return


async def _measure(
    server: Server, protocol: str, clients: int, think: Callable[[Move], None], seconds: float
) -> Result:
    crowd, empty = Crowd(think), server.memory_kib()
    tables, login_cpu = await fill(server, protocol, clients, crowd)
    players = [player for table in tables for player in table]
    # The generator's own pauses would otherwise be charged to the server's echo.
    gc.disable()
    crowd.echoes.clear()
    cpu, began = server.cpu_seconds(), time.perf_counter()
    psutil.cpu_times_percent()
    await asyncio.sleep(seconds)
    stolen = psutil.cpu_times_percent().steal
    cpu, now, echoes = server.cpu_seconds() - cpu, time.perf_counter(), sorted(crowd.echoes)
    gc.enable()
    crowd.errors.update("unanswered" for p in players if p.moved_at and now - p.moved_at > 5)
    result = Result(
        moves_per_second=len(echoes) / (now - began),
        cpu_us_per_move=1e6 * cpu / len(echoes),
        cpu_ms_per_login=1e3 * login_cpu / clients,
        kib_per_client=(server.memory_kib() - empty) / clients,
        echo_p50_ms=1e3 * echoes[len(echoes) // 2],
        echo_p99_ms=1e3 * echoes[len(echoes) * 99 // 100],
        echo_longest_ms=1e3 * echoes[-1],
        stolen_percent=stolen,
        errors=crowd.errors.copy(),
    )
    for player in players:
        player.close()
    return result


def measure(
    server: Server, protocol: str, clients: int, think: Callable[[Move], None], seconds: float
) -> Result:
    return asyncio.run(_measure(server, protocol, clients, think, seconds))
