"""The histories that the server writes."""

import json
import tomllib

from hypothesis import given
from twisted.trial.unittest import SynchronousTestCase

from pokernet.rules import phh
from pokernet.rules.button import Positions
from pokernet.rules.cards import format_cards
from pokernet.rules.hand import BlindPost
from pokernet.rules.phh import format_hand, player_order
from pokernet.rules.records import BadRecord, read_record
from pokernet.rules.replay import replay
from pokernet.rules.variants import Variant
from tests.rules.dealer import DICE, Table, random_hand, random_setup, with_random_posts
from tests.rules.oracle import assert_same_stacks, final_stacks
from tests.sweeps import examples


def history_of(table):
    return phh.fields(table.history())


def seen_by(seat, table):
    return phh.fields(table.history().seen_by(seat))


class HistoryTests(SynchronousTestCase):
    def assert_replays(self, table):
        """With cards hidden or not, PokerKit and our own replay reach the table's stacks."""
        fields = history_of(table)
        self.assertEqual(json.loads(json.dumps(fields)), fields)
        stacks = [table.stacks[seat] for seat in player_order(table.setup)]
        self.assertEqual(fields["finishing_stacks"], stacks)
        for text in (format_hand(1, fields), format_hand(1, seen_by(None, table))):
            replay(read_record(tomllib.loads(text)["1"]))
            assert_same_stacks(self, table, final_stacks(text))
        return fields

    def test_a_heads_up_hand_with_a_muck(self):
        table = Table(0, 900, 0, 700, holes="AsAh KsKh").raises(3, 300).calls(1).check_down()
        self.assertEqual(
            self.assert_replays(table),
            {
                "variant": "NT",
                "ante_trimming_status": True,
                "antes": [0, 0],
                "blinds_or_straddles": [50, 100],
                "min_bet": 100,
                "starting_stacks": [900, 700],
                "actions": [
                    *("d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 300", "p1 cc"),
                    *("d db 2c7d9h", "p1 cc", "p2 cc", "d db Js", "p1 cc", "p2 cc"),
                    *("d db 3d", "p1 cc", "p2 cc", "p1 sm AsAh", "p2 sm"),
                ],
                "players": ["bob", "dan"],
                "seats": [2, 4],
                "seat_count": 4,
                "finishing_stacks": [1200, 400],
            },
        )

    def test_a_dead_button(self):
        table = Table(900, 0, 900, 900, positions=Positions(1, 2, 3)).calls(0, 2).check_down()
        self.assertEqual(self.assert_replays(table)["players"], ["cat", "dan", "ann"])

    def test_a_dead_small_blind(self):
        table = Table(900, 900, 0, 900, positions=Positions(1, 2, 3)).calls(0, 1).check_down()
        self.assertEqual(self.assert_replays(table)["blinds_or_straddles"], [100, 0, 0])

    def test_the_call_that_makes_up_a_short_big_blind_is_a_post(self):
        table = Table(900, 30, 900, 900).folds(2).calls(3, 0).check_down()
        self.assertEqual(self.assert_replays(table)["blinds_or_straddles"], [50, 100, 0, -100])

    def test_smallest_raises_over_a_short_big_blind(self):
        self.assert_replays(Table(900, 30, 900).raises(2, 200).raises(0, 300).calls(2).check_down())

    def test_short_all_ins_over_a_short_big_blind(self):
        self.assert_replays(Table(900, 30, 70, 90).calls(2, 3, 0))
        self.assert_replays(Table(100, 30, 900).calls(2, 0))

    def test_folding_when_a_check_is_free(self):
        self.assert_replays(Table(900, 900, 200).all_in(2).calls(0, 1).folds(0))

    def test_a_big_blind_with_nobody_to_bet_against(self):
        self.assert_replays(Table(5000, 5000, 80).calls(2).folds(0))

    def test_pokerkit_gives_two_odd_chips_to_one_player(self):
        table = Table(*[100] * 4, board="Ts Js Qs Ks As", blinds=(2, 4))
        fields = self.assert_replays(table.calls(2, 3).folds(0).check_down())
        self.assertEqual(fields["finishing_stacks"], [98, 101, 101, 100])
        self.assertEqual(final_stacks(format_hand(1, fields)), [98, 102, 100, 100])

    def test_pokerkit_refuses_a_fair_raise_over_three_short_all_ins(self):
        table = Table(560, 9000, 9000, 420, 540).raises(2, 300).all_in(3, 4, 0).calls(1)
        fields = history_of(table.raises(2, 760).folds(1))
        replay(read_record(fields))
        self.assertRaises(ValueError, final_stacks, format_hand(1, fields))

    @examples(100)
    @given(DICE)
    def test_any_hand_replays(self, dice):
        self.assert_replays(random_hand(dice))

    def test_a_live_post_is_a_negative_blind_and_a_dead_post_an_ante(self):
        posts = (BlindPost(), BlindPost(), BlindPost(), BlindPost(live=100, dead=50))
        fields = self.assert_replays(Table(*[900] * 4, posts=posts).calls(2, 3, 0).check_down())
        self.assertEqual(fields["blinds_or_straddles"], [50, 100, 0, -100])
        self.assertEqual(fields["antes"], [0, 0, 0, 50])

    @examples(100)
    @given(DICE)
    def test_any_hand_of_any_variant_replays_here(self, dice):
        setup = random_setup(dice, dice.choice([Variant.PLO, Variant.FLHE]))
        table = random_hand(dice, dice.choice([setup, with_random_posts(setup, dice)]))
        self.assertEqual(replay(read_record(seen_by(None, table))), 0)

    def test_equal_blinds_heads_up(self):
        self.assert_replays(Table(900, 900, blinds=(100, 100)).raises(1, 300).folds(0))

    def test_a_dead_small_blind_of_any_size_counts_towards_the_pot_limit(self):
        dead = {"positions": Positions(3, 0, 1), "blinds": (20, 30), "variant": Variant.PLO}
        fields = history_of(Table(0, 900, 900, 900, **dead).raises(2, 110).folds(3, 1))
        self.assertEqual(replay(read_record(fields)), 0)
        del fields["_dead_small_blind"]
        error = self.assertRaises(BadRecord, replay, read_record(fields))
        self.assertIn("the largest raise is to 105", str(error))

    def test_omaha_hides_four_cards(self):
        table = Table(900, 900, variant=Variant.PLO).raises(1, 300).calls(0).check_down()
        fields = self.assert_replays(table)
        self.assertEqual((fields["variant"], fields["min_bet"]), ("PO", 100))
        folded = seen_by(None, Table(900, 900, variant=Variant.PLO).folds(1))
        self.assertEqual(folded["actions"][0], "d dh p1 ????????")

    def test_fixed_limit_gives_both_bet_sizes(self):
        table = Table(900, 900, variant=Variant.FLHE).raises(1, 200).calls(0).check_down()
        fields = self.assert_replays(table)
        self.assertEqual(
            [fields[name] for name in ("variant", "small_bet", "big_bet")], ["FT", 100, 200]
        )

    @examples(50)
    @given(DICE)
    def test_any_hand_with_posts_replays(self, dice):
        self.assert_replays(random_hand(dice, with_random_posts(random_setup(dice), dice)))

    @examples(200)
    @given(DICE)
    def test_only_shown_cards_and_the_readers_own_are_left(self, dice):
        table = random_hand(dice)
        order = player_order(table.setup)
        reader = dice.choice([None, *order])
        text = format_hand(1, seen_by(reader, table))
        shown = {hand.seat for hand in table.hand.result.shown}
        for seat in order:
            cards = format_cards(table.hand.cards.holes[seat])
            self.assertEqual(cards in text, seat in shown or seat == reader)

    def test_names_stay_text_and_extra_fields_pass_through(self):
        names = ['"]\n[2]', "'''Zoë\\"]
        fields = {**phh.fields(Table(900, 900).folds(1).history(names)), "_game": 7}
        self.assertEqual(tomllib.loads(format_hand(3, fields)), {"3": fields})

    def test_an_unfinished_hand_has_no_history(self):
        self.assertRaises(ValueError, history_of, Table(900, 900))
