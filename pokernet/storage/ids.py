"""
Keeps numbers from being given out twice when a restore turns their counts back.

The database that knew the counts may be gone, and one backup may be restored many times.
Only the clock moves on through all that, so each count goes on from the clock.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from sqlite3 import Connection, OperationalError

from pokernet.rules.values import Value

_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
# Numbers must stay below 2**31 for the text protocol, even after a date that was far wrong.
_MOST_SECONDS = 2**30


class Count(Value, frozen=True):
    """
    The highest number of one kind that has been given out, and how to read and write it.

    ``per_second`` is more than a server gives out. ``leap`` is for a clock that is behind.
    """

    read: str
    write: str
    per_second: int
    leap: int


PLAYERS = Count("SELECT last_player FROM facts", "UPDATE facts SET last_player = ?", 1, 1_000_000)
GAMES = Count(
    "SELECT max(last_game, (SELECT coalesce(max(key), 0) FROM games)) FROM facts",
    "UPDATE facts SET last_game = ?",
    1,
    10_000,
)
_COUNTS = (
    PLAYERS,
    Count("SELECT last_table FROM facts", "UPDATE facts SET last_table = ?", 1, 10_000),
    GAMES,
    Count(
        "SELECT max(last_pruned_hand, (SELECT coalesce(max(id), 0) FROM hands)) FROM facts",
        "UPDATE facts SET last_pruned_hand = ?",
        10_000,
        100_000_000,
    ),
    Count(
        "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts'",
        # The table has no row for accounts until there has been one, and no key to replace it by.
        "REPLACE INTO sqlite_sequence (rowid, name, seq) VALUES"
        " ((SELECT rowid FROM sqlite_sequence WHERE name = 'accounts'), 'accounts', ?)",
        1,
        10_000,
    ),
)


def last_ids(database: Connection) -> Iterator[tuple[Count, int]]:
    for count in _COUNTS:
        # An older format lacks some of them.
        with suppress(OperationalError):
            yield count, database.execute(count.read).fetchone()[0]


def leap_ahead(database: Connection, known: dict[Count, int], now: float) -> None:
    """Pass the numbers that are ``known`` to be used, and those that may have been."""
    seconds = min(now - _EPOCH, _MOST_SECONDS)
    for count in _COUNTS:
        (last,) = database.execute(count.read).fetchone()
        passed = max(last + count.leap, known.get(count, 0), int(seconds * count.per_second))
        database.execute(count.write, (passed,))
