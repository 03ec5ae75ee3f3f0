"""Who still owes whom, and what may change that."""

import json
import sqlite3
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

from twisted.internet.defer import Deferred
from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.basics.refusals import Reason
from pokernet.room.records.book import Book, Note, NoteKind, Person
from pokernet.room.records.settling import settle
from pokernet.room.records.tab import Night, Tab
from tests.regular.games import RegularTestCase
from tests.room.people import ADMIN
from tests.storage.club import ClubTestCase


def most_groups(balances):
    """By trying every group that the first person could be in."""
    if not balances:
        return 0
    first, *rest = balances
    return 1 + max(
        most_groups([each for at, each in enumerate(rest) if at not in others])
        for size in range(len(rest) + 1)
        for others in combinations(range(len(rest)), size)
        if first + sum(rest[at] for at in others) == 0
    )


def random_nets(whim, people):
    nets = [whim.randint(-9, 9) for _ in range(people - 1)]
    return dict(enumerate([*nets, -sum(nets)]))


class SettlingTests(SynchronousTestCase):
    def test_payments_settle_everyone_and_are_the_fewest(self):
        whim = Random(0)
        for people in [*range(2, 10)] * 12 + [40]:
            nets = random_nets(whim, people)
            debts, left = settle(nets), Counter(nets)
            for debt in debts:
                left.update({debt.payer: debt.chips, debt.payee: -debt.chips})
            self.assertEqual(set(left.values()), {0}, nets)
            if people < 10:
                self.assertEqual(len(debts), people - most_groups([*nets.values()]), nets)

    def test_ticking_one_off_leaves_the_others_as_they_were(self):
        whim, people = Random(0), {n: Person(n, str(n), str(n)) for n in range(7)}
        for _ in range(30):
            nights, notes = [Night(1, 0, random_nets(whim, len(people)))], []
            debts = list(Tab.of(Book(1, people), nights).debts)
            while debts:
                paid = debts.pop(whim.randrange(len(debts)))
                what = {"source": paid.payer, "target": paid.payee, "chips": paid.chips}
                notes.append(Note(kind=NoteKind.PAYMENT, by="", when=0, nights=1, **what))
                self.assertEqual(list(Tab.of(Book(1, people, tuple(notes)), nights).debts), debts)


class PaymentTests(RegularTestCase):
    def setUp(self):
        super().setUp()
        self.first_night()
        self.loses(self.bob, self.cat, 100)
        self.end_night()

    def test_the_one_who_is_paid_ticks_it_off_and_the_host_can_undo_that(self):
        self.ticks(self.cat, "bob", "cat", 60)
        self.assertEqual(self.owed(), ["bob pays cat 40"])
        self.ticks(self.ann, "bob", "cat", 50)
        self.assertEqual(self.owed(), ["cat pays bob 10"])
        with self.refused(Reason.NOT_ADMIN):
            self.undoes(self.cat, 0)
        self.undoes(self.ann, 0)
        for number in 0, 2, 3, -1:
            with self.refused(Reason.NOT_ALLOWED):
                self.undoes(self.ann, number)
        self.assertEqual((self.owed(), self.totals()["bob"]), (["bob pays cat 50"], -100))

    def test_a_debtor_cannot_clear_a_debt_alone(self):
        with self.refused(Reason.NOT_ALLOWED):
            self.ticks(self.bob, "bob", "cat", 100)
        for payer, chips in ("cat", 100), ("cat", -100), ("ann", 1):
            with self.refused(Reason.BAD_AMOUNT):
                self.ticks(self.bob, payer, "bob", chips)
        self.open_night()
        with self.refused(Reason.BAD_AMOUNT):
            self.ticks(self.comes("zed"), "bob", "zed", 100)
        self.assertEqual(self.owed(), ["bob pays cat 100"])

    def test_two_who_tick_the_same_payment_off_make_one_note(self):
        self.server.writes.is_slow = True
        first, second = (
            Deferred.fromCoroutine(self.service.books.tick_off(by.player, 1, 1, 2, 100, seen=0))
            for by in (self.ann, self.cat)
        )
        self.server.writes.is_slow = False
        self.server.writes.answer()
        self.server.wait(first)
        with self.refused(Reason.STALE_RECORD):
            self.server.wait(second)
        self.assertEqual(self.owed(), [])


