"""Straddles, running it twice, bomb pots and the end of a hand. Blinds are 5/10."""

from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.basics.refusals import Refusal
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.rules.cards import DECK, format_cards, parse_cards
from pokernet.rules.events import (
    BoardDealt,
    BountyPaid,
    CardsShown,
    Forced,
    HandsTabled,
    Knockout,
    OneCardShown,
    Posted,
    Street,
)
from pokernet.rules.fair_deal import BOARD_POSITIONS, seat_positions
from pokernet.rules.hand import BlindPost, deal
from pokernet.rules.moves import CALL, FOLD, IllegalMove, raise_to
from pokernet.rules.variants import Variant
from tests.rules.dealer import Table

BLINDS = 5, 10


def straddled(*stacks, willing=range(10), **more):
    return Table(*stacks, blinds=BLINDS, house=lambda setup: setup.with_straddle(willing), **more)


def twice(*stacks, **more):
    return Table(*stacks, blinds=BLINDS, may_run_twice=True, **more)


def bomb_pot(*stacks, ante=20, boards=1, **more):
    return Table(*stacks, blinds=BLINDS, house=lambda s: s.as_bomb_pot(ante, boards), **more)


def posts(table):
    return [(each.seat, each.kind.value, each.chips) for each in table.seen(Posted)]


def dealt(table):
    return [(each.board, format_cards(each.cards)) for each in table.seen(BoardDealt)]


def paid(table):
    empty = (None,) * len(table.stacks)
    snapshot = HandSnapshot(
        game=1, table=1, number=1, entrants=empty, presence=(), setup=table.setup, turns=0, began=0
    )
    return PaidHand(snapshot.replace(rabbit=True), tuple(table.events), 0)


class StraddleTests(SynchronousTestCase):
    def test_the_next_player_starts_and_the_straddler_is_last_and_may_raise(self):
        table = straddled(*[500] * 4)
        self.assertEqual(posts(table)[-1], (2, "straddle", 20))
        table.calls(3, 0, 1)
        self.assertEqual((table.hand.to_act, table.options.can_raise), (2, True))
        table.checks(2)
        self.assertEqual((table.hand.to_act, table.options.min_to), (0, 10))

    def test_if_all_fold_the_straddler_gains_the_blinds(self):
        self.assertEqual(straddled(*[500] * 4).folds(3, 0, 1).stacks, (495, 490, 515, 500))

    def test_only_a_willing_player_under_the_gun_straddles_and_never_in_fixed_limit(self):
        self.assertIsNone(straddled(*[500] * 4, willing=[0, 1, 3]).setup.straddler)
        self.assertIsNone(straddled(*[500] * 4, variant=Variant.FLO8).setup.straddler)

    def test_the_smallest_raise_is_by_one_big_blind(self):
        table = straddled(*[500] * 4)
        self.assertEqual(table.options.min_to, 30)
        self.assertEqual(table.raises(3, 30).options.min_to, 40)

    def test_pot_limit(self):
        table = straddled(*[500] * 6, variant=Variant.PLO)
        self.assertEqual(table.options.max_to, 75)
        self.assertEqual(table.calls(3).options.max_to, 95)
        self.assertEqual(table.calls(4, 5, 0, 1).options.max_to, 140)

    def test_three_handed_the_button_straddles_and_the_small_blind_starts(self):
        table = straddled(500, 500, 500)
        self.assertEqual((table.setup.straddler, table.hand.to_act), (2, 0))

    def test_heads_up_the_button_makes_it_20_and_the_big_blind_starts_every_street(self):
        table = straddled(500, 500)
        self.assertEqual(table.stacks, (490, 480))
        self.assertEqual(table.calls(0).checks(1, 0, 1).hand.to_act, 0)

    def test_a_stack_of_20_after_the_ante_is_too_short(self):
        self.assertIsNone(straddled(500, 500, 23, antes=(3, 3, 3)).setup.straddler)
        self.assertEqual(straddled(500, 500, 24, antes=(3, 3, 3)).setup.straddler, 2)

    def test_it_is_still_20_over_a_short_big_blind(self):
        table = straddled(500, 7, 500, 500)
        self.assertEqual(posts(table)[1:], [(1, "big blind", 7), (2, "straddle", 20)])

    def test_a_later_post(self):
        due = BlindPost(), BlindPost(), BlindPost(), BlindPost(), BlindPost(10, 5)
        table = straddled(*[500] * 5, posts=due, variant=Variant.PLO)
        self.assertEqual((table.options.pot, table.options.max_to), (50, 90))
        self.assertEqual(table.folds(3).options.to_call, 10)

    def test_a_poster_under_the_gun_has_20_live_in_all(self):
        table = straddled(
            *[500] * 4, posts=(BlindPost(), BlindPost(), BlindPost(10, 5), BlindPost())
        )
        self.assertEqual((table.hand.betting.bets[2], table.stacks[2]), (20, 475))


