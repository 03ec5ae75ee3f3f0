"""The kinds of bot, as the referee sees one during a leg. ``text_bots`` has the last of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import msgspec

from pokernet.bots.dealer import DealtHand
from pokernet.bots.loading import Bot
from pokernet.bots.state import Result, State
from pokernet.matches.clock import Clock, Forfeited
from pokernet.matches.kit_process import KitAnswer
from pokernet.matches.link import Link
from pokernet.matches.played import Conduct
from pokernet.matches.processes import Log
from pokernet.protocols.acpc import HandSoFar

_ANSWERS = msgspec.json.Decoder(KitAnswer)
_MOST_QUOTED = 100


@dataclass
class Sheet:
    """What the referee keeps on one bot through a pairing. It has a log for each leg so far."""

    clock: Clock
    illegal_moves: int = 0
    refusal: str = ""
    logs: list[Log] = field(default_factory=list)

    @property
    def conduct(self) -> Conduct:
        output = "".join([log.text for log in self.logs])
        return Conduct(self.clock.used, self.illegal_moves, output)

    def refuse(self, why: str, hand: DealtHand | None, *, is_move: bool = True) -> None:
        self.illegal_moves += is_move
        self.refusal = f"hand {hand.number}: {why}" if hand else why
        self.logs[-1].add(f"pokernet: {self.refusal}\n".encode())


class Contender(ABC):
    """One bot in one leg. Any method may raise ``Forfeited``."""

    def sit(self) -> None:  # noqa: B027
        """Wait for the bot to be ready to play."""

    @abstractmethod
    def move(self, hand: DealtHand) -> None:
        """Have the bot take the turn that is open."""

    @abstractmethod
    def hand_ended(self, hand: DealtHand) -> None:
        """Note a hand's end. A process hears of it with its next turn, in its own time."""

    def leave(self) -> None:  # noqa: B027
        """Tell the bot whatever is left to tell, and wait for it to go."""


class BuiltIn(Contender):
    """A kit bot of our own, which is trusted in the referee's process and is never late."""

    def __init__(self, seat: int, sheet: Sheet, bot: Bot) -> None:
        self._seat, self._sheet, self._bot = seat, sheet, bot

    def move(self, hand: DealtHand) -> None:
        if refusal := hand.answer(self._bot.act(hand.state())):
            self._sheet.refuse(refusal, hand)
        self._sheet.clock.charge()

    def hand_ended(self, hand: DealtHand) -> None:
        self._bot.tell(hand.result(self._seat))


class _Returned(str):
    """What stands for an answer that is no move, of which only its repr has come."""

    __repr__ = str.__str__


class KitBot(Contender):
    """A Python file, in a ``kit_process``."""

    def __init__(self, seat: int, sheet: Sheet, link: Link) -> None:
        self._seat, self._sheet, self._link = seat, sheet, link
        self._wants_results = False
        self._untold: list[Result] = []

    def sit(self) -> None:
        self._sheet.clock.failure = "did not finish loading"
        self._wants_results = self._link.read_line() == b"true\n"

    def move(self, hand: DealtHand) -> None:
        self._ask(hand.state(self._sheet.clock.seconds_left))
        try:
            answer = _ANSWERS.decode(self._link.read_line())
        except ValueError:
            raise Forfeited("wrote to the referee's socket") from None
        if refusal := hand.answer(_Returned(answer) if isinstance(answer, str) else answer):
            self._sheet.refuse(refusal, hand)

    def hand_ended(self, hand: DealtHand) -> None:
        if self._wants_results:
            self._untold.append(hand.result(self._seat))

    def leave(self) -> None:
        self._ask(None)
        self._link.hang_up()

    def _ask(self, state: State | None) -> None:
        self._link.begin_turn()
        self._link.write(msgspec.json.encode((self._untold, state)) + b"\n")
        self._untold.clear()


class AcpcBot(Contender):
    """A program that speaks the ACPC's protocol."""

    def __init__(self, seat: int, sheet: Sheet, link: Link) -> None:
        self._seat, self._sheet, self._link = seat, sheet, link
        self._hands = self._heard = 0

    def sit(self) -> None:
        while (line := self._link.read_line().strip()).startswith((b"#", b";")) or not line:
            pass
        if not line.startswith(b"VERSION:2."):
            raise Forfeited("was turned away: The first line must be VERSION:2.0.0")
        self._link.close_port()

    def move(self, hand: DealtHand) -> None:
        self._link.begin_turn()
        question = self._tell(hand) + b":"
        # Comments, and answers to any other line, are passed over.
        while not (line := self._link.read_line()).startswith(question):
            if line.startswith(b"MATCHSTATE"):
                why = f"{quoted(line)} was ignored, as it does not repeat the state to act on"
                self._sheet.refuse(why, hand, is_move=False)
        move, is_mended = self._state.move(action := line[len(question) :], hand.options)
        if is_mended:
            played = "the nearest legal raise" if move.to else "a call"
            self._sheet.refuse(f"{quoted(action)} is illegal, and was played as {played}", hand)
        hand.move(move)

    def hand_ended(self, hand: DealtHand) -> None:
        self._tell(hand)
        self._hands, self._heard = self._hands + 1, 0

    def leave(self) -> None:
        self._link.hang_up()

    def _tell(self, hand: DealtHand) -> bytes:
        """Write the lines up to the hand as it stands, and give the last."""
        if not self._heard:
            self._state = HandSoFar(self._hands, hand.hand.setup, self._seat)
        lines = self._state.hear(hand.events[self._heard :])
        self._heard = len(hand.events)
        if result := hand.hand.result:
            for seat in result.showdown:
                self._state.show(seat, hand.hand.cards.holes[seat])
        last = self._state.line
        self._link.write(b"\r\n".join([*lines, last, b""]))
        return last


def quoted(said: bytes) -> str:
    """A bot's words, short enough for a note."""
    return repr(said.strip()[:_MOST_QUOTED].decode(errors="replace"))
