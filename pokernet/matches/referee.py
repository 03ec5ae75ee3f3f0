"""
The process that plays one pairing.

It reads the pairing from standard input, and stops if that is closed. It writes the hands,
gzipped, to the descriptor that is its argument. On standard output it writes a line with the count
of hands now and then, and at last one with what was ``Played``.
"""

import gc
import gzip
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from random import Random
from threading import Thread
from typing import Any, TextIO

import msgspec

from pokernet.bots.dealer import Dealer, DealtHand
from pokernet.bots.loading import as_bot
from pokernet.computer.levels import Level
from pokernet.matches import doorway, kit_process
from pokernet.matches.clock import Clock, Forfeited
from pokernet.matches.contenders import AcpcBot, BuiltIn, Contender, KitBot, Sheet
from pokernet.matches.link import Link
from pokernet.matches.pairings import BotKind, BotSpec, Pairing, as_json, from_json
from pokernet.matches.played import Conduct, Forfeit, Played
from pokernet.matches.processes import BotProcess, Log, adopt_orphans, end_session
from pokernet.matches.sandbox import wrapped
from pokernet.matches.text_bots import LOBBY, TextBot
from pokernet.rules.moves import FOLD
from pokernet.rules.phh import fields

LAST_OUTPUT_LINES, LAST_OUTPUT_CHARACTERS = 30, 3000

_PROGRESS_SECONDS = 0.5
_to_json = msgspec.json.Encoder().encode
_CONTENDERS: dict[BotKind, Callable[[int, Sheet, Link], Contender]] = {
    BotKind.KIT: KitBot,
    BotKind.TEXT: TextBot,
    BotKind.ACPC: AcpcBot,
}


