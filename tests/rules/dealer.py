"""Hands for tests: written out move by move, or played at random."""

from random import Random

from hypothesis import strategies
from msgspec.structs import replace

from pokernet.rules.after_hand import show_cards
from pokernet.rules.button import Positions
from pokernet.rules.cards import DECK, parse_cards, rank_of
from pokernet.rules.events import OneCardShown
from pokernet.rules.hand import BlindPost, Setup, deal
from pokernet.rules.hand_history import HandHistory
from pokernet.rules.moves import CALL, CHECK, FOLD, raise_to
from pokernet.rules.variants import Variant

DRY_BOARD = "2c 7d 9h Js 3d"
NAMES = "ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy", "jon"


class Table:
    """
    One hand. Unless ``positions`` says otherwise the last seat has the button, so
    with three or more players seat 0 is the small blind and seat 1 the big. ``house`` changes the
    setup. Where a hand may be run twice, it is.
    """

    def __init__(
        self,
        *stacks,
        holes="",
        board=DRY_BOARD,
        blinds=(50, 100),
        positions=None,
        house=None,
        **more,
    ):
        holes, board = parse_cards(holes), parse_cards(board)
        spare = [card for card in DECK if card not in holes + board]
        missing = more.get("variant", Variant.NLHE).hole_cards * sum(map(bool, stacks)) - len(holes)
        positions = positions or Positions.first(len(stacks) - 1, stacks)
        deck = *holes, *spare[:missing], *board, *spare[missing:]
        setup = Setup(stacks, positions, *blinds, deck, **more)
        self.start(house(setup) if house else setup)

    @classmethod
    def of(cls, setup):
        table = cls.__new__(cls)
        table.start(setup)
        return table

    def start(self, setup):
        self.setup, self.events = setup, []
        self._take(deal(setup))

    def history(self, names=NAMES):
        return HandHistory.of(self.setup, names, self.events)

    def _take(self, outcome):
        while True:
            self.hand, events = outcome
            self.events += events
            if self.hand.to_act is not None or self.hand.result:
                return self
            outcome = self.hand.advance(twice=self.hand.can_run_twice)

    def move(self, seat, move):
        return self._take(self.hand.act(seat, move))

    def folds(self, *seats):
        return self._each(seats, FOLD)

    def checks(self, *seats):
        return self._each(seats, CHECK)

    def calls(self, *seats):
        return self._each(seats, CALL)

    def _each(self, seats, move):
        for seat in seats:
            self.move(seat, move)
        return self

    def raises(self, seat, to):
        return self.move(seat, raise_to(to))

    def all_in(self, *seats):
        for seat in seats:
            self.move(seat, self.options.all_in)
        return self

    def check_down(self):
        while not self.hand.result:
            self.checks(self.hand.to_act)
        return self

    @property
    def options(self):
        return self.hand.betting.options()

    @property
    def stacks(self):
        return self.hand.betting.stacks

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def random_setup(dice, variant=Variant.NLHE):
    """Uneven stacks at 2 to 10 seats, after a hand in which some may have gone bust."""
    seats = dice.randint(2, variant.max_seats)
    stacks = [dice.randint(1, dice.choice([12, 40, 100, 400, 400])) for _ in range(seats)]
    positions = Positions.first(dice.randrange(seats), stacks)
    for seat in dice.sample(range(seats), min(dice.choice([0, 0, 1, 2]), seats - 2)):
        stacks[seat] = 0
    positions = positions.next(stacks)
    big_blind_ante = tuple(10 * (seat == positions.big_blind) for seat in range(seats))
    antes, dead = dice.choice([((), False)] * 2 + [((3,) * seats, False), (big_blind_ante, True)])
    # A pack of only the high cards makes for many split pots.
    pack = dice.choice([DECK, [card for card in DECK if rank_of(card) > 5]])
    if len(pack) < seats * variant.hole_cards + 10:
        pack = DECK
    deck = tuple(dice.sample(pack, len(pack)))
    return Setup(tuple(stacks), positions, 5, 10, deck, antes, dead, variant)


def with_random_posts(setup, dice):
    due = [
        BlindPost(),
        BlindPost(),
        BlindPost(live=10),
        BlindPost(dead=5),
        BlindPost(live=10, dead=5),
    ]
    return replace(setup, posts=tuple(dice.choice(due) for _ in setup.stacks))


def with_random_rules(setup, dice):
    """Any mixture of a straddle, a bomb pot, running it twice and the bounty."""
    setup = setup.replace(may_run_twice=dice.random() < 0.6, seven_deuce=dice.choice([0, 20]))
    if setup.seven_deuce:
        first = parse_cards("7c2d 7h2s")
        setup = setup.replace(deck=first + tuple(c for c in setup.deck if c not in first))
    if dice.random() < 0.3:
        return setup.as_bomb_pot(dice.choice([7, 20]), dice.choice([1, 2]))
    return setup.with_straddle(range(10) if dice.random() < 0.5 else ())


def show_at_random(table, dice):
    """Once the hand is over, some of those who have not shown turn up one card, or all."""
    setup, result = table.setup, table.hand.result
    for seat, cards in enumerate(table.hand.cards.holes):
        if cards and all(shown.seat != seat for shown in result.shown):
            if dice.random() < 0.2:
                table.events.append(OneCardShown(seat, dice.choice(cards)))
            if dice.random() < (0.6 if result.won[seat] else 0.1):
                table.events += show_cards(setup, result, seat)
    return table


def random_move(options, dice):
    moves = [FOLD, options.passive, *[CALL] * 5]
    if options.can_raise:
        modest = dice.randint(options.min_to, min(2 * options.min_to, options.max_to))
        moves += [raise_to(options.min_to), raise_to(modest), raise_to(options.max_to)]
    return dice.choice(moves)


def random_hand(dice, setup=None):
    table = Table.of(setup or random_setup(dice))
    while not table.hand.result:
        table.move(table.hand.to_act, random_move(table.options, dice))
    return table


def random_hands(count, variants=tuple(Variant)):
    """Of every variant, with antes, posts, dead buttons and blinds that are too short."""
    dice = Random(1)
    for _ in range(count):
        setup = random_setup(dice, dice.choice(variants))
        yield random_hand(dice, with_random_posts(setup, dice) if dice.random() < 0.3 else setup)


def random_house_hands(count):
    """The same under house rules, with cards shown afterwards."""
    dice = Random(2)
    for _ in range(count):
        setup = random_setup(dice, dice.choice([Variant.NLHE, *Variant]))
        setup = with_random_posts(setup, dice) if dice.random() < 0.3 else setup
        yield show_at_random(random_hand(dice, with_random_rules(setup, dice)), dice)


DICE = strategies.randoms(use_true_random=True)
