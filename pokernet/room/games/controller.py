"""Runs the hands of one table: one input at a time, each stored before anyone hears of it."""

from collections import deque
from contextvars import Context
from operator import sub
from typing import Protocol, TypeAlias
from weakref import proxy

from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.basics.timer import Timer
from pokernet.room.games.turn_clock import TurnClock
from pokernet.room.outside.environment import Environment
from pokernet.room.play import pacing
from pokernet.room.play.events import LoggedEvent, TurnOpened
from pokernet.room.play.hand_in_play import (
    FoldAbsent,
    HandInPlay,
    Input,
    Play,
    Reply,
    Silence,
    TimeOut,
    no_question,
)
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.question import QUESTION_SECONDS, QuestionAsked
from pokernet.room.play.seats import Occupant, Presence
from pokernet.room.play.showing import Show, with_cards_shown
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.records.games import HandRecord
from pokernet.rules.cards import Card
from pokernet.rules.moves import Move
from pokernet.rules.values import Value


class ControlledTable(Protocol):
    """What a controller asks of its table, and reports to it."""

    settings: Settings

    def occupant(self, seat: int) -> Occupant: ...

    def computer_move(self, seat: int) -> Deferred[Move | None]:
        """Fire with a legal move, or with None if the server is stopping."""

    def standing_answer(self, seat: int) -> bool | None:
        """Whether the seat agrees to run it twice, or None if its player must be asked."""

    @property
    def is_settling(self) -> bool:
        """Whether the last hand may still move chips."""

    def is_owed_chips(self, entry: int) -> bool: ...

    def serve_waiting_move(self, seat: int) -> None:
        """The seat's clock has run out, but a move may have arrived and not yet been read."""

    def pause_after(self, hand: PaidHand) -> float: ...

    # Any writes that these four make share a commit with the step that caused them.

    def bank_used(self, seat: int, seconds: float) -> None: ...

    def turn_missed(self, seat: int) -> None: ...

    def hand_paid(self, hand: PaidHand) -> None: ...

    def bounty_paid(self, gains: tuple[int, ...]) -> None: ...

    def publish(self, events: tuple[LoggedEvent, ...], *, is_deal: bool) -> None:
        """These events are stored, and ``published`` includes them."""

    def hand_finished(self) -> None:
        """The pause after a hand is over, and the controller ``is_idle``."""

    def failed(self) -> None: ...


class _Request(Struct):
    """A player's input, which came at the time ``received``."""

    given: Play | Reply | Show
    done: Deferred[None]
    received: float
    is_taken_back: bool = False


class _Alarm(Value, frozen=True):
    """
    The timer has gone off, or a computer has thought of its ``move``.

    It means nothing if the timer has been set since.
    """

    setting: int
    move: Move | None = None


_Item: TypeAlias = _Request | _Alarm | HandSnapshot


class _Step(Struct):
    """The next state of a hand and the events that lead to it, to be told once ``stored`` fires."""

    hand: HandInPlay | PaidHand
    events: tuple[LoggedEvent, ...]
    stored: Deferred[None]
    is_show: bool = False


