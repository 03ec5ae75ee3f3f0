"""The contest alone, in the spots where tournaments commonly go wrong."""

from dataclasses import replace
from random import Random

from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.basics.refusals import Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.contest import Deal, Order
from pokernet.room.contests.entries import Seating
from pokernet.room.contests.tournament import Tournament
from pokernet.room.contests.tournament_state import (
    AddOn,
    Draw,
    Rebuy,
    Register,
    TournamentEntry,
    TournamentState,
)
from pokernet.room.play.seats import Entrant
from pokernet.rules.blinds import LevelProgress
from pokernet.rules.button import Positions
from tests.sweeps import seeds

USUAL = Settings(many_tables=True, seats=9, chips=5000, levels="50/100,100/200", level_minutes=10)


def entrant(number):
    return Entrant(number, number, f"uuid{number}", f"p{number}", None, False)


class ContestTestCase(SynchronousTestCase):
    def seat(self, *tables, last=(0, 1, 2), seed=0, **settings):
        """Each table is drawn with x for a player. Entry 23 is at table 2, in seat 3."""
        entries, seatings = {}, {}
        for table, drawn in enumerate(tables, 1):
            chairs = [10 * table + seat if mark == "x" else None for seat, mark in enumerate(drawn)]
            stacks = tuple(5000 * bool(chair) for chair in chairs)
            seatings[table] = Seating(
                number=table,
                chairs=tuple(chairs),
                stacks=stacks,
                positions=Positions(*last),
                hands=1,
            )
            for chair in filter(None, chairs):
                entries[chair] = TournamentEntry(entrant=entrant(chair), table=table)
        state = TournamentState(10**6, LevelProgress(), seed=seed)
        self.contest = Tournament(1, replace(USUAL, **settings), state, entries, seatings)
        self.hands = {}

    def draw(self, players, seed=0, **settings):
        self.contest = Tournament.open(1, replace(USUAL, **settings), [], Random(seed))
        self.hands = {}
        self.take(*(Register(entrant(number)) for number in range(players)), Draw())

    def take(self, *given):
        for each in given:
            self.contest, _ = self.contest.after(each)

    def deal(self, table):
        order = self.contest.next_at(table)
        self.assertIsInstance(order, Deal)
        self.hands[table] = order.setup
        self.take(inputs.HandDealt(table))
        return order.setup

    def pay(self, table, winner=0, *busted, loses=None):
        """The seats that are ``busted`` lose everything, and any others what ``loses`` says."""
        setup = self.hands.pop(table)
        losses = {seat: setup.stacks[seat] for seat in busted} | (loses or {})
        gains = [-losses.get(seat, 0) for seat in range(len(setup.stacks))]
        gains[winner] = sum(losses.values())
        self.take(inputs.HandPaid(table, setup.positions, tuple(gains), 0))

    def play(self, table, *outcome, **more):
        self.deal(table)
        self.pay(table, *outcome, **more)

    def reseat(self, table):
        self.assertIs(self.contest.next_at(table), Order.RESEAT)
        self.take(inputs.Reseat(table))

    def where(self, number):
        entry = self.contest.entries[number]
        return entry.table, entry.table and self.contest.seatings[entry.table].chairs.index(number)

    def finish(self, number):
        entry = self.contest.entries[number]
        return self.contest.place_of(entry), self.contest.prize_of(entry)

    @property
    def sizes(self):
        return list(self.contest.floor.sizes.values())


