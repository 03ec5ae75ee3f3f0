"""Times the upgrade, start-up, queries and the record commands with a long history."""

import argparse
import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from itertools import cycle
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from twisted.internet.testing import MemoryReactorClock

from pokernet.room.outside.environment import Meter
from pokernet.room.records.exports import ExportForm, Seen, replay, text
from pokernet.room.records.hands import Owner
from pokernet.rules import phh
from pokernet.rules.button import Positions
from pokernet.rules.cards import DECK
from pokernet.rules.hand import Setup, deal
from pokernet.rules.hand_history import HandHistory
from pokernet.rules.moves import CALL, raise_to
from pokernet.storage import avatars, hands, results, winnings
from pokernet.storage.database import configure, open_database, open_store
from pokernet.storage.directory import DATABASE_NAME
from pokernet.storage.encoding import to_json
from pokernet.storage.formats import APPLICATION_ID, SCHEMAS

POKERNET = Path(sys.executable).with_name("pokernet")
ACCOUNTS, SEATS, HANDS_PER_GAME = 1000, 6, 50
FIRST_GAME = 1_700_000_000
AVATAR_QUOTA = 32 * 1024 * 1024

# A game's terms, as format 1 stored them.
TERMS = {
    "settings": {
        "name": "Room 1",
        "seats": SEATS,
        "blinds": {
            "first": 100,
            "every": 0,
            "interval": "hands",
            "listed": [],
            "growth": "double",
            "step": 0,
        },
    }
}


def random_history(dice: Random) -> str:
    stacks = tuple(dice.randrange(2000, 40_000, 100) for _ in range(SEATS))
    setup = Setup(stacks, Positions(5, 0, 1), 100, 200, tuple(dice.sample(DECK, len(DECK))))
    hand, events = deal(setup)
    while hand.result is None:
        if hand.to_act is None:
            hand, more = hand.advance()
        else:
            options = hand.betting.options()
            bet = raise_to(options.pot_sized(1)) if options.can_raise else CALL
            hand, more = hand.act(
                hand.to_act, *dice.choices([options.passive, CALL, bet], [5, 2, 1])
            )
        events += more
    names = [f"player{seat}" for seat in range(SEATS)]
    return to_json(phh.fields(HandHistory.of(setup, names, events)))