class GameController:
    """
    One table's dealer, which plays out each hand that it is given and never starts one itself.

    ``published`` is the latest hand as last stored and told, and is all that may be read.
    """

    _log = Logger()

    def __init__(self, env: Environment, table: ControlledTable, stored: HandRecord) -> None:
        self.published = stored.hand
        self.is_idle = stored.hand is None
        self._env = env
        self._table = table
        self._sequence = stored.sequence
        self._inbox: deque[_Item] = deque()
        self._is_busy = False
        self._timer = Timer(env.clock)
        self._turn_clock = TurnClock(env.clock)
        self._turn_ends: float | None = None
        self._setting = 0
        self._shows_later: dict[int, Card | None] = {}
        self._is_paused = True
        self._is_stopped = False

    @property
    def seconds_left(self) -> float | None:
        """What the clock of an open turn or question shows, if it is running."""
        ends, slack = self._turn_ends, self._table.settings.turn_slack
        return None if ends is None else max(0.0, ends - slack - self._env.clock.seconds())

    @property
    def to_act(self) -> int | None:
        hand = self.published
        return hand.open_turn.seat if isinstance(hand, HandInPlay) and hand.open_turn else None

    @property
    def question(self) -> QuestionAsked | None:
        return self.published.question if isinstance(self.published, HandInPlay) else None

    def deal(self, snapshot: HandSnapshot) -> None:
        self.is_idle = False
        self._put(snapshot)

    def submit(self, given: Play | Reply | Show) -> Deferred[None]:
        """Fire once the input is stored and published, or fail with a ``Refusal``."""
        request = _Request(given, Deferred(), self._env.clock.seconds())
        self._put(request)
        return request.done

    def set_paused(self, paused: bool) -> None:
        """While paused no clock runs and the dealer waits, but an open turn may be taken."""
        if paused != self._is_paused:
            self._is_paused = paused
            self._set_timer()

    def renew_turn_clock(self) -> None:
        """Give the open turn its own seconds again. What it took from the bank stays spent."""
        if isinstance(hand := self.published, HandInPlay):
            self._charge_bank(hand, None)
            self._turn_clock.reset(hand.turns)
            self._set_timer()

    def keep_cards_hidden(self, seat: int) -> None:
        """Take back any wish to show them later, even one that is still in the inbox."""
        self._shows_later.pop(seat, None)
        for item in self._inbox:
            if isinstance(item, _Request) and isinstance(show := item.given, Show) and show.later:
                item.is_taken_back |= show.entry == self._table.occupant(seat).entrant.entry

    def presence_changed(self, seat: int) -> None:
        occupant = self._table.occupant(seat)
        # A client that comes back would not know that it had asked.
        if occupant.presence is not Presence.PRESENT and not occupant.sitting_out:
            self.keep_cards_hidden(seat)
        if seat == self.to_act:
            self._set_timer()

    def review_question(self) -> None:
        """Someone may now have a standing answer, or be unable to give one."""
        if self.question:
            self._set_timer()

    def stop(self) -> None:
        if self._is_stopped:
            return
        self._is_stopped = True
        self._set_timer()
        self._turn_away_inbox()
        # From now on only the table calls, and neither need keep the other alive.
        self._table = proxy(self._table)

    def _put(self, item: _Item) -> None:
        self._inbox.append(item)
        if self._is_stopped:
            self._turn_away_inbox()
        elif not self._is_busy:
            # A game tells of its own writes, so they go on no request's receipt.
            Context().run(self._work)

    def _work(self) -> None:
        """Take items in order, as far as one that has a step to be stored."""
        self._is_busy = True
        while self._inbox:
            item = self._inbox.popleft()
            try:
                step = self._take(item)
            except Exception:
                self._fail(item)
                return
            if step is not None:
                step.stored.addCallback(self._go_on, step, item)
                return
        self._is_busy = False

    def _go_on(self, _: None, step: _Step, cause: _Item) -> None:
        try:
            self._publish(step, cause)
        except Exception:
            self._fail(cause)
        self._work()

    def _fail(self, cause: _Item) -> None:
        self._log.failure("A hand has failed")
        if isinstance(cause, _Request) and not cause.done.called:
            cause.done.errback(Refusal(Reason.INTERNAL_ERROR, "The game has failed"))
        if not self._is_stopped:
            self._table.failed()
        self.stop()

    def _take(self, item: _Item) -> _Step | None:
        """Queue for the store whatever an item leads to, if anything."""
        if isinstance(item, _Request):
            try:
                return self._serve(item)
            except Refusal as refusal:
                item.done.errback(refusal)
                return None
        if isinstance(item, HandSnapshot):
            return self._deal(item)
        return self._on_alarm(item.move) if item.setting == self._setting else None

    def _publish(self, step: _Step, cause: _Item) -> None:
        if not self._is_stopped:
            self.published = step.hand
            # Showing cards does not lengthen the pause after a hand.
            if not step.is_show:
                self._set_timer()
            self._table.publish(step.events, is_deal=isinstance(cause, HandSnapshot))
        if isinstance(cause, _Request):
            if not step.is_show:
                self._env.meter.move_took(self._env.clock.seconds() - cause.received)
            self._answer(cause)

    def _answer(self, request: _Request) -> None:
        if self._is_stopped:
            request.done.errback(_game_is_over())
        else:
            request.done.callback(None)

    def _deal(self, snapshot: HandSnapshot) -> _Step:
        self._shows_later.clear()
        self._sequence += 1
        self._env.store.record_deal(snapshot, self._sequence)
        hand = HandInPlay.deal(snapshot)
        return self._step(hand, [], hand.log)

    def _serve(self, request: _Request) -> _Step | None:
        given, hand = request.given, self.published
        if isinstance(given, Show):
            step = None if request.is_taken_back else self._show(given)
            if step is None:
                self._answer(request)
            return step
        if not isinstance(hand, HandInPlay):
            if isinstance(given, Reply):
                raise no_question()
            raise Refusal(Reason.NOT_YOUR_TURN, "It is not your turn")
        after, events = hand.after(given)
        self._charge_bank(hand, request.received)
        return self._step(after, [given], events)

    def _on_alarm(self, move: Move | None) -> _Step | None:
        hand = self.published
        if not isinstance(hand, HandInPlay):
            self.is_idle = True
            self._table.hand_finished()
            return None
        given = self._dealer_input(hand)
        if given is None and hand.question:
            given = Silence()
        elif given is None:
            assert hand.open_turn is not None
            seat = hand.open_turn.seat
            if move is not None:
                given = Play(seat, move, hand.turns)
            else:
                given = TimeOut()
                self._charge_bank(hand, None)
                self._table.turn_missed(seat)
        after, events = hand.after(given)
        return self._step(after, [given], events)

    def _step(
        self, hand: HandInPlay, inputs: list[Input], events: tuple[LoggedEvent, ...]
    ) -> _Step:
        """Add whatever follows without a pause, and queue it all for the store."""
        while (given := self._input_due_now(hand)) is not None:
            hand, more = hand.after(given)
            inputs.append(given)
            events += more
        store = self._env.store
        if hand.hand.result is None:
            if inputs:
                self._sequence += 1
                store.record_inputs(hand, self._sequence, inputs)
            return _Step(hand, events, store.commit())
        ended = PaidHand.of(hand).sparing(self._table.is_owed_chips)
        paid = with_cards_shown(ended, sorted(self._shows_later.items()))
        store.record_payout(paid, self._sequence)
        self._env.meter.hand_played()
        # Asked for first, so that the result is told before the places that it decides.
        stored = store.commit()
        self._table.hand_paid(paid)
        return _Step(paid, events + paid.log[len(ended.log) :], stored)

    def _show(self, show: Show) -> _Step | None:
        hand = self.published
        seat = show.seat_in(hand)
        if not isinstance(hand, PaidHand):
            self._shows_later[seat] = show.card
            return None
        after, events = hand.after_showing(seat, show.card)
        gains = tuple(map(sub, after.stacks, hand.stacks))
        if any(gains) and not self._table.is_settling:
            raise Refusal(Reason.NOT_ALLOWED, "It is too late to show for the bounty")
        self._env.store.record_payout(after, self._sequence)
        stored = self._env.store.commit()
        if any(gains):
            self._table.bounty_paid(gains)
        return _Step(after, events, stored, is_show=True)

    def _dealer_input(self, hand: HandInPlay) -> Input | None:
        """What the dealer does next, unless it is for a player who is there to decide."""
        if (turn := hand.open_turn) is None:
            return hand.dealer_input(self._table.standing_answer)
        occupant = self._table.occupant(turn.seat)
        if occupant.presence is not Presence.AWAY:
            return None
        if occupant.sitting_out:
            return Play(turn.seat, turn.options.passive, turn.number)
        return FoldAbsent()

    def _input_due_now(self, hand: HandInPlay) -> Input | None:
        if self._is_paused or hand.hand.result is not None:
            return None
        if hand.open_turn is None and self._env.config.pace and pacing.dealer_pause(hand):
            return None
        return self._dealer_input(hand)

    def _charge_bank(self, hand: HandInPlay, when: float | None) -> None:
        if hand.open_turn and (seconds := self._turn_clock.reset(hand.turns, when)):
            self._table.bank_used(hand.open_turn.seat, seconds)

    def _set_timer(self) -> None:
        self._setting += 1
        self._turn_clock.stop()
        self._turn_ends = None
        hand = self.published
        if hand is None or self.is_idle or self._is_paused or self._is_stopped:
            self._timer.cancel()
        elif isinstance(hand, PaidHand):
            is_empty = all(presence is Presence.AWAY for presence in hand.snapshot.presence)
            self._pause(self._table.pause_after(hand), pacing.NOBODY_THERE if is_empty else 0)
        elif hand.open_turn is not None:
            self._time_turn(hand.open_turn)
        elif (question := hand.question) and self._dealer_input(hand) is None:
            self._start_clock(question.number, question.seats, QUESTION_SECONDS, 0)
        else:
            self._pause(pacing.dealer_pause(hand))

    def _pause(self, seconds: float, at_any_pace: float = 0) -> None:
        seconds = max(seconds * self._env.config.pace, at_any_pace)
        self._timer.start(seconds, self._put, _Alarm(self._setting))

    def _time_turn(self, turn: TurnOpened) -> None:
        occupant, settings = self._table.occupant(turn.seat), self._table.settings
        if occupant.presence is Presence.AWAY:
            self._pause(0)
        elif occupant.entrant.computer:
            seconds = pacing.COMPUTER_THINKS * self._env.config.pace
            self._timer.start(seconds, self._ask_computer, turn.seat)
        else:
            allowed = settings.turn_seconds + settings.turn_slack
            self._start_clock(turn.number, (turn.seat,), allowed, occupant.time_bank)

    def _ask_computer(self, seat: int) -> None:
        self._table.computer_move(seat).addCallback(self._computer_answered, self._setting)

    def _computer_answered(self, move: Move | None, setting: int) -> None:
        if move is not None:
            self._put(_Alarm(setting, move))

    def _start_clock(self, turn: int, seats: tuple[int, ...], allowed: float, bank: float) -> None:
        now = self._env.clock.seconds()
        seconds = self._turn_clock.run(turn, allowed, bank, now)
        self._turn_ends = now + seconds
        self._timer.start(seconds, self._run_out, seats)

    def _run_out(self, seats: tuple[int, ...]) -> None:
        table, alarm = self._table, _Alarm(self._setting)
        for seat in seats:
            table.serve_waiting_move(seat)
        self._put(alarm)

    def _turn_away_inbox(self) -> None:
        while self._inbox:
            if isinstance(item := self._inbox.popleft(), _Request):
                item.done.errback(_game_is_over())


def _game_is_over() -> Refusal:
    return Refusal(Reason.NOT_STARTED, "The game is over")
