"""One hand of poker, from the blinds to the payout."""

from collections.abc import Collection, Sequence
from itertools import compress
from operator import add
from typing import TypeAlias

from pokernet.rules.betting import Betting, replaced
from pokernet.rules.button import Positions, clockwise_from
from pokernet.rules.cards import Cards
from pokernet.rules.events import (
    Acted,
    BetReturned,
    BoardDealt,
    BountyPaid,
    Forced,
    HandEnded,
    HandEvent,
    HandsTabled,
    Posted,
    Street,
)
from pokernet.rules.moves import IllegalMove, Move, Options
from pokernet.rules.pots import Pot, build_pots
from pokernet.rules.seven_deuce import bounty
from pokernet.rules.showdown import awards, claims, knockouts, show
from pokernet.rules.values import Value
from pokernet.rules.variants import Limit, Variant

MIN_SEATS, MAX_SEATS = 2, 10

_STREETS = tuple(Street)
_BOARD_SIZES = (0, 3, 4, 5)
_FULL_BOARD = _BOARD_SIZES[-1]

Outcome: TypeAlias = tuple["Hand", tuple[HandEvent, ...]]


class BlindPost(Value, frozen=True):
    """What a player pays to be dealt in: ``live`` chips count towards a call, ``dead`` do not."""

    live: int = 0
    dead: int = 0


class Setup(Value, frozen=True, omit_defaults=True):
    """
    All that is fixed before a hand begins. A seat with no chips is not dealt in.

    ``deck`` is each player's hole cards, in seat order, and then five for each board.
    ``antes`` and ``posts`` are empty or have an entry for each seat. With
    ``dead_antes``, as for a big-blind ante, every player can win all the antes;
    otherwise a player who cannot pay in full wins only as much from each of the others.
    A blind counts towards its owner's live post.

    The ``straddler`` is the seat that posts two big blinds and acts last before the flop. A hand
    whose ``first_street`` is the flop has no blinds. ``seven_deuce`` is each player's bounty.

    ``capped`` and ``min_bets`` are for hands that were played under other rules. Unless
    ``capped``, a street may have any number of raises. ``min_bets`` is the smallest bet
    before the turn and from the turn on, where that does not follow from the big blind.
    """

    stacks: tuple[int, ...]
    positions: Positions
    small_blind: int
    big_blind: int
    deck: Cards
    antes: tuple[int, ...] = ()
    dead_antes: bool = False
    variant: Variant = Variant.NLHE
    posts: tuple[BlindPost, ...] = ()
    capped: bool = True
    min_bets: tuple[int, int] | None = None
    straddler: int | None = None
    first_street: Street = Street.PREFLOP
    boards: int = 1
    may_run_twice: bool = False
    seven_deuce: int = 0

    def with_big_blind_ante(self, ante: int) -> "Setup":
        """The big blind antes for the table, from what is left once the blind is paid."""
        seat = self.positions.big_blind
        ante = min(ante, max(self.stacks[seat] - self.big_blind, 0))
        return self.replace(antes=replaced((0,) * len(self.stacks), seat, ante), dead_antes=True)

    def with_straddle(self, willing: Collection[int]) -> "Setup":
        """The player under the gun straddles, if they are willing and would have chips left."""
        order = clockwise_from(self.positions.big_blind, len(self.stacks))
        seat = next(seat for seat in order if self.stacks[seat])
        is_allowed = self.variant.limit is not Limit.FIXED_LIMIT and not self.first_street
        can_pay = self.stacks[seat] - self.dead_chips(seat) > self.straddle
        return self.replace(straddler=seat) if is_allowed and can_pay and seat in willing else self

    def as_bomb_pot(self, ante: int, boards: int = 1) -> "Setup":
        """Everyone pays this ante and nothing else, and play begins on the flop."""
        return self.replace(
            antes=tuple([ante if stack else 0 for stack in self.stacks]),
            dead_antes=False,
            posts=(),
            straddler=None,
            first_street=Street.FLOP,
            boards=boards,
        )

    @property
    def straddle(self) -> int:
        return 2 * self.big_blind

    @property
    def forced_bets(self) -> list[tuple[int, Forced, int]]:
        """Each (seat, kind, chips due) in order. A live one is a total, with the seat's earlier."""
        stacks, straddler = self.stacks, self.straddler
        posts = [(seat, post) for seat, post in enumerate(self.posts) if stacks[seat]]
        due = [(s, Forced.ANTE, ante) for s, ante in enumerate(self.antes) if ante and stacks[s]]
        due += [(seat, Forced.DEAD_POST, post.dead) for seat, post in posts if post.dead]
        if self.first_street:
            return due
        due.append((self.positions.small_blind, Forced.SMALL_BLIND, self.small_blind))
        due.append((self.positions.big_blind, Forced.BIG_BLIND, self.big_blind))
        if straddler is not None:
            due.append((straddler, Forced.STRADDLE, self.straddle))
        return due + [(seat, Forced.LIVE_POST, post.live) for seat, post in posts]

    @property
    def most_boards(self) -> int:
        return 2 if self.may_run_twice else self.boards

    @property
    def cards_needed(self) -> int:
        """How long ``deck`` must be."""
        players = len(self.stacks) - self.stacks.count(0)
        return self.variant.hole_cards * players + _FULL_BOARD * self.most_boards

    def dead_chips(self, seat: int) -> int:
        """What a seat owes before the blinds: its ante and its dead post."""
        ante = self.antes[seat] if self.antes else 0
        return ante + (self.posts[seat].dead if self.posts else 0)

    @property
    def antes_are_dead(self) -> bool:
        """A dead post makes the antes dead too, because PHH cannot record a mixture."""
        return self.dead_antes or any(post.dead for post in self.posts)

    def hole_cards(self, seat: int) -> Cards:
        """The cards of a seat that is dealt in."""
        each = self.variant.hole_cards
        first = each * (seat - self.stacks[:seat].count(0))
        return self.deck[first : first + each]

    def min_bet(self, street: Street) -> int:
        """The smallest bet on a street, which in fixed limit is the only one."""
        is_late = street >= Street.TURN
        if self.min_bets:
            return self.min_bets[is_late]
        return self.big_blind * (2 if is_late and self.variant.limit is Limit.FIXED_LIMIT else 1)