class RunItTwiceTests(SynchronousTestCase):
    def offers(self, stacks, *moves):
        """The streets on which the question comes up, if it is always answered no."""
        hand, _ = deal(twice(*stacks).setup)
        moves, streets = list(moves), []
        while hand.result is None:
            streets += [hand.street] * hand.can_run_twice
            if hand.to_act is None:
                hand, _ = hand.advance()
            else:
                hand, _ = hand.act(hand.to_act, moves.pop(0) if moves else CALL)
        self.assertEqual(len(hand.result.boards), 1)
        return streets

    def test_it_is_offered_once_when_no_more_betting_is_possible(self):
        self.assertEqual(self.offers((100, 500), raise_to(100)), [Street.PREFLOP])
        turn = [CALL] * 4 + [raise_to(90)]
        self.assertEqual(self.offers((100, 500), *turn), [Street.TURN])

    def test_not_on_the_river_nor_while_two_can_bet_nor_after_folds(self):
        self.assertEqual(self.offers((100, 500), *[CALL] * 6, raise_to(90)), [])
        self.assertEqual(self.offers((500, 500, 100), raise_to(100)), [])
        self.assertEqual(self.offers((100, 100), raise_to(100), FOLD), [])

    def test_it_cannot_be_forced(self):
        hand, _ = deal(Table(5, 5, blinds=BLINDS).setup)
        self.assertRaises(IllegalMove, hand.advance, twice=True)

    def test_before_the_flop_two_whole_boards_are_dealt_in_turn(self):
        table = twice(500, 500, holes="AhKh QsQd", board="Ac7d2s9c3d Jc8d4s5c6h").all_in(1, 0)
        self.assertEqual(table.seen(HandsTabled)[0].runs, 2)
        self.assertEqual(
            dealt(table), [(0, "Ac7d2s"), (0, "9c"), (0, "3d"), (1, "Jc8d4s"), (1, "5c"), (1, "6h")]
        )
        self.assertEqual(table.stacks, (500, 500))

    def test_on_the_flop_the_runs_share_it(self):
        table = twice(500, 500, board="Ac7d2s9c3c Jc8c4s5c6h").calls(1).checks(0).all_in(0, 1)
        self.assertEqual(dealt(table)[1:], [(0, "9c"), (0, "3c"), (1, "5c"), (1, "6h")])
        self.assertEqual(format_cards(table.hand.result.second_board), "Ac7d2s5c6h")

    def test_the_first_run_has_the_odd_chip(self):
        board = "Jh7h2s9c4c 2c3c5c6c3h"
        table = twice(500, 200, 200, holes="8d8s AhKh AsKd", board=board)
        table.calls(2).folds(0).checks(1, 1, 2).all_in(1, 2)
        awards = [(each.board, each.shares) for each in table.hand.result.awards]
        self.assertEqual(awards, [(0, (102, 101)), (1, (202,))])
        self.assertEqual(table.stacks[1:], (304, 101))

    def test_side_pots_are_halved_one_by_one(self):
        table = twice(101, 300, 300, holes="AsAd KsKd QsQd", board="2c7d9hJc3s Qh8c4d5s2h")
        table.all_in(2, 0, 1)
        awards = [(each.pot, each.winners, each.chips) for each in table.hand.result.awards]
        self.assertEqual(awards, [(0, (0,), 152), (0, (2,), 151), (1, (1,), 199), (1, (2,), 199)])
        self.assertEqual(table.stacks, (152, 199, 350))

    def test_a_full_table_and_two_boards_fit_in_one_deck(self):
        for variant in Variant:
            seats = [seat_positions(seat, variant.hole_cards) for seat in range(variant.max_seats)]
            positions = [position for part in (*seats, *BOARD_POSITIONS) for position in part]
            self.assertEqual(len(positions), len(set(positions) & set(DECK)))
        self.assertEqual(Variant.PLO5.max_seats, 8)
        self.assertRaises(ValueError, Table, *[500] * 9, variant=Variant.PLO5)


