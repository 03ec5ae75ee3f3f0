"""
Time the rules alone: a move in each variant, and the largest showdowns.

    python -m benchmarks.rules [--hands 2000] [--against CHECKOUT]

With --against, it compares a move of no-limit hold'em here and in another checkout, by turns.
Figures are processor time, so that other programs on the machine do not count.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tabulate import tabulate

from pokernet.rules.button import Positions
from pokernet.rules.cards import DECK
from pokernet.rules.events import Street
from pokernet.rules.hand import Setup, deal
from pokernet.rules.moves import CALL, Move, Options, raise_to
from pokernet.rules.variants import Variant

BIG_BLIND, STACK = 100, 10_000
PAIRS = 21
_MEAN_MOVE = """
from benchmarks.rules import *
dice = Random(1)
print(statistics.mean(seconds_a_move(Variant.NLHE, dice) for _ in range({hands})))
"""


def random_play(options: Options, dice: Random) -> Move:
    moves = [options.passive, CALL]
    if options.can_raise:
        moves.append(raise_to(dice.randint(options.min_to, options.max_to)))
    return dice.choice(moves)


def shuffled(variant: Variant, stacks: tuple[int, ...], dice: Random) -> Setup:
    positions, deck = Positions.first(0, stacks), tuple(dice.sample(DECK, len(DECK)))
    return Setup(stacks, positions, BIG_BLIND // 2, BIG_BLIND, deck, variant=variant)


def seconds_a_move(variant: Variant, dice: Random) -> float:
    """The cost of one hand at six seats, its deal and showdown included, over its moves."""
    setup, moves = shuffled(variant, (STACK,) * 6, dice), 0
    started = time.thread_time()
    hand, _ = deal(setup)
    while hand.result is None:
        if hand.to_act is None:
            hand, _ = hand.advance()
        else:
            hand, _ = hand.act(hand.to_act, random_play(hand.betting.options(), dice))
            moves += 1
    return (time.thread_time() - started) / moves


def seconds_a_showdown(variant: Variant, players: int, boards: int, dice: Random) -> float:
    """Everyone is all-in for a different amount, so all must show and there are side pots."""
    stacks = tuple([BIG_BLIND - seat for seat in range(players)])
    hand, _ = deal(shuffled(variant, stacks, dice).as_bomb_pot(BIG_BLIND, boards))
    while hand.street is not Street.RIVER:
        hand, _ = hand.advance()
    started = time.thread_time()
    hand.advance()
    return time.thread_time() - started


def compare(other: Path, hands: int) -> None:
    def mean_move(checkout: Path) -> float:
        command = [sys.executable, "-c", _MEAN_MOVE.format(hands=hands)]
        return float(subprocess.check_output(command, cwd=checkout))

    here = Path(__file__).parents[1]
    ratios = [mean_move(here) / mean_move(other) for _ in range(PAIRS)]
    low, median, high = statistics.quantiles(ratios)
    print(f"A move costs {median:.3f} times as much here; quartiles {low:.3f} and {high:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the rules alone.")
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    arguments = parser.parse_args()
    if arguments.against:
        compare(arguments.against, arguments.hands)
        return
    hands, dice = range(arguments.hands), Random(1)
    showdowns = {
        "ten-way Omaha showdown": (Variant.PLO, 10, 1),
        "eight-way hi-lo showdown on two boards": (Variant.PLO8, 8, 2),
    }
    samples = {
        name: [seconds_a_showdown(*kind, dice) for _ in hands] for name, kind in showdowns.items()
    }
    for variant in Variant:
        samples[f"move of {variant.title}"] = [seconds_a_move(variant, dice) for _ in hands]
    rows = [
        (name, 1000 * statistics.median(seconds), 1000 * max(seconds))
        for name, seconds in samples.items()
    ]
    print(tabulate(rows, headers=["", "median ms", "slowest ms"], floatfmt=".3f"))


if __name__ == "__main__":
    main()