class DealtCards(Value, frozen=True):
    """The cards of a hand: each seat's hole cards, or none, and five for each board it may have."""

    holes: tuple[Cards, ...]
    boards: tuple[Cards, ...]

    @classmethod
    def of(cls, setup: Setup) -> "DealtCards":
        deck, end = setup.deck, setup.cards_needed
        if len(deck) < end:
            raise ValueError("the deck is too short for this hand")
        holes = [setup.hole_cards(seat) if has else () for seat, has in enumerate(setup.stacks)]
        starts = range(end - _FULL_BOARD * setup.most_boards, end, _FULL_BOARD)
        return cls(tuple(holes), tuple([deck[start : start + _FULL_BOARD] for start in starts]))


class Middle(Value, frozen=True):
    """Chips from finished rounds: what each seat has staked and had returned, and dead money."""

    stakes: tuple[int, ...]
    returned: tuple[int, ...]
    dead: int


class Hand(Value, frozen=True):
    """
    A hand in progress. Each step returns the next hand and what happened.

    While ``to_act`` names a seat, call ``act``. Otherwise it is the dealer's
    move: call ``advance`` until there is a ``result``. ``boards`` is the cards
    dealt so far to each board.
    """

    setup: Setup
    cards: DealtCards
    street: Street
    betting: Betting
    middle: Middle
    boards: tuple[Cards, ...]
    tabled: bool = False
    result: HandEnded | None = None

    @property
    def to_act(self) -> int | None:
        return self.betting.to_act

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def contenders(self) -> list[int]:
        """The seats that have not folded, from the button's left."""
        in_hand = self.betting.in_hand
        order = clockwise_from(self.setup.positions.button, len(in_hand))
        return [seat for seat in order if in_hand[seat]]

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The pots in the middle, which leave out this street's bets."""
        return build_pots(self.middle.stakes, self.contenders, self.middle.dead)

    @property
    def can_run_twice(self) -> bool:
        """Whether now is the one moment to ask the ``contenders`` if they will run it twice."""
        return self.setup.may_run_twice and len(self.boards) == 1 and self._is_time_to_table

    @property
    def _is_time_to_table(self) -> bool:
        """Whether the betting is over for good, with rivals left and cards to come."""
        stacks = list(compress(self.betting.stacks, self.betting.in_hand))
        if len(stacks) - stacks.count(0) > 1 or len(stacks) == 1:
            return False
        return self.to_act is None and not self.tabled and self.street is not Street.RIVER

    def act(self, seat: int, move: Move, options: Options | None = None) -> Outcome:
        """Make a move, or raise ``IllegalMove``. Pass this turn's ``options`` if they are known."""
        betting, action = self.betting.after(seat, move, options)
        acted = Acted(
            seat,
            self.street,
            action,
            chips=betting.bets[seat] - self.betting.bets[seat],
            bet=betting.bets[seat],
            stack=betting.stacks[seat],
            current_bet=betting.current_bet,
            min_raise=betting.min_raise,
        )
        hand = Hand(self.setup, self.cards, self.street, betting, self.middle, self.boards)
        return hand, (acted,)

    def advance(self, mucked: Sequence[int] = (), *, twice: bool = False) -> Outcome:
        """
        Gather the bets, then table the hands, deal the next street or pay the pots.

        A beaten hand is mucked unasked. ``mucked`` is the seats that give up at
        the showdown whatever they hold, in the order that they do. Pass ``twice`` if all have
        agreed to it while the hand ``can_run_twice``.
        """
        if self.to_act is not None or self.result is not None:
            raise IllegalMove("it is not the dealer's move")
        if twice and not self.can_run_twice:
            raise IllegalMove("the hand cannot be run twice")
        hand, returned = self._gather()
        if self.betting.in_hand.count(True) == 1 or len(self.boards[-1]) == _FULL_BOARD:
            hand, events = hand._pay(mucked)
        elif self._is_time_to_table:
            hand, events = hand._table(2 if twice else 1)
        else:
            hand, events = hand._deal_street()
        return hand, returned + events

    def _gather(self) -> Outcome:
        betting, middle = self.betting, self.middle
        if not any(betting.bets):
            return self, ()
        seat, chips = betting.uncalled()
        stakes = tuple(map(add, middle.stakes, betting.bets))
        returned, stacks = middle.returned, betting.stacks
        if chips:
            stakes = replaced(stakes, seat, stakes[seat] - chips)
            returned = replaced(returned, seat, returned[seat] + chips)
            stacks = replaced(stacks, seat, stacks[seat] + chips)
        betting = betting.replace(stacks=stacks, bets=(0,) * len(stacks), current_bet=0, full_bet=0)
        middle = Middle(stakes, returned, middle.dead)
        hand = Hand(self.setup, self.cards, self.street, betting, middle, self.boards)
        return hand, (BetReturned(seat, chips),) if chips else ()

    def _table(self, runs: int) -> Outcome:
        hands = tuple([(seat, self.cards.holes[seat]) for seat in self._showdown_order()])
        hand = self.replace(tabled=True, boards=self.boards * runs)
        return hand, (HandsTabled(hands, self.pots, runs),)

    def _deal_street(self) -> Outcome:
        """A bomb pot's boards are dealt together. A second run waits until the first is over."""
        boards, pots = self.boards, self.pots
        first = int(len(boards[0]) == _FULL_BOARD)
        out = len(boards[first])
        street = _STREETS[_BOARD_SIZES.index(out) + 1]
        events = []
        for number in range(first, first + self.setup.boards):
            cards = self.cards.boards[number][out : _BOARD_SIZES[street]]
            boards = replaced(boards, number, boards[number] + cards)
            events.append(BoardDealt(street, cards, pots, number))
        betting = Betting.open(
            self.betting.stacks,
            self.betting.bets,
            self.betting.in_hand,
            current_bet=0,
            min_raise=self.setup.min_bet(street),
            after=self.setup.positions.button,
            pot=sum(self.middle.stakes) + self.middle.dead,
            limit=self.betting.limit,
            capped=self.setup.capped,
        )
        if self.tabled:
            # The last player to bet still comes first at the showdown.
            betting = betting.replace(aggressor=self.betting.aggressor)
        hand = Hand(self.setup, self.cards, street, betting, self.middle, boards, self.tabled)
        return hand, tuple(events)

    def _showdown_order(self) -> list[int]:
        """The last to bet or raise shows first; failing that, the first after the button."""
        order, aggressor = self.contenders, self.betting.aggressor
        first = order.index(aggressor) if aggressor in order else 0
        return order[first:] + order[:first]

    def _pay(self, mucked: Sequence[int]) -> Outcome:
        setup, holes, boards, pots = self.setup, self.cards.holes, self.boards, self.pots
        stacks, variant = self.betting.stacks, setup.variant
        showdown = self._showdown_order() if self.betting.in_hand.count(True) > 1 else []
        someone_all_in = any(not stacks[seat] for seat in showdown)
        hands = [show(s, holes[s], boards, variant) for s in showdown if s not in mucked]
        claimed = claims(hands, all_show=someone_all_in)
        paid = [a for at, pot in enumerate(pots) for a in awards(at, pot, claimed, variant, mucked)]
        won = [0] * len(stacks)
        for award in paid:
            for seat, chips in zip(award.winners, award.shares, strict=True):
                won[seat] += chips
        stacks = tuple(map(add, stacks, won))
        result = HandEnded(
            boards[0],
            tuple(showdown),
            tuple([hand for hand in hands if hand.seat in claimed]),
            tuple(paid),
            tuple(won),
            self.middle.returned,
            stacks,
            boards[1] if len(boards) > 1 else (),
            knockouts(pots, paid, stacks) if someone_all_in else (),
        )
        events: tuple[HandEnded | BountyPaid, ...] = (result,)
        for seat in claimed if setup.seven_deuce else ():
            events += bounty(setup.seven_deuce, setup.stacks, result, seat, holes[seat])
        betting = self.betting.replace(stacks=events[-1].stacks)
        middle = Middle((0,) * len(stacks), self.middle.returned, 0)
        return self.replace(betting=betting, middle=middle, result=result), events


