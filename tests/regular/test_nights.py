"""A regular game from night to night: its link, its settings and its people."""

from unittest.mock import patch

from pokernet.room.basics.refusals import Reason
from pokernet.room.basics.settings import Settings
from pokernet.room.lobby import regulars
from pokernet.room.people.credentials import Password
from tests.cash.tables import USUAL
from tests.regular.games import PASSWORD, RegularTestCase, key_of
from tests.room.people import Person


class NightTests(RegularTestCase):
    def setUp(self):
        """On the first night bob loses 100 to cat."""
        super().setUp()
        self.first_night()
        self.loses(self.bob, self.cat, 100)

    def next_week(self):
        self.end_night()
        self.a_week_passes()
        self.open_night()

    def test_the_same_link_settings_and_people(self):
        self.server.wait(self.service.house.change_settings(self.ann.player, {"small_blind": 10}))
        self.next_week()
        self.assertEqual((self.table.id, self.table.settings.small_blind), (1, 10))
        self.assertEqual(self.rows(self.ann), [("ann", 1000, 0, 1000)])
        self.loses(self.ann, self.comes("bob"), 40)
        self.assertEqual(self.owed(), ["bob pays cat 100"])
        self.end_night()
        self.assertEqual([night.nets[1] for night in self.tab().nights], [-100, 40])
        self.assertEqual(self.owed(self.bob), ["bob pays cat 60", "ann pays cat 40"])

    def test_a_name_alone_is_a_new_person_until_the_host_merges_them(self):
        self.next_week()
        self.loses(self.comes("cat", browser="bob's other phone"), self.ann, 100)
        self.end_night()
        apart = {"ann": 100, "cat": 100, "bob": -100, "cat (2)": -100}
        self.assertEqual(self.totals(), apart)
        with self.refused(Reason.NOT_ADMIN):
            self.merges(self.cat, "cat (2)", "cat")
        self.merges(self.ann, "cat (2)", "bob")
        self.assertEqual(self.totals(), {"ann": 100, "cat": 100, "bob": -200})
        self.assertEqual(self.nets_tonight(), {"ann": 100, "bob": -100})
        self.undoes(self.ann, 0)
        self.assertEqual(self.totals(), apart)
        (line,) = self.tab(self.cat).lines
        self.assertEqual((line.source, line.by, line.undone_by), ("cat (2)", "ann", "ann"))

    def test_nor_does_a_name_do_on_the_same_night(self):
        self.next_week()
        self.comes("cat").leaves()
        self.fold_round()
        self.service.registry.log_out(self.cat.player)
        self.server.settle()
        self.visitor("cat", "a stranger")
        self.buy_in(self.cat, None)
        self.assertEqual(set(self.nets_tonight()), {"ann", "cat", "cat (2)"})

    def test_a_new_name_or_an_account_is_the_same_person(self):
        self.next_week()
        self.comes("rob", browser="bob")
        self.server.wait(self.service.logins.register(self.rob.player, PASSWORD))
        self.next_week()
        rob = Person(self.server).logs_in(Password("rob", PASSWORD))
        self.assertEqual(self.owed(rob), ["bob pays cat 100"])
        with self.refused(Reason.NO_SUCH_LEDGER):
            self.tab(self.visitor("bob"))

    def test_one_who_is_known_cannot_become_another_by_their_key(self):
        self.end_night()
        self.service.regulars.games_of(self.bob.player, key_of("cat"))
        with self.refused(Reason.NOT_ALLOWED):
            self.ticks(self.bob, "bob", "cat", 100)

    def test_between_nights_the_link_shows_a_stranger_no_results(self):
        link = self.link
        self.end_night()
        eve = self.visitor("eve").player
        view = self.service.regulars.look(eve, 1, link)
        self.assertEqual((view.host, view.is_open, view.is_member), ("ann", False, False))
        self.assertTrue(self.service.invitations.is_invitation(link))
        books, cash = self.service.books, self.service.cash
        for read in books.tab(eve, 1), cash.ledger(eve, 1), cash.ledger(eve, key=link):
            with self.refused(Reason.NO_SUCH_LEDGER):
                self.server.wait(read)
        for guess, reason in (None, Reason.NO_SUCH_LEDGER), ("guess", Reason.NO_SUCH_TABLE):
            with self.refused(reason):
                self.service.regulars.look(eve, 1, guess)

    def test_its_people_can_read_a_night_that_they_missed(self):
        self.next_week()
        self.assertEqual(len(self.ledger(self.visitor("bob"), game=2).rows), 1)

    def test_after_a_removal_the_old_link_works_only_for_its_other_people(self):
        self.service.hosting.kick(self.ann.player, self.bob.player)
        self.next_week()
        self.comes("cat")
        with self.refused(Reason.NO_SUCH_TABLE):
            self.comes("eve")
        with self.refused(Reason.BARRED):
            self.comes("bob", link=self.table.access.link_key)
        self.service.invitations.invite(self.cat.player, self.bob.player)
        with self.refused(Reason.BARRED):
            self.bob.joins(self.table)
        self.assertIsNone(self.service.regulars.look(self.bob.player, 1).link_key)
        self.set_removed("bob", False)
        self.service.seating.join(self.bob.player, 1, link_key=self.link)

    def test_one_who_is_removed_sees_only_their_own_debts(self):
        self.next_week()
        self.loses(self.comes("dan"), self.ann, 30)
        self.end_night()
        self.set_removed("bob", True)
        bob = self.visitor("bob")
        self.assertEqual(self.owed(bob), ["bob pays cat 100"])
        self.assertEqual(self.totals(bob), {"bob": -100, "cat": 0})
        self.ledger(bob, game=1)
        with self.refused(Reason.NO_SUCH_LEDGER):
            self.ledger(bob, game=2)
        is_invitation = self.service.invitations.is_invitation
        self.assertEqual((is_invitation(self.link), is_invitation(key_of("cat"))), (False, True))

    def test_a_removal_covers_every_row_that_has_been_merged(self):
        self.next_week()
        self.comes("bob", browser="bob's new phone")
        self.assertIn("this one is bob (2) in the ledger", " ".join(self.ann.reads()))
        self.merges(self.ann, "bob (2)", "bob")
        self.service.hosting.kick(self.ann.player, self.bob.player)
        self.next_week()
        with self.refused(Reason.BARRED):
            self.comes("bob", link=self.table.access.link_key)

    def claims(self, name, by):
        self.everyone[name].drops()
        claimant = self.visitor(name, browser="a laptop")
        self.service.seating.claim(claimant.player, 1, name, link_key=self.link)
        for person in by, self.bob:
            self.service.asks.answer(person.player, claimant.player.name, agree=True)
        self.server.advance(120)
        self.assertIn(claimant.player, self.table.members)
        return self.service.regulars.games_of(claimant.player, key_of("a laptop"))

    def test_a_claim_that_the_host_agrees_to_is_the_same_person_for_good(self):
        self.claims("cat", by=self.ann)
        self.next_week()
        self.comes("cat", browser="a laptop")
        self.assertEqual(set(self.totals()), {"ann", "bob", "cat"})

    def test_a_claimant_is_forgotten_once_the_seat_is_taken_back(self):
        owner = self.cat
        self.claims("cat", by=self.ann)
        self.service.seating.claim(owner.returns().player, None, "")
        self.server.advance(120)
        self.assertIn(owner.player, self.table.members)

        laptop = self.visitor("eve", browser="a laptop")
        self.assertFalse(self.service.regulars.games_of(laptop.player, key_of("a laptop")))
        self.assertTrue(self.service.regulars.games_of(owner.player, key_of("cat")))

    def test_a_stand_in_cannot_make_anyone_their_creditor_nor_change_the_next_night(self):
        self.ann.leaves()
        self.server.wait(self.service.house.change_settings(self.bob.player, {"small_blind": 10}))
        with self.refused(Reason.NOT_ADMIN):
            self.claims("cat", by=self.bob)
        self.server.advance(120)
        self.service.seating.watch(self.ann.player, 1)
        with self.refused(Reason.NOT_ALLOWED):
            self.service.hosting.kick(self.bob.player, self.ann.player)
        self.next_week()
        self.assertEqual(self.table.settings.small_blind, 5)

    def test_a_stand_ins_change_is_for_one_night_even_if_the_host_comes_back(self):
        change = self.service.house.change_settings
        self.ann.leaves()
        self.server.wait(change(self.bob.player, {"seven_deuce": 50}))
        self.fold_round()
        self.buy_in(self.ann, None)
        self.server.wait(change(self.ann.player, {"rabbit": True}))
        self.next_week()
        self.assertEqual((self.table.settings.seven_deuce, self.table.settings.rabbit), (0, True))

    def test_a_claim_from_before_the_game_was_made_regular_counts_too(self):
        self.start()
        self.open_table("ann bob cat")
        self.link = self.table.access.link_key
        self.claims("cat", by=self.ann)
        self.server.wait(self.service.logins.register(self.ann.player, PASSWORD))
        self.service.regulars.keep(self.ann.player)
        self.service.regulars.games_of(self.cat.player, key_of("a laptop"))
        self.next_week()
        self.comes("cat", browser="a laptop")
        self.assertEqual(set(self.totals()), {"ann", "bob", "cat"})

    def test_only_its_host_opens_a_night_and_only_one(self):
        self.ann.leaves()
        self.assertIsNot(self.table.host, self.ann.player)
        with self.refused(Reason.NOT_ADMIN):
            self.merges(self.bob, "bob", "cat")
        with self.refused(Reason.ALREADY_STARTED):
            self.open_night()
        self.fold_round()
        self.buy_in(self.ann, None)
        self.assertIs(self.table.host, self.ann.player)
        self.end_night()
        with self.refused(Reason.NOT_ADMIN):
            self.service.regulars.open_night(self.bob.player, 1)

    def test_it_is_deleted_only_once_nobody_owes(self):
        self.end_night()
        with self.refused(Reason.NOT_ALLOWED):
            self.server.wait(self.service.books.delete(self.ann.player, 1))
        self.ticks(self.cat, "bob", "cat", 100)
        self.server.wait(self.service.books.delete(self.ann.player, 1))
        self.a_week_passes()
        self.assertEqual(self.service.regulars.games_of(self.ann.player), [])
        self.assertEqual(self.ledger(self.ann).payments[0].chips, 100)

    def keep_another(self, host):
        self.service.seating.create(host.player, Settings(**USUAL))
        self.server.settle()
        try:
            self.service.regulars.keep(host.player)
        finally:
            host.leaves()

    def test_limits(self):
        self.end_night()
        with self.refused(Reason.ACCOUNT_REQUIRED):
            self.keep_another(self.bob)
        for limit in "MOST_PER_HOST", "MOST_PER_ADDRESS", "MOST_GAMES":
            with patch.object(regulars, limit, 1), self.refused(Reason.TOO_MANY_TABLES):
                self.keep_another(self.ann)
        with patch.object(regulars, "MOST_NIGHTS", 1), self.refused(Reason.NOT_ALLOWED):
            self.open_night()
        self.open_night()
        with patch.object(regulars, "MOST_PEOPLE", 3), self.refused(Reason.NOT_ALLOWED):
            self.comes("dan")
        self.end_night()
        self.server.wall_offset = regulars.KEPT_DAYS * 24 * 3600
        with patch.object(regulars, "MOST_GAMES", 1):
            self.keep_another(self.ann)
        self.assertNotIn(1, self.service.lobby.regulars.games)
