"""A cash table's waiting list, its privacy, its ledger and its end."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.basics.settings import Settings
from pokernet.room.events import Admitted, Hold
from pokernet.room.people.credentials import Password
from pokernet.room.play.events import HoleCardsDealt
from pokernet.room.records.ledger import Payment, Total, payments_for
from pokernet.room.tables.cash_events import CashStatus, LedgerClosed
from pokernet.rules.cards import format_cards
from tests.cash.tables import USUAL, CashTestCase
from tests.room.people import ADMIN, Person


class WaitingListTests(CashTestCase):
    def waiting(self):
        return [player.name for player in self.ann.hears(CashStatus)[-1].waiting]

    def test_the_first_in_line_gets_the_next_chair(self):
        self.open_table("ann bob", seats=2)
        self.newcomer("cat", 700)
        self.newcomer("dan")
        with self.refused(Reason.ALREADY_SEATED):
            self.buy_in(self.cat, 700)
        self.assertEqual(self.waiting(), ["cat", "dan"])
        self.bob.leaves()
        self.fold_round()
        self.assertEqual((self.dealt_in(), self.waiting()), ("ann cat", ["dan"]))
        self.assertEqual(self.cat.hears(Admitted), [Admitted(True), Admitted(False)])
        self.assertEqual(self.rows()[-1], ("cat", 700, 0, 700))

    def test_a_place_is_lost_by_leaving(self):
        self.open_table("ann bob", seats=2)
        self.newcomer("cat").leaves()
        self.newcomer("eve")
        self.assertEqual(self.waiting(), ["eve"])

    def test_with_no_spectators_the_wait_is_in_the_lobby(self):
        self.open_table("ann bob", seats=2, spectators=False)
        self.newcomer("cat").leaves()
        self.assertIsNone(self.newcomer("dan").table)
        self.assertEqual(self.waiting(), ["dan"])
        self.bob.leaves()
        self.fold_round()
        self.assertEqual(self.dealt_in(), "ann dan")


class PrivacyTests(CashTestCase):
    def test_a_seats_next_occupant_never_gets_the_last_ones_cards(self):
        self.start(pace=1)
        self.server.stack("AsAh", "KsKh", "QsQh")
        self.open_table("ann bob cat", seats=3)
        self.newcomer("dan")
        self.ann.leaves()
        while self.seen.to_act != 1:
            self.server.advance(0.1)
        self.bob.folds()
        while self.seen.result is None:
            self.server.advance(0.1)
        seen = self.dan.sees
        self.assertEqual((seen.hand, seen.viewer, seen.own.cards), (1, 0, ()))
        self.assertEqual([each for each in seen.log if isinstance(each, HoleCardsDealt)], [])
        with self.refused(Reason.NOT_ALLOWED):
            self.server.wait(self.service.play.show_cards(self.dan.player))
        self.assertEqual(self.server.wait(self.service.archive.hands_of(self.dan.player)), [])
        replay = self.server.wait(self.service.history.last_hand(self.dan.player))
        self.assertEqual([each for each in replay.events if isinstance(each, HoleCardsDealt)], [])
        self.server.advance(10)
        heard = [format_cards(each.cards) for each in self.dan.hears(HoleCardsDealt)]
        self.assertEqual(heard, [format_cards(self.dan.sees.own.cards)])
        (own,) = self.server.wait(self.service.archive.hands_of(self.ann.player))
        self.assertIn("AsAh", own.text)


class EndingTests(CashTestCase):
    def setUp(self):
        super().setUp()
        self.open_table("ann bob")
        self.fold_round()
        self.bob.raises_to(100)

    def assert_settled(self, ann=495):
        self.server.settle()
        self.assertEqual(self.service.lobby.tables, {})
        self.assertEqual(self.rows(), [("ann", 500, ann, 0), ("bob", 500, 1000 - ann, 0)])
        self.assertTrue(self.ledger().is_final)

    def test_by_the_host(self):
        with self.refused(Reason.NOT_ADMIN):
            self.bob.says("/end")
        for _ in "tap", "tap":
            self.ann.says("/end")
        with self.refused(Reason.NOT_ALLOWED):
            self.newcomer("cat")
        self.ann.folds()
        self.assert_settled(485)
        self.assertEqual(self.bob.hears(LedgerClosed), [LedgerClosed(self.ledger())])
        self.assertEqual(self.notices(self.bob)[-1], "ann pays bob 15.")
        self.assertEqual(self.server.wait(self.service.archive.wins("ann")), [])

    def test_by_the_host_even_if_the_server_restarts_before_the_hand_ends(self):
        self.ann.says("/end")
        self.server.crash()
        self.ann.returns()
        self.bob.returns()
        self.ann.folds()
        self.assert_settled(485)

    def test_host_who_ends_the_game_and_leaves_has_folded(self):
        self.ann.says("/end")
        self.ann.leaves()
        self.assert_settled(485)

    def test_by_the_operator(self):
        self.service.operator(ADMIN).close_table(self.table)
        self.assert_settled()

    def test_by_a_fault(self):
        self.server.database.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON hands BEGIN SELECT raise(ABORT, 'no'); END"
        )
        with self.refused(Reason.NOT_STARTED):
            self.ann.folds()
        self.assert_settled()
        self.flushLoggedErrors()

    def test_by_desertion(self):
        self.ann.drops()
        self.bob.drops()
        self.server.skip(14 * 60)
        self.assertIn(self.table.id, self.service.lobby.tables)
        self.server.advance(3 * 60)
        self.ann.returns()
        self.assert_settled(485)

    def test_a_drain_lets_the_hand_finish(self):
        self.service.lobby.set_draining(True)
        with self.refused(Reason.DRAINING):
            self.newcomer("cat")
        self.assertEqual(self.service.lobby.games_under_way(), 1)
        self.ann.folds()
        self.assert_settled(485)
        self.assertEqual(self.service.lobby.games_under_way(), 0)

    def test_a_drain_that_is_called_off_ends_nothing(self):
        self.service.lobby.set_draining(True)
        self.service.lobby.set_draining(False)
        self.ann.folds()
        self.assertEqual(self.seen.hand, 3)


class LedgerTests(CashTestCase):
    def test_a_new_table_waits_for_a_host_who_is_sending_its_link(self):
        ann = self.person("ann", shares_links=True)
        table = self.service.seating.create(ann.player, Settings(**USUAL))
        ann.drops()
        self.server.skip(3 * 3600)
        self.assertIs(ann.returns().table, table)

    def test_host_cannot_take_back_an_all_in_by_ending_the_game(self):
        self.start(pace=1)
        self.open_table("ann bob")
        for _ in "all-in", "call":
            self.everyone[self.table.game.to_act.name].goes_all_in()
        self.ann.says("/end")
        self.server.advance(60)
        self.assertEqual(self.service.lobby.tables, {})
        self.assertEqual(sorted(row.net for row in self.ledger().rows), [-500, 500])

    def test_no_hand_is_dealt_while_the_operator_has_paused_play(self):
        self.service.lobby.set_hold(Hold.OPERATOR, True)
        self.open_table("ann bob")
        self.assertFalse(self.table.game.is_dealt)
        self.service.lobby.set_hold(Hold.OPERATOR, False)
        self.assertEqual(self.dealt_in(), "ann bob")

    def test_only_its_players_may_read_it(self):
        self.open_table("ann bob")
        eve = self.person("eve")
        self.service.seating.watch(eve.player, self.table.id)
        for _ in "running", "over":
            for game in None, 1, 2, 10**30:
                with self.refused(Reason.NO_SUCH_LEDGER):
                    self.ledger(eve, game)
            if self.ann.table:
                self.ann.says("/end")
                self.ann.folds()

    def test_totals_go_by_account_or_by_login_and_score_no_points(self):
        self.server.add_account("zoe", "a long password")
        self.open_table("ann bob")
        for name in "cat", "CAT":
            self.service.registry.log_out(self.newcomer(name).player)
            zoe = Person(self.server).logs_in(Password("zoe", "a long password"))
            self.buy_in(zoe)
            self.service.registry.log_out(zoe.player)
        totals = {total.name: total.bought for total in self.ledger().totals}
        self.assertEqual(totals, {"ann": 500, "bob": 500, "cat": 500, "CAT (2)": 500, "zoe": 1000})
        self.ann.says("/end")
        self.ann.folds()
        self.server.crash()
        zoe = Person(self.server).logs_in(Password("zoe", "a long password"))
        self.assertEqual(len(self.ledger(zoe).rows), 6)
        self.assertEqual(self.server.wait(self.service.archive.standings("zoe")), [])

    def test_chat_says_who_pays_whom(self):
        self.open_table("ann bob")
        self.fold_round()
        self.bob.says("/ledger")
        self.assertEqual(
            self.notices(self.bob)[-2:], ["Game 1: bob +5, ann -5.", "ann pays bob 5."]
        )

    def test_those_whose_nets_cancel_out_pay_each_other(self):
        nets = {"ann": 500, "bob": 400, "cat": -400, "dan": -300, "eve": -200, "fay": 0}
        totals = [Total(name, name, 0, 0, 0, net, 0) for name, net in nets.items()]
        self.assertEqual(
            payments_for(totals),
            [Payment("cat", "bob", 400), Payment("dan", "ann", 300), Payment("eve", "ann", 200)],
        )
