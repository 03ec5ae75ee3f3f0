"""Looking back at hands: a player's lists, replays, links and results."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from pokernet.room.actions.record_reader import RecordReader, identity, owner
from pokernet.room.basics.rates import Throttle
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.outside.environment import Environment
from pokernet.room.people.account_keys import new_key
from pokernet.room.people.players import Player
from pokernet.room.records import exports
from pokernet.room.records.exports import Replay
from pokernet.room.records.hands import OwnGame, PlayedHand, Results
from pokernet.rules.cards import Cards
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant

GAMES_LISTED = 20
HANDS_LISTED = 50

_T = TypeVar("_T")


class ListedHand(Value, frozen=True):
    """A line in a player's list of hands."""

    id: int
    number: int
    began: float
    cards: Cards
    boards: tuple[Cards, ...]
    net: int
    pot: int
    variant: Variant


class HistoryActions:
    """What a player may look back at. Lists are newest first, and go on from ``before``."""

    def __init__(self, env: Environment, lobby: LobbyManager, reader: RecordReader) -> None:
        self._store = env.store
        self._replay: Callable[[PlayedHand], Awaitable[Replay]] = partial(
            env.in_thread, exports.replay
        )
        self._config = env.config
        self._lobby = lobby
        self._reader = reader
        self._reads = Throttle(env.clock, env.config.limits.record_reads, "requests for records")
        self._replays = Throttle(env.clock, env.config.limits.replays, "replays")

    async def games_of(self, player: Player, before: int | None = None) -> list[OwnGame]:
        self._reads.spend(player.identity)
        return await self._reader.read(
            player, self._store.games_of, owner(player), before, GAMES_LISTED
        )

    async def hands_in(
        self, player: Player, game: int, before: int | None = None
    ) -> list[ListedHand]:
        self._reads.spend(player.identity)
        return await self._reader.page(
            player, before, HANDS_LISTED, game, lambda hands: [_listed(hand) for hand in hands]
        )

    async def results_of(self, player: Player, game: int | None = None) -> Results:
        self._reads.spend(player.identity)
        return await self._reader.read(player, self._store.results_of, owner(player), game)

    async def replay(self, player: Player, hand: int) -> Replay:
        return await self._with_hand(player, partial(self._own_hand, player, hand), self._replay)

    async def last_hand(self, player: Player) -> Replay:
        """The last hand that was paid at the table where the player sits or watches."""
        game = self._lobby.own_table(player).game

        async def find() -> PlayedHand:
            if game is not None:
                where = game.number, game.table_number
                if hand := await self._store.last_hand(owner(player), *where):
                    return hand
            raise Refusal(Reason.NOT_STARTED, "No hand has finished at this table yet")

        return await self._with_hand(player, find, self._replay)

    async def share(self, player: Player, hand: int, *, with_cards: bool) -> str:
        """The key of a link to one of the player's hands. Asking again gives the same one."""
        return await self._with_hand(
            player,
            partial(self._own_hand, player, hand),
            lambda own: self._store.share_hand(own, with_cards, new_key()),
        )

    async def shared(self, viewer: Player | None, address: str, key: str) -> Replay:
        if viewer is None and not self._config.is_public:
            raise Refusal(Reason.NOT_LOGGED_IN, "Log in to see this hand")

        async def find() -> PlayedHand:
            if not key.isascii() or (hand := await self._store.shared_hand(key)) is None:
                why = "That link is incomplete, or its hand is no longer kept"
                raise Refusal(Reason.BAD_LINK, why)
            return hand

        return (await self._with_hand(viewer or address, find, self._replay)).replace(id=None)

    async def _with_hand(
        self,
        asker: Player | str,
        find: Callable[[], Awaitable[PlayedHand]],
        use: Callable[[PlayedHand], Awaitable[_T]],
    ) -> _T:
        """Find a hand and use it, in one turn."""
        self._replays.spend(identity(asker))

        async def job() -> _T:
            return await use(await find())

        return await self._reader.read(asker, job)

    async def _own_hand(self, player: Player, hand_id: int) -> PlayedHand:
        hand = await self._store.hand(owner(player), hand_id)
        if hand is None or hand.own is None:
            raise Refusal(Reason.NOT_ALLOWED, "That is not one of your hands, or is no longer kept")
        return hand


def _listed(hand: PlayedHand) -> ListedHand:
    history, result, own = hand.history, hand.history.result, hand.own
    assert own is not None
    cards, net = history.holes[own], history.stacks[own] - history.setup.stacks[own]
    pot, variant = sum(result.won), history.setup.variant
    return ListedHand(hand.id, hand.number, hand.began, cards, result.boards, net, pot, variant)