class BombPotTests(SynchronousTestCase):
    def test_all_ante_and_the_button_s_left_starts_on_the_flop(self):
        table = bomb_pot(*[500] * 6, variant=Variant.PLO, posts=(BlindPost(10, 5),) * 6)
        self.assertEqual({each.kind for each in table.seen(Posted)}, {Forced.ANTE})
        self.assertEqual((table.hand.street, table.hand.to_act), (Street.FLOP, 0))
        self.assertEqual((table.options.min_to, table.options.max_to), (10, 120))
        self.assertEqual(bomb_pot(500, 500).hand.to_act, 0)

    def test_nobody_straddles(self):
        self.assertIsNone(bomb_pot(500, 500).setup.with_straddle([0, 1]).straddler)
        self.assertIsNone(straddled(500, 500).setup.as_bomb_pot(20).straddler)

    def test_a_short_stack_is_all_in_for_the_main_pot(self):
        self.assertEqual([pot.chips for pot in bomb_pot(12, 500, 500, 500).hand.pots], [48, 24])

    def test_two_boards_are_dealt_street_by_street_and_share_the_pot(self):
        holes, board = "AsKsQd8c AhKh5c5d 9c9d4h3h", "QsJdTc2d7h 5h8d2sKcJh"
        table = bomb_pot(
            *[99] * 3, ante=25, boards=2, holes=holes, board=board, variant=Variant.PLO
        )
        self.assertEqual(dealt(table), [(0, "QsJdTc"), (1, "5h8d2s")])
        self.assertEqual(dealt(table.checks(0, 1, 2))[2:], [(0, "2d"), (1, "Kc")])
        self.assertEqual(table.check_down().hand.result.won, (19, 56, 0))

    def test_two_boards_are_never_run_twice_but_one_may_be(self):
        for boards, runs in (2, 1), (1, 2):
            table = bomb_pot(20, 20, boards=boards, may_run_twice=True)
            self.assertEqual(table.seen(HandsTabled)[0].runs, runs)
            self.assertEqual(len(dealt(table)), 6)

    def test_a_hand_that_wins_on_only_the_second_board_shows(self):
        table = bomb_pot(
            *[500] * 3, boards=2, holes="AsAd KsKd QsQd", board="2c7d9hJc3s Qh8c4d5s2h"
        )
        self.assertEqual([each.seat for each in table.check_down().hand.result.shown], [0, 2])


