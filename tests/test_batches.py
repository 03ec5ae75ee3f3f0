"""Requests that one poll brings are served a step at a time, and end as they would alone."""

from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.batches import Batcher
from tests.protocols.text.clients import TextTestCase


class BatcherTests(SynchronousTestCase):
    def setUp(self):
        self.batcher, self.done = Batcher(), []

    def poll(self, names):
        for name in names:
            self.done.append(f"read {name}")
            self.batcher.call(self.decode, name)

    def decode(self, name):
        if name == "eve":
            raise ZeroDivisionError
        self.done.append(f"decode {name}")
        self.batcher.call(self.done.append, f"play {name}")

    def test_each_step_is_taken_for_everyone_before_the_next(self):
        self.batcher.gather(self.poll, ["ann", "bob"])

        self.assertEqual(
            self.done,
            ["read ann", "read bob", "decode ann", "decode bob", "play ann", "play bob"],
        )

    def test_nothing_waits_between_polls(self):
        self.batcher.gather(self.poll, [])

        self.batcher.call(self.decode, "ann")

        self.assertEqual(self.done, ["decode ann", "play ann"])

    def test_step_that_fails_is_logged_and_stops_no_other(self):
        self.batcher.gather(self.poll, ["eve", "bob"])

        self.assertEqual(self.done[-1], "play bob")
        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 1)


class OnePollTests(TextTestCase):
    def setUp(self):
        self.start()
        self.ann, self.bob = self.users("ann bob")
        self.seat(self.ann, self.bob)

    def test_moves_at_two_tables_are_both_played(self):
        cat, dan = self.users("cat dan")
        self.seat(cat, dan)

        self.server.poll((self.ann.wire, b"CALL\n"), (cat.wire, b"FOLD\n"))

        self.assertFields(self.bob.state, HAND=1, POT=40)
        self.assertFields(dan.state, HAND=2)

    def test_move_is_answered_though_its_game_ends_in_the_same_poll(self):
        (runner,) = self.server.service.lobby.games.running.values()

        def read_and_cancel(timeout):
            self.ann.wire.protocol.dataReceived(b"CALL\n")
            self.server.service.env.batcher.call(runner.cancel, "of a test")

        self.server.service.env.batcher.gather(read_and_cancel, 0)

        self.assertFields(self.ann.replies()[-1], CODE="GAME_NOT_STARTED")

    def test_move_is_played_before_its_players_next_request(self):
        self.server.poll((self.ann.wire, b"CALL\nGET_GAME_STATE\n"))

        move, state = self.ann.replies()
        self.assertTrue(move.ok)
        self.assertFields(state, POT=40, ACTIVE_PLAYER=1)


class WishToShowTests(TextTestCase):
    """Ann asks to show her cards later, from a client that another at once replaces."""

    def setUp(self):
        self.start()
        self.ann, self.bob = self.users("ann bob")
        self.seat(self.ann, self.bob)
        self.new_ann = self.connect()
        self.wish = self.ann.wire, b"SHOW_CARDS LATER=true\n"
        self.login = self.new_ann.wire, f"LOGIN TOKEN={self.ann.login['TOKEN']}\n".encode()

    def assert_nothing_is_shown(self):
        self.new_ann.replies()
        self.bob.replies()
        self.bob.must("FOLD")
        self.assertEqual([text for _, text in self.bob.heard() if "shows" in text], [])

    def test_wish_that_came_in_the_same_poll_is_taken_back(self):
        self.ann.must("RAISE AMOUNT=40")

        self.server.poll(self.wish, self.login)

        self.assert_nothing_is_shown()

    def test_wish_that_waited_for_a_commit_is_taken_back(self):
        self.ann.must("CALL")
        self.server.writes.is_slow = True
        self.bob.send("CHECK")
        self.server.poll(self.wish)
        self.server.poll(self.login)

        self.server.writes.is_slow = False
        self.server.writes.answer()

        self.assert_nothing_is_shown()
