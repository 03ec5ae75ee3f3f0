"""Whose each stay is, whatever players do with their names and logins."""

from pokernet.room.basics.refusals import Reason
from pokernet.room.people.credentials import Password
from pokernet.storage.ledgers import ledger
from pokernet.storage.migrations.stays import assign_people
from tests.cash.tables import CashTestCase
from tests.room.people import Person

PASSWORD = "a long password"


class PeopleTests(CashTestCase):
    def setUp(self):
        """Bob loses 5 to cat, and both leave."""
        super().setUp()
        self.start(pace=1)
        self.open_table("ann bob cat")
        self.server.advance(2)
        self.ann.folds()
        self.server.advance(1)
        self.bob.folds()
        self.bob.leaves()
        self.cat.leaves()

    def renames(self, person, name):
        self.server.wait(self.service.logins.rename(person.player, name))

    def registers(self, person):
        self.server.wait(self.service.logins.register(person.player, PASSWORD))

    def logs_out(self, person):
        self.service.registry.log_out(person.player)

    def payments(self):
        return [each.in_words(self.ledger().unit) for each in self.ledger().payments]

    def test_a_new_name_is_the_same_person(self):
        self.renames(self.bob, "rob")
        self.buy_in(self.bob)
        self.assertEqual(self.payments(), ["rob pays cat 5"])
        self.assertEqual(len(self.ledger().totals), 3)

    def test_a_loser_cannot_take_the_winners_name(self):
        self.logs_out(self.cat)
        self.renames(self.bob, "Cat")
        for step in self.registers, lambda bob: self.server.crash():
            with self.refused(Reason.NAME_TAKEN):
                self.buy_in(self.bob, 505)
            step(self.bob)
        self.ann.returns()
        with self.refused(Reason.NAME_TAKEN):
            self.buy_in(Person(self.server).logs_in(Password("cat", PASSWORD)), 505)
        self.assertEqual(self.payments(), ["bob pays cat 5"])

    def test_an_account_made_after_leaving_is_the_same_person(self):
        self.renames(self.bob, "rob")
        self.registers(self.bob)
        self.logs_out(self.bob)
        rob = Person(self.server).logs_in(Password("rob", PASSWORD))
        self.buy_in(rob)
        self.assertEqual(self.payments(), ["rob pays cat 5"])
        ids = [row.player_id for row in self.ledger(rob).rows]
        self.assertEqual((ids[1], ids[3]), ("account-1", "account-1"))

    def test_a_stranger_cannot_play_on_an_account_holders_old_name(self):
        self.renames(self.bob, "rob")
        self.registers(self.bob)
        with self.refused(Reason.NAME_TAKEN):
            self.newcomer("bob")

    def test_a_new_login_must_bring_back_what_its_name_left_with(self):
        self.logs_out(self.cat)
        with self.refused(Reason.BAD_AMOUNT):
            self.newcomer("CAT", 400)
        self.buy_in(self.CAT, 505)
        self.assertEqual(self.payments(), ["bob pays cat 5"])

    def namesake_loses(self):
        """A second login sits as bob, loses its blinds to ann, and leaves."""
        self.bob.drops()
        namesake = self.everyone["bob"] = self.person("bob")
        self.buy_in(namesake)
        self.server.advance(2)
        while self.to_act is self.ann:
            self.ann.raises_to(30)
        namesake.folds()
        self.server.advance(1)
        namesake.leaves()
        self.server.advance(2)
        return namesake

    def nets(self):
        return {total.name: total.net for total in self.ledger().totals}

    def test_a_new_login_adds_nothing_to_the_debt_of_whoever_had_its_name(self):
        namesake = self.namesake_loses()
        lost = self.nets()["bob (2)"]
        self.assertLess(lost, 0)
        self.assertIn("this one is bob (2) in the ledger", " ".join(self.ann.reads()))

        self.buy_in(namesake)
        self.server.crash()

        self.ann.returns()
        self.assertEqual(self.nets(), {"ann": -lost, "bob": -5, "cat": 5, "bob (2)": lost})
        self.assertEqual(len({total.player_id for total in self.ledger().totals}), 4)

    def test_the_host_merges_a_player_who_has_changed_phones(self):
        self.namesake_loses()
        lost = self.nets()["bob (2)"]
        self.server.wait(self.service.books.merge(self.ann.player, 1, 3, 1, 0))
        self.assertEqual(self.nets(), {"ann": -lost, "bob": lost - 5, "cat": 5})


class SecondSeatTests(CashTestCase):
    def test_logging_out_in_a_hand_gives_no_second_seat(self):
        self.open_table("ann bob cat", 1000)
        self.service.registry.log_out(self.cat.player)
        with self.refused(Reason.ALREADY_SEATED):
            self.newcomer("cat", 400)
        self.fold_round()
        with self.refused(Reason.BAD_AMOUNT):
            self.buy_in(self.cat, 400)
        self.buy_in(self.cat, None)
        self.assertEqual([row[0] for row in self.rows()], ["ann", "bob", "cat", "cat"])


class OldLedgerTests(CashTestCase):
    def test_stays_from_format_2_go_by_login_before_name(self):
        self.open_table("ann bob cat dan")
        database = self.server.database
        # Ann comes back under bob's name, and then bob does under a new login.
        database.executemany(
            "UPDATE entrants SET record = json_set(record, '$.entrant.name', 'Bob',"
            " '$.entrant.uuid', ?) WHERE entry = ?",
            [(self.ann.player.uuid, 2), ("new", 3)],
        )
        assign_people(database)
        ids = [row.player_id for row in ledger(database.cursor(), 1).rows]
        self.assertEqual([ids.index(each) for each in ids], [0, 1, 0, 1])
