import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from pokernet.storage.database import StorageError
from pokernet.storage.directory import DATABASE_NAME
from tests.storage import sample
from tests.storage.club import ClubTestCase, mode, start_up


class BackupTests(ClubTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.member("ann"), self.person("bob")
        self.seat(self.ann, self.bob)
        self.ann.raises_to(60)
        self.backup = self.scratch / "monday.sqlite"
        self.succeeds("backup", self.backup)

    def play_on_and_get_killed(self):
        self.bob.folds()
        self.data = shutil.copytree(self.data, self.scratch / "killed")
        self.path = self.data / DATABASE_NAME

    def seen_after_a_start(self):
        self.start()
        self.logs_in("ann")
        self.bob.server = self.server
        return self.bob.returns().sees

    def assert_hand_is_dealt_afresh(self):
        seen = self.seen_after_a_start()
        self.assertEqual((seen.hand, seen.pot, seen.to_act), (1, 30, 0))
        self.assertEqual(self.stacks(self.bob), {"ann": 500, "bob": 500})

    def test_backup_is_one_private_file(self):
        self.assertEqual(sorted(self.scratch.iterdir()), [self.data, self.backup])
        self.assertEqual(mode(self.backup), 0o600)

    def test_restoring_on_a_new_machine_goes_on_with_the_game(self):
        self.data = self.scratch / "new"
        self.succeeds("restore", self.backup)
        self.assert_hand_is_dealt_afresh()
        self.assertEqual(mode(self.data / DATABASE_NAME), 0o600)

    def test_restoring_sets_the_old_database_aside_with_its_log(self):
        self.play_on_and_get_killed()
        kept = self.data / "pokernet.replaced-1.sqlite"
        self.assertIn(str(kept), self.succeeds("restore", self.backup))
        self.assert_hand_is_dealt_afresh()

        self.data = self.scratch / "second thoughts"
        self.succeeds("restore", kept)
        self.assertEqual(self.seen_after_a_start().hand, 2)

    def test_restore_killed_at_any_rename_leaves_the_old_database_or_the_new_one_whole(self):
        self.play_on_and_get_killed()
        moments = []

        def photograph(old, new):
            moments.append(shutil.copytree(self.data, self.scratch / f"moment {len(moments)}"))
            return os.replace(old, new)

        with patch.object(Path, "rename", photograph), patch.object(Path, "replace", photograph):
            self.succeeds("restore", self.backup)

        hands = []
        for self.data in moments:
            self.assertEqual(len(start_up(self.data).players), 2)
            self.assertEqual(list(self.data.glob("pokernet.sqlite.*")), [])
            files = self.data / DATABASE_NAME, self.data / "pokernet.replaced-1.sqlite"
            count = "SELECT count(*) FROM hands"
            hands.append([self.query(count, file)[0][0] for file in files if file.exists()])
        # The old database has a finished hand, which is in its log.
        self.assertEqual(hands, [[1]] + [[0, 1]] * 4)

    def test_command_finishes_a_restore_that_was_killed(self):
        self.play_on_and_get_killed()
        shutil.copy(self.backup, self.data / "pokernet.replaced-1.sqlite.successor")
        self.path.rename(self.data / "pokernet.replaced-1.sqlite")
        self.assertIn("ann", self.succeeds("account", "list"))
        self.assertEqual(self.succeeds("hands"), "")

    def test_signal_to_stop_leaves_no_unfinished_file(self):
        self.play_on_and_get_killed()
        (self.data / "pokernet.lock").touch()
        before = set(self.scratch.rglob("*"))
        # A reactor that an earlier test has run leaves its own handlers behind.
        usual = {signal.SIGTERM: signal.SIG_DFL, signal.SIGINT: signal.default_int_handler}
        for stop, handler in usual.items():
            self.addCleanup(signal.signal, stop, signal.signal(stop, handler))
        for stop in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            if signal.getsignal(stop) == signal.SIG_IGN:
                continue
            for command in (["backup", self.scratch / "tuesday"], ["restore", self.backup]):
                with patch("os.fsync", lambda _, stop=stop: signal.raise_signal(stop)):
                    self.assertEqual(self.run_command(*command).status, 128 + stop)
                self.assertEqual(set(self.scratch.rglob("*")), before)

    def test_backup_that_could_not_be_restored_is_not_written(self):
        before = self.backup.read_bytes()
        self.query("UPDATE players SET record = '{'")
        self.fails("backup", self.backup, "--force", saying="cannot be read")
        self.assertEqual(self.backup.read_bytes(), before)

    def test_backup_of_an_older_format_keeps_it_and_is_checked_as_well(self):
        self.data = self.scratch / "older"
        self.data.mkdir()
        self.path = shutil.copy(sample.SAMPLES / "1.sqlite", self.data / DATABASE_NAME)
        self.succeeds("backup", self.backup, "--force")
        self.assertEqual(self.query("PRAGMA user_version", self.backup), [(1,)])

        self.query("UPDATE players SET record = '{'")
        self.fails("backup", self.backup, "--force", saying="damaged")
        self.assertEqual(list(self.scratch.glob("*.part*")), [])

    def test_commands_leave_checkpoints_to_the_server(self):
        with closing(sqlite3.connect(self.path)) as server:
            server.execute("PRAGMA wal_autocheckpoint = 0")
            # Over the 1,000 pages at which SQLite would checkpoint after a commit.
            with server:
                server.execute("INSERT INTO avatars VALUES (0, '', 'png', zeroblob(5000000))")
            size = self.path.stat().st_size
            self.succeeds("account", "promote", "ann")
            self.succeeds("backup", self.backup, "--force")
            self.assertEqual(self.path.stat().st_size, size)

    def test_restoring_mends_a_damaged_database(self):
        self.play_on_and_get_killed()
        self.path.write_bytes(b"")
        self.succeeds("restore", self.backup)
        self.assert_hand_is_dealt_afresh()

    def test_backup_copied_in_by_hand_is_never_mixed_with_a_stale_log(self):
        self.play_on_and_get_killed()
        shutil.copy(self.backup, self.path)
        error = self.assertRaises(StorageError, start_up, self.data)
        self.assertIn("pokernet.sqlite-wal is left from", str(error))

        (self.data / "pokernet.sqlite-wal").unlink()
        self.assert_hand_is_dealt_afresh()

    def test_restore_refuses_a_running_server_and_a_bad_backup(self):
        whole = self.backup.read_bytes()
        (cut := self.scratch / "cut").write_bytes(whole[:-4096])
        (holed := self.scratch / "holed").write_bytes(whole[:4096] + b"x" * 4096 + whole[8192:])
        self.fails("restore", cut, saying="damaged")
        self.fails("restore", holed, saying="damaged")
        self.fails("restore", self.scratch / "typo", saying="No such file")
        start_up(self.data)
        self.fails("restore", self.backup, saying="stop that first")
        self.assertEqual(len(list(self.data.iterdir())), 4)

    def test_nothing_is_overwritten_by_accident(self):
        before = self.backup.read_bytes()
        self.bob.folds()
        self.fails("backup", self.backup, saying="--force")
        self.fails("backup", self.scratch, "--force", saying="a directory")
        self.fails("backup", self.scratch / "no" / "such", saying="No such file")
        (link := self.scratch / "link").symlink_to(self.data)
        for name in ("pokernet.sqlite", "pokernet.sqlite-wal", "pokernet.lock"):
            self.fails("backup", link / name, "--force", saying="the server's own")
        self.assertEqual(self.backup.read_bytes(), before)

        self.succeeds("backup", self.backup, "--force")
        self.assertEqual(self.query("SELECT count(*) FROM hands", self.backup), [(1,)])

    def test_write_in_progress_neither_holds_up_a_backup_nor_gets_into_it(self):
        self.server.database.execute("DELETE FROM accounts")
        self.succeeds("backup", self.backup, "--force")
        self.assertEqual(self.query("SELECT name FROM accounts", self.backup), [("ann",)])

    def test_damage_deep_in_the_history_is_found_and_the_last_good_backup_kept(self):
        self.play_on_and_get_killed()
        ((page,),) = self.query("SELECT rootpage FROM sqlite_master WHERE name = 'hands'")
        with self.path.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"x" * 4096)
        before = self.backup.read_bytes()
        self.fails("backup", self.backup, "--force", saying="damaged")
        self.fails("hands", saying="damaged")
        self.assertEqual(self.backup.read_bytes(), before)

    def test_backup_holds_nothing_that_was_deleted(self):
        self.server.add_account("mallory", "secret")
        ((key,),) = self.query("SELECT stored_key FROM accounts WHERE name = 'mallory'")
        self.succeeds("backup", self.backup, "--force")
        self.assertIn(key, self.backup.read_bytes())

        self.succeeds("account", "remove", "--yes", "mallory")
        self.succeeds("backup", self.backup, "--force")
        self.assertNotIn(key, self.backup.read_bytes())