class SevenDeuceTests(SynchronousTestCase):
    def table(self, *stacks, holes="7c2d", board="7s7h2h9dJc", **more):
        return Table(*stacks, holes=holes, board=board, blinds=BLINDS, seven_deuce=20, **more)

    def test_everyone_dealt_in_pays_a_winner_who_shows_it(self):
        table = self.table(*[500] * 6).folds(2, 3, 4, 5).calls(0).check_down()
        self.assertEqual(table.events[-1].paid, (0, 20, 20, 20, 20, 20))
        self.assertEqual(paid(table).gains, (110, -30, -20, -20, -20, -20))

    def test_a_win_by_folds_counts_only_once_both_cards_are_shown(self):
        hand = paid(self.table(500, 500, 500).folds(2).raises(0, 30).folds(1))
        self.assertEqual(hand.gains, (10, -10, 0))
        hand, _ = hand.after_showing(0, *parse_cards("7c"))
        self.assertEqual(hand.gains, (10, -10, 0))
        hand, told = hand.after_showing(0, *parse_cards("2d"))
        self.assertEqual([type(each) for each in told], [CardsShown, BountyPaid])
        self.assertEqual(hand.gains, (50, -30, -20))
        self.assertRaises(Refusal, hand.after_showing, 0)

    def test_unshown_nothing_sets_it_apart_from_another_hand(self):
        first, second = [self.table(500, 500, holes=holes).folds(1) for holes in ("7c2d", "AcKd")]
        self.assertEqual(first.events, second.events)

    def test_a_loser_who_shows_it_gets_nothing(self):
        hand, _ = paid(self.table(500, 500).calls(1).folds(0)).after_showing(0)
        self.assertEqual(hand.gains, (-10, 10))

    def test_suited_counts_and_short_payers_pay_what_they_have(self):
        table = self.table(500, 18, 10, holes="7c2c").calls(2, 0).check_down()
        self.assertEqual(table.events[-1], BountyPaid(0, (0, 8, 0), (528, 0, 0)))

    def test_it_must_win_the_main_pot_alone_on_every_board(self):
        split = self.table(500, 500, holes="7c2d 7d2c").calls(1).check_down()
        side = self.table(500, 500, 10, holes="7c2d 3c4d JsJh").calls(2).raises(0, 50).calls(1)
        boards = {"7s7h2h9dJc AhKd9c4s3d": 0, "7s7h2h9dJc 7d2s2c4s3d": 1}
        self.assertEqual(split.seen(BountyPaid) + side.check_down().seen(BountyPaid), [])
        for board, bounties in boards.items():
            table = self.table(50, 50, holes="7c2d AsAd", board=board, may_run_twice=True)
            self.assertEqual(len(table.all_in(1, 0).seen(BountyPaid)), bounties)

    def test_omaha_has_none(self):
        table = self.table(500, 500, holes="7c2d7d2c", variant=Variant.PLO).calls(1).check_down()
        self.assertEqual(paid(table).gains, (10, -10))


class AfterTheHandTests(SynchronousTestCase):
    def test_the_rabbit_is_the_true_turn_and_river_and_changes_nothing(self):
        table = Table(500, 500, board="2c7d9hJs3c", may_run_twice=True)
        hand = paid(table.calls(1).checks(0).folds(0))
        self.assertEqual(hand.rabbit().cards, (parse_cards("Js3c"),))
        self.assertEqual(format_cards(hand.history().result.board), "2c7d9h")

    def test_a_bomb_pot_has_a_rabbit_on_each_board(self):
        table = bomb_pot(500, 500, boards=2, board="QsJdTc2d7h 5h8d2sKcJh").folds(0)
        self.assertEqual(list(map(format_cards, paid(table).rabbit().cards)), ["2d7h", "KcJh"])

    def test_there_is_none_after_the_river(self):
        self.assertRaises(Refusal, paid(Table(500, 500).calls(1).check_down()).rabbit)

    def test_one_card_is_shown_without_the_other(self):
        king, seven, ace = parse_cards("Kc7sAs")
        hand, told = paid(Table(500, 500, holes="Kc7s").folds(1)).after_showing(0, king)
        self.assertEqual(told, (OneCardShown(0, king),))
        self.assertEqual(hand.face_up, set())
        self.assertEqual(hand.history().seen_by(1).known_cards(0), (king,))
        for seat, card in (0, king), (0, ace), (1, seven):
            self.assertRaises(Refusal, hand.after_showing, seat, card)


class KnockoutTests(SynchronousTestCase):
    def test_the_pot_with_the_last_chip_decides(self):
        table = Table(100, 200, 400, 1000, holes="4s5h AsAh QsQh KsKh", blinds=BLINDS)
        table.all_in(2).calls(3, 0, 1)
        self.assertEqual(table.hand.result.knockouts, (Knockout(0, (1,)), Knockout(2, (3,))))

    def test_a_split_pot_has_both_winners_but_a_low_does_not_count(self):
        holes, board = "JsJh9s9h KhKdJdTd KcQcAs2s", "3c4d8hKsQd"
        table = Table(10, 50, 50, holes=holes, board=board, blinds=BLINDS, variant=Variant.PLO8)
        self.assertEqual(table.calls(2, 0).check_down().hand.result.knockouts, (Knockout(0, (1,)),))
        table = Table(10, 50, 50, holes="4s5h AsAh AcAd", blinds=BLINDS).calls(2, 0).check_down()
        self.assertEqual(table.hand.result.knockouts, (Knockout(0, (1, 2)),))
