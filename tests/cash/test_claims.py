"""Claiming an absent seat from a new login."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.contests.entries import MOST_REMARKS
from pokernet.room.games.desertion import RESTART_WAIT_SECONDS
from pokernet.room.people.credentials import Nick, Password
from pokernet.room.play.events import HoleCardsDealt
from pokernet.room.tables.host import LEND_AFTER_SECONDS
from tests.cash.test_say import SayTestCase
from tests.room.people import TURN_SECONDS, Person


class ClaimTests(SayTestCase):
    def setUp(self):
        self.start(proofs=True)
        self.open_table("ann bob cat")
        self.fold_round()

    def claim(self, seat, by="phone"):
        person = self.everyone[by] = self.person(by) if isinstance(by, str) else by
        self.service.seating.claim(person.player, self.table.id, seat)
        self.server.settle()
        return person

    def agree(self, name, *people):
        for person in people:
            self.answer(person, name)

    def finish_hand(self):
        hand = self.seen.hand
        while self.seen.hand == hand and self.seen.to_act is not None:
            if self.to_act.is_open:
                self.to_act.folds()
            else:
                self.server.advance(TURN_SECONDS)

    def test_the_claimant_has_the_seat_from_the_next_hand_and_no_earlier_card(self):
        self.cat.drops()
        phone = self.claim("cat")
        self.agree("phone", self.ann, self.bob)
        self.restart()
        self.assertEqual((phone.sees.own, self.table.game.salts_for(phone.player)), (None, {}))

        self.finish_hand()

        self.assertEqual((phone.player.name, phone.sees.viewer, self.seen.hand), ("cat", 2, 3))
        self.assertEqual(
            [each.cards for each in phone.hears(HoleCardsDealt)], [phone.sees.own.cards]
        )
        history = self.service.history
        self.assertEqual(self.server.wait(history.hands_in(phone.player, 1)), [])
        self.assertIsNone(self.server.wait(history.last_hand(phone.player)).viewer)
        with self.refused(Reason.NOT_ALLOWED):
            self.server.wait(history.replay(phone.player, 2))
        self.assertEqual([total.bought for total in self.ledger().totals], [500, 500, 500])

    def test_the_old_login_keeps_its_hands_and_gets_no_second_seat(self):
        self.cat.drops()
        self.claim("cat")
        self.agree("phone", self.ann, self.bob)
        self.finish_hand()

        self.cat.returns()

        (told,) = self.cat.reads()
        self.assertRegex(told, "^Your seat has moved .* as ann agreed. .* table 1 .* /claim cat")
        self.assertEqual((self.cat.table, self.cat.hears(HoleCardsDealt)), (None, []))
        self.assertEqual(
            len(self.server.wait(self.service.history.hands_in(self.cat.player, 1))), 2
        )
        with self.refused(Reason.ALREADY_SEATED):
            self.buy_in(self.cat)

    def test_nobody_gets_a_seat_on_their_own_word_or_a_friends(self):
        self.cat.drops()
        phone = self.claim("cat")
        for by, reason in (phone, Reason.NOT_AT_TABLE), (self.bob, Reason.NOT_ADMIN):
            with self.refused(reason):
                self.answer(by, "phone")
        self.finish_hand()
        self.assertIsNone(phone.sees.own)

    def test_the_host_cannot_give_a_seat_to_their_own_second_device(self):
        self.cat.drops()
        phone = self.claim("cat")
        self.answer(self.ann, "phone")
        self.assertRegex(self.bob.reads()[-1], "^ann agrees to phone's claim.* /approve phone")
        self.restart()
        with self.refused(Reason.NOT_ALLOWED):
            self.answer(self.ann, "phone")
        self.server.advance(RESTART_WAIT_SECONDS)
        self.finish_hand()
        self.answer(self.bob, "phone", agree=False)
        self.assertEqual((self.asks, phone.sees.own), ([], None))

    def test_nor_can_a_player_give_it_the_hosts(self):
        self.ann.drops()
        phone = self.claim("ann")
        self.answer(self.bob, "phone")
        self.finish_hand()
        self.assertIsNone(phone.sees.own)

    def test_the_hosts_word_is_enough_once_nobody_else_could_answer(self):
        self.buy_in(Person(self.server, may_be_bot=True).logs_in(Nick("bot")))
        self.cat.drops()
        self.claim("cat")
        self.answer(self.ann, "phone")
        self.bob.drops()
        self.answer(self.ann, "phone")
        self.assertEqual([ask.agreed_by for ask in self.table.asks], ["ann"])

    def test_other_players_agree_for_the_hosts_seat_and_the_role_goes_with_it(self):
        self.ann.drops()
        phone = self.claim("ann")
        self.agree("phone", self.cat, self.bob)
        self.finish_hand()
        self.assertIs(self.table.host, phone.player)

    def steal_the_hosts_seat(self):
        """Bob talks Cat into the claim of his own second device."""
        self.ann.drops()
        thief = self.claim("ann")
        self.agree("phone", self.bob, self.cat)
        self.finish_hand()
        self.everyone["ann"] = thief
        return thief

    def test_the_hosts_seat_brings_no_right_to_merge_a_debt_away(self):
        thief = self.steal_the_hosts_seat()
        with self.refused(Reason.NOT_ADMIN):
            self.server.wait(self.service.books.merge(thief.player, 1, 1, 0, 0))

    def test_the_login_that_bought_a_seat_takes_it_back_and_nobody_can_stop_it(self):
        thief = self.steal_the_hosts_seat()
        self.server.wait(self.service.logins.register(thief.player, "a long password"))
        self.claim("ann", self.ann.returns())
        name = self.ann.player.name
        for by in thief, self.bob:
            with self.refused(Reason.NOT_ALLOWED):
                self.answer(by, name, agree=False)
        self.finish_hand()

        self.assertEqual((self.ann.sees.viewer, thief.table), (0, None))
        self.assertIs(self.table.host, self.ann.player)
        with self.refused(Reason.NOT_ALLOWED):
            self.claim(name, thief)
        self.assertEqual([total.bought for total in self.ledger(self.ann).totals], [500] * 3)

    def test_whoever_a_seat_was_taken_back_from_can_run_up_no_debt_in_its_row(self):
        thief = self.steal_the_hosts_seat()
        self.service.seating.claim(self.ann.returns().player, None, "")
        self.finish_hand()
        self.ann.leaves()
        self.finish_hand()
        self.buy_in(thief)
        bought = {total.name: total.bought for total in self.ledger(self.bob).totals}
        self.assertEqual(bought, dict.fromkeys(["ann", "bob", "cat", "phone"], 500))

    def test_a_stand_in_cannot_give_a_seat_to_their_own_second_device(self):
        self.ann.drops()
        self.cat.drops()
        self.server.advance(LEND_AFTER_SECONDS)
        self.assertIs(self.table.host, self.bob.player)
        self.claim("cat")
        with self.refused(Reason.NOT_ADMIN):
            self.answer(self.bob, "phone")
        self.answer(self.bob, "phone", agree=False)

    def test_nor_can_just_anyone_give_away_a_stand_ins_seat(self):
        self.ann.drops()
        self.server.advance(LEND_AFTER_SECONDS)
        self.bob.drops()
        self.claim("bob")
        with self.refused(Reason.NOT_ADMIN):
            self.answer(self.cat, "phone")

    def test_the_ledger_keeps_what_a_seat_had_won_or_lost_before_it_was_claimed(self):
        self.bob.drops()
        phone = self.claim("bob")
        self.agree("phone", self.ann, self.cat)
        self.finish_hand()
        self.assertEqual(self.totals()["bob"], (500, 0, -5))
        self.everyone["bob"] = phone
        self.fold_round(2)
        (line,) = self.ledger().remarks
        words = "ann agreed to a claim on bob's seat, whose net was then -5"
        self.assertEqual(line.in_words(self.table.settings.unit), words)

        phone.leaves()
        self.finish_hand()
        offer = self.service.cash.chips_on_offer(phone.player, self.table.id)
        self.assertEqual(offer.taken_away, self.totals()["bob"][1])

    def test_a_seat_whose_player_is_there_or_comes_back_cannot_be_taken(self):
        with self.refused(Reason.NOT_ALLOWED):
            self.claim("cat", "thief")
        self.cat.drops()
        phone = self.claim("cat")
        self.agree("phone", self.ann, self.bob)
        self.cat.returns()
        self.finish_hand()
        self.assertEqual(phone.reads()[-1], "Your request has lapsed. cat is at the table.")
        self.assertEqual(self.cat.sees.viewer, 2)

    def test_a_seat_that_seems_connected_can_be_claimed_once_it_misses_a_turn(self):
        silent = self.to_act
        self.server.advance(TURN_SECONDS)
        self.claim(silent.player.name)
        self.answer(silent, "phone", agree=False)
        self.assertEqual(self.asks, [])

    def test_a_claim_cannot_put_a_row_under_another_name_or_account(self):
        self.server.add_account("zed", "top-secret")
        before = {(total.name, total.player_id) for total in self.ledger().totals}
        self.bob.drops()
        self.claim("bob", Person(self.server).logs_in(Password("zed", "top-secret")))
        self.agree("zed", self.ann, self.cat)
        self.finish_hand()
        (line,) = self.ledger().remarks
        self.assertEqual((line.name, line.holder, line.by), ("zed", "bob", "ann"))
        self.assertEqual({(total.name, total.player_id) for total in self.ledger().totals}, before)

    def test_the_host_cannot_keep_a_seat_from_its_first_login(self):
        self.cat.drops()
        thief = self.claim("cat")
        self.agree("phone", self.ann, self.bob)
        self.finish_hand()
        self.everyone["cat"] = self.everyone.pop("phone")
        # Fill the seat's record, shut its owner out, and hope that a restart hides it all.
        self.table.access.bar(self.service.registry.by_token(self.cat.token))
        self.service.play.sit_out(thief.player)
        self.finish_hand()
        for _ in range(MOST_REMARKS - 1):
            self.server.advance(5)
            self.adjust(self.ann, thief, 1)
        self.restart()

        self.assertRegex(self.cat.returns().reads()[0], "^Your seat has moved")
        self.service.seating.claim(self.cat.player, None, "")
        self.finish_hand()
        self.assertEqual((self.cat.sees.viewer, self.cat.player.name), (2, "cat"))

    def test_a_loser_cannot_leave_their_debt_for_another_seat(self):
        self.bob.leaves()
        self.finish_hand()
        self.cat.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claim("cat", self.bob)
        self.bob.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claim("cat", "bob")

    def test_of_two_claimants_only_one_is_agreed_to(self):
        self.cat.drops()
        self.claim("cat")
        thief = self.claim("cat", "thief")
        self.answer(self.ann, "thief")
        self.agree("phone", self.ann, self.bob)
        with self.refused(Reason.NOT_ALLOWED):
            self.answer(self.bob, "thief")
        self.finish_hand()
        self.assertEqual((self.asks, thief.sees.own), ([], None))

    def test_an_accounts_seat_takes_its_password(self):
        self.server.add_account("dan", "top-secret")
        dan = Person(self.server).logs_in(Password("dan", "top-secret"))
        self.buy_in(dan)
        dan.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claim("dan")
