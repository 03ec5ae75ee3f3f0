"""Claiming a seat in a tournament or a match. The rules for who agrees are in tests/cash."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.basics.settings import Format
from pokernet.room.games.desertion import DESERTED_SECONDS, RESTART_WAIT_SECONDS
from pokernet.room.people.credentials import Nick, Password
from pokernet.room.people.registry import TOKEN_GRACE_SECONDS
from pokernet.room.play.events import HoleCardsDealt
from pokernet.room.records.leagues import League
from pokernet.room.tables.status import Hold
from pokernet.rules.chops import ChopKind
from pokernet.storage import leagues, results
from tests.protocols.text.clients import TextTestCase
from tests.room.people import TURN_SECONDS, Person, RoomTestCase
from tests.room.tournament_night import check_contest, check_result


def shoves(person):
    person.goes_all_in() if person.sees.options.can_raise else person.calls()


class ClaimTestCase(RoomTestCase):
    def gather(self, names):
        self.everyone = self.people(names)
        vars(self).update(zip(names.split(), self.everyone, strict=True))
        return self.everyone

    def one_table(self, names="ann bob cat", **settings):
        self.seat(*self.gather(names), **settings)
        self.runner = self.service.lobby.games.running[1]

    def many_tables(self, names, **settings):
        self.org = self.person("org")
        self.service.organising.create(
            self.org.player, {"chips": 500, "small_blind": 10} | settings
        )
        for person in self.gather(names):
            self.service.tournaments.join(person.player, 1)
        self.server.settle()
        self.service.organising.start(self.org.player, 1)
        self.server.settle()
        self.runner = self.service.lobby.games.running[1]

    def claims(self, seat, by="phone"):
        person = self.person(by) if isinstance(by, str) else by
        self.everyone.append(person)
        table = next(iter(self.runner.tables.values())).table
        self.service.seating.claim(person.player, table.id, seat)
        self.server.settle()
        return person

    def takes_back(self, person):
        self.service.seating.claim(person.player, None, "")
        self.server.settle()

    def agree(self, claimant, *people):
        for person in people:
            self.service.asks.answer(person.player, claimant.player.name, agree=True)
            self.server.settle()

    def restart(self):
        self.server.crash()
        self.runner = self.service.lobby.games.running[1]
        for person in self.everyone:
            if person.is_open:
                person.returns()
        self.server.advance(RESTART_WAIT_SECONDS)

    def play(self, until, move=Person.folds, at=None):
        for _ in range(200):
            self.server.settle()
            if until():
                return
            due = [p for p in self.everyone if p.is_open and p.table and p.table.game]
            due = [p for p in due if p.table.game.to_act is p.player and at in (None, p.table)]
            move(due[0]) if due else self.server.advance(TURN_SECONDS / 4)
        self.fail("play is stuck")

    def play_until_seated(self, person):
        self.play(lambda: person.table and person.player in person.table.members)

    def play_out(self):
        self.play(lambda: not self.runner.is_running, shoves)

    def moves_to_phone(self, person, *agreeing, by="phone"):
        name = person.player.name
        person.drops()
        phone = self.claims(name, by)
        self.agree(phone, *agreeing)
        self.play_until_seated(phone)
        return phone

    def places(self):
        return {row[1]: row[0] for row in results.finishers(self.server.database.cursor(), 1)}


class OneTableTests(ClaimTestCase):
    def test_a_dead_phones_seat_is_played_out_from_a_new_one_across_restarts(self):
        self.one_table(buy_in=100, bounty=10)
        self.cat.drops()
        phone = self.claims("cat")
        self.agree(phone, self.ann)
        self.restart()
        self.agree(phone, self.bob)
        self.play_until_seated(phone)
        self.restart()
        self.play_out()

        check_result(self.runner.contest)
        self.assertEqual(self.places().keys(), {"ann", "bob", "cat"})
        self.assertIn("cat's seat has moved to a new login, as ann agreed.", self.bob.reads())

    def test_no_card_of_the_hand_in_play_or_of_an_earlier_one_follows(self):
        self.start(proofs=True)
        self.one_table()
        self.play(lambda: self.ann.sees.hand == 2)
        phone = self.moves_to_phone(self.cat, self.ann, self.bob)
        self.play(lambda: self.ann.sees.hand == 3)

        dealt = [each.cards for each in phone.hears(HoleCardsDealt)]
        self.assertEqual(dealt, [phone.sees.own.cards])
        history = self.service.history
        self.assertEqual(self.server.wait(history.hands_in(phone.player, 1)), [])
        self.assertIsNone(self.server.wait(history.last_hand(phone.player)).viewer)
        self.assertEqual(len(self.server.wait(history.hands_in(self.cat.returns().player, 1))), 2)

    def test_the_old_phone_is_told_much_later_and_takes_the_seat_back_unasked(self):
        self.one_table(late_levels=1, level_minutes=60)
        thief = self.moves_to_phone(self.cat, self.ann, self.bob)
        self.restart()
        self.service.lobby.set_hold(Hold.OPERATOR, True)
        self.server.advance(2 * TOKEN_GRACE_SECONDS)
        self.service.lobby.set_hold(Hold.OPERATOR, False)

        self.assertRegex(self.cat.returns().reads()[0], "^Your seat has moved .* as ann agreed")
        with self.refused(Reason.ALREADY_ENTERED):
            self.cat.joins(thief.table)
        self.takes_back(self.cat)
        self.play_until_seated(self.cat)

        self.assertEqual((self.cat.player.name, thief.table), ("cat", None))
        with self.refused(Reason.NOT_AT_TABLE):
            self.takes_back(thief)
        check_contest(self.runner.contest)

    def test_nobody_with_a_part_in_the_game_gets_a_second_stack(self):
        self.one_table("ann bob cat dan")
        self.dan.leaves()
        self.cat.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claims("cat", self.dan)

    def test_nor_does_one_who_is_out_and_a_seat_that_is_out_is_not_there_to_claim(self):
        self.one_table("ann bob cat dan")
        first, second = self.everyone[:2]
        self.play(
            lambda: self.runner.contest.field.left == 3,
            lambda p: p.folds() if p not in (first, second) else shoves(p),
        )
        out = first if first.sees.own.place else second
        out.leaves()
        self.cat.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claims("cat", out)
        name = out.player.name
        out.drops()
        with self.refused(Reason.NO_SUCH_PLAYER):
            self.claims(name)

    def test_a_seat_is_safe_while_its_player_is_connected_or_if_it_has_an_account(self):
        self.one_table()
        self.bob.leaves()
        with self.refused(Reason.NOT_ALLOWED):
            self.claims("bob", "thief")
        self.server.wait(self.service.logins.register(self.cat.player, "a long password"))
        self.cat.drops()
        with self.refused(Reason.NOT_ALLOWED):
            self.claims("cat")

    def test_a_claimed_seat_scores_for_no_account(self):
        self.one_table()
        self.server.add_account("eve", "top-secret")
        for person in self.ann, self.bob:
            self.server.wait(self.service.logins.register(person.player, "a long password"))
        eve = Person(self.server).logs_in(Password("eve", "top-secret"))
        self.moves_to_phone(self.cat, self.ann, self.bob, by=eve)
        self.play_out()

        cursor = self.server.database.cursor()
        cursor.execute("INSERT INTO league_nights VALUES (1, 1)")
        table = leagues.table_of(cursor, 1, League(name="Spring"))
        self.assertEqual(len(table.nights[0].placings), 3)
        self.assertEqual({row.name for row in table.rows}, {"ann", "bob"})
        self.assertNotIn(eve.player.name, [each.name for each in results.standings(cursor)])

    def test_the_first_to_look_in_on_an_adjourned_game_cannot_give_seats_away(self):
        self.one_table("ann bob cat dan eve")
        for person in self.everyone:
            person.drops()
        self.server.advance(DESERTED_SECONDS)
        phone = self.claims("ann")
        self.agree(phone, self.bob.returns())
        with self.refused(Reason.NOT_ALLOWED):
            self.agree(phone, self.bob)
        self.agree(phone, self.cat.returns())
        self.play_until_seated(phone)
        self.assertIs(phone.table.host, phone.player)

    def test_a_share_of_an_agreed_deal_goes_with_the_seat(self):
        self.one_table(buy_in=100, hand_delay=5)
        deals = self.service.tournaments
        deals.propose_chop(self.ann.player, ChopKind.CHIPS, for_winner=30)
        self.play(lambda: self.runner.contest.state.talks.open.shares)
        for person in self.everyone:
            deals.answer_chop(person.player, True)
        share = dict(self.runner.contest.state.talks.agreed.shares)[2]
        self.moves_to_phone(self.cat, self.ann, self.bob)
        self.play_out()
        place, prize = self.runner.contest.result.finishes[3]
        self.assertEqual(prize, share + 30 * (place == 1))

    def test_a_match_keeps_its_score(self):
        self.one_table("ann bob", format=Format.MATCH, hands=3)
        self.ann.folds() if self.ann.sees.options else self.bob.folds()
        self.moves_to_phone(self.bob, self.ann)
        self.play(lambda: not self.runner.is_running)
        nets, places = self.runner.contest.state.nets, self.places()
        self.assertEqual(places.keys(), {"ann", "bob"})
        self.assertEqual(places["ann"] < places["bob"], nets[0] > nets[1])

    def test_a_client_that_cannot_show_a_new_player_is_named(self):
        old = Person(self.server, follows_changes=False).logs_in(Nick("old"))
        self.seat(*self.gather("ann bob"), old)
        self.runner = self.service.lobby.games.running[1]
        self.bob.drops()
        with self.refused(Reason.CANNOT_PLAY_HERE):
            self.claims("bob")

    def test_such_a_client_cannot_keep_a_seat_from_its_player_by_watching(self):
        self.one_table()
        old = Person(self.server, follows_changes=False).logs_in(Nick("old"))
        self.service.seating.watch(old.player, 1)
        self.moves_to_phone(self.cat, self.ann, self.bob)
        self.assertEqual(old.dismissed, Reason.CANNOT_PLAY_HERE)

    def test_nor_can_a_thief_keep_the_seat_by_changing_to_one(self):
        self.one_table()
        thief = self.moves_to_phone(self.cat, self.ann, self.bob)
        self.server.wait(self.service.logins.register(thief.player, "top-secret"))
        old = Person(self.server, follows_changes=False).logs_in(Password("cat", "top-secret"))
        self.takes_back(self.cat.returns())
        self.play_until_seated(self.cat)
        self.assertEqual(old.dismissed, Reason.CANNOT_PLAY_HERE)


class ManyTablesTests(ClaimTestCase):
    def test_the_organiser_brings_everyone_back_after_the_address_changes(self):
        self.many_tables("ann bob cat dan", seats=2, buy_in=100, bounty=10)
        names = [person.player.name for person in self.everyone]
        for person in self.everyone:
            person.drops()
        self.server.advance(DESERTED_SECONDS)
        phones = [self.claims(name, f"{name}1") for name in names]
        self.assertRegex(self.org.reads()[-1], "^dan1 claims to be dan.* /approve dan1")
        self.restart()
        self.org.returns()
        for phone in phones:
            self.agree(phone, self.org)
        for phone in phones:
            self.play_until_seated(phone)
        self.play_out()

        check_result(self.runner.contest)
        self.assertEqual(self.places().keys(), set(names))
        entries = self.service.lobby.tournaments.numbered(1).board.entries()
        self.assertEqual([claim.by for each in entries for claim in each.claims], ["org"] * 4)

    def test_an_organiser_cannot_agree_to_their_own_claim_nor_can_another_table(self):
        self.many_tables("ann bob cat dan", seats=2)
        stranger = next(each for each in self.everyone if each.table is not self.ann.table)
        self.ann.drops()
        self.claims("ann", self.org)
        with self.refused(Reason.NOT_AT_TABLE):
            self.agree(self.org, self.org)
        with self.refused(Reason.NO_SUCH_PLAYER):
            self.agree(self.org, stranger)

    def test_a_claim_follows_its_seat_to_the_final_table(self):
        self.many_tables("ann bob cat dan eve", seats=4)
        lost = next(each for each in self.everyone if len(each.table.members) == 3)
        here, name = lost.table, lost.player.name
        lost.drops()
        phone = self.claims(name)
        self.play(lambda: len(self.runner.tables) == 1, shoves, at=here)

        (final,) = [game.table for game in self.runner.tables.values()]
        self.assertIsNot(final, here)
        self.assertEqual(([ask.holder for ask in final.asks], phone.table), ([name], final))
        there = [each for each in self.everyone if each.is_open and each.player in final.members]
        self.agree(phone, self.org, there[0])
        self.play_until_seated(phone)
        check_contest(self.runner.contest)


class TextTests(TextTestCase):
    def test_a_claim_in_a_tournament(self):
        ann, bob, laptop = self.users("ann bob laptop")
        ann.must("CREATE_TOURNAMENT TURN_SECONDS=5")
        for client in ann, bob:
            client.must("JOIN_TOURNAMENT ID=1")
        ann.must("START_TOURNAMENT ID=1")
        service = self.server.service
        service.registry.detach(service.directory.named("bob"))

        self.assertFields(laptop.must("CLAIM ID=1 USERNAME=bob"), PENDING="true")
        request = ann.must("GET_LOBBY_STATUS")["LOBBY"]["REQUEST"]
        self.assertFields(request, USERNAME="laptop", FOR="CLAIM", SEAT_OF="bob")
        ann.must("APPROVE USERNAME=laptop")
        laptop.send("WAIT_TURN")
        self.server.advance(15)

        self.assertGreater(int(laptop.reply()["HAND"]), 1)
        self.assertRegex(ann.must("GET_TOURNAMENT ID=1").text, r"CLAIMED\s+SEAT_OF=bob\s+BY=ann")