class OneNightTests(RegularTestCase):
    """A game that is not regular."""

    def setUp(self):
        super().setUp()
        self.open_table("ann bob cat")
        self.loses(self.bob, self.cat, 100)

    def merge(self, by, person, into):
        seen = len(self.ledger(self.ann).book.notes)
        self.server.wait(self.service.books.merge(by.player, 1, person, into, seen))

    def test_the_host_merges_rows_and_undoes_that_in_any_order(self):
        self.merge(self.ann, 1, 2)
        self.end_night()
        for person, into, reason in (1, 0, "NO_SUCH_PLAYER"), (0, 0, "BAD_INPUT"):
            with self.refused(Reason[reason]):
                self.merge(self.ann, person, into)
        self.merge(self.ann, 2, 0)
        self.assertEqual(len({row.player_id for row in self.ledger(self.bob).rows}), 1)
        self.server.wait(self.service.books.undo(self.ann.player, 1, 0, seen=2))
        self.assertEqual(self.nets_tonight(), {"ann": 100, "bob": -100})
        self.assertEqual([line.undone_by for line in self.ledger(self.bob).merges], ["ann", None])

    def test_outstaying_the_host_gives_no_say_over_the_ledger(self):
        self.ann.leaves()
        self.server.wait(self.service.logins.register(self.bob.player, "a long password"))
        self.assertIs(self.table.host, self.bob.player)
        with self.refused(Reason.NOT_ADMIN):
            self.merge(self.bob, 1, 2)
        with self.refused(Reason.NOT_ADMIN):
            self.service.regulars.keep(self.bob.player)

    def test_a_merge_outlasts_a_registration(self):
        self.merge(self.ann, 2, 1)
        self.server.wait(self.service.logins.register(self.cat.player, "a long password"))
        self.assertEqual(self.nets_tonight(), {"ann": 0, "bob": 0})


class CommandTests(RegularTestCase, ClubTestCase):
    def setUp(self):
        ClubTestCase.setUp(self)
        self.first_night()
        self.loses(self.bob, self.cat, 100)
        self.end_night()
        self.a_week_passes()
        self.open_night()
        self.loses(self.ann, self.comes("bob"), 30)
        self.end_night()

    def test_several_games_are_summed(self):
        for typed in (1, 2), ("2,1", 2), (1, "--game", 2):
            report = self.succeeds("ledger", "--game", *typed).splitlines()
            self.assertEqual(report[-2:], ["bob pays cat 70", "ann pays cat 30"])
        self.assertEqual(len(self.succeeds("ledger", "--game", 1, 2, "--csv").splitlines()), 6)
        self.fails("ledger", "--game", 1, 3, saying="no cash game numbered 3")

    def test_what_has_been_ticked_off_is_not_asked_for_again(self):
        self.ticks(self.ann, "bob", "cat", 70)

        for games in "1", "1,2":
            report = self.succeeds("ledger", "--game", games).splitlines()
            self.assertEqual([line for line in report if "pays" in line], ["ann pays cat 30"])
            told = json.loads(self.succeeds("ledger", "--game", games, "--json"))
            owed = [{"payer": "ann", "payee": "cat", "chips": 30}]
            self.assertEqual((told["payments"], told["tabs"][0]["payments"]), ([], owed))

    def test_another_games_bob_is_another_person_unless_the_sum_is_by_name(self):
        self.a_week_passes()
        self.table = self.service.seating.create(self.ann.player, self.table.settings)
        stranger = self.visitor("bob", browser="a stranger")
        self.service.seating.join(stranger.player, self.table.id)
        self.server.settle()
        self.loses(self.ann, stranger, 40)
        self.service.operator(ADMIN).close_table(self.table)
        self.server.settle()

        def nets(payee, *more):
            told = json.loads(self.succeeds("ledger", "--game", "1,2,3", "--json", *more))
            self.assertEqual(told["payments"], [{"payer": "ann", "payee": payee, "chips": 40}])
            return {total["name"]: total["net"] for total in told["totals"]}

        apart = {"cat": 100, "bob (game 3)": 40, "bob (game 1)": -70, "ann": -70}
        self.assertEqual(nets("bob (game 3)"), apart)
        self.assertEqual(nets("bob", "--by-name"), {"cat": 100, "bob": -30, "ann": -70})

    def test_a_whole_chip_is_summed_with_cents_as_one_hundred(self):
        self.service.seating.create(self.ann.player, replace(self.table.settings, cents=True))
        self.server.settle()
        both = json.loads(self.succeeds("ledger", "--game", 1, 3, "--json"))
        self.assertEqual((both["cents"], both["totals"][0]["net"]), (True, 10_000))
        self.fails("ledger", "--game", 1, 3, "--csv", saying="no unit")

    def test_the_tab_outlives_prune_and_comes_back_from_a_backup(self):
        self.ticks(self.ann, "bob", "cat", 70)
        self.succeeds("prune", "--before", "2027-01-01")
        self.succeeds("backup", self.scratch / "copy.sqlite")
        copy = sqlite3.connect(self.scratch / "copy.sqlite")
        self.addCleanup(copy.close)
        self.assertEqual(copy.execute("SELECT count(*) FROM hands").fetchone(), (0,))
        self.server.database = copy
        self.a_week_passes()
        self.assertEqual(self.owed(self.visitor("cat")), ["ann pays cat 30"])
