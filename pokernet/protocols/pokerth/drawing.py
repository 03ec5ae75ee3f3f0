"""A game as one client has drawn it, and the messages that keep the drawing true."""

from collections.abc import Iterator

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.dialect import Dialect
from pokernet.room.events import Acted, BoardDealt, Forced, HandEnded, HandStarted, Posted
from pokernet.room.views import Presence
from pokernet.rules.moves import Action

DEAD_MONEY = (Forced.ANTE, Forced.DEAD_POST)


class Drawing:
    """
    The seats that a client was given at a game's start, and the stacks that it shows in them.

    It can add no seat, and never deals again to one that has begun a hand with no chips. A hand
    that needs either does not fit. ``hands`` is its own count, which it checks its cards against.
    """

    __slots__ = (
        *("_dialect", "_game", "_hand", "_is_in_hand", "_payers", "_stacks"),
        *("dead_money", "hands", "ids"),
    )

    def __init__(
        self, game: int, dialect: Dialect, hand: HandStarted, *, as_new_game: bool
    ) -> None:
        self.ids = {chair: each.id for chair, each in enumerate(hand.entrants) if each}
        # The client drops a GameStartRejoin that counts no hands.
        self.hands = 0 if as_new_game else max(hand.number - 1, 1)
        self.dead_money = 0
        self._game = game
        self._dialect = dialect
        self._hand = hand
        # By chair. In a hand that fits, a chair that is not drawn has 0.
        self._stacks = hand.stacks
        self._is_in_hand = False
        # The bet and the stack of each chair that has paid and not folded, before the flop.
        self._payers: dict[int, tuple[int, int]] = {}

    @property
    def in_play(self) -> set[int]:
        """The ids of the seats that have chips, or had when the open hand began."""
        return {player for chair, player in self.ids.items() if self._stacks[chair]}

    def fits(self, hand: HandStarted) -> bool:
        if self._is_in_hand:
            return False
        is_unchanged = hand.stacks == self._stacks and hand.entrants == self._hand.entrants
        return is_unchanged or all(
            self._stacks[chair] and self.ids[chair] == hand.entrant(chair).id
            for chair, stack in enumerate(hand.stacks)
            if stack
        )

    def game_start(self) -> m.Message:
        if not self.hands:
            return m.GameStart(self._game, self._dealer, tuple(self.ids.values()))
        stacks = [m.PlayerMoney(player, self._stacks[chair]) for chair, player in self.ids.items()]
        return m.GameStartRejoin(self._game, self._dealer, self.hands, tuple(stacks))

    def every_stack(self) -> list[m.Message]:
        return [self._restate(chair, 0, self._stacks[chair]) for chair in self.ids]

    def begin(
        self, hand: HandStarted, cards: tuple[int, ...], encrypted: bytes | None
    ) -> list[m.Message]:
        """Start a hand that fits. The client is given its cards one way, or not at all."""
        before, self._stacks = self._stacks, hand.stacks
        self.hands += 1
        self._hand, self._is_in_hand, self._payers = hand, True, {}
        states = tuple([_seat_state(hand, chair) for chair in self.ids])
        # The client takes twice this for the smallest bet. What each blind pays comes later.
        half_a_bet = min((hand.big_blind + 1) // 2, self._dialect.max_small_blind)
        card1, card2 = cards or (None, None)
        messages: list[m.Message] = [
            m.HandStart(self._game, half_a_bet, card1, card2, encrypted, states, self._dealer)
        ]
        messages += [
            self._restate(chair, 0, stack)
            for chair, stack in enumerate(hand.stacks)
            if stack and stack != before[chair]
        ]
        if not hand.stacks[hand.positions.small_blind]:
            # The client crashes without a small blind, so a dead one is posted as no chips.
            chair = self._chair_near(hand.positions.small_blind)
            messages.append(self._restate(chair, 0, hand.stacks[chair], c.GameState.SMALL_BLIND))
        return messages

    def ended(self, result: HandEnded) -> None:
        self._stacks = result.stacks
        self._is_in_hand = False

    def count_dead_money(self, event: object) -> Iterator[m.Message]:
        """
        What must go ahead of this event for the pot to include antes and dead posts.

        The client's pot is the sum of the bets, so one player's is raised as they are gathered.
        """
        match event:
            case Posted(chair, kind, chips, stack) if self._stacks[chair]:
                bet, _ = self._payers.get(chair, (0, 0))
                if kind in DEAD_MONEY:
                    self.dead_money += chips
                self._payers[chair] = bet if kind in DEAD_MONEY else bet + chips, stack
            case Acted(chair, action=Action.FOLD):
                self._payers.pop(chair, None)
            case Acted(chair, bet=bet, stack=stack):
                self._payers[chair] = bet, stack
            case BoardDealt() | HandEnded() if self.dead_money:
                # The deepest stack, since restating a bet wipes an "All-In" label.
                chair, (bet, stack) = max(self._payers.items(), key=lambda each: each[1][1])
                dead, self.dead_money = self.dead_money, 0
                yield self._restate(chair, bet + dead, stack)

    @property
    def _dealer(self) -> int:
        return self.ids[self._chair_near(self._hand.positions.button)]

    def _chair_near(self, chair: int) -> int:
        """This chair or, if it is not drawn, the nearest before it that is."""
        if chair in self.ids:
            return chair
        return max((each for each in self.ids if each < chair), default=max(self.ids))

    def _restate(
        self, chair: int, bet: int, stack: int, state: c.GameState = c.GameState.PREFLOP
    ) -> m.Message:
        """A move that is no move sets a bet and a stack, and leaves no line in the log."""
        player, big = self.ids[chair], self._hand.big_blind
        return m.ActionDone(self._game, player, state, c.PlayerAction.NONE, bet, stack, big, big)


def _seat_state(hand: HandStarted, chair: int) -> c.SeatState:
    if not hand.stacks[chair]:
        return c.SeatState.BROKE
    return c.SeatState.PLAYING if hand.presence[chair] is Presence.PRESENT else c.SeatState.AWAY
