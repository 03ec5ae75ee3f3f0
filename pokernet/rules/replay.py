"""Play a recorded hand through the rules, and compare the result."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from pokernet.rules.button import Positions
from pokernet.rules.cards import DECK, Card, Cards, format_cards
from pokernet.rules.comparison import compare
from pokernet.rules.events import BoardDealt, HandEnded, HandEvent, HandsTabled, Street
from pokernet.rules.hand import BlindPost, Hand, Outcome, Setup, deal
from pokernet.rules.moves import CALL, CHECK, FOLD, IllegalMove, raise_to
from pokernet.rules.phh import SECOND_BOARD, SECOND_RUN
from pokernet.rules.records import BadRecord, PhhRecord, Step, Verb, refusal
from pokernet.rules.seven_deuce import bounty
from pokernet.rules.values import Value
from pokernet.rules.variants import Limit


class RetoldHand(Value, frozen=True):
    """
    A recorded hand's events, with no card in them that the record does not know.

    ``holes`` is empty for such a hand. The events stop at such a board, or at a ``fault``.
    """

    setup: Setup
    holes: tuple[Cards, ...]
    events: tuple[HandEvent, ...]
    fault: str | None


def replay(record: PhhRecord) -> Decimal:
    """The rake, if every move is legal and any recorded result is right; else ``BadRecord``."""
    return _Replay(record).play()


def retell(record: PhhRecord) -> RetoldHand:
    """As much of a hand as can be played, or ``BadRecord`` if it cannot even be dealt."""
    table, fault = _Replay(record), None
    try:
        table.play()
    except BadRecord as error:
        fault = str(error)
    cards = table.cards
    holes = tuple([tuple(hole) if len(hole) == cards.each else () for hole in cards.holes])
    on_boards = {*cards.board, *cards.second}
    events = []
    for event in table.log:
        if isinstance(event, BoardDealt) and not on_boards.issuperset(event.cards):
            break
        if isinstance(event, HandsTabled):
            event = event.replace(hands=tuple([hand for hand in event.hands if holes[hand[0]]]))
        elif isinstance(event, HandEnded):
            event = event.replace(shown=tuple([hand for hand in event.shown if holes[hand.seat]]))
        events.append(event)
    return RetoldHand(table.hand.setup.replace(deck=()), holes, tuple(events), fault)


class _Cards:
    """All that a record says of the cards, wherever it says it."""

    def __init__(self, record: PhhRecord) -> None:
        self.each = record.variant.hole_cards
        self.holes: list[list[Card]] = [[] for _ in record.stacks]
        self.board: list[Card | None] = []
        dealt = [0] * len(record.stacks)
        for step in record.steps + record.shown_after:
            if step.verb is Verb.DEAL_BOARD:
                self.board += step.cards
                if len(self.board) > 5:
                    raise _refusal(step, "the board has five cards, and is dealt once")
            elif step.cards:
                hole = self.holes[step.seat]
                known = [card for card in step.cards if card is not None]
                if step.verb is Verb.DEAL_HOLE:
                    dealt[step.seat] += len(step.cards)
                    if dealt[step.seat] > self.each:
                        raise _refusal(step, f"a player is dealt {self.each} cards")
                hole += [card for card in known if step.verb is Verb.DEAL_HOLE or card not in hole]
                if len(hole) > self.each:
                    raise _refusal(step, "these are not the cards that were dealt")
        if record.second and not record.is_run_twice and len(record.second) != len(self.board):
            raise BadRecord(f"{SECOND_BOARD} must have as many cards as the first")
        unknown = [None] * (5 - len(record.second)) if record.second else []
        # A second run has the last cards of a board, and a bomb pot's second board the first.
        self.second = (
            [*unknown, *record.second] if record.is_run_twice else [*record.second, *unknown]
        )

    def deck(self) -> tuple[Card, ...]:
        """The deck as ``Setup`` wants it, with spare cards in place of unknown ones."""
        places = [card for hole in self.holes for card in [*hole, *[None] * self.each][: self.each]]
        places += [*self.board, *[None] * 5][:5] + self.second
        counts = Counter(card for card in places if card is not None)
        if twice := [card for card, count in counts.items() if count > 1]:
            raise BadRecord(f"{format_cards(twice[:1])} is dealt twice")
        spare = (card for card in DECK if card not in counts)
        return tuple([next(spare) if card is None else card for card in places])


class _Replay:
    """A hand that follows a record. It pays the pots only at the end, when all mucks are known."""

    def __init__(self, record: PhhRecord) -> None:
        self._record = record
        self.cards = _Cards(record)
        self.log: list[HandEvent] = []
        self._go_on(_deal(record, self.cards.deck()))
        self._begun = False
        self._board_dealt = 0
        self._shown: list[int] = []
        self._mucked: list[int] = []

    def play(self) -> Decimal:
        record = self._record
        for step in record.steps:
            try:
                self._take(step)
            except IllegalMove as error:
                in_cents = record.chip != 1 and step.verb is Verb.BET_OR_RAISE
                unit = f" (in chips of {record.chip:f})" if in_cents else ""
                raise _refusal(step, f"{error}{unit}") from None
        self._finish()
        return compare(record, self.hand)

    def _go_on(self, outcome: Outcome) -> None:
        self.hand: Hand = outcome[0]
        self.log += outcome[1]

    def _take(self, step: Step) -> None:
        if step.verb is Verb.DEAL_HOLE:
            if self._begun:
                raise IllegalMove("hole cards are dealt before play begins")
            return
        self._begun = True
        self._pass_idle_turn(step.seat if step.verb in (Verb.FOLD, Verb.CHECK_OR_CALL) else None)
        if step.verb is Verb.DEAL_BOARD:
            self._deal_board(len(step.cards))
        elif self._board_dealt < len(self.hand.board):
            raise IllegalMove("the flop has three cards")
        elif step.verb in (Verb.SHOW, Verb.MUCK):
            if not self._betting_is_over():
                raise IllegalMove(f"the betting is not over: {self._waiting_for()}")
            (self._shown if step.verb is Verb.SHOW else self._mucked).append(step.seat)
        elif step.seat == self.hand.to_act:
            self._move(step)
        elif not self._is_idle_check(step):
            raise IllegalMove(self._waiting_for())

    def _finish(self) -> None:
        """Pay the pots, if the record goes far enough to say who won them."""
        self._pass_idle_turn(None)
        contenders, second = self.hand.contenders, self._record.second
        mucked = [seat for seat in self._mucked if seat in contenders]
        claims = [seat for seat in contenders if seat not in mucked]
        unknown = [seat for seat in claims if len(self.cards.holes[seat]) < self.cards.each]
        if len(claims) > 1:
            board_known = self._board_dealt == 5 and None not in [*self.cards.board, *second]
            # Cards that stay unknown lose, but only to a hand that was shown.
            if not board_known or (unknown and set(self._shown) <= set(unknown)):
                return
            mucked += unknown
        while self.hand.to_act is None and self.hand.result is None:
            self._advance(mucked)
        if self.hand.result:
            if second and len(self.hand.boards) == 1:
                raise BadRecord(f"it has a {SECOND_RUN}, but no all-in with cards to come")
            self._pay_bounty(self.hand.result)

    def _advance(self, mucked: Sequence[int] = ()) -> None:
        twice, to_come = self.hand.can_run_twice, 5 - len(self.hand.board)
        if twice and len(self._record.second) != to_come:
            raise BadRecord(f"{SECOND_RUN} must have as many cards as were to come: {to_come}")
        self._go_on(self.hand.advance(mucked, twice=twice))

    def _pay_bounty(self, result: HandEnded) -> None:
        """This is not left to the hand, which would take a spare card for an unknown one."""
        record = self._record
        shows = [step for step in record.steps + record.shown_after if step.verb is Verb.SHOW]
        for step in shows:
            hole = tuple(self.cards.holes[step.seat])
            if len(hole) == self.cards.each and (not step.cards or {*step.cards} == {*hole}):
                for paid in bounty(record.seven_deuce, record.stacks, result, step.seat, hole):
                    betting = self.hand.betting.replace(stacks=paid.stacks)
                    self._go_on((self.hand.replace(betting=betting), (paid,)))

    def _move(self, step: Step) -> None:
        if step.verb is Verb.BET_OR_RAISE:
            move = raise_to(int(step.amount / self._record.chip))
        else:
            move = FOLD if step.verb is Verb.FOLD else CALL
        self._go_on(self.hand.act(step.seat, move))

    def _deal_board(self, count: int) -> None:
        self._board_dealt += count
        while len(self.hand.board) < self._board_dealt:
            if self.hand.to_act is not None or len(self.hand.contenders) == 1:
                raise IllegalMove(self._waiting_for())
            self._advance()

    # Records differ on whether a player checks when nobody could call a bet. Either will do.

    def _pass_idle_turn(self, mover: int | None) -> None:
        seat, betting = self.hand.to_act, self.hand.betting
        if seat is None or seat == mover:
            return
        rivals = [other for other in self.hand.contenders if other != seat]
        if all(
            betting.stacks[other] + betting.bets[other] <= betting.bets[seat] for other in rivals
        ):
            self._go_on(self.hand.act(seat, CHECK))

    def _is_idle_check(self, step: Step) -> bool:
        return step.verb is Verb.CHECK_OR_CALL and self._with_chips() == [step.seat]

    def _with_chips(self) -> list[int]:
        return [seat for seat in self.hand.contenders if self.hand.betting.stacks[seat]]

    def _betting_is_over(self) -> bool:
        hand = self.hand
        return hand.to_act is None and (hand.street is Street.RIVER or len(self._with_chips()) < 2)

    def _waiting_for(self) -> str:
        if self.hand.to_act is not None:
            return f"it is p{self.hand.to_act + 1}'s turn"
        if len(self.hand.contenders) == 1:
            return "the hand is over"
        return "the betting is over" if self._betting_is_over() else "the dealer is next"


def _deal(record: PhhRecord, deck: tuple[Card, ...]) -> Outcome:
    """Deal with the last of the largest blinds as the big blind or straddle, the rest as posts."""
    seats = len(record.stacks)
    last = max(range(seats), key=lambda seat: (record.blinds[seat], seat))
    big = last - 1 if _is_straddle(record, last) else last
    small = (big - 1) % seats
    setup = Setup(
        record.stacks,
        Positions(seats - 1, small, big),
        abs(record.blinds[small]),
        abs(record.blinds[big]),
        deck,
        record.antes,
        record.dead_antes,
        record.variant,
        posts=tuple([BlindPost(abs(blind)) for blind in record.blinds]),
        capped=False,
        min_bets=record.min_bets,
        straddler=None if last == big else last,
        first_street=Street.FLOP if _begins_on_the_flop(record) else Street.PREFLOP,
        boards=2 if record.second and not record.is_run_twice else 1,
        may_run_twice=record.is_run_twice,
    )
    hand, posts = deal(setup)
    if record.variant.limit is Limit.POT_LIMIT:
        # Under more straddles, the small blind is among the posts, and it too counts in full.
        earlier = zip(record.blinds[: max(big - 1, 0)], hand.betting.bets, strict=False)
        unpaid = sum(abs(blind) - bet for blind, bet in earlier)
        pot = hand.betting.pot + record.dead_small_blind + unpaid
        hand = hand.replace(betting=hand.betting.replace(pot=pot))
    return hand, posts


def _is_straddle(record: PhhRecord, seat: int) -> bool:
    """Whether a seat pays in full twice the big blind, which comes after a small one."""
    if seat < 2 or record.stacks[seat] - record.antes[seat] < record.blinds[seat]:
        return False
    small, big, own = record.blinds[seat - 2 : seat + 1]
    return 0 < small <= big and own == 2 * big


def _begins_on_the_flop(record: PhhRecord) -> bool:
    """Records of bomb pots differ on whether everyone checks before the flop."""
    first = next((step.verb for step in record.steps if step.verb is not Verb.DEAL_HOLE), None)
    return not any(record.blinds) and first is Verb.DEAL_BOARD


def _refusal(step: Step, cause: str) -> BadRecord:
    return refusal(step.number, step.text, cause)
