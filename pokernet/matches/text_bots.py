"""A bot of the text protocol in a match, where it has a table to itself and no room."""

import secrets
from uuid import uuid4

from pokernet.bots.dealer import DealtHand
from pokernet.matches.clock import Forfeited
from pokernet.matches.contenders import Contender, Sheet, quoted
from pokernet.matches.link import Link
from pokernet.protocols.text.moves import MOVES, amount_in, check_turn, move_meant
from pokernet.protocols.text.past_hands import PastHands, own_lines, public_lines
from pokernet.protocols.text.replies import OK, error, ok
from pokernet.protocols.text.requests import (
    HEADER,
    MAX_REQUEST_BYTES,
    Request,
    parse_pairs,
    split_command,
)
from pokernet.protocols.text.state import table_state
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.play.events import TurnOpened
from pokernet.room.play.hand_in_play import HandInPlay, RefusedMove
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.scores import Score
from pokernet.room.play.seats import Entrant, Occupant, Presence
from pokernet.room.play.snapshot import HandSnapshot, NamedResult
from pokernet.room.play.view import Lineup, private_events, view
from pokernet.rules.events import Acted
from pokernet.rules.moves import IllegalMove
from pokernet.typed.units import Unit

LOBBY = 1
COMMANDS = "LOGIN", "JOIN_LOBBY", "WAIT_TURN", "GET_GAME_STATE", *MOVES, "PING"
MOST_REFUSALS_A_TURN = 1000

_LEAVING = "LEAVE_LOBBY", "LOGOUT", "QUIT"
_PRESENT = (Presence.PRESENT,) * 2


class _Table:
    """A leg as the bot in one seat sees it. Its opponent has no name of its own."""

    def __init__(self, seat: int, name: str) -> None:
        other = "rival" if name.lower() == "opponent" else "opponent"
        self.past = PastHands()
        self._seat = seat
        self._names = (other, name) if seat else (name, other)
        self._entrants = tuple(
            [Entrant(at, at + 1, "", each, None, False) for at, each in enumerate(self._names)]
        )
        self._hands = self._turns = 0
        self._nets = [0, 0]
        self._last: PaidHand | None = None

    def turn(self, hand: DealtHand) -> int:
        """The number of the turn that is open, or that would be next."""
        return self._turns + 1 + [*map(type, hand.events)].count(Acted)

    def note(self, hand: DealtHand) -> None:
        """A hand has ended."""
        snapshot, log = self._snapshot(hand), tuple(hand.events)
        self._hands, self._turns = snapshot.number, self.turn(hand) - 1
        self._nets = [had + net for had, net in zip(self._nets, hand.nets, strict=True)]
        self._last = PaidHand(snapshot, log, self._turns)
        own = own_lines((*private_events(snapshot, self._seat), *log), snapshot.setup.stacks)
        public = public_lines(snapshot.started, log, self._names)
        self.past.note((LOBBY, self._hands), public, own)

    def in_play(self, hand: DealtHand, seconds_left: float, is_framed: bool) -> bytes:
        turn = TurnOpened(self._seat, hand.hand.street, self.turn(hand), hand.options)
        latest = HandInPlay(self._snapshot(hand), hand.hand, tuple(hand.events), turn.number, turn)
        return self._state(latest, (None, None), seconds_left, is_framed)

    def at_end(self, is_framed: bool) -> bytes:
        assert self._last is not None
        places = tuple([1 if net >= 0 else 2 for net in self._nets])
        return self._state(self._last, places, None, is_framed)

    def _snapshot(self, hand: DealtHand) -> HandSnapshot:
        return HandSnapshot(
            game=LOBBY,
            table=1,
            number=self._hands + 1,
            entrants=self._entrants,
            presence=_PRESENT,
            setup=hand.hand.setup,
            turns=self._turns,
            began=0,
            previous=NamedResult(self._last.result, self._names) if self._last else None,
        )

    def _state(
        self,
        latest: HandInPlay | PaidHand,
        places: tuple[int | None, ...],
        seconds_left: float | None,
        is_framed: bool,
    ) -> bytes:
        setup, winner = latest.snapshot.setup, places.index(1) if 1 in places else None
        occupants = [
            Occupant(entrant, stack, Presence.PRESENT, False, place, 0)
            for entrant, stack, place in zip(self._entrants, setup.stacks, places, strict=True)
        ]
        is_over = winner is not None
        return table_state(
            view(latest, Lineup(tuple(occupants), not is_over, winner, is_over), self._seat),
            tuple([Score(net, self._hands, setup.big_blind) for net in self._nets]),
            lambda entrant: entrant.name,
            is_framed=is_framed,
            seconds_left=seconds_left,
        )


