"""``pokernet match``: a round robin of bots, with no server."""

import argparse
import os
import secrets
import sys
from collections.abc import Sequence
from concurrent.futures import as_completed
from contextlib import closing, nullcontext
from math import inf
from pathlib import Path
from threading import Lock

from tqdm import tqdm

from pokernet.cli.match_arguments import MAX_BOTS, bot, check_bots, field, hand_count, seed_text
from pokernet.cli.option_types import number
from pokernet.errors import CommandError
from pokernet.matches.jobs import dask_jobs, local_jobs, usable_cores
from pokernet.matches.outcomes import Outcome, outcome_of, walkover
from pokernet.matches.page import page
from pokernet.matches.pairings import MEMORY_MIB, BotSpec, Pairing, Terms, round_robin
from pokernet.matches.report import RANKING_CSV, RESULTS_CSV, Report, explain, printable
from pokernet.matches.results import ResultsDirectory
from pokernet.matches.sandbox import check_sandbox
from pokernet.rules.variants import Variant
from pokernet.spreadsheets import csv_text

MAX_JOBS, MAX_TIMEOUT_SECONDS = 256, 3600
MIN_MEMORY_MIB, MAX_MEMORY_MIB = 256, 1024 * 1024
BUDGET_SECONDS, BUDGET_SECONDS_A_HAND = 60, 1


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "match",
        help="play bots against each other, and rank them",
        description="Play every pair of bots heads-up, on duplicate deals, and rank them. It "
        "needs no server. Submissions run in a sandbox, and other bots with your rights.",
        epilog="examples: pokernet match ann.py computer; "
        "pokernet match --submissions class --out results",
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="*",
        type=bot,
        metavar="BOT",
        help="a kit bot's file or folder, `computer`, or NAME=COMMAND. A command gets HOST PORT "
        f"LOBBY appended or, if it begins with acpc:, HOST PORT. A match has 2 to {MAX_BOTS} bots",
    )
    add(
        "--submissions",
        type=Path,
        metavar="DIR",
        help="take each file or folder here as a bot, and run it in a sandbox",
    )
    add(
        "--against",
        action="append",
        default=[],
        metavar="BOT",
        help="play only this bot against the others. Give a name or a new bot, once for each",
    )
    add(
        "--hands",
        type=hand_count,
        default=1000,
        metavar="N",
        help="hands for each pair: N/2 deals, each played from both seats (default: %(default)s)",
    )
    add("--out", type=Path, metavar="DIR", help="write the results here, keeping finished pairings")
    add(
        "--variant",
        type=str.upper,
        choices=[variant.value for variant in Variant],
        default=Variant.NLHE.value,
        help="the game (default: %(default)s)",
    )
    add("--seed", type=seed_text, help="deal a run's cards again (default: secret until the end)")
    add(
        "--budget",
        type=number(float, 0.01, inf),
        metavar="SECONDS",
        help=f"a bot's time for a whole pairing (default: {BUDGET_SECONDS}, and "
        f"{BUDGET_SECONDS_A_HAND} for each hand)",
    )
    add(
        "--timeout",
        type=number(float, 0.01, MAX_TIMEOUT_SECONDS),
        default=30,
        metavar="SECONDS",
        help="the most of it for connecting, or for one move (default: %(default)s)",
    )
    add(
        "--memory",
        type=number(int, MIN_MEMORY_MIB, MAX_MEMORY_MIB),
        default=MEMORY_MIB,
        metavar="MIB",
        help="the most for a submission's processes and files (default: %(default)s)",
    )
    add("--retry", action="store_true", help="play again the pairings that submissions forfeited")
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--jobs",
        type=number(int, 1, MAX_JOBS),
        metavar="N",
        help="pairings at a time (default: one for each core)",
    )
    where("--dask", metavar="ADDRESS", help="play on the Dask cluster with this scheduler")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    terms = Terms(
        hands=arguments.hands,
        variant=Variant(arguments.variant),
        budget=arguments.budget or BUDGET_SECONDS + BUDGET_SECONDS_A_HAND * arguments.hands,
        timeout=arguments.timeout,
        directory=os.getcwd(),
        memory=arguments.memory,
    )
    bots, against = field(arguments.bots, arguments.against, arguments.submissions, arguments.out)
    check_bots(bots, terms.variant)
    if arguments.submissions and not arguments.dask:
        check_sandbox(terms)
    with closing(ResultsDirectory(arguments.out)) if arguments.out else nullcontext() as results:
        _run_match(arguments, bots, against, terms, results)