class Referee:
    """Plays both legs of a pairing, and keeps its score. ``progress`` is told the hands so far."""

    def __init__(
        self, pairing: Pairing, histories: TextIO, progress: Callable[[int], None]
    ) -> None:
        terms = pairing.terms
        self._pairing = pairing
        self._histories = histories
        self._progress = progress
        self._dealer = Dealer.of(pairing.deck_key, 2, variant=terms.variant)
        # By lot, or a bot's seat would tell it whether its opponent's name comes before its own.
        self._bots = Random(f"{pairing.deck_key} seats").sample(pairing.bots, 2)
        self._first = self._bots.index(pairing.bots[0])
        self._sheets = [Sheet(Clock(terms.budget, terms.timeout)) for _ in self._bots]
        self._nets, self._fair_nets = [0] * terms.deals, [0.0] * terms.deals
        self._awaited = 0
        self._hand: DealtHand | None = None

    def play(self) -> Played:
        try:
            for leg in 0, 1:
                with ExitStack() as clearing_up:
                    clearing_up.callback(end_session, os.getpid())
                    self._play_leg(leg, clearing_up)
        except Forfeited as error:
            return Played(self._pairing, [], [], self._conduct(), self._forfeit(str(error)))
        return Played(self._pairing, self._nets, self._fair_nets, self._conduct())

    def _play_leg(self, leg: int, clearing_up: ExitStack) -> None:
        self._hand, deals = None, self._pairing.terms.deals
        contenders = []
        for seat, bot in enumerate(self._bots):
            sheet = self._await(seat, "never connected and took its seat")
            sheet.logs.append(Log())
            if bot.kind is BotKind.COMPUTER:
                contenders.append(self._computer(seat))
            else:
                link = clearing_up.enter_context(closing(self._start(bot, sheet)))
                contenders.append(_CONTENDERS[bot.kind](seat, sheet, link))
            contenders[seat].sit()
        for deal in range(deals):
            hand = self._hand = self._dealer.deal(deal + 1, leg, hand=leg * deals + deal + 1)
            while (to_act := hand.to_act) is not None:
                self._await(to_act, "did not move")
                contenders[to_act].move(hand)
            for contender in contenders:
                contender.hand_ended(hand)
            self._nets[deal] += hand.nets[self._first]
            self._fair_nets[deal] += hand.adjusted_nets()[self._first]
            self._keep(hand.number, self._fields(hand))
            self._progress(hand.number)
        for contender in contenders:
            with suppress(Forfeited):
                contender.leave()

    def _await(self, seat: int, failure: str) -> Sheet:
        self._awaited, sheet = seat, self._sheets[seat]
        sheet.clock.start(failure)
        return sheet

    def _computer(self, seat: int) -> Contender:
        # It needs numpy, which a pairing of other bots may never load.
        from pokernet.computer.player import Computer

        bot = self._bots[seat]
        level = Level(bot.command[0]) if bot.command else Level.HARD
        player = Computer(level, Random(f"{self._pairing.deck_key} {bot.name}"))
        return BuiltIn(seat, self._sheets[seat], as_bot(player))

    def _start(self, bot: BotSpec, sheet: Sheet) -> Link:
        terms, has_port = self._pairing.terms, bot.kind is not BotKind.KIT
        if has_port:
            # Linux counts descriptors in passing for each user, against the sender's limit on open
            # files. Under a bot's limit, its opponent could keep the port from being handed over.
            lobby = str(LOBBY) if bot.kind is BotKind.TEXT else ""
            door = [sys.executable, "-I", "-S", doorway.__file__, lobby]
            command = wrapped(bot, terms, bot.command, first=door)
        else:
            # With -P, no file beside the bots can stand in for a module.
            kit = [sys.executable, "-P", "-m", kit_process.__name__]
            command = wrapped(bot, terms, [*kit, *bot.command])
        try:
            process = BotProcess(command, terms.directory, sheet.logs[-1])
        except OSError as error:
            raise Forfeited(f"could not be started: {error}") from None
        return Link(process, sheet.clock, has_port=has_port)

    def _fields(self, hand: DealtHand) -> dict[str, Any]:
        history = hand.history([bot.name for bot in self._bots])
        return fields(history) | {"_deal": (hand.number - 1) % self._pairing.terms.deals + 1}

    def _keep(self, number: int, history: dict[str, Any]) -> None:
        """Whole numbers, printable text and arrays of them are the same in JSON as in TOML."""
        # A TOML writer would take a tenth of a hand's time.
        lines = [f"{key} = {_to_json(value).decode()}\n" for key, value in history.items()]
        self._histories.write(f"[{number}]\n{''.join(lines)}\n")

    def _conduct(self) -> tuple[Conduct, Conduct]:
        return self._sheets[self._first].conduct, self._sheets[1 - self._first].conduct

    def _forfeit(self, cause: str) -> Forfeit:
        name, sheet = self._bots[self._awaited].name, self._sheets[self._awaited]
        forfeit = Forfeit(name, cause, _last_lines(sheet.logs[-1].text), refusal=sheet.refusal)
        if (hand := self._hand) is None:
            return forfeit
        forfeit = forfeit.replace(hand=hand.number, state=str(hand.state()))
        # Only a finished hand has fields, so it is folded and the fold is left out.
        hand.move(FOLD)
        unfinished = self._fields(hand) | {"_forfeit": name}
        del unfinished["actions"][-1], unfinished["finishing_stacks"]
        self._keep(hand.number, unfinished)
        return forfeit


def _last_lines(output: str) -> str:
    return "\n".join(output[-LAST_OUTPUT_CHARACTERS:].strip().splitlines()[-LAST_OUTPUT_LINES:])


def _main(pairing: Pairing, descriptor: int) -> None:
    due = 0.0

    def progress(hands: int) -> None:
        nonlocal due
        if (now := time.monotonic()) > due:
            due = now + _PROGRESS_SECONDS
            print(hands, flush=True)

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit("it was told to stop"))
    Thread(target=stop_at_end_of_input, daemon=True).start()
    with open(descriptor, "wb") as file, gzip.open(file, "wt", 1, "utf-8") as histories:
        played = Referee(pairing, histories, progress).play()
    print(as_json(played), flush=True)


if __name__ == "__main__":
    adopt_orphans()
    # What is loaded by now is never freed, so collections can skip it.
    gc.freeze()
    try:
        _main(from_json(sys.stdin.readline(), Pairing), int(sys.argv[1]))
    finally:
        end_session(os.getpid())
