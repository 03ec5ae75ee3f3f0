"""Queries on the ledgers of cash games, which are their stored entries."""

import json
from sqlite3 import Cursor

from pokernet.room.basics.settings import Format
from pokernet.room.contests.entries import Seating
from pokernet.room.contests.stays import Stay
from pokernet.room.records.book import Book
from pokernet.room.records.hands import Owner
from pokernet.room.records.ledger import Ledger, people_in
from pokernet.storage import books
from pokernet.storage.encoding import load
from pokernet.storage.hands import OWN_ENTRIES, storable
from pokernet.typed.units import Unit

_IS_CASH = f"json_extract(settings, '$.format') = '{Format.CASH.value}'"


def ledger(cursor: Cursor, game: int) -> Ledger | None:
    """None unless there is a cash game with this number."""
    # First, so that every person whom they name has a stay.
    notes = books.notes(cursor, storable(game) or 0)
    # One statement, so that the stays and the stacks are from the same commit.
    cursor.execute(
        f"""
        SELECT json_extract(settings, '$.name'), json_extract(settings, '$.cents'),
            (SELECT json_group_array(record) FROM entrants WHERE game = key),
            (SELECT record FROM seatings WHERE game = key)
        FROM games WHERE key = ? AND {_IS_CASH}
        """,
        (storable(game),),
    )
    if (row := cursor.fetchone()) is None:
        return None
    name, cents, records, seating = row
    stays = [load(text, Stay) for text in json.loads(records)]
    if book := books.regular_book(cursor, game):
        people = books.people_by_stay(cursor, game)
    else:
        book, people = Book(game, people_in(stays), notes), {s.number: s.row for s in stays}
    whose = {stay: people[stay.number] for stay in stays}
    return Ledger.of(game, name, whose, seating and load(seating, Seating), book, Unit.of(cents))


def last_cash_game(cursor: Cursor, owner: Owner) -> int | None:
    cursor.execute(
        f"SELECT max(game) FROM ({OWN_ENTRIES}) JOIN games ON key = game WHERE {_IS_CASH}",
        owner.as_dict() | {"game": None},
    )
    game: int | None = cursor.fetchone()[0]
    return game


def key_of(cursor: Cursor, game: int) -> str | None:
    cursor.execute("SELECT max(ledger_key) FROM games WHERE key = ?", (game,))
    key: str | None = cursor.fetchone()[0]
    return key


def opened_by(cursor: Cursor, key: str) -> int | None:
    """A regular game's link goes to people who have not played, so it opens no ledger."""
    cursor.execute(
        """
        SELECT max(key) FROM games WHERE ledger_key = :key OR key = (
            SELECT game FROM ledger_links
            WHERE link_key = :key AND game NOT IN (SELECT game FROM regular_stays)
        )
        """,
        {"key": key},
    )
    game: int | None = cursor.fetchone()[0]
    return game
