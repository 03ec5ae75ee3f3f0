"""What players may read of finished hands and games."""

from functools import partial

from pokernet.room.actions.record_reader import RecordReader, identity
from pokernet.room.basics.rates import Throttle
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.records import exports
from pokernet.room.records.exports import ExportForm, Replay, Seen
from pokernet.room.records.games import ALL_TIME, Period, Standing, Win
from pokernet.room.records.hands import PlayedHand
from pokernet.rules.values import Value

HANDS_PER_PAGE = 100
STANDINGS_SHOWN = 100
WINS_SHOWN = 100


class OwnHand(Value, frozen=True):
    """A player's hand as a part of a file. In PHH that is one table, numbered ``id``."""

    id: int
    text: str


class Archive:
    """The records that players download: their own hands, the standings and the winners."""

    def __init__(self, env: Environment, reader: RecordReader) -> None:
        self._reader = reader
        self._store = env.store
        self._reads = Throttle(env.clock, env.config.limits.record_reads, "requests for records")

    async def hands_of(
        self,
        player: Player,
        before: int | None = None,
        game: int | None = None,
        form: ExportForm = ExportForm.PHH,
    ) -> list[OwnHand]:
        """
        A page of the player's latest hands, oldest first, with only the cards they saw.

        Pass the first id as ``before`` for the page that precedes it.
        """
        self._reads.spend(player.identity)
        write = partial(_written, form)
        return await self._reader.page(player, before, HANDS_PER_PAGE, game, write)

    async def as_told_to(self, player: Player, before: int | None) -> list[Replay]:
        """The same page of hands, as the events that the player was told."""
        self._reads.spend(player.identity)
        return await self._reader.page(player, before, HANDS_PER_PAGE, None, _as_told)

    async def standings(self, asker: Player | str, period: Period = ALL_TIME) -> list[Standing]:
        """``asker`` is a player or, before login, an address."""
        self._reads.spend(identity(asker))
        return await self._reader.read(asker, self._store.standings, STANDINGS_SHOWN, period)

    async def wins(self, asker: Player | str) -> list[Win]:
        """The latest winners of games, newest first."""
        self._reads.spend(identity(asker))
        return await self._reader.read(asker, self._store.wins, WINS_SHOWN)


def _as_told(hands: list[PlayedHand]) -> list[Replay]:
    return [exports.as_told(hand) for hand in hands[::-1]]


def _written(form: ExportForm, hands: list[PlayedHand]) -> list[OwnHand]:
    return [OwnHand(hand.id, exports.text(hand, form, Seen.OWN)) for hand in hands[::-1]]
