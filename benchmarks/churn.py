"""
Memory while players on every protocol come and go.

    python -m benchmarks.churn [--minutes 35]

A player who vanishes is remembered for up to fifteen minutes, so that is how long memory takes
to warm up.
"""

import argparse
import asyncio
from itertools import cycle, islice
from random import Random

from benchmarks import servers
from benchmarks.players import PLAYERS, SEATS, Crowd, log_in, sit_down, think_for

WARM_UP_MINUTES = 15
TABLES_AT_ONCE = 40


async def _come_and_go(
    port: int, protocol: str, crowd: Crowd, visits: list[int], seed: int
) -> None:
    dice = Random(seed)
    while True:
        await asyncio.sleep(dice.uniform(0, 10))
        players = await log_in(protocol, port, crowd)
        await sit_down(players)
        await players[0].start()
        await asyncio.sleep(dice.uniform(10, 40))
        for player in players:
            dice.choice((player.leave, player.close))()
        visits[0] += SEATS
        crowd.echoes.clear()


async def _run(server: servers.Server, minutes: int) -> None:
    crowd, visits, memory = Crowd(think_for(0.5)), [0], []
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(_come_and_go(server.ports[protocol], protocol, crowd, visits, seed))
            for seed, protocol in enumerate(islice(cycle(PLAYERS), TABLES_AT_ONCE))
        ]
        for minute in range(1, minutes + 1):
            await asyncio.sleep(60)
            memory.append(server.memory_kib() / 1024)
            print(f"minute {minute}: {memory[-1]:.1f} MiB, {visits[0]} visits", flush=True)
        for task in tasks:
            task.cancel()
    if warm := memory[WARM_UP_MINUTES - 1 :]:
        print(f"After warm-up: from {warm[0]:.1f} MiB to {warm[-1]:.1f} MiB")
    print(f"Errors: {dict(crowd.errors) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Memory while players come and go.")
    parser.add_argument("--minutes", type=int, default=WARM_UP_MINUTES + 20)
    minutes = parser.parse_args().minutes
    with servers.pokernet("pokerth", "--max-lobbies=4000") as server:
        asyncio.run(_run(server, minutes))


if __name__ == "__main__":
    main()
