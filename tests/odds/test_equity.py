"""Equity, against figures from counting every board with the rules' own ranking."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from pokernet import odds
from pokernet.rules.cards import DECK, parse_cards
from pokernet.rules.variants import Variant

NLHE, PLO, PLO8 = Variant.NLHE, Variant.PLO, Variant.PLO8


def cards(text):
    return [parse_cards(word) for word in text.split()]


def percent(variant, hands, boards, **more):
    return [100 * each for each in odds.equities(variant, cards(hands), cards(boards), **more)]


@pytest.mark.parametrize(
    ("variant", "hands", "flop", "boards", "won_alone", "equities"),
    [
        (NLHE, "AhKh QsQd AcKd", "Jh7h2c", 903, [329, 449, 0], [43.36, 49.72, 6.92]),
        (PLO, "AsAdKs7c JhTh9c8d", "Qh9h2s", 820, [234, 586], [28.54, 71.46]),
        (PLO8, "Ah2h5c9s KsKdAc3d", "Kh7h4c", 820, [223, 279], [46.59, 53.41]),
    ],
)
def test_from_the_flop_every_board_is_counted(variant, hands, flop, boards, won_alone, equities):
    endings = odds.run_outs(parse_cards(flop), parse_cards(hands))
    assert len(endings) == boards
    assert (odds.shares(variant, cards(hands), endings) == 1).sum(axis=0).tolist() == won_alone
    assert percent(variant, hands, flop) == pytest.approx(equities, abs=0.005)


def test_before_the_flop_boards_are_sampled():
    found = odds.equities(NLHE, cards("AhKh QsQd"), samples=40_000, rng=1)
    assert found == pytest.approx([0.4621, 0.5379], abs=0.01)


def test_a_card_on_one_board_cannot_come_on_the_other():
    # The kings have one card to hit on the first board, and two to dodge on the second.
    found = percent(NLHE, "KsKh AsAh", "2c7d9hJc Kd3s4d8c")
    assert found[0] == pytest.approx(100 * (1 / 40 + 38 / 40) / 2)


def test_two_runs_from_the_same_cards_are_worth_one():
    assert percent(NLHE, "AhKh QsQd", "Jh7h2c Jh7h2c") == percent(NLHE, "AhKh QsQd", "Jh7h2c")


def test_against_a_random_hand_on_the_river():
    hand, board = cards("Ts9s Th7d4c2sKh")
    own = NLHE.strength(hand, board)
    rivals = [NLHE.strength(two, board) for two in combinations(set(DECK) - {*hand, *board}, 2)]
    exact = Fraction(sum((own > each) + (own >= each) for each in rivals), 2 * len(rivals))
    found = odds.equity_against_random(NLHE, hand, board, samples=20_000, rng=1)
    assert found == pytest.approx(float(exact), abs=0.01)


@pytest.mark.parametrize("variant", [NLHE, PLO8, Variant.PLO5])
def test_a_random_hand_has_its_fair_share_against_random_ones(variant):
    rng = np.random.default_rng(1)
    hands = odds.draw((), variant.hole_cards, 400, rng).tolist()
    found = [odds.equity_against_random(variant, h, (), 3, samples=25, rng=rng) for h in hands]
    assert np.mean(found) == pytest.approx(1 / 4, abs=0.02)


def test_a_draw_has_different_cards_and_favours_none_in_any_place():
    drawn = odds.draw(range(42), 5, 20_000, rng=1)
    assert np.diff(np.sort(drawn)).all()
    for place in drawn.T:
        assert np.bincount(place).tolist() == pytest.approx([0] * 42 + [2000] * 10, rel=0.08)


@pytest.mark.parametrize(
    ("hands", "board", "why"),
    [
        ("AhKh AhQd", "Jh7h2c", "Ah is there twice"),
        ("AhKh QsQd", "Jh7hQs", "Qs is there twice"),
        ("AhKh QsQd2d", "Jh7h2c", "hands of 2 cards"),
        ("AhKh", "Jh7h2c", "two or more hands"),
        ("AhKh QsQd", "Jh7h2c3c4c5c", "at most five cards"),
    ],
)
def test_an_impossible_deal_is_refused(hands, board, why):
    with pytest.raises(ValueError, match=why):
        percent(NLHE, hands, board)
