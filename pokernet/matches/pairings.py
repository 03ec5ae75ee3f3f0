"""Who plays whom, and on what terms. These values pass between processes."""

import hmac
import json
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from enum import Enum
from itertools import combinations
from typing import TypeVar

import msgspec

from pokernet.bots.dealer import SMALL_BLINDS
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant

MAX_NAME_BYTES = 64
MEMORY_MIB = 1024
# Between two names in a file's name. No bot's name may contain it.
VERSUS = ".vs."

_T = TypeVar("_T")


class BotKind(Enum):
    """How a bot is reached."""

    KIT = "kit"
    TEXT = "text"
    ACPC = "acpc"
    COMPUTER = "computer"


class BotSpec(Value, frozen=True):
    """
    A named command. A kit bot's is only its file, and the computer's is its level, if it has one.

    ``version`` is a digest of its program, to tell when that has changed. A bot that was handed
    in has the paths of its ``submission``, and runs in a sandbox, unless a ``fault`` keeps it from
    running at all.
    """

    name: str
    kind: BotKind
    command: tuple[str, ...] = ()
    version: str = ""
    submission: tuple[str, ...] = ()
    fault: str = ""


class Terms(Value, frozen=True, kw_only=True):
    """
    What holds for every pairing of a run.

    ``hands`` counts both legs. A bot has ``budget`` seconds in all, and at most ``timeout`` of
    them to take its seat or make one move. Commands run in ``directory``. A submission may use
    ``memory`` MiB.
    """

    hands: int
    variant: Variant
    budget: float
    timeout: float
    directory: str
    memory: int = MEMORY_MIB

    @property
    def deals(self) -> int:
        return self.hands // 2

    @property
    def small_blind(self) -> int:
        return SMALL_BLINDS[self.variant]

    @property
    def big_blind(self) -> int:
        return 2 * self.small_blind


class Pairing(Value, frozen=True):
    """Two bots, who play every deal twice: in one leg, and then in another with seats swapped."""

    bots: tuple[BotSpec, BotSpec]
    terms: Terms
    deck_key: str

    @property
    def names(self) -> tuple[str, str]:
        return self.bots[0].name, self.bots[1].name

    @property
    def has_computer(self) -> bool:
        return any(bot.kind is BotKind.COMPUTER for bot in self.bots)

    def opponent_of(self, name: str) -> str:
        first, second = self.names
        return second if name == first else first


def caseless(name: str) -> str:
    """Names that are the same without case would share their files on a Mac."""
    return unicodedata.normalize("NFKC", name).casefold()


def as_json(value: Value) -> str:
    """msgspec's own JSON has no way to spell a file name that is not UTF-8."""
    return json.dumps(msgspec.to_builtins(value))


def from_json(text: str | bytes, kind: type[_T]) -> _T:
    return msgspec.convert(json.loads(text), kind)


def deck_key(seed: str, names: tuple[str, str]) -> str:
    """What a pairing's cards come from. It tells nothing of the seed, or of any other pairing."""
    return hmac.new(seed.encode(), "/".join(names).encode(), "sha256").hexdigest()


def round_robin(
    bots: Iterable[BotSpec], terms: Terms, seed: str, against: Collection[str] = ()
) -> Iterator[Pairing]:
    """
    Every pair once or, if any bots are ``against`` the rest, every pair with just one of those.

    Neither the bots' order nor the other bots affect a pair's cards.
    """
    for first, second in combinations(sorted(bots, key=lambda bot: bot.name), 2):
        if not against or (first.name in against) != (second.name in against):
            yield Pairing((first, second), terms, deck_key(seed, (first.name, second.name)))
