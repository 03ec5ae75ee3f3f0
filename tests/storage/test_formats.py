"""
Every release must open the sample of every format whole.

If a change to a record's class or to the schema breaks these tests, it needs
a new format: see docs/contributing.md.
"""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing

from msgspec.structs import astuple

from pokernet.room.basics.refusals import Reason
from pokernet.room.people.credentials import Token
from pokernet.room.play.seats import Presence
from pokernet.room.records.games import Standing
from pokernet.rules import showdown
from pokernet.rules.betting import Betting
from pokernet.rules.cards import format_cards
from pokernet.storage.database import open_database
from pokernet.storage.encoding import dump
from pokernet.storage.formats import FORMAT_VERSION
from pokernet.storage.ledgers import opened_by
from pokernet.storage.recovery import read_room
from tests.room.people import Person
from tests.storage import sample
from tests.storage.club import ClubTestCase


class FirstFormatTests(ClubTestCase):
    version = 1

    def setUp(self):
        super().setUp()
        self.server.database.close()
        shutil.copy(sample.SAMPLES / f"{self.version}.sqlite", self.path)
        self.start(pace=1)
        self.server.settle()

    def test_hand_goes_on_with_the_same_cards(self):
        ann = self.logs_in("ann", sample.PASSWORD)
        zoe = Person(self.server).logs_in(Token(sample.TOKEN))
        seen = ann.sees
        self.assertEqual(ann.table.settings, sample.RUNNING)
        self.assertEqual((seen.hand, seen.to_act, seen.pot), (2, 0, 130))
        self.assertEqual(format_cards(seen.seats[0].cards + seen.board), "AdKdQh7c2s")
        self.assertEqual(seen.seats[2].presence, Presence.AWAY)
        self.assertEqual(seen.previous.result.won, (0, 0, 60))

        ann.goes_all_in()
        zoe.calls()
        while zoe.sees.result is None:
            self.server.advance(1)

        self.assertEqual(format_cards(zoe.sees.board), "Qh7c2sTh9d")
        self.assertEqual(self.stacks(zoe), {"ann": 0, "Zoë": 970, "dan": 530})

    def test_tables(self):
        _, waiting, resting = self.service.lobby.tables.values()
        self.assertEqual(waiting.settings, sample.WAITING)
        self.assertEqual([player.name for player in waiting.members], ["bob", "Computer1"])
        self.assertEqual(waiting.members[1].level.value, "normal")
        self.assertEqual((waiting.host.name, waiting.spec.address), ("bob", "192.0.2.9"))
        shown = [format_cards(seat.cards) for seat in resting.game.view(None).seats]
        self.assertEqual(shown, ["", "9c9d"])

    def test_table_password(self):
        table = next(iter(self.service.lobby.tables.values()))
        table.access.check(table.settings, None, sample.TABLE_PASSWORD, None)
        with self.refused(Reason.BAD_TABLE_PASSWORD):
            table.access.check(table.settings, None, "barley", None)

    def test_accounts_bans_and_avatars(self):
        ann, bob = (self.logs_in(name, sample.PASSWORD).player for name in ("ann", "bob"))
        self.assertEqual((ann.is_admin, bob.is_admin), (True, False))
        self.assertEqual(self.server.wait(self.service.avatars.find(ann.avatar.md5)), sample.IMAGE)
        self.assertEqual([astuple(ban) for ban in self.service.bans.current()], [sample.BAN])

    def test_history(self):
        archive = self.service.archive
        self.assertEqual(
            self.server.wait(archive.standings("")),
            [Standing(1, "ann", 1, 1, 1), Standing(2, "bob", 0, 1, 0)],
        )
        self.assertEqual([win.name for win in self.server.wait(archive.wins(""))], ["ann"])
        hands = tomllib.loads(self.succeeds("hands")).values()
        self.assertEqual(
            [(hand["_game"], hand["finishing_stacks"]) for hand in hands],
            [(1, [0, 1000]), (2, [480, 540, 480]), (3, [20_100, 19_900])],
        )
        self.assertEqual(self.service.lobby.games.last_number, 3)

    def test_schema_is_that_of_a_new_database(self):
        schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
        with closing(open_database(self.scratch / "new", create=True)) as new:
            self.assertEqual(self.query(schema), new.execute(schema).fetchall())


class SecondFormatTests(FirstFormatTests):
    version = 2

    def test_a_closed_tables_last_link_still_opens_its_game(self):
        (data := self.scratch / "old").mkdir()
        path = shutil.copy(sample.SAMPLES / "2.sqlite", data / self.path.name)
        with closing(sqlite3.connect(path)) as old, old:
            old.execute("UPDATE games SET link_key = 'sent' WHERE key = 2")
        with closing(open_database(data, create=True)) as upgraded:
            self.assertEqual(opened_by(upgraded.cursor(), "sent"), 2)


class ThirdFormatTests(FirstFormatTests):
    version = 3


class CurrentFormatTests(ClubTestCase):
    def setUp(self):
        super().setUp()
        self.sample = shutil.copy(sample.SAMPLES / f"{FORMAT_VERSION}.sqlite", self.scratch)

    def read(self):
        with closing(sqlite3.connect(self.sample)) as database:
            return read_room(database)

    def test_every_stored_value_is_read_and_written_back_under_its_name(self):
        room = self.read()
        contests = [game.contest for game in room.games.values()]
        hands = [kept.hand for game in room.games.values() for kept in game.hands.values()]
        for records, stored in (
            (room.players, "record FROM players"),
            (room.tables, "record FROM tables"),
            (room.bans, "record FROM bans"),
            ([game.pauses for game in room.games.values()], "pauses FROM live_games"),
            ([contest.state for contest in contests], "state FROM live_games"),
            ([contest.settings for contest in contests], "settings FROM games WHERE key > 1"),
            ([contest.seatings[1] for contest in contests], "record FROM seatings"),
            (
                [entry for contest in contests for entry in contest.entries.values()],
                "record FROM entrants WHERE game > 1",
            ),
            ([hand.snapshot for hand in hands], "snapshot FROM live_hands ORDER BY game"),
        ):
            rows = self.query(f"SELECT {stored}", self.sample)
            for record, (text,) in zip(records, rows, strict=True):
                kept = json.loads(text)
                self.assertEqual(without_new_fields(json.loads(dump(record)), kept), kept)

    def test_paid_hand_is_not_changed_by_new_rules(self):
        before = self.read().games[3].hands[1].hand
        self.patch(showdown, "share", lambda chips, winners: (0,) * winners)
        self.assertEqual(self.read().games[3].hands[1].hand, before)
        self.assertEqual(before.result.won, (0, 200))

    def test_live_hand_that_new_rules_would_change_is_not_misread(self):
        self.assertIsNotNone(self.read().games[2].hands[1].hand)
        options = Betting.options
        self.patch(Betting, "options", lambda self: options(self).replace(to_call=1))
        self.assertIsNone(self.read().games[2].hands[1].hand)


def without_new_fields(written, kept):
    """A field that was added with a default does no harm to what is stored."""
    if isinstance(written, dict) and isinstance(kept, dict):
        return {
            name: without_new_fields(written[name], kept[name]) for name in kept if name in written
        }
    if isinstance(written, list) and isinstance(kept, list) and len(written) == len(kept):
        return list(map(without_new_fields, written, kept))
    return written