class SeatingTests(ContestTestCase):
    def test_the_draw_is_even_and_random(self):
        seats = set()
        for seed in seeds(range(40)):
            self.draw(20, seed)
            self.assertEqual(self.sizes, [7, 7, 6])
            seats.add(self.where(0))
        self.assertGreater(len(seats), 15)

    def test_the_next_big_blind_moves_to_the_seat_that_the_big_blind_reaches_soonest(self):
        self.seat("xxxxxxxxx", "-xxxxx-xx")
        self.reseat(1)
        self.assertEqual((self.sizes, self.where(13)), ([8, 8], (2, 6)))

    def test_nobody_is_moved_into_the_small_blind_of_a_table_in_mid_hand(self):
        self.seat("xxxxxxxxx", "xxx-xx-xx")
        self.assertEqual(self.deal(2).positions.big_blind, 4)
        self.reseat(1)
        self.assertEqual(self.where(13), (2, 6))

        self.seat("xxxxxxxxx", "-x-xxxxxx")
        self.reseat(1)
        self.assertEqual(self.where(13), (2, 0))

    def test_a_table_three_short_waits_for_the_others_hand_and_then_gets_a_player(self):
        self.seat("xxxxxxxxx", "xxxxxxxxx")
        self.deal(1)
        self.play(2, 0, 6, 7, 8)
        self.reseat(2)
        self.assertEqual((self.sizes, self.contest.next_at(2)), ([9, 6], Order.WAIT))

        self.pay(1)
        self.reseat(1)
        self.assertEqual(self.sizes, [8, 7])
        self.deal(1)
        self.deal(2)

    def test_a_table_breaks_when_the_rest_can_hold_its_players_who_draw_for_seats(self):
        landings = set()
        for seed in seeds(range(30)):
            self.seat("xxxxxxx--", "xxxxxx---", "xxxxxx---", seed=seed)
            self.play(3, 0, 5)
            self.reseat(3)
            self.assertEqual(self.sizes, [9, 9])
            landings.add(self.where(30))
        self.assertEqual(landings, {(1, 7), (1, 8), (2, 6), (2, 7), (2, 8)})

    def test_an_arrival_between_the_button_and_the_small_blind_sits_out_one_hand(self):
        self.seat("xxxx-xxx-", last=(1, 2, 5))
        setup = self.deal(1)
        self.assertEqual((setup.positions, setup.stacks[3]), (Positions(2, 5, 6), 0))
        self.pay(1)
        self.assertEqual(self.deal(1).stacks[3], 5000)

    def test_a_late_entry_into_full_tables_opens_another_which_is_then_filled(self):
        self.draw(18, late_levels=1)
        self.take(Register(entrant(18)))
        self.assertEqual((self.sizes, self.contest.next_at(3)), ([9, 9, 1], Order.WAIT))
        self.reseat(1)
        self.reseat(2)
        self.assertEqual(sorted(self.sizes), [6, 6, 7])


class BubbleTests(ContestTestCase):
    def setUp(self):
        """Ten are left, ninth pays 100, and entries 13, 14 and 24 have 300, 800 and 300."""
        self.seat("xxxxx----", "xxxxx----", buy_in=200, payouts="25,20,15,10,7,7,6,5,5")
        self.take(inputs.TimePassed(1))
        self.play(1, 0, loses={3: 4700, 4: 4200})
        self.play(2, 0, loses={4: 4700})

    def test_each_table_plays_one_hand_and_waits(self):
        self.play(1)
        self.assertIs(self.contest.next_at(1), Order.WAIT)
        self.play(2)
        self.deal(1)

    def test_busts_at_different_tables_tie_whichever_came_first(self):
        for order in (1, 2), (2, 1):
            self.setUp()
            for table in order:
                self.play(table, 0, 4)
            self.assertEqual([self.finish(14), self.finish(24)], [(9, 50), (9, 50)])
            self.assertFalse(self.contest.is_hand_for_hand)

    def test_at_one_table_the_larger_stack_takes_the_prize(self):
        self.play(1, 0, 3, 4)
        self.play(2)
        self.assertEqual([self.finish(14), self.finish(13)], [(9, 100), (10, 0)])


