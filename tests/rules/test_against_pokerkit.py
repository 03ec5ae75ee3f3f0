"""Random hands, played move for move here and in PokerKit."""

from hypothesis import given
from msgspec.structs import replace
from pokerkit import (
    Automation,
    FixedLimitTexasHoldem,
    Mode,
    NoLimitTexasHoldem,
    PotLimitOmahaHoldem,
)
from twisted.trial.unittest import SynchronousTestCase

from pokernet.rules.betting import replaced
from pokernet.rules.cards import format_cards
from pokernet.rules.events import Acted, BoardDealt, Forced, Posted
from pokernet.rules.moves import CALL, Action
from pokernet.rules.phh import player_order
from pokernet.rules.variants import Variant
from tests.rules.dealer import DICE, Table, random_move, random_setup
from tests.rules.oracle import assert_same_stacks, free_folds
from tests.sweeps import examples

DEALING = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
# Each game, with its bet sizes at blinds of 5/10.
GAMES = {
    Variant.NLHE: (NoLimitTexasHoldem, [10]),
    Variant.PLO: (PotLimitOmahaHoldem, [10]),
    Variant.FLHE: (FixedLimitTexasHoldem, [10, 20]),
}


def with_full_big_blind(setup):
    """PokerKit lets a short big blind lower the price of a call, so give it enough."""
    seat = setup.positions.big_blind
    enough = max(setup.stacks[seat], setup.big_blind + max(setup.antes, default=0))
    return replace(setup, stacks=replaced(setup.stacks, seat, enough))


class Mirror:
    """The same hand in PokerKit."""

    def __init__(self, table):
        setup, self.table = table.setup, table
        self.order = order = player_order(setup)
        posters = order[::-1] if len(order) == 2 else order
        blinds = {setup.positions.small_blind: 5, setup.positions.big_blind: 10}
        game, bet_sizes = GAMES[setup.variant]
        self.state = game.create_state(
            tuple(set(Automation) - DEALING),
            not setup.dead_antes,
            [setup.antes[seat] if setup.antes else 0 for seat in posters],
            [blinds.get(seat, 0) for seat in posters],
            *bet_sizes,
            [setup.stacks[seat] for seat in order],
            len(order),
            mode=Mode.CASH_GAME,
        )
        for index, seat in enumerate(order):
            self.state.deal_hole(format_cards(table.hand.cards.holes[seat]), index)
        self.streets_dealt = 0
        self._catch_up()

    def move(self, move):
        if move.action is Action.FOLD:
            with free_folds():
                self.state.fold()
        elif move.action is Action.RAISE:
            self.state.complete_bet_or_raise_to(move.to)
        else:
            self.state.check_or_call()
        self._catch_up()

    def _catch_up(self):
        state = self.state
        with_chips = [
            stack
            for stack, live in zip(state.stacks, state.statuses, strict=True)
            if live and stack
        ]
        if len(with_chips) == 1 and state.checking_or_calling_amount == 0:
            # PokerKit asks for a check even when nobody is left to bet against.
            state.check_or_call()
        for dealt in self.table.seen(BoardDealt)[self.streets_dealt :]:
            state.burn_card("??")
            state.deal_board(format_cards(dealt.cards))
            self.streets_dealt += 1


def short_all_in_opened_the_street(table):
    """Has the player to act already acted, and met nothing since but all-ins short of a bet?"""
    hand = table.hand
    moves = [move for move in table.seen(Acted) if move.street is hand.street]
    opening_bet = 0 if hand.board else table.setup.big_blind
    return (
        any(move.seat == hand.to_act for move in moves)
        and table.options.to_call < table.setup.big_blind
        and hand.betting.min_raise == table.setup.big_blind
        and table.options.current_bet > opening_bet
    )


def is_a_known_departure(table):
    """Is this a turn at which PokerKit's limit is known to differ from the house rules?"""
    hand, setup = table.hand, table.setup
    if setup.variant is Variant.PLO:
        # It counts only the chips of a dead or short small blind.
        small = [post.chips for post in table.seen(Posted) if post.kind is Forced.SMALL_BLIND]
        return not hand.board and small != [setup.small_blind]
    if setup.variant is Variant.FLHE:
        # It allows a fourth raise before the flop, and has no rule of half a bet.
        bets = [move.current_bet for move in table.seen(Acted) if move.street is hand.street]
        is_capped = not hand.board and hand.betting.bets_left == 0
        return is_capped or any(bet % setup.min_bet(hand.street) for bet in bets)
    return False


class AgainstPokerKitTests(SynchronousTestCase):
    @examples(400)
    @given(DICE)
    def test_turns_options_and_stacks_agree(self, dice):
        self.play(dice)

    @examples(40)
    @given(DICE)
    def test_pot_limit_omaha_agrees(self, dice):
        self.play(dice, Variant.PLO)

    @examples(80)
    @given(DICE)
    def test_fixed_limit_agrees(self, dice):
        self.play(dice, Variant.FLHE)

    def play(self, dice, variant=Variant.NLHE):
        table = Table.of(with_full_big_blind(random_setup(dice, variant)))
        mirror = Mirror(table)
        state = mirror.state
        while not table.hand.result:
            options = table.options
            self.assertEqual(table.hand.to_act, mirror.order[state.actor_index])
            self.assertEqual(options.to_call, state.checking_or_calling_amount)
            move = random_move(options, dice)
            if is_a_known_departure(table):
                if move.to and not state.can_complete_bet_or_raise_to(move.to):
                    move = CALL
            elif options.can_raise:
                self.assertEqual(options.min_to, state.min_completion_betting_or_raising_to_amount)
                self.assertEqual(options.max_to, state.max_completion_betting_or_raising_to_amount)
            elif not short_all_in_opened_the_street(table):
                self.assertFalse(state.can_complete_bet_or_raise_to())
            table.move(table.hand.to_act, move)
            mirror.move(move)
        self.assertFalse(state.status)
        assert_same_stacks(self, table, state.stacks)
