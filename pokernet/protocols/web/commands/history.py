"""Looking back at hands: lists, results, replays and links."""

from pokernet.protocols.web import play, wire
from pokernet.protocols.web.commands.request import Caller, Request
from pokernet.protocols.web.links import link_to
from pokernet.room.requests import GAMES_LISTED, HANDS_LISTED
from pokernet.room.views import Format, Replay
from pokernet.room.views import hands as records
from pokernet.rules.variants import Variant


class PlayedGame(wire.Shape):
    game: int
    name: str
    format: Format
    variant: str
    started: float
    cents: bool


class OwnGame(PlayedGame):
    hands: int
    net: int
    place: int | None


class OwnGames(wire.Shape):
    games: list[OwnGame]
    more: bool


class ListedHand(wire.Shape):
    id: int
    number: int
    began: float
    cards: list[str]
    board: list[str]
    net: int
    pot: int
    variant: Variant
    second_board: list[str] | None = None


class ListedHands(wire.Shape):
    hands: list[ListedHand]
    more: bool


class Results(records.Totals, frozen=True):
    curve: list[tuple[int, int, float]]
    cents: bool


class Retold(PlayedGame):
    hand: int | None
    began: float
    seat: int | None
    events: list[wire.PlayEvent]
    chances: list[wire.Chances] | None = None


class MyGames(Request):
    before: int | None = None

    async def obey(self, caller: Caller) -> OwnGames:
        games = await caller.service.history.games_of(caller.player, self.before)
        listed = [OwnGame(*_game(own.game), own.hands, own.net, own.place) for own in games]
        return OwnGames(listed, more=len(games) == GAMES_LISTED)


class MyHands(Request):
    game: int
    before: int | None = None

    async def obey(self, caller: Caller) -> ListedHands:
        hands = await caller.service.history.hands_in(caller.player, self.game, self.before)
        listed = []
        for h in hands:
            cards, board, *second = map(play.card_names, (h.cards, *h.boards))
            facts = h.net, h.pot, h.variant
            listed.append(ListedHand(h.id, h.number, h.began, cards, board, *facts, *second))
        return ListedHands(listed, more=len(hands) == HANDS_LISTED)


class MyResults(Request):
    game: int | None = None

    async def obey(self, caller: Caller) -> Results:
        results = await caller.service.history.results_of(caller.player, self.game)
        points = [(at.hands, at.net, round(at.net_blinds, 1)) for at in results.curve]
        totals = results.totals.replace(net_blinds=round(results.totals.net_blinds, 1))
        return Results(**totals.as_dict(), curve=points, cents=results.cents)


class ReplayHand(Request):
    hand: int

    async def obey(self, caller: Caller) -> Retold:
        return _replay(await caller.service.history.replay(caller.player, self.hand))


class LastHand(Request):
    async def obey(self, caller: Caller) -> Retold:
        return _replay(await caller.service.history.last_hand(caller.player))


class ShareHand(Request):
    """A link to a hand. ``page`` is the address at which the asker has the page open."""

    hand: int
    cards: bool = False
    page: str | None = None

    async def obey(self, caller: Caller) -> wire.Link:
        player, page = caller.player, caller.public_page(self.page)
        key = await caller.service.history.share(player, self.hand, with_cards=self.cards)
        return wire.Link(key, page and link_to(page, hand=key))


class SharedHand(Request):
    key: str

    async def obey(self, caller: Caller) -> Retold:
        client = caller.connection
        return _replay(
            await caller.service.history.shared(client.speaks_for, client.address, self.key)
        )


def _game(game: records.PlayedGame) -> tuple[int, str, Format, str, float, bool]:
    settings, name = game.settings, game.settings.name or ""
    return game.number, name, settings.format, settings.variant.title, game.started, settings.cents


def _replay(replay: Replay) -> Retold:
    events = play.retold(replay.started, replay.events)
    chances = [play.chances(each) for each in replay.chances] or None
    return Retold(*_game(replay.game), replay.id, replay.began, replay.viewer, events, chances)
