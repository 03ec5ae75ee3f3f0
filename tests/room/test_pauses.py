"""Breaks, pauses and adjournments, which outlive a restart."""

from twisted.logger import capturedLogs, formatEvent

from pokernet.room.basics.config import Limits
from pokernet.room.basics.refusals import Reason
from pokernet.room.events import Hold
from pokernet.room.games.desertion import (
    ADJOURNED_SECONDS,
    DESERTED_SECONDS,
    RESTART_WAIT_SECONDS,
)
from tests.room.people import TURN_SECONDS, RoomTestCase


class PauseTests(RoomTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.people("ann bob")
        self.seat(self.ann, self.bob)

    def restart(self, downtime=0):
        self.server.settle()
        self.server.crash(downtime)
        self.ann.returns()
        self.bob.returns()
        return self.ann.table.game

    def test_break_ends_when_it_was_going_to(self):
        self.ann.says("/break 10")
        self.ann.folds()
        self.server.advance(120)

        game = self.restart(downtime=60)

        self.assertEqual((game.holds, game.called_break.seconds_left), ({Hold.BREAK}, 420))
        self.server.advance(420)
        self.assertEqual((game.holds, self.ann.sees.hand), (set(), 2))

    def test_break_that_was_only_called_still_follows_the_hand(self):
        self.ann.says("/break")
        game = self.restart()
        self.ann.folds()
        self.assertEqual(game.holds, {Hold.BREAK})

    def test_crash_between_the_order_to_deal_and_the_deal_stalls_no_later_break(self):
        self.start(pace=1)
        ann, bob = self.people("ann bob")
        self.seat(ann, bob)
        ann.folds()
        self.server.writes.is_slow = True
        self.service.play.show_cards(bob.player)
        self.server.advance(2)
        # The deal waits for the commit of these cards, which takes the order with it.
        self.service.play.show_cards(ann.player)
        self.server.writes.answer()
        self.server.settle()
        self.server.crash()

        ann.returns().says("/break 1")
        bob.returns()
        self.server.advance(62)
        self.assertEqual((ann.sees.hand, ann.sees.pot), (2, 30))

    def test_calling_and_cancelling_breaks_has_a_rate(self):
        with self.refused(Reason.TOO_FAST):
            for _ in range(Limits.table_changes.burst + 1):
                self.service.hosting.call_break(self.ann.player)
                self.service.hosting.end_break(self.ann.player)

    def test_restart_does_not_bring_the_next_break_nearer(self):
        self.ann.says("/break 1")
        self.ann.folds()
        self.server.advance(60)
        self.restart()
        with self.refused(Reason.TOO_FAST):
            self.ann.says("/break 1")

    def test_pause_of_one_table(self):
        self.service.lobby.set_hold(Hold.OPERATOR, True, self.ann.table.id)
        self.assertEqual(self.restart().holds, {Hold.OPERATOR})

    def test_pause_of_every_game_holds_later_ones_too(self):
        self.service.lobby.set_hold(Hold.OPERATOR, True)
        game = self.restart()
        later = self.seat(*self.people("cat dan")).game
        self.assertEqual((game.holds, later.holds), ({Hold.OPERATOR}, {Hold.OPERATOR}))

        self.service.lobby.set_hold(Hold.OPERATOR, False)
        self.assertEqual(self.restart().holds, set())


class AdjournmentTests(RoomTestCase):
    def adjourn(self, names):
        people = self.people(names)
        table = self.seat(*people)
        people[0].raises_to(60)
        for person in people:
            person.drops()
        self.server.advance(DESERTED_SECONDS)
        return table, *people

    def test_game_waits_days_through_a_restart_and_goes_on_where_it_stood(self):
        _, ann, bob = self.adjourn("ann bob")
        self.server.crash(downtime=3 * 24 * 3600)
        ann.returns()
        bob.returns()
        self.assertEqual((bob.sees.pot, bob.sees.to_act), (80, 1))
        self.assertEqual(bob.table.game.seconds_left, TURN_SECONDS)

    def test_first_to_look_in_cannot_blind_the_others_off(self):
        table, ann, bob, _ = self.adjourn("ann bob cat")
        ann.returns()
        self.server.advance(3600)
        self.assertEqual((table.game.holds, ann.sees.hand), ({Hold.ADJOURNED}, 1))

        bob.returns()
        self.server.advance(RESTART_WAIT_SECONDS)
        self.assertEqual(table.game.holds, set())

    def test_it_closes_in_the_end_and_says_so_in_the_log(self):
        self.adjourn("ann bob")
        self.server.skip(ADJOURNED_SECONDS - 1)
        self.assertEqual(len(self.service.lobby.tables), 1)
        with capturedLogs() as log:
            self.server.advance(1)
        self.assertEqual(self.service.lobby.tables, {})
        self.assertIn(
            "Table 1 has closed because it was adjourned for 7 days", map(formatEvent, log)
        )

    def test_game_against_computers_is_not_adjourned(self):
        ann = self.person("ann")
        self.seat(ann, seats=3)
        self.service.hosting.start(ann.player, fill=True)
        ann.drops()
        self.server.advance(DESERTED_SECONDS)
        self.assertEqual(self.service.lobby.tables, {})

    def test_drain_does_not_wait_for_it(self):
        self.adjourn("ann bob")
        self.service.lobby.set_draining(True)
        self.assertEqual(self.service.lobby.games_under_way(), 0)

    def test_address_may_have_only_so_many(self):
        self.start(limits=Limits(unattended_tables=1))
        self.adjourn("ann bob")
        with self.refused(Reason.TOO_MANY_TABLES):
            self.seat(self.person("cat"), seats=2)
        self.seat(self.person("dan", "203.0.113.9"), seats=2)


class FullServerTests(RoomTestCase):
    """The server has room for three tables."""

    CLUB, HOME, PEST = "192.0.2.1", "192.0.2.2", "192.0.2.3"

    def setUp(self):
        self.start(limits=Limits(tables=3))

    def pair(self, name, address):
        pair = [self.person(f"{name}{number}", address) for number in (1, 2)]
        self.seat(*pair)
        return pair

    def adjourn(self, name, address):
        pair = self.pair(name, address)
        for person in pair:
            person.drops()
        self.server.advance(DESERTED_SECONDS)
        return pair[0]

    def tables_once_another_opens(self, address="203.0.113.9"):
        self.seat(self.person("eve", address), seats=2)
        return list(self.service.lobby.tables)

    def test_address_with_the_most_loses_its_oldest_even_after_a_restart(self):
        self.adjourn("ann", self.HOME)
        self.adjourn("bob", self.PEST)
        self.adjourn("cat", self.PEST)
        self.server.crash()
        self.assertEqual(self.tables_once_another_opens(), [1, 3, 4])

    def test_address_with_the_most_makes_room_for_itself(self):
        self.adjourn("ann", self.HOME)
        self.adjourn("bob", self.PEST)
        self.adjourn("cat", self.PEST)
        self.assertEqual(self.tables_once_another_opens(self.PEST), [1, 3, 4])

    def test_last_adjourned_game_is_safe_even_in_its_first_hand(self):
        self.adjourn("ann", self.HOME)
        self.adjourn("bob", self.CLUB)
        self.pair("cat", self.PEST)
        with self.refused(Reason.TOO_MANY_TABLES):
            self.tables_once_another_opens()
        self.assertEqual(list(self.service.lobby.tables), [1, 2, 3])

    def test_one_ipv6_customer_cannot_fill_it_with_a_game_on_each_of_their_networks(self):
        self.adjourn("ann", "2001:db8:1::/64")
        self.adjourn("bob", "2001:db8:2::/64")
        self.adjourn("cat", "2001:db8:2:ffff::/64")
        self.assertEqual(self.tables_once_another_opens(), [1, 3, 4])

    def test_empty_table_goes_before_a_game(self):
        self.adjourn("ann", self.HOME)
        self.adjourn("bob", self.CLUB)
        cat = self.person("cat", self.CLUB, shares_links=True)
        self.seat(cat, seats=2)
        cat.leaves()
        self.assertEqual(self.tables_once_another_opens(), [1, 2, 4])

    def test_game_that_someone_has_come_back_to_goes_last(self):
        self.adjourn("ann", self.HOME)
        bob = self.adjourn("bob", self.CLUB)
        self.adjourn("cat", self.CLUB)
        bob.returns()
        self.assertEqual(self.tables_once_another_opens(), [1, 2, 4])