def deal(setup: Setup) -> Outcome:
    """Deal the cards and take the forced bets."""
    in_hand = tuple([stack > 0 for stack in setup.stacks])
    if not MIN_SEATS <= sum(in_hand) <= len(in_hand) <= setup.variant.max_seats:
        raise ValueError(
            f"a hand needs {MIN_SEATS} to {setup.variant.max_seats} players with chips"
        )
    nothing = (0,) * len(in_hand)
    stacks, bets, dead = list(setup.stacks), list(nothing), list(nothing)
    events: list[HandEvent] = []
    for seat, kind, due in setup.forced_bets:
        chips = min(due - bets[seat], stacks[seat])
        if chips > 0 or kind is not Forced.LIVE_POST:
            stacks[seat] -= chips
            (bets if kind.is_live else dead)[seat] += chips
            events.append(Posted(seat, kind, chips, stacks[seat]))
    if setup.antes_are_dead:
        middle = Middle(nothing, nothing, sum(dead))
    else:
        middle = Middle(tuple(dead), nothing, 0)
    small, big = setup.positions.small_blind, setup.positions.big_blind
    pot, limit = sum(bets) + sum(dead), setup.variant.limit
    if limit is Limit.POT_LIMIT:
        # Before the flop, the limit is worked out as if both blinds were paid in full.
        pot += max(setup.small_blind - bets[small], 0) + max(setup.big_blind - bets[big], 0)
    betting = Betting.open(
        tuple(stacks),
        tuple(bets),
        in_hand,
        current_bet=max(setup.big_blind, *bets),
        min_raise=setup.min_bet(Street.PREFLOP),
        after=big if setup.straddler is None else setup.straddler,
        pot=pot,
        limit=limit,
        capped=setup.capped,
    )
    if setup.first_street:
        betting = betting.replace(to_act=None, current_bet=0)
    boards = ((),) * setup.boards
    return Hand(setup, DealtCards.of(setup), Street.PREFLOP, betting, middle, boards), tuple(events)
