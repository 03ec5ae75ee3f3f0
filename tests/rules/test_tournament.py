"""From hand to hand: the button, the blind levels and the finishing places."""

from hypothesis import given
from twisted.trial.unittest import SynchronousTestCase

from pokernet.rules.blinds import BlindSchedule, Growth, Interval, LevelProgress
from pokernet.rules.button import Positions, clockwise_from
from pokernet.rules.events import Acted
from pokernet.rules.places import places_decided
from tests.rules.dealer import DICE, Table
from tests.sweeps import examples

A, B, C, D = range(4)


class ButtonTests(SynchronousTestCase):
    before = Positions(button=A, small_blind=B, big_blind=C)

    def test_when_the_big_blind_busts_no_small_blind_is_posted(self):
        stacks = (900, 900, 0, 900)
        positions = self.before.next(stacks)
        self.assertEqual(positions, Positions(B, C, D))
        self.assertEqual(Table(*stacks, positions=positions).hand.betting.bets, (0, 0, 0, 100))

    def test_when_the_small_blind_busts_the_button_is_dead(self):
        self.assertEqual(self.before.next((900, 0, 900, 900)), Positions(B, C, D))

    def test_going_heads_up_nobody_pays_the_big_blind_twice(self):
        self.assertEqual(self.before.next((0, 900, 900)), Positions(C, C, B))
        self.assertEqual(self.before.next((900, 0, 900)), Positions(C, C, A))
        self.assertEqual(self.before.next((900, 900, 0)), Positions(B, B, A))

    def test_a_player_who_only_folds_still_posts_and_the_big_blind_moves_on(self):
        stacks, positions, big_blinds = (900, 900, 900), self.before, []
        for _ in range(3):
            table = Table(*stacks, positions=positions).folds(
                positions.button, positions.small_blind
            )
            big_blinds.append(positions.big_blind)
            stacks, positions = table.stacks, positions.next(table.stacks)
        self.assertEqual((big_blinds, stacks), ([C, A, B], (900, 900, 900)))

    def test_a_seat_left_out_of_a_cash_game_is_skipped(self):
        self.assertEqual(self.before.next((900, 900, 900, 0)), Positions(B, C, A))

    def test_a_newcomer_to_a_heads_up_game_gets_three_distinct_positions(self):
        heads_up = Positions(A, A, C)
        self.assertEqual(heads_up.next((900, 900, 900, 0)), Positions(B, C, A))
        self.assertEqual(heads_up.next((900, 0, 900, 900)), Positions(A, C, D))

    @examples(150)
    @given(DICE)
    def test_positions_are_fair_through_a_whole_tournament(self, dice):
        seats = dice.randint(2, 10)
        stacks = [900] * seats
        positions = Positions.first(dice.randrange(seats), stacks)
        while True:
            self.assert_order_of_play(stacks, positions)
            for seat in dice.choices(range(seats), k=dice.choice([0, 1, 1, 3])):
                stacks[seat] = 0
            waiting = [seat for seat in clockwise_from(positions.big_blind, seats) if stacks[seat]]
            if len(waiting) < 2:
                break
            last, positions = positions, positions.next(stacks)
            self.assertEqual(positions.big_blind, waiting[0])
            self.assertNotIn(positions.big_blind, (last.big_blind, positions.button))
            if len(waiting) > 2:
                self.assertEqual(positions, Positions(last.small_blind, last.big_blind, waiting[0]))

    def assert_order_of_play(self, stacks, positions):
        """The big blind is last before the flop; after it the blinds lead, unless heads-up."""
        table = Table(*stacks, positions=positions)
        order = [seat for seat in clockwise_from(positions.big_blind, len(stacks)) if stacks[seat]]
        table.calls(*order)
        blinds = 2 if stacks[positions.small_blind] and len(order) > 2 else 1
        flop_order = order[-blinds:] + order[:-blinds]
        table.checks(*flop_order)
        self.assertEqual([move.seat for move in table.seen(Acted)], order + flop_order)
        if stacks[positions.button]:
            self.assertEqual(flop_order[-1], positions.button)


def small_blinds(schedule, hands, seconds=30):
    level, blinds = LevelProgress(), []
    for _ in range(hands):
        blinds.append(schedule.small_blind(level))
        level = schedule.after_hand(schedule.after_time(level, seconds))
    return blinds


class BlindLevelTests(SynchronousTestCase):
    def test_by_default_blinds_double_every_ten_hands(self):
        self.assertEqual(small_blinds(BlindSchedule(), 21), [100] * 10 + [200] * 10 + [400])

    def test_blinds_may_never_rise(self):
        for interval in Interval:
            self.assertEqual(set(small_blinds(BlindSchedule(50, 0, interval), 30)), {50})

    def test_after_the_listed_levels(self):
        def schedule(growth):
            return BlindSchedule(10, 1, listed=(15, 25), growth=growth, step=5)

        self.assertEqual(small_blinds(schedule(Growth.DOUBLE), 5), [10, 15, 25, 50, 100])
        self.assertEqual(small_blinds(schedule(Growth.ADD), 5), [10, 15, 25, 30, 35])
        self.assertEqual(small_blinds(schedule(Growth.HOLD), 5), [10, 15, 25, 25, 25])

    def test_timed_levels_keep_to_the_clock(self):
        schedule = BlindSchedule(10, 1, Interval.MINUTES)
        self.assertEqual(small_blinds(schedule, 6, seconds=45), [10, 10, 20, 40, 80, 80])

    def test_a_long_hand_can_outlast_a_level(self):
        schedule = BlindSchedule(10, 1, Interval.MINUTES)
        self.assertEqual(small_blinds(schedule, 2, seconds=130), [10, 40])


class PlaceTests(SynchronousTestCase):
    def test_nobody_is_placed_until_they_bust(self):
        self.assertEqual(places_decided((5, 5, 0), (9, 1, 0)), {})

    def test_a_bust_takes_the_lowest_place_left(self):
        self.assertEqual(places_decided((5, 0, 5, 5), (10, 0, 0, 5)), {C: 3})

    def test_of_two_who_bust_together_the_deeper_finishes_higher(self):
        self.assertEqual(places_decided((2, 9, 4), (0, 15, 0)), {B: 1, C: 2, A: 3})

    def test_those_who_began_level_share_the_higher_place(self):
        self.assertEqual(places_decided((4, 9, 4, 1), (0, 18, 0, 0)), {B: 1, A: 2, C: 2, D: 4})
