"""The writes of live games: contests, hands in play, and the histories that they leave."""

from collections.abc import Iterable, Sequence

from pokernet.room.basics.names import name_key
from pokernet.room.contests.contest import AnyContest, Changes
from pokernet.room.play.commitments import NextDeck
from pokernet.room.play.hand_in_play import HandInPlay, Input
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.records.games import Pauses
from pokernet.room.records.tournaments import TournamentRecord
from pokernet.storage.encoding import dump, to_json
from pokernet.storage.history import record_history
from pokernet.storage.writer import Writer

# Every game waits for a sweep, so each takes a few rows and the next goes on from there.
ROWS_BETWEEN_SWEEPS = 200
ROWS_PER_SWEEP = 400

_ADVANCE_SWEEP = """
    UPDATE facts SET swept_to = (
        SELECT rowid FROM journal WHERE rowid > coalesce(swept_to, 0)
        ORDER BY rowid LIMIT 1 OFFSET ? - 1
    )
"""
_SWEEP = """
    DELETE FROM journal WHERE rowid IN (
        SELECT rowid FROM journal
        WHERE rowid <= (SELECT coalesce(swept_to, (SELECT max(rowid) FROM journal)) FROM facts)
        ORDER BY rowid DESC LIMIT ?
    ) AND NOT EXISTS (
        SELECT 1 FROM live_hands AS hand
        WHERE hand.game = journal.game AND hand.table_number = journal.table_number
          AND hand.sequence < journal.sequence
    )
"""
# Unlike REPLACE, these leave the index alone, and so write one page fewer.
_SAVE_DEAL = """
    INSERT INTO live_hands VALUES (?, ?, ?, ?, NULL, NULL) ON CONFLICT DO UPDATE SET
        sequence = excluded.sequence, snapshot = excluded.snapshot, log = NULL, turns = NULL
"""
_SAVE_NEXT_DECK = """
    INSERT INTO next_decks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET record = excluded.record
"""
_SAVE_ENTRY = """
    INSERT INTO entrants (game, entry, name, name_key, uuid, account, place, record)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET
        name = excluded.name, name_key = excluded.name_key, uuid = excluded.uuid,
        account = excluded.account, place = excluded.place, record = excluded.record
"""


class GameWrites(Writer):
    """The part of ``IStore`` that keeps games. Each write names its game, in case it fails."""

    _journal_rows = 0

    def record_start(self, contest: AnyContest, when: float) -> None:
        game = contest.number
        self.queue(
            ("game", game),
            "REPLACE INTO games (key, settings, started) VALUES (?, ?, ?)",
            (game, dump(contest.settings), when),
            game,
        )
        row = game, dump(contest.state), dump(Pauses())
        self.queue(("live game", game), "REPLACE INTO live_games VALUES (?, ?, ?)", row, game)
        # Under keys of their own, so that no later write of an entry moves them down the queue.
        self._save_parts("first", contest, contest.entries, contest.seatings)

    def record_changes(
        self, before: AnyContest, contest: AnyContest, changes: Changes, when: float
    ) -> None:
        game = contest.number
        if contest.state is not before.state:
            row = dump(contest.state), game
            self.queue(("state", game), "UPDATE live_games SET state = ? WHERE game = ?", row, game)
        if changes.has_new_settings:
            row = dump(contest.settings), game
            self.queue(("settings", game), "UPDATE games SET settings = ? WHERE key = ?", row, game)
        self._save_parts("changed", contest, changes.entries, changes.seatings)
        if (result := contest.result) is None or before.result is not None:
            return
        self.queue(
            ("winner", game),
            "UPDATE games SET ended = ?, winner = ? WHERE key = ?",
            (when, " and ".join(each.name for each in result.winners) or None, game),
            game,
        )
        # Before the points, whose trigger counts first places.
        for entry, finish in result.finishes.items():
            self.queue(
                ("finish", game, entry),
                "UPDATE entrants SET place = ?, prize = ? WHERE game = ? AND entry = ?",
                (*finish, game, entry),
                game,
            )
        for entry, points in result.points.items():
            self.queue(
                ("points", game, entry),
                "UPDATE entrants SET points = ? WHERE game = ? AND entry = ?",
                (points, game, entry),
                game,
            )

    def save_tournament(self, record: TournamentRecord) -> None:
        game = record.game
        self.queue(
            ("tournament", game), "REPLACE INTO tournaments VALUES (?, ?)", (game, dump(record))
        )
        self.queue(
            ("dates", game),
            "UPDATE games SET started = coalesce(?, started), ended = coalesce(ended, ?)"
            " WHERE key = ?",
            (record.started, record.ended, game),
        )

    def save_pauses(self, game: int, pauses: Pauses) -> None:
        row = dump(pauses), game
        # Not as the game's own write, since a pause is told as soon as it is made.
        self.queue(("pauses", game), "UPDATE live_games SET pauses = ? WHERE game = ?", row)

    def save_next_deck(self, game: int, table: int, deck: NextDeck | None) -> None:
        self.queue(
            ("next deck", game, table),
            _SAVE_NEXT_DECK,
            (game, table, deck and dump(deck)),
            game,
        )

    def record_deal(self, snapshot: HandSnapshot, sequence: int) -> None:
        game, table = snapshot.game, snapshot.table
        self.queue(("deal", game, table), _SAVE_DEAL, (game, table, sequence, dump(snapshot)), game)

    def record_inputs(self, hand: HandInPlay, sequence: int, inputs: Sequence[Input]) -> None:
        game, table = hand.snapshot.game, hand.snapshot.table
        row = game, table, sequence, to_json(inputs), hand.pot, hand.hand.betting.to_act
        self._pacer.note_step((game, table))
        self.queue(row[:3], "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", row, game)
        if self._journal_rows % ROWS_BETWEEN_SWEEPS == 0:
            for statement in _ADVANCE_SWEEP, _SWEEP:
                self.queue((statement, self._journal_rows), statement, (ROWS_PER_SWEEP,), game)
        self._journal_rows += 1

    def record_payout(self, hand: PaidHand, sequence: int) -> None:
        game, table = hand.snapshot.game, hand.snapshot.table
        self._pacer.note_step((game, table))
        self.queue(
            ("payout", game, table),
            "UPDATE live_hands SET sequence = ?, log = ?, turns = ?"
            " WHERE game = ? AND table_number = ?",
            (sequence, to_json(hand.log), hand.turns, game, table),
            game,
        )
        record_history(self, hand)

    def retire_game(self, game: int, when: float) -> None:
        for table in "live_games", "seatings", "live_hands", "tournaments", "next_decks":
            self.queue(("retire", table, game), f"DELETE FROM {table} WHERE game = ?", (game,))
        self.queue(
            ("ended", game),
            "UPDATE games SET ended = ? WHERE key = ? AND ended IS NULL",
            (when, game),
        )

    def _save_parts(
        self, key: str, contest: AnyContest, entries: Iterable[int], seatings: Iterable[int]
    ) -> None:
        game = contest.number
        for number in entries:
            entry = contest.entry(number)
            who = entry.entrant
            named = who.name, name_key(who.name), who.uuid, entry.account
            row = game, number, *named, contest.place_of(entry), dump(entry)
            self.queue((key, "entry", game, number), _SAVE_ENTRY, row, game)
        for number in seatings:
            seating = game, number, dump(contest.seatings[number])
            statement = "REPLACE INTO seatings VALUES (?, ?, ?)"
            self.queue((key, "seating", game, number), statement, seating, game)
