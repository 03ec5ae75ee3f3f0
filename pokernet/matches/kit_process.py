"""
The process of a kit bot in a match, which is told only what the bot may know.

    python -m pokernet.matches.kit_process FILE

Standard input is a socket to the referee, and each message is a line of JSON. The first says
whether the bot has a ``hand_ended``. Then each ``Question`` with a state gets a ``KitAnswer``.
"""

import gc
import os
import reprlib
import sys
from contextlib import suppress
from typing import BinaryIO, TypeAlias

import msgspec

from pokernet.bots.loading import NotABot, load, print_fault
from pokernet.bots.state import Result, State
from pokernet.rules.moves import Action, Move

# The hands that have ended since the last question, and the state to act on.
Question: TypeAlias = tuple[list[Result], State | None]
# A move, or else the repr of whatever the bot returned.
KitAnswer: TypeAlias = Move | str


def converse(file: str, questions: BinaryIO, answers: BinaryIO) -> None:
    def send(message: KitAnswer | bool) -> None:
        answers.write(msgspec.json.encode(message) + b"\n")
        answers.flush()

    bot, decoder = load(file), msgspec.json.Decoder(Question)
    send(bot.hand_ended is not None)
    for line in questions:
        results, state = decoder.decode(line)
        for result in results:
            bot.tell(result)
        if state is None:
            return
        # If this raises, the referee reports the state.
        send(_answer(bot.act(state)))


def _answer(returned: object) -> KitAnswer:
    if isinstance(returned, Move):
        with suppress(TypeError, ValueError, OverflowError):
            return Move(Action(returned.action), round(returned.to))
    return reprlib.repr(returned).encode(errors="replace").decode()


def main(file: str) -> None:
    # The bot gets an empty standard input, so that nothing it reads or prints can be a message.
    referee = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.argv = [file]
    try:
        with open(referee, "rb", closefd=False) as reader, open(referee, "wb") as writer:
            converse(file, reader, writer)
    except NotABot as error:
        sys.exit(str(error))
    except Exception as error:
        print_fault(error)
        sys.exit(1)


if __name__ == "__main__":
    # What is loaded by now is never freed, so collections can skip it.
    gc.freeze()
    main(sys.argv[1])
