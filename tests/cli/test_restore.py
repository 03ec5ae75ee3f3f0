"""What a backup must not hold, and what a restore must not bring back."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from unittest.mock import patch

from pokernet.room.basics.refusals import Reason
from pokernet.room.people.credentials import PasswordLink, Remembered, Token
from pokernet.storage import backups
from pokernet.storage.directory import DATABASE_NAME
from pokernet.storage.recovery import read_room
from tests.harness import NOON
from tests.room.people import Person
from tests.storage import sample
from tests.storage.club import PASSWORD, ClubTestCase, start_up

YEAR = 365 * 24 * 60 * 60


class RestoreTestCase(ClubTestCase):
    def setUp(self):
        super().setUp()
        self.backup = self.scratch / "monday.sqlite"

    def restore(self, lose=None, at=NOON + YEAR):
        """Stop the server, have ``lose`` spoil its database, restore, and start again."""
        self.server.database.close()
        if lose:
            lose(self.path)
        with patch.object(backups.time, "time", lambda: at):
            self.succeeds("restore", self.backup)
        self.start()


def delete(path):
    path.unlink()


def garble(path):
    path.write_bytes(b"x" * 5000)


class NumberTests(RestoreTestCase):
    def numbers_of_an_evening(self, name):
        host, guest = self.member(name), self.person(f"{name}'s friend")
        self.play_game(host, guest)
        ((game, hand),) = self.query("SELECT game, max(id) FROM hands")
        table = self.seat(host, seats=2)
        return host.player.account.id, host.player.id, table.id, game, hand

    def assert_rising(self, evenings):
        for numbers in zip(*evenings, strict=True):
            self.assertEqual(list(numbers), sorted(set(numbers)))

    def test_no_number_is_given_out_again_though_the_database_is_lost_each_time(self):
        self.succeeds("backup", self.backup)
        evenings = [self.numbers_of_an_evening("ann")]
        for minutes, lose in enumerate((delete, garble, delete)):
            self.restore(lose, at=NOON + YEAR + 60 * minutes)
            evenings.append(self.numbers_of_an_evening("ann"))
        self.assert_rising(evenings)

    def test_nor_with_a_clock_that_is_wrong(self):
        evenings = [self.numbers_of_an_evening("ann")]
        self.succeeds("backup", self.backup)
        evenings.append(self.numbers_of_an_evening("bob"))
        for lose, at in (delete, 0), (None, 0), (None, NOON + 500 * YEAR):
            self.restore(lose, at)
            evenings.append(self.numbers_of_an_evening("bob"))
        self.assert_rising(evenings)
        self.assertLess(max(evenings[-1][:-1]), 2**31)
        self.assertEqual(self.succeeds("hands").count("_game"), 2)


class LoginTests(RestoreTestCase):
    def test_device_that_logged_out_stays_out(self):
        ann, bob = self.member("ann"), self.person("bob")
        self.seat(ann, self.person("cat"))
        key = self.server.wait(self.service.accounts.remember_device(ann.player.account))
        self.succeeds("backup", self.backup)

        self.restore(delete)

        for credentials in Remembered(key), Token(ann.token), Token(bob.token):
            with self.refused(Reason.BAD_TOKEN):
                Person(self.server).logs_in(credentials)
        self.assertEqual(self.stacks(self.logs_in("ann")), {"ann": 500, "cat": 500})

    def test_invitation_that_was_used_stays_used(self):
        invited = self.succeeds("account", "invite", "--url=http://club/", "--json", "ann")
        link = PasswordLink(json.loads(invited)[0]["link"].split("=")[1], PASSWORD)
        self.succeeds("backup", self.backup)
        Person(self.server).logs_in(link)

        self.restore(delete)

        with self.refused(Reason.BAD_LINK):
            Person(self.server).logs_in(link)

    def test_player_with_no_account_keeps_their_way_to_a_game_unless_known_to_have_logged_out(self):
        ann, bob, cat = self.people("ann bob cat")
        self.seat(ann, bob, cat)
        self.succeeds("backup", self.backup)
        self.service.logins.log_out(bob.player)
        self.server.settle()

        self.restore()

        self.assertEqual(Person(self.server).logs_in(Token(ann.token)).sees.hand, 1)
        with self.refused(Reason.BAD_TOKEN):
            Person(self.server).logs_in(Token(bob.token))


class DeckTests(RestoreTestCase):
    def decks(self, path):
        """Whatever gives away a card in play or to come, as it is spelt in the file."""
        if self.query("PRAGMA user_version", path) == [(1,)]:
            secrets = "SELECT json_extract(record, '$.setup.deck') FROM openings WHERE game = 2"
        else:
            secrets = """
                SELECT value FROM live_hands, json_tree(snapshot)
                WHERE log IS NULL AND key IN ('deck', 'secret')
                UNION ALL SELECT value FROM next_decks, json_tree(record) WHERE key = 'secret'
            """
        return [text.encode() for (text,) in self.query(secrets, path)]

    def use_sample(self, version):
        self.server.database.close()
        shutil.copy(sample.SAMPLES / f"{version}.sqlite", self.path)
        return self.decks(self.path)

    def assert_lacks(self, file, secrets):
        self.assertTrue(secrets)
        self.assertEqual([secret for secret in secrets if secret in file.read_bytes()], [])

    def test_backup_has_neither_this_deck_nor_the_next(self):
        self.start(proofs=True)
        ann, bob = self.people("ann bob")
        ann.player.promise = sha256(b"luck").hexdigest()
        self.seat(ann, bob)
        ann.raises_to(60)
        secrets = self.decks(self.path)
        self.assertEqual(len(secrets), 3)

        self.succeeds("backup", self.backup)

        self.assert_lacks(self.backup, secrets)

    def test_every_format_loses_its_decks_and_no_chips(self):
        for version in 1, 2:
            secrets = self.use_sample(version)
            self.succeeds("backup", self.backup, "--force")
            self.assert_lacks(self.backup, secrets)

            self.restore()

            seen = self.stacks(self.logs_in("ann", sample.PASSWORD))
            self.assertEqual(sum(seen.values()), 1500)

    def test_copy_that_an_upgrade_keeps_has_no_deck_and_restores(self):
        secrets = self.use_sample(2)
        hand = start_up(self.data).games[2].hands[1].hand
        kept = self.data / "pokernet.format-2.1.sqlite"

        self.assertEqual(hand.pot, 130)
        self.assert_lacks(kept, secrets)
        self.data = self.scratch / "back"
        self.succeeds("restore", kept)
        with closing(sqlite3.connect(self.data / DATABASE_NAME)) as database:
            seating = read_room(database).games[2].contest.seatings[1]
        self.assertEqual(seating.stacks, hand.snapshot.setup.stacks)

    def test_everything_else_is_copied(self):
        self.use_sample(2)
        self.query("DELETE FROM accounts WHERE name = 'bob'")
        self.succeeds("backup", self.backup)

        def dump(path):
            with closing(sqlite3.connect(path)) as database:
                return set(database.iterdump())

        differing = dump(self.path) ^ dump(self.backup)
        self.assertEqual({line.split('"')[1] for line in differing}, {"live_hands", "journal"})
