"""The host's say: starting, approvals and corrections."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.contests.entries import MOST_REMARKS
from pokernet.room.lobby.formats.desk import MOST_ASKS
from pokernet.room.people.registry import TOKEN_GRACE_SECONDS
from tests.cash.tables import CashTestCase
from tests.protocols.text.clients import TextTestCase


class SayTestCase(CashTestCase):
    def answer(self, by, name, agree=True, key=None):
        self.service.asks.answer(by.player, name, key, agree=agree)
        self.server.settle()

    def adjust(self, host, target, chips):
        self.server.wait(self.service.asks.adjust(host.player, target.player, chips))

    def restart(self):
        self.server.crash()
        self.table = self.service.lobby.table(self.table.id)
        for person in self.everyone.values():
            if person.is_open:
                person.returns()

    @property
    def asks(self):
        return [(ask.name, ask.chips) for ask in self.table.asks]

    def totals(self):
        return {t.name: (t.bought, t.cashed_out, t.net) for t in self.ledger().totals}


class StartTests(SayTestCase):
    def test_nobody_who_sits_before_the_start_posts(self):
        self.open_table("ann bob", auto_start=False)
        self.newcomer("cat")
        self.restart()
        self.assertEqual(self.seen.hand, 0)
        with self.refused(Reason.NOT_ADMIN):
            self.service.hosting.start(self.bob.player)

        self.service.hosting.start(self.ann.player)

        self.assertEqual(self.dealt_in(), "ann bob cat")
        self.assertEqual(self.forced_bets(), ["bob small_blind 5", "cat big_blind 10"])

    def test_without_posting_a_newcomer_is_dealt_straight_in_but_only_once(self):
        self.open_table("ann bob cat dan", posting=False)
        self.newcomer("eve")
        self.fold_round()
        self.assertIn("eve", self.dealt_in())
        self.assertEqual(self.forced_bets(), ["cat small_blind 5", "dan big_blind 10"])

        self.bob.leaves()
        self.fold_round()
        self.buy_in(self.bob)
        self.assertEqual(self.service.cash.status(self.table).chairs[1].owes, 15)


class NewBlindsTests(SayTestCase):
    def test_a_request_that_they_put_out_of_range_lapses_and_can_be_made_again(self):
        self.open_table("ann", approval=True)
        self.newcomer("bob")
        self.ann.says("/blinds 10 20")
        self.server.settle()
        why = "Your request has lapsed. The buy-in must be from 800 to 1000."
        self.assertEqual(self.bob.reads()[-1], why)
        self.buy_in(self.bob, 800)
        self.assertEqual(self.asks, [("bob", 800)])


class ApprovalTests(SayTestCase):
    def setUp(self):
        super().setUp()
        self.open_table("ann bob", approval=True)

    def test_a_buy_in_waits_for_the_host_through_a_restart(self):
        self.restart()
        self.assertEqual((self.asks, self.rows()), ([("bob", 500)], [("ann", 500, 0, 500)]))
        self.assertIn(self.bob.player, self.table.spectators)
        with self.refused(Reason.NOT_AT_TABLE):
            self.answer(self.bob, "bob")

        self.answer(self.ann, "BOB")

        self.assertEqual((self.asks, self.dealt_in()), ([], "ann bob"))

    def test_a_top_up_waits_unless_it_is_the_hosts(self):
        self.answer(self.ann, "bob")
        self.add_chips(self.ann, 100)
        self.add_chips(self.bob, 200)
        self.fold_round()
        self.assertEqual([row[1] for row in self.rows()], [600, 500])
        with self.refused(Reason.NOT_ADMIN):
            self.answer(self.bob, "bob")

        self.answer(self.ann, "bob")
        self.fold_round()
        self.assertEqual([row[1] for row in self.rows()], [600, 700])

    def test_a_seat_granted_to_one_who_has_dropped_keeps_their_login_alive(self):
        self.start()
        self.open_table("ann bob", approval=True, turn_seconds=3600)
        self.bob.drops()
        self.server.advance(TOKEN_GRACE_SECONDS - 10)
        self.answer(self.ann, "bob")
        self.server.advance(20)
        self.assertIs(self.bob.returns().table, self.table)

    def test_a_refusal_is_told(self):
        self.answer(self.ann, "bob", agree=False)
        self.assertEqual(self.bob.reads()[-1], "ann has turned your request down.")
        self.assertEqual((self.asks, len(self.rows())), ([], 1))

    def test_the_amount_cannot_change_under_the_hosts_thumb(self):
        (seen,) = self.table.asks
        self.buy_in(self.bob, 500)
        with self.refused(Reason.NOT_ALLOWED):
            self.buy_in(self.bob, 1000)
        self.answer(self.bob, "bob", agree=False)
        self.buy_in(self.bob, 1000)
        with self.refused(Reason.NO_SUCH_PLAYER):
            self.answer(self.ann, "bob", key=seen.key)

    def test_nobody_is_bought_in_who_has_left_or_been_removed_or_lost_their_name(self):
        cat, dan = self.newcomer("cat"), self.newcomer("dan")
        self.bob.leaves()
        self.service.hosting.kick(self.ann.player, cat.player)
        dan.drops()
        self.person("dan")
        for name in "bob", "cat", "dan":
            with self.refused(Reason.NO_SUCH_PLAYER):
                self.answer(self.ann, name)

    def test_one_who_is_approved_while_offline_pays_no_blinds(self):
        self.bob.drops()
        self.answer(self.ann, "bob")
        self.assertEqual(self.seen.hand, 0)
        self.bob.returns()
        self.assertEqual(self.dealt_in(), "ann bob")

    def test_a_full_table_lists_only_those_who_are_approved(self):
        self.start()
        self.open_table("ann bob cat dan", approval=True, seats=2)
        self.answer(self.ann, "bob")
        self.answer(self.ann, "dan")
        self.bob.leaves()
        self.fold_round()
        self.assertEqual((self.dealt_in(), self.asks), ("ann dan", [("cat", 500)]))

    def test_strangers_cannot_crowd_out_a_top_up(self):
        self.answer(self.ann, "bob")
        for number in range(MOST_ASKS):
            self.newcomer(f"p{number}")
        with self.refused(Reason.TABLE_FULL):
            self.newcomer("zed")
        self.add_chips(self.bob, 100)


class AdjustTests(SayTestCase):
    def test_no_net_changes(self):
        self.open_table("ann bob", auto_start=False)
        self.adjust(self.ann, self.bob, 2000)
        self.adjust(self.ann, self.ann, -100)

        self.assertEqual(self.totals(), {"ann": (500, 100, 0), "bob": (2500, 0, 0)})
        self.assertEqual(
            self.bob.reads()[-2:],
            ["ann adds 2000 to bob's stack.", "ann takes 100 from ann's stack."],
        )

    def test_only_the_host_may_and_only_what_is_there(self):
        self.open_table("ann bob", auto_start=False)
        with self.refused(Reason.NOT_ADMIN):
            self.adjust(self.bob, self.bob, 100)
        for chips in 0, -501, 10**7 + 1:
            with self.refused(Reason.BAD_AMOUNT):
                self.adjust(self.ann, self.bob, chips)
        for _ in range(MOST_REMARKS):
            self.adjust(self.ann, self.bob, 1)
        with self.refused(Reason.NOT_ALLOWED):
            self.adjust(self.ann, self.bob, 1)

    def test_a_host_cannot_take_back_a_bet_that_is_losing(self):
        self.server.stack("7c2h", "AsAd", board="3d8s9hJcKd")
        self.open_table("ann bob")
        self.ann.raises_to(400)
        self.adjust(self.ann, self.ann, -500)
        self.bob.raises_to(500)
        self.ann.folds()

        self.assertEqual(self.totals(), {"ann": (500, 100, -400), "bob": (500, 0, 400)})

    def test_one_who_has_had_no_hand_may_come_back_with_less(self):
        self.open_table("ann bob", buy_in=1000, auto_start=False)
        self.bob.leaves()
        self.buy_in(self.bob, 400)

    def test_a_stay_with_no_hand_does_not_launder_a_stack(self):
        self.open_table("ann bob cat dan", buy_in=900)
        self.dan.leaves()
        self.fold_round()
        self.buy_in(self.dan, 900)
        self.dan.leaves()
        with self.refused(Reason.BAD_AMOUNT):
            self.buy_in(self.dan, 400)

    def test_chips_that_the_host_took_need_not_come_back(self):
        self.open_table("ann bob cat dan", buy_in=900)
        self.adjust(self.ann, self.dan, -400)
        self.dan.leaves()
        self.fold_round()
        self.assertEqual(self.service.cash.chips_on_offer(self.dan.player, 1).least, 500)


class TextTests(TextTestCase):
    def test_an_evening(self):
        ann, bob, cat = self.users("ann bob cat")
        ann.must("CREATE_LOBBY FORMAT=CASH SMALL_BLIND=5 APPROVAL=true AUTO_START=false")
        self.assertFields(ann.must("JOIN_LOBBY ID=1"), PENDING=None)
        for client in bob, cat:
            self.assertFields(client.must("JOIN_LOBBY ID=1 BUY_IN=400"), PENDING="true")
            client.send("WAIT_TURN")
        ann.must("REFUSE USERNAME=cat")
        self.assertIn("turned your request down", cat.reply()["MSG"])
        request = ann.must("GET_LOBBY_STATUS")["LOBBY"]["REQUEST"]
        self.assertFields(request, USERNAME="bob", FOR="BUY_IN", AMOUNT=400)
        ann.must("APPROVE USERNAME=bob")
        ann.must("ADJUST USERNAME=bob AMOUNT=-150")
        ann.must("START_GAME ID=1")
        ann.must("CALL")
        self.assertFields(bob.reply(), HAND=1, POT=20)
        self.assertFields(bob.must("ADD_CHIPS AMOUNT=100"), PENDING="true")