class BuyingTests(ContestTestCase):
    def bust_one(self):
        """Gives the entry."""
        chairs = self.contest.seatings[1].chairs
        winner, loser = [seat for seat, stack in enumerate(self.deal(1).stacks) if stack][:2]
        self.pay(1, winner, loser)
        return chairs[loser]

    def test_late_entries_and_a_rebuy_get_full_stacks_and_renumber_those_who_are_out(self):
        self.draw(20, late_levels=1, rebuys=1, buy_in=10)
        first = self.bust_one()
        self.assertEqual(self.finish(first)[0], 20)
        self.reseat(1)
        self.take(Register(entrant(20)), Register(entrant(21)))
        second = self.bust_one()
        self.take(Rebuy(entrant(second)), inputs.TimePassed(600))

        contest = self.contest
        stacks = [contest.stack_of(contest.entries[number]) for number in (20, 21, second)]
        self.assertEqual((stacks, contest.pool), ([5000] * 3, 230))
        self.assertEqual(sum(sum(table.stacks) for table in contest.seatings.values()), 115_000)
        self.assertEqual((self.finish(first)[0], self.finish(second)[0]), (22, None))
        self.assertEqual(self.deal(2).posts, ())
        for too_late in Register(entrant(22)), Rebuy(entrant(first)):
            self.assertRaises(Refusal, self.take, too_late)

    def test_the_last_player_wins_only_once_a_rebuy_has_had_its_chance(self):
        self.draw(2, late_levels=1, rebuys=1)
        loser = self.bust_one()
        self.assertEqual((self.contest.result, self.contest.seconds_until_due), (None, 30))
        waiting = self.contest
        self.take(inputs.TimePassed(29), Rebuy(entrant(loser)), inputs.TimePassed(5))
        self.assertIsNone(self.contest.result)

        self.contest = waiting
        self.take(inputs.TimePassed(30))
        self.assertEqual(self.contest.result.winner.entry, 1 - loser)

    def test_the_add_on_is_sold_once_when_entry_closes_and_waits_for_the_hand(self):
        self.seat("xxx------", late_levels=1, add_on=2000)
        self.assertRaises(Refusal, self.take, AddOn(10))
        self.take(inputs.TimePassed(600), AddOn(10))
        self.assertEqual(self.deal(1).stacks[:2], (7000, 5000))
        self.take(AddOn(11))
        self.assertRaises(Refusal, self.take, AddOn(11))
        self.assertEqual(self.contest.seatings[1].stacks[1], 5000)
        self.pay(1, 0, loses={1: 100})
        self.assertEqual(self.contest.seatings[1].stacks[1], 6900)
        self.take(inputs.TimePassed(600))
        self.assertRaises(Refusal, self.take, AddOn(12))


class ClockTests(ContestTestCase):
    def test_one_clock_serves_all_tables_and_a_hand_keeps_its_blinds(self):
        self.draw(12)
        self.take(inputs.TimePassed(9 * 60 + 58))
        early = self.deal(1)
        self.take(inputs.TimePassed(3))
        self.assertEqual((early.big_blind, self.deal(2).big_blind), (100, 200))

    def test_nothing_is_dealt_in_a_break(self):
        self.draw(3, levels="50/100,break 5,100/200")
        self.take(inputs.TimePassed(601))
        self.assertEqual(
            (self.contest.next_at(1), self.contest.seconds_until_due), (Order.WAIT, 299)
        )
        self.take(inputs.TimePassed(299))
        self.assertEqual(self.deal(1).big_blind, 200)

    def test_contest_that_does_not_mind_time_is_unchanged_by_it(self):
        for minutes, minds_time in (10, True), (0, False):
            self.draw(3, level_minutes=minutes)
            before = self.contest

            self.take(inputs.TimePassed(1))

            is_changed = self.contest.state != before.state
            self.assertEqual((before.minds_time, is_changed), (minds_time, minds_time))

    def test_everyone_antes_or_the_big_blind_does(self):
        self.seat("xxxx-", levels="50/100/25")
        self.assertEqual(self.deal(1).antes, (25, 25, 25, 25, 0))
        self.seat("xxxx-", levels="50/100/25", bb_ante=True)
        self.assertEqual(self.deal(1).antes, (0, 0, 0, 25, 0))
