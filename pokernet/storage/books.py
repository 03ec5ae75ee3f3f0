"""Queries on the books of cash games: their people, their notes, and a regular game's tab."""

from collections import Counter
from sqlite3 import Cursor

from pokernet.room.records.book import Book, Note, Person
from pokernet.room.records.tab import Night, Tab
from pokernet.storage.encoding import dump, load

SAVE_STAY = "REPLACE INTO regular_stays VALUES (?, ?, ?, ?, ?, ?)"

# A stay with no row of its own carries on a seat, and belongs with its person's stay before it.
_PERSON = """
    coalesce(
        (SELECT person FROM regular_stays WHERE game = stay.game AND entry = stay.entry),
        (
            SELECT person FROM regular_stays JOIN entrants AS earlier USING (game, entry)
            WHERE game = stay.game AND entry < stay.entry
                AND json_extract(earlier.record, '$.person') = json_extract(stay.record, '$.person')
            ORDER BY entry DESC
        )
    )
"""


def notes(cursor: Cursor, book: int) -> tuple[Note, ...]:
    cursor.execute("SELECT record FROM notes WHERE book = ? ORDER BY number", (book,))
    return tuple(load(text, Note) for (text,) in cursor.fetchall())


def add_note(cursor: Cursor, book: int, number: int, note: Note) -> bool:
    cursor.execute("INSERT OR IGNORE INTO notes VALUES (?, ?, ?)", (book, number, dump(note)))
    return cursor.rowcount == 1


def regular_book(cursor: Cursor, night: int) -> Book | None:
    """The book that a game is a night in, if it is in one."""
    cursor.execute("SELECT book FROM regular_stays WHERE game = ? LIMIT 1", (night,))
    if (row := cursor.fetchone()) is None:
        return None
    noted = notes(cursor, row[0])
    cursor.execute(
        "SELECT DISTINCT person, name, player_id FROM regular_stays WHERE book = ? ORDER BY 1", row
    )
    return Book(row[0], {each[0]: Person(*each) for each in cursor.fetchall()}, noted, True)


def people_by_stay(cursor: Cursor, night: int) -> dict[int, int]:
    cursor.execute(f"SELECT entry, {_PERSON} FROM entrants AS stay WHERE game = ?", (night,))
    return dict(cursor.fetchall())


def tab(cursor: Cursor, book: int) -> Tab:
    cursor.execute(
        f"""
        SELECT key, started, {_PERSON},
            sum(json_extract(record, '$.cashed_out') - json_extract(record, '$.bought'))
        FROM games JOIN entrants AS stay ON game = key
        WHERE key IN (SELECT game FROM regular_stays WHERE book = ?) AND ended IS NOT NULL
        GROUP BY 1, 3 ORDER BY 1
        """,
        (book,),
    )
    nets: dict[tuple[int, float], Counter[int]] = {}
    for game, began, person, net in cursor.fetchall():
        nets.setdefault((game, began), Counter())[person] = net
    people = regular_book(cursor, book) or Book(book, {})
    # A table that was opened and closed again is no night.
    nights = [Night(*night, each) for night, each in nets.items() if any(each.values())]
    return Tab.of(people, nights)
