"""What the text protocol keeps for a player from a login to its logout."""

from functools import partial

from twisted.python.failure import Failure

from pokernet.protocols.text.forms import LINES, TextForm
from pokernet.protocols.text.game_state import cash_fields, game_state
from pokernet.protocols.text.mailbox import WORTH_TELLING, Mailbox, explain_removal
from pokernet.protocols.text.past_hands import PastHands, own_lines, public_lines
from pokernet.protocols.text.replies import error, ok
from pokernet.protocols.text.turn_waiter import TurnWaiter
from pokernet.protocols.wording import Worded, in_words
from pokernet.room import events as e
from pokernet.room.requests import Refusal
from pokernet.room.views import GameAtTable, Player
from pokernet.service import PokerService

_NOTABLE = WORTH_TELLING | {e.GameEnded, e.PresenceChanged}
_ENDINGS = e.HandEnded, e.CardsShown, e.OneCardShown


class Session:
    """One login on the text protocol: its unread messages and hands, and its wait for a turn."""

    def __init__(self, service: PokerService, form: TextForm, player: Player) -> None:
        self.player = player
        self.mailbox = Mailbox(service.env, form, player)
        self.describe = partial(_describe, service, form, self.mailbox, player)
        table = partial(service.directory.table_of, player)
        expecting = partial(_is_expecting, service, player)
        self.waiter = TurnWaiter(player, table, self.describe, expecting)
        self._past = PastHands()
        self._form = form
        self._service = service

    def with_past(self, reply: bytes | Failure) -> bytes | Failure:
        """A reply with the untold hands, which are owed even if the table has closed."""
        if isinstance(reply, Failure):
            if not isinstance(reply.value, Refusal):
                return reply
            bare = error(reply.value)
            told = self.with_past(bare)
            return reply if told is bare else told
        table = self._service.directory.table_of(self.player)
        # A hand is told once, so it waits while a 7-2 that is shown could change its net.
        is_settling = bool(table and table.game and table.game.is_settling)
        return self._past.add_to(reply, but_last=is_settling)

    def hear(self, news: e.News) -> None:
        table = news.table
        for event in news.rendered(_notable):
            self.mailbox.hear(event, news)
            if isinstance(event, e.EntryEnded):
                (why,) = in_words(event, table)
                self.waiter.entry_ended(event.tournament, why, self._describe_end(event))
            elif isinstance(event, e.WaitEnded):
                self.waiter.removed(in_words(event, table)[0].removesuffix("."))
            if table is None:
                continue
            if isinstance(event, e.Removed) and event.why not in (
                e.Departure.MOVED,
                e.Departure.OUT,
            ):
                self.waiter.removed(explain_removal(event, table))
            elif isinstance(event, _ENDINGS) and not self._form.is_framed:
                assert isinstance(news, e.PlayNews)
                self._note_past(news)
            elif table.game is not None:
                self._follow(event, table.game)
        if table is not None:
            self.waiter.review()

    def _note_past(self, news: e.PlayNews) -> None:
        game = news.table.game
        assert game is not None
        hand = game.number, news.hand.number
        if self._past.ends_with(hand) or any(type(each) is e.HandEnded for each in news.events):
            own = own_lines(game.hand_log(self.player), news.hand.stacks)
            self._past.note(hand, news.rendered(_public_lines), own)

    def _describe_end(self, ended: e.EntryEnded) -> bytes | None:
        """For a player who no longer has a table to look at."""
        if not ended.winners:
            return None
        return ok(
            ("PHASE", "FINISHED"),
            ("TOURNAMENT_ID", ended.tournament),
            ("WINNER_NAME", self._form.name(ended.winners[0])),
            ("DRAWN", len(ended.winners) > 1 or None),
            ("YOUR_PLACE", ended.number),
            ("YOUR_PRIZE", ended.chips),
        )

    def _follow(self, event: object, game: GameAtTable) -> None:
        if isinstance(event, e.GameEnded):
            self.waiter.ended(game)
        elif isinstance(event, e.Placed) and event.entrant.uuid == self.player.uuid:
            self.waiter.busted(game)
        elif isinstance(event, e.PresenceChanged) and event.sitting_out:
            # At a cash table, this is how a player runs out of chips.
            held = game.occupants[event.seat]
            if held and not held.stack and held.entrant.uuid == self.player.uuid:
                self.waiter.busted(game)


def _describe(
    service: PokerService, form: TextForm, mailbox: Mailbox, player: Player, game: GameAtTable
) -> bytes:
    return game_state(game, player, form, len(mailbox), _cash_fields(service, player, game))


def _cash_fields(service: PokerService, player: Player, game: GameAtTable) -> str:
    """How the game stands for the player, if it is at their own cash table."""
    table = service.directory.table_of(player)
    if table is None or table.game is not game or not (cash := service.cash.status(table)):
        return ""
    return cash_fields(cash, game.seat_of(player), service.house.choices_of(player))


def _is_expecting(service: PokerService, player: Player) -> bool:
    is_waiting = service.cash.place_on_list(player) is not None or player.asks_at is not None
    return is_waiting or service.tournaments.awaits_news(player)


def _public_lines(news: e.PlayNews) -> str:
    assert news.table.game is not None
    names = LINES.names(news.hand.entrants)
    return public_lines(news.hand, news.table.game.hand_log(None), names)


def _notable(news: e.News) -> list[object]:
    """Most news is a move, which a client that polls need not hear of."""
    return [event for event in news.events if type(event) in _NOTABLE or isinstance(event, Worded)]