def fill(database: sqlite3.Connection, games: int) -> None:
    """A database of format 1. Account 1 plays every game, and the others take turns."""
    dice = Random(0)
    histories = cycle([random_history(dice) for _ in range(997)])
    database.executescript(SCHEMAS[0])
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute("PRAGMA user_version = 1")
    configure(database)
    terms = json.dumps(TERMS).ljust(1000)
    for account in range(1, ACCOUNTS + 1):
        row = account, f"player{account}"
        database.execute("INSERT INTO accounts VALUES (?1, ?2, ?2, 0, '', 0, '', '', '')", row)
    for game in range(1, games + 1):
        when = FIRST_GAME + 3600 * game
        database.execute("INSERT INTO games VALUES (?1, ?2, ?3, ?3, 'ann')", (game, terms, when))
        for seat in range(SEATS):
            account = 2 + ((game - 1) * SEATS + seat) % (ACCOUNTS - 1) if seat else 1
            row = game, seat, f"player{account}", account
            database.execute(
                "INSERT INTO entrants VALUES (?1, ?2, ?3, ?3, ?3, ?4, NULL, NULL)", row
            )
        database.executemany(
            "INSERT INTO hands VALUES (NULL, ?, ?, ?, '012345', ?)",
            [(game, number + 1, when, next(histories)) for number in range(HANDS_PER_GAME)],
        )
    database.execute("UPDATE entrants SET place = seat + 1, points = ? - seat - 1", (SEATS,))
    for _ in range(AVATAR_QUOTA // 4096):
        save_avatar(database)
    database.commit()


def save_avatar(database: sqlite3.Connection) -> None:
    database.execute(avatars.SAVE, (os.urandom(16), "png", bytes(4000)))


def save_within_quota(database: sqlite3.Connection) -> None:
    save_avatar(database)
    database.execute(avatars.KEEP_WITHIN_QUOTA, (AVATAR_QUOTA,))


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(what: str, work: Callable[[], object]) -> None:
    began, cpu = time.perf_counter(), cpu_seconds()
    work()
    took, used = 1000 * (time.perf_counter() - began), 1000 * (cpu_seconds() - cpu)
    print(f"{what:56}{took:12,.1f} ms{used:12,.1f} ms of CPU", flush=True)


def time_player(cursor: sqlite3.Cursor, owner: Owner) -> None:
    """What the page asks for, as far as the values that the web protocol translates."""

    def download(form: ExportForm, before: int | None = None) -> list[str]:
        return [text(hand, form, Seen.OWN) for hand in hands.hands_of(cursor, owner, before, 100)]

    (latest,) = hands.hands_of(cursor, owner, None, 1)
    game = latest.game.number
    timed("  their games", lambda: winnings.games_of(cursor, owner, None, 20))
    timed("  50 hands of a game", lambda: hands.hands_of(cursor, owner, None, 50, game))
    timed("  their results", lambda: winnings.results_of(cursor, owner, None))
    timed("  a replay", lambda: replay(hands.by_id(cursor, owner, latest.id)))
    timed("  a table's last hand", lambda: replay(hands.last_at(cursor, owner, game, 1)))
    timed("  making a link", lambda: hands.share(cursor, latest, True, str(owner)))
    cursor.connection.commit()
    timed("  following it", lambda: replay(hands.shared(cursor, str(owner))))
    timed("  100 hands as PHH", lambda: download(ExportForm.PHH))
    timed("  100 hands as PokerStars' text", lambda: download(ExportForm.STARS))
    timed(
        "  100 hands as PHH, from half way back", lambda: download(ExportForm.PHH, latest.id // 2)
    )


def time_commands(data: Path, games: int, *, export_all: bool) -> None:
    half_way = datetime.fromtimestamp(FIRST_GAME + 1800 * games, UTC).isoformat()
    day = datetime.fromtimestamp(FIRST_GAME + 3600 * ceil(games / 2)).date().isoformat()
    for command in (
        ["hands", "--game", "1", "--hand", "7", "--format", "stars"],
        ["hands", "--since", day, "--until", day],
        ["hands", "--player", "player3"],
        ["hands", "--player", "player3", "--format", "stars"],
        *([["hands"], ["hands", "--format", "stars"]] if export_all else []),
        ["backup", f"{data}/copy"],
        ["prune", "--before", half_way],
    ):
        line = [sys.executable, POKERNET, *command, "--data", data]
        timed(
            " ".join(command).replace(str(data), "."),
            lambda line=line: subprocess.run(line, stdout=subprocess.DEVNULL, check=True),
        )
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"the most memory that any command took: {peak / 1024:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--export-all", action="store_true", help="which takes minutes")
    arguments = parser.parse_args()
    games = max(1, arguments.hands // HANDS_PER_GAME)
    with TemporaryDirectory() as scratch:
        data = Path(scratch)
        path = data / DATABASE_NAME
        with closing(sqlite3.connect(path)) as database:
            fill(database, games)
        print(f"{games * HANDS_PER_GAME:,} hands in {path.stat().st_size:,} B of format 1")
        timed("upgrading it", lambda: open_database(data).close())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"upgraded: {path.stat().st_size:,} B, in at most {peak / 1024:.0f} MiB of memory")

        # A copy, since start-up keeps its directory, and `prune` would then look for a server.
        served = shutil.copytree(data, data / "served", ignore=shutil.ignore_patterns("*format*"))
        timed("opening at start-up", lambda: open_store(served, MemoryReactorClock(), Meter()))
        with closing(open_database(data)) as database:
            cursor = database.cursor()
            for who, account in ("one of the others", 3), ("the player of every game", 1):
                print(who)
                time_player(cursor, Owner("", account))
            timed("standings", lambda: results.standings(cursor, 100))
            timed("latest winners", lambda: results.wins(cursor, 100))
            timed("an avatar, with the quota full", lambda: save_within_quota(database))
        time_commands(data, games, export_all=arguments.export_all)
        print(f"pruned: {path.stat().st_size:,} B")


if __name__ == "__main__":
    main()
