"""What someone finds who was away: their place on the list, the game's end, and its ledger."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.events import CashStatus, LedgerClosed, Listed
from pokernet.room.lobby.waiting_lists import HELD_SECONDS, KEPT_MINUTES
from pokernet.room.people.credentials import Nick
from tests.cash.tables import CashTestCase
from tests.room.people import ADMIN, Person


class WaitingTests(CashTestCase):
    def fill_table(self, **settings):
        self.open_table("ann bob", seats=2, turn_seconds=3600, **settings)
        self.newcomer("cat", 700)
        self.newcomer("dan")

    def waiting(self):
        return [player.name for player in self.ann.hears(CashStatus)[-1].waiting]

    def free_a_chair(self):
        self.bob.leaves()
        self.fold_round()

    def bought(self):
        return [(name, bought) for name, bought, *_ in self.rows()[2:]]

    def test_a_place_outlasts_a_dropped_line_and_the_life_of_a_login(self):
        self.fill_table()
        self.cat.drops()
        self.server.advance(40 * 60)
        self.assertEqual(self.cat.returns().hears(Listed), [Listed(self.table, 1, 700)])
        self.free_a_chair()
        self.assertEqual(self.bought(), [("cat", 700)])

    def test_and_a_restart_with_its_order_and_its_amounts(self):
        self.fill_table()
        self.newcomer("eve").leaves()
        self.buy_in(self.dan, 600)
        for _ in range(2):
            self.server.crash()
        for person in self.dan, self.cat, self.bob, self.ann:
            person.returns()
        self.table = self.ann.table
        self.assertEqual(self.dan.hears(Listed), [Listed(self.table, 2, 600)])
        self.assertIsNone(self.eve.returns().player.waits_at)
        self.free_a_chair()
        self.assertEqual((self.bought(), self.waiting()), ([("cat", 700)], ["dan"]))

    def test_but_not_an_hour_away_or_logging_out(self):
        self.fill_table(spectators=False)
        self.service.registry.log_out(self.dan.player)
        self.cat.drops()
        self.assertEqual(self.waiting(), ["cat"])
        self.server.advance(60 * KEPT_MINUTES)
        self.assertEqual(self.waiting(), [])

    def test_nor_being_put_off_the_server_while_offline(self):
        self.fill_table()
        cat = self.cat.player
        self.cat.drops()
        self.service.operator(ADMIN).kick(cat)
        self.server.settle()
        self.assertEqual(self.waiting(), ["dan"])

    def test_nor_an_hour_away_after_a_restart(self):
        self.fill_table()
        self.server.crash()
        for person in self.ann, self.bob, self.dan:
            person.returns()
        self.server.advance(60 * KEPT_MINUTES)
        self.assertEqual(self.waiting(), ["dan"])

    def test_a_chair_is_held_for_one_who_is_away_and_then_goes_to_the_next(self):
        self.fill_table()
        self.service.cash.set_looking(self.cat.player, False)
        self.free_a_chair()
        self.newcomer("eve")
        self.assertEqual(self.bought(), [])
        self.server.advance(HELD_SECONDS)
        self.assertEqual((self.bought(), self.waiting()), ([("dan", 500)], ["cat", "eve"]))

    def test_coming_back_to_a_free_chair_buys_nothing_unasked(self):
        self.fill_table(spectators=False)
        self.dan.leaves()
        self.cat.drops()
        self.free_a_chair()
        self.server.advance(5 * HELD_SECONDS)
        self.assertTrue(self.cat.returns().hears(Listed)[-1].is_held)
        self.assertEqual(self.bought(), [])
        self.service.chat.say_in_lobby(self.cat.player, "/sit 600")
        self.server.settle()
        self.assertEqual((self.bought(), self.waiting()), ([("cat", 600)], []))

    def test_after_a_rise_in_the_blinds_they_choose_again(self):
        self.fill_table()
        self.ann.says("/blinds 10 20")
        self.free_a_chair()
        self.assertEqual((self.bought(), self.waiting()), ([], ["cat", "dan"]))
        self.buy_in(self.dan, 900)
        self.buy_in(self.cat, 800)
        self.assertEqual((self.bought(), self.waiting()), ([("cat", 800)], ["dan"]))

    def test_no_amount_means_the_usual_one_at_the_time(self):
        self.open_table("ann bob", seats=2, max_buy_in=5000)
        self.newcomer("cat", None)
        self.ann.says("/blinds 10 20")
        self.free_a_chair()
        self.assertEqual(self.bought(), [("cat", 1000)])

    def test_the_list_can_be_left_from_the_lobby(self):
        self.fill_table(spectators=False)
        self.service.chat.say_in_lobby(self.cat.player, "/unlist")
        self.free_a_chair()
        self.assertEqual((self.cat.hears(Listed)[-1], self.bought()), (Listed(), [("dan", 500)]))

    def test_one_who_leaves_as_their_buy_in_is_stored_is_told_so(self):
        self.fill_table(spectators=False)
        self.server.writes.is_slow = True
        self.ann.leaves()
        while not self.cat.player.games:
            self.server.writes.answer()
            self.server.settle()
        self.assertIsNone(self.cat.table)
        with self.refused(Reason.ALREADY_SEATED):
            self.service.seating.leave(self.cat.player)


class LedgerTests(CashTestCase):
    def opened_by(self, key):
        reader = Person(self.server).logs_in(Nick(None))
        return self.server.wait(self.service.cash.ledger(reader.player, key=key))

    def test_a_renewed_link_opens_it_only_for_its_players_until_the_end(self):
        self.open_table("ann bob cat")
        sent = self.table.access.link_key
        self.assertIsNone(self.opened_by(sent).key)
        self.ann.says("/remove cat")
        self.fold_round()
        renewed = self.table.access.link_key
        with self.refused(Reason.NO_SUCH_LEDGER):
            self.opened_by(sent)
        own = self.server.wait(self.service.cash.ledger(self.cat.player, key=sent)).key
        self.assertEqual([self.opened_by(key).is_final for key in (own, renewed)], [False] * 2)
        with self.refused(Reason.NO_SUCH_TABLE):
            self.person("dan").joins(self.table, None, sent)
        self.ann.says("/end")
        self.fold_round()
        self.server.crash()
        self.assertEqual([self.opened_by(key).is_final for key in (sent, renewed)], [True] * 2)

    def test_whoever_was_offline_at_the_end_is_told_once(self):
        self.open_table("ann bob cat dan")
        self.dan.leaves()
        self.dan.drops()
        self.cat.drops()
        self.ann.says("/end")
        self.server.advance(300)
        for person in self.cat, self.dan:
            self.assertIn("The cash game is over", person.returns().reads()[0])
        for person in self.cat, self.ann:
            person.drops()
            self.assertEqual(person.returns().hears(LedgerClosed), [])