class TextBot(Contender):
    """
    A program that speaks the text protocol, as far as ``COMMANDS``.

    Its requests are read only while it is awaited, so any of them may wait as WAIT_TURN does.
    """

    def __init__(self, seat: int, sheet: Sheet, link: Link) -> None:
        self._seat, self._sheet, self._link = seat, sheet, link
        self._table: _Table | None = None
        self._hand: DealtHand | None = None
        self._is_seated = self._is_over = self._has_looked = self._is_framed = False

    def sit(self) -> None:
        self._is_framed = self._link.peek(1) == b"\0"
        while not self._is_seated:
            self._serve()
        self._link.close_port()
        self._link.flush()

    def move(self, hand: DealtHand) -> None:
        self._link.begin_turn()
        self._hand, self._has_looked = hand, False
        most = self._sheet.illegal_moves + MOST_REFUSALS_A_TURN
        while self._hand is not None:
            self._serve()
            if self._sheet.illegal_moves == most:
                raise Forfeited(f"made {MOST_REFUSALS_A_TURN:,} illegal moves in one turn")
        # If it has already asked for its next turn, one write will do for both replies.
        if not self._link.unread.strip():
            self._link.flush()

    def hand_ended(self, hand: DealtHand) -> None:
        assert self._table is not None
        self._table.note(hand)

    def leave(self) -> None:
        self._is_over, self._has_looked = True, False
        self._link.begin_last_words()
        while True:
            self._serve()

    def _serve(self) -> None:
        request_id, payload = self._next_request()
        name = ""
        try:
            name, rest = split_command(payload)
            reply = self._obey(name, rest)
        except Refusal as refusal:
            is_move = name in MOVES and refusal.reason is not Reason.NOT_YOUR_TURN
            # Any other request may hold a password.
            said = f"{quoted(payload)} was refused: " if name in MOVES else ""
            self._sheet.refuse(said + refusal.message, self._hand, is_move=is_move)
            if is_move:
                self._sheet.clock.failure = "made no legal move"
            reply = error(refusal)
        self._link.write(HEADER.pack(len(reply), request_id) + reply if self._is_framed else reply)

    def _next_request(self) -> tuple[int, bytes]:
        if self._is_framed:
            length, request_id = HEADER.unpack(self._link.read(HEADER.size))
            if length <= MAX_REQUEST_BYTES:
                return request_id, self._link.read(length)
        else:
            while not (line := self._link.read_line().strip()):
                pass
            if len(line) <= MAX_REQUEST_BYTES:
                return 0, line
        raise Forfeited(f"sent a request of over {MAX_REQUEST_BYTES} bytes")

    def _obey(self, name: str, rest: str) -> bytes:
        if name in _LEAVING:
            if self._is_over:
                return OK
            raise Forfeited(f"left the table, with {name}")
        if name not in COMMANDS:
            why = f"{name[:40]} is not a command in pokernet match. Use {', '.join(COMMANDS)}"
            raise Refusal(Reason.NOT_ALLOWED, why)
        request = parse_pairs(rest)
        if name == "PING":
            return OK
        if name == "LOGIN":
            return self._log_in(request)
        if self._table is None:
            raise Refusal(Reason.NOT_LOGGED_IN, "Log in first, with LOGIN USERNAME=name")
        if name == "JOIN_LOBBY":
            if request.number("ID", None) != LOBBY:
                raise Refusal(Reason.NO_SUCH_TABLE, f"Take your seat with JOIN_LOBBY ID={LOBBY}")
            self._is_seated = True
            return OK
        if name in MOVES:
            return self._play(self._table, name, request)
        return self._look(self._table, is_wait=name == "WAIT_TURN")

    def _log_in(self, request: Request) -> bytes:
        if self._is_seated:
            raise Refusal(Reason.ALREADY_LOGGED_IN, "You are already logged in")
        name = request.values.get("USERNAME", "").strip() or "bot"
        self._table = _Table(self._seat, name)
        return ok(("USERNAME", name), ("ID", str(uuid4())), ("TOKEN", secrets.token_hex(16)))

    def _look(self, table: _Table, *, is_wait: bool) -> bytes:
        if self._hand is not None:
            state = table.in_play(self._hand, self._sheet.clock.seconds_left, self._is_framed)
        elif self._is_over and not (is_wait and self._has_looked):
            state = table.at_end(self._is_framed)
        else:
            raise Refusal(Reason.NOT_AT_TABLE, "You are not in a lobby")
        self._has_looked |= is_wait or not self._is_over
        return table.past.add_to(state) if is_wait and not self._is_framed else state

    def _play(self, table: _Table, name: str, request: Request) -> bytes:
        # One that was sent before the bot had seen this turn was meant for an earlier one.
        if (hand := self._hand) is None or not self._has_looked:
            raise Refusal(Reason.NOT_YOUR_TURN, "It is not your turn until WAIT_TURN says so")
        amount = amount_in(name, request, Unit.CHIPS)
        check_turn(request, table.turn(hand))
        try:
            hand.move(move_meant(name, amount, hand.options, is_framed=self._is_framed))
        except IllegalMove as fault:
            raise RefusedMove(fault) from None
        self._hand = None
        return OK