def _run_match(
    arguments: argparse.Namespace,
    bots: Sequence[BotSpec],
    against: set[str],
    terms: Terms,
    results: ResultsDirectory | None,
) -> None:
    seed = arguments.seed or secrets.token_hex(16)
    for each in bots:
        if each.fault:
            print(f"{each.name} will forfeit: it {printable(each.fault)}.", file=sys.stderr)
    pairings, walkovers = [], []
    for pairing in round_robin(bots, terms, seed, against):
        if outcome := walkover(pairing):
            walkovers.append(outcome)
        else:
            pairings.append(pairing)
    kept = _kept(arguments, pairings, results) if results else {}
    due = [pairing for pairing in pairings if pairing not in kept]
    if kept:
        print(f"Keeping {len(kept)} of {len(pairings)} pairings from before.", file=sys.stderr)
    if any(outcome.forfeit for outcome in kept.values()):
        print("That includes forfeits, which --retry plays again.", file=sys.stderr)
    played: list[Outcome] = []
    try:
        if due:
            _play(arguments, due, results, played)
    finally:
        # Only now, when no bot is left to read it.
        if results and played:
            results.add_seed(seed)
    seeds = results.seeds() if results else [seed]
    report = Report(bots, terms, [*walkovers, *kept.values(), *played], seeds, against)
    if results:
        results.write("ranking.csv", csv_text(RANKING_CSV, report.ranking_rows()).encode())
        results.write("results.csv", csv_text(RESULTS_CSV, report.result_rows()).encode())
        results.write("index.html", page(report))
    print(report.text())
    if results:
        print(f"Report: {results.path / 'index.html'}")
    if len(played) < len(due):
        raise CommandError(f"{len(due) - len(played)} of the pairings could not be played")


def _kept(
    arguments: argparse.Namespace, pairings: Sequence[Pairing], results: ResultsDirectory
) -> dict[Pairing, Outcome]:
    """The pairings that need not be played again."""
    kept = {}
    for pairing in pairings:
        outcome = results.kept(pairing, is_seed_chosen=bool(arguments.seed))
        if outcome and not (outcome.forfeit and arguments.retry):
            kept[pairing] = outcome
    if any(pairing.has_computer and pairing not in kept for pairing in pairings):
        # All must meet the same computer, and that of 0.2.0, which recorded no conduct, is gone.
        return {each: was for each, was in kept.items() if was.conduct or not each.has_computer}
    return kept


def _play(
    arguments: argparse.Namespace,
    pairings: Sequence[Pairing],
    results: ResultsDirectory | None,
    outcomes: list[Outcome],
) -> None:
    """Add to ``outcomes`` as each pairing ends, so that an interruption loses none."""
    hands: dict[Pairing, int] = {}
    total, lock = arguments.hands * len(pairings), Lock()
    print(f"Pairings to play: {len(pairings)}, of {arguments.hands:,} hands.", file=sys.stderr)
    with tqdm(total=total, unit=" hands", leave=False, disable=not sys.stderr.isatty()) as meter:

        def progress(pairing: Pairing, count: int) -> None:
            with lock:
                meter.update(count - hands.get(pairing, 0))
                hands[pairing] = count

        jobs = arguments.jobs or usable_cores()
        with dask_jobs(arguments.dask) if arguments.dask else local_jobs(jobs, progress) as submit:
            futures = {submit(pairing): pairing for pairing in pairings}
            for done, future in enumerate(as_completed(futures), 1):
                pairing = futures.pop(future)
                if error := future.exception():
                    news = f"{' and '.join(pairing.names)} could not play: {error}"
                else:
                    finished = future.result()
                    outcome = outcome_of(finished.played)
                    with finished.histories as histories:
                        if results:
                            results.save(finished.played, outcome, histories)
                    outcomes.append(outcome)
                    news = _summary(outcome)
                progress(pairing, arguments.hands)
                meter.write(f"[{done}/{len(pairings)}] {news}", sys.stderr)


def _summary(outcome: Outcome) -> str:
    first, second = outcome.pairing.names
    if outcome.forfeit:
        return explain(outcome.forfeit, [outcome.pairing.opponent_of(outcome.forfeit.bot)])
    return f"{first} against {second}: {outcome.rate}, adjusted {outcome.adjusted}"
