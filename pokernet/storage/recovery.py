"""Reads back what was live. The time it takes does not depend on the size of the history."""

from collections import defaultdict
from sqlite3 import Connection
from typing import TypeVar

from twisted.logger import Logger

from pokernet.room.basics.settings import Settings
from pokernet.room.contests.contest import AnyContest
from pokernet.room.contests.entries import Seating
from pokernet.room.contests.formats import CONTESTS
from pokernet.room.play.commitments import NextDeck
from pokernet.room.play.hand_in_play import HandInPlay
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.records.games import GameRecord, HandRecord, Pauses
from pokernet.room.records.people import Ban, PlayerRecord
from pokernet.room.records.regulars import RegularGame
from pokernet.room.records.room import RoomRecord
from pokernet.room.records.tables import TableRecord
from pokernet.room.records.tournaments import TournamentRecord
from pokernet.rules.values import Value
from pokernet.storage.encoding import load, load_inputs, load_log
from pokernet.storage.errors import Damaged
from pokernet.storage.ids import GAMES

_T = TypeVar("_T")
_UNREADABLE = LookupError, TypeError, ValueError
_log = Logger()


class _JournalRow(Value, frozen=True):
    sequence: int
    inputs: str
    pot: int
    to_act: int | None


def read_room(database: Connection) -> RoomRecord:
    def records(table: str, kind: type[_T]) -> list[_T]:
        rows = database.execute(f"SELECT record FROM {table}").fetchall()
        try:
            return [load(text, kind) for (text,) in rows]
        except _UNREADABLE:
            raise Damaged(f"a record in {table} cannot be read") from None

    (last_game,) = database.execute(GAMES.read).fetchone()
    last_player, last_table, is_paused = database.execute(
        "SELECT last_player, last_table, is_paused FROM facts"
    ).fetchone()
    tables = records("tables", TableRecord)
    return RoomRecord(
        players=records("players", PlayerRecord),
        tables=tables,
        games=_games(database, tables),
        tournaments=records("tournaments", TournamentRecord),
        regular_games=records("regular_games", RegularGame),
        bans=records("bans", Ban),
        last_player=last_player,
        last_table=last_table,
        last_game=last_game,
        is_paused=bool(is_paused),
    )


def _games(database: Connection, tables: list[TableRecord]) -> dict[int, GameRecord]:
    hands, games = _hands(database), {}
    table_numbers = defaultdict(set)
    for table in tables:
        table_numbers[table.game].add(table.game_table)
    for game, state, pauses, settings in database.execute(
        "SELECT game, state, pauses, (SELECT settings FROM games WHERE key = game) FROM live_games"
    ).fetchall():
        try:
            contest = _contest(database, game, load(settings, Settings), state)
            _check_whole(contest, table_numbers[game])
            games[game] = GameRecord(contest, load(pauses, Pauses), hands[game])
        except _UNREADABLE:
            _log.error("Game {game} cannot be read, so it is left as it is stored", game=game)
    return games


def _contest(database: Connection, game: int, settings: Settings, state: str) -> AnyContest:
    kind = CONTESTS[settings.format]
    entries = database.execute("SELECT entry, record FROM entrants WHERE game = ?", (game,))
    seatings = database.execute("SELECT table_number, record FROM seatings WHERE game = ?", (game,))
    return kind(
        game,
        settings,
        load(state, kind.state_type),
        {number: load(text, kind.entry_type) for number, text in sorted(entries)},
        {number: load(text, Seating) for number, text in sorted(seatings)},
    )


def _check_whole(contest: AnyContest, table_numbers: set[int]) -> None:
    """A game whose records disagree would otherwise fail later, and stop the server starting."""
    if not table_numbers <= contest.seatings.keys():
        raise ValueError("a table has no seating")
    for seating in contest.seatings.values():
        for chair, _ in zip(seating.chairs, seating.stacks, strict=True):
            if chair is not None:
                contest.entry(chair)


def _hands(database: Connection) -> defaultdict[int, dict[int, HandRecord]]:
    journal: defaultdict[tuple[int, int], list[_JournalRow]] = defaultdict(list)
    for game, table, *row in database.execute(
        "SELECT DISTINCT game, table_number, journal.sequence, inputs, pot, to_act"
        " FROM journal JOIN live_hands USING (game, table_number)"
        " WHERE journal.sequence > live_hands.sequence ORDER BY journal.sequence"
    ):
        journal[game, table].append(_JournalRow(*row))
    hands: defaultdict[int, dict[int, HandRecord]] = defaultdict(dict)
    for game, table, sequence, snapshot, log, turns, deck in database.execute(
        "SELECT live_hands.*, record FROM live_hands"
        " LEFT JOIN next_decks USING (game, table_number)"
    ):
        rows = journal[game, table]
        hand: HandInPlay | PaidHand | None = None
        next_deck = None
        try:
            next_deck = deck and load(deck, NextDeck)
            if log is not None:
                hand = PaidHand(load(snapshot, HandSnapshot), load_log(log), turns)
            elif snapshot is not None:
                hand = _replay(load(snapshot, HandSnapshot), sequence, rows)
        except Exception:
            # Rules that have changed may raise anything. The cause may quote a deck.
            _log.error("The latest hand of game {game} cannot be read or replayed", game=game)
        hands[game][table] = HandRecord(hand, rows[-1].sequence if rows else sequence, next_deck)
    return hands


def _replay(snapshot: HandSnapshot, sequence: int, rows: list[_JournalRow]) -> HandInPlay:
    hand = HandInPlay.deal(snapshot)
    for expected, row in enumerate(rows, sequence + 1):
        for given in load_inputs(row.inputs):
            hand, _ = hand.after(given)
        if (expected, hand.pot, hand.hand.to_act) != (row.sequence, row.pot, row.to_act):
            raise ValueError("the hand does not come out as it did")
    if hand.hand.result is not None:
        raise ValueError("the hand ends sooner than it did")
    return hand
