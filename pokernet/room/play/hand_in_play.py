"""A hand from its deal to its payout, as a value: a snapshot, plus the inputs since."""

from collections.abc import Callable
from typing import TypeAlias

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.play.events import LoggedEvent, TimedOut, TurnOpened
from pokernet.room.play.question import Answered, QuestionAsked, QuestionClosed
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.rules.hand import Hand, Outcome, deal
from pokernet.rules.moves import FOLD, IllegalMove, Move, TooLarge, TooSmall
from pokernet.rules.values import Value
from pokernet.typed.units import Unit


class _Input(Value, frozen=True, array_like=True):
    """The journal has one of these for every move, so each is stored as a short array."""


class Play(_Input, frozen=True, tag="play"):
    """A move for the turn with this number."""

    seat: int
    move: Move
    turn: int


class OpenTurn(_Input, frozen=True, tag="turn"):
    """The dealer asks the next player to act."""


class Advance(_Input, frozen=True, tag="advance"):
    """The betting is done, and the dealer tables the hands, deals a street or pays the pots."""


class TimeOut(_Input, frozen=True, tag="time out"):
    """The clock of the open turn has run out."""


class FoldAbsent(_Input, frozen=True, tag="absent"):
    """The dealer folds the open turn, as its player is away."""


class OpenQuestion(_Input, frozen=True, tag="ask"):
    """The dealer asks those who are left whether to run it twice."""


class Reply(_Input, frozen=True, tag="reply"):
    """An answer to the question with this number or, with None, to the one that is open."""

    seat: int
    agrees: bool
    turn: int | None = None


class Silence(_Input, frozen=True, tag="silence"):
    """The clock of the open question has run out, which is a no."""


Input: TypeAlias = Play | OpenTurn | Advance | TimeOut | FoldAbsent | OpenQuestion | Reply | Silence
Step: TypeAlias = tuple["HandInPlay", tuple[LoggedEvent, ...]]

_OPEN_TURN, _ADVANCE = OpenTurn(), Advance()
_AGREED = QuestionClosed(True)
_MOVE_REFUSALS: dict[type, Reason] = {
    TooSmall: Reason.BET_TOO_SMALL,
    TooLarge: Reason.BET_TOO_LARGE,
}


class RefusedMove(Refusal):
    """A move that the rules forbid, with its amounts in the unit that the player bets in."""

    def __init__(self, fault: IllegalMove, unit: Unit = Unit.CHIPS) -> None:
        reason = _MOVE_REFUSALS.get(type(fault), Reason.ILLEGAL_MOVE)
        super().__init__(reason, fault.in_words(unit).capitalize())
        self.fault = fault


class HandInPlay(Value, frozen=True):
    """
    A hand being played at a table, which knows nothing of what comes after it.

    ``log`` is its public events so far. ``turns`` counts those opened at the table, and
    ``open_turn`` is the one that awaits a move. An open ``question`` has the seats yet to answer.
    """

    snapshot: HandSnapshot
    hand: Hand
    log: tuple[LoggedEvent, ...]
    turns: int
    open_turn: TurnOpened | None = None
    question: QuestionAsked | None = None

    @classmethod
    def deal(cls, snapshot: HandSnapshot) -> "HandInPlay":
        hand, posts = deal(snapshot.setup)
        return cls(snapshot, hand, posts, snapshot.turns)

    @property
    def pot(self) -> int:
        """All the chips that are in the middle or in front of the players."""
        return sum(self.snapshot.setup.stacks) - sum(self.hand.betting.stacks)

    def dealer_input(self, standing_answer: Callable[[int], bool | None]) -> Input | None:
        """What comes next while no turn is open, or None while someone's answer is awaited."""
        if self.question is not None:
            answers = [(standing_answer(seat), seat) for seat in self.question.seats]
            # A no comes first, as it saves asking the rest.
            given = sorted([(agrees, seat) for agrees, seat in answers if agrees is not None])
            return Reply(given[0][1], given[0][0]) if given else None
        if self.hand.betting.to_act is not None:
            return _OPEN_TURN
        return OpenQuestion() if self._is_time_to_ask else _ADVANCE

    @property
    def _is_time_to_ask(self) -> bool:
        is_decided = self.snapshot.always_twice or type(self.log[-1]) is QuestionClosed
        return not is_decided and self.hand.can_run_twice

    def after(self, given: Input) -> Step:
        """The hand after an input and what happened, or a ``Refusal``."""
        match given:
            case Play():
                return self._play(given)
            case OpenTurn():
                return self._open_turn()
            case Advance():
                is_agreed = self.snapshot.always_twice or self.log[-1] == _AGREED
                return self._moved(self.hand.advance(twice=is_agreed and self.hand.can_run_twice))
            case TimeOut():
                turn = self._awaited_turn()
                hand, events = self.hand.act(turn.seat, turn.options.passive)
                return self._moved((hand, events), TimedOut(turn.seat))
            case FoldAbsent():
                return self._moved(self.hand.act(self._awaited_turn().seat, FOLD))
            case OpenQuestion():
                asked = QuestionAsked(tuple(self.hand.contenders), self.turns + 1)
                return self.replace(turns=asked.number)._asking(asked, asked)
            case Reply():
                return self._reply(given)
            case Silence():
                return self._asking(None, QuestionClosed(False))

    def _reply(self, reply: Reply) -> Step:
        if (question := self.question) is None or reply.seat not in question.seats:
            raise no_question()
        if reply.turn not in (None, self.turns):
            raise Refusal(Reason.STALE_TURN, f"This is turn {self.turns}, not turn {reply.turn}")
        answered = Answered(reply.seat, reply.agrees)
        awaited = tuple([seat for seat in question.seats if seat != reply.seat])
        if reply.agrees and awaited:
            return self._asking(question.replace(seats=awaited), answered)
        return self._asking(None, answered, QuestionClosed(reply.agrees))

    def _asking(self, question: QuestionAsked | None, *events: LoggedEvent) -> Step:
        return self.replace(question=question, log=self.log + events), events

    def _awaited_turn(self) -> TurnOpened:
        if self.open_turn is None:
            raise IllegalMove("no turn is open")
        return self.open_turn

    def _play(self, play: Play) -> Step:
        if self.open_turn is None or play.seat != self.open_turn.seat:
            raise Refusal(Reason.NOT_YOUR_TURN, "It is not your turn")
        if play.turn != self.turns:
            raise Refusal(Reason.STALE_TURN, f"This is turn {self.turns}, not turn {play.turn}")
        try:
            outcome = self.hand.act(play.seat, play.move, self.open_turn.options)
        except IllegalMove as error:
            raise RefusedMove(error) from None
        return self._moved(outcome)

    def _open_turn(self) -> Step:
        hand, seat = self.hand, self.hand.betting.to_act
        if seat is None or self.open_turn is not None:
            raise IllegalMove("there is no turn to open")
        turn = TurnOpened(seat, hand.street, self.turns + 1, hand.betting.options())
        events = (turn,)
        return HandInPlay(self.snapshot, hand, self.log + events, turn.number, turn), events

    def _moved(self, outcome: Outcome, *cause: TimedOut) -> Step:
        hand, events = outcome[0], cause + outcome[1]
        return HandInPlay(self.snapshot, hand, self.log + events, self.turns), events


def no_question() -> Refusal:
    return Refusal(Reason.NOT_YOUR_TURN, "You are not being asked whether to run it twice")
