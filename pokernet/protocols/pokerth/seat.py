"""One client's place at a table, and the part of the table's news that is its own."""

from collections.abc import Sequence
from enum import Enum, auto

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.cards import encrypt_cards
from pokernet.protocols.pokerth.client import Client
from pokernet.protocols.pokerth.drawing import DEAD_MONEY, Drawing
from pokernet.protocols.pokerth.hand import play_messages, replayed
from pokernet.protocols.pokerth.talk import bot_chat
from pokernet.protocols.pokerth.translator import left_reason, petition_start, petition_update
from pokernet.protocols.pokerth.window import Window
from pokernet.room import events as e
from pokernet.room.requests import Timer
from pokernet.room.views import PlayerKind, Table, TableState

# A turn that is announced while the client is still drawing the board is lost on it.
BOARD_ANIMATION_SECONDS = 2
# What the box that brings a guest back counts down from. It needs some number.
SITTING_OUT_SECONDS = 900
# A player with no chips must be sent two cards all the same.
_NO_CARDS = (0, 0)
_DEALS = e.GameStarted, e.HandStarted


class Stage(Enum):
    """How far the client has come, which lags the table when it enters a running game."""

    # Its window still shows the last result, from this table or another.
    ARRIVING = auto()
    WAITING = auto()
    REJOINING = auto()
    AWAITING_DEAL = auto()
    PLAYING = auto()


class Seat:
    """
    A client at a table, as a player or a spectator.

    When a hand does not fit the seats that it has drawn, it is taken out of the game and put back.
    """

    __slots__ = (
        *("_client", "_drawing", "_is_watching", "_player", "_timer", "_window"),
        *("stage", "table"),
    )

    def __init__(self, client: Client, window: Window, table: Table, *, is_watching: bool) -> None:
        self.table = table
        self.stage = Stage.ARRIVING
        self._client = client
        self._window = window
        self._player = client.logged_in()
        self._is_watching = is_watching
        self._drawing: Drawing | None = None
        self._timer = Timer(client.service.clock)

    def take(self) -> None:
        if self._window.seconds_busy:
            self._enter_later()
        else:
            self._enter()

    def give_up(self) -> None:
        self._timer.cancel()

    def removed(self, why: e.Departure) -> None:
        self.give_up()
        if self._window.seconds_busy:
            self._window.after_result(self._window.close, why)
        else:
            self._window.close(why)

    def starting(self, filled: bool) -> None:
        if self.stage is Stage.ARRIVING:
            self._enter()
        if not self._is_watching:
            self.stage = Stage.AWAITING_DEAL
            self._window.forget_notices()
            self._client.say(m.StartEvent(self.table.id, fill_with_computers=filled))

    def acknowledged(self) -> None:
        if self.stage is Stage.REJOINING and self.table.state is TableState.RUNNING:
            self._catch_up()
        else:
            self._client.service.seating.report_ready(self._player)

    def reopened(self, *, auto_leave: bool) -> None:
        # A client that waits for a game to begin can get out only by leaving.
        is_stranded = self.stage in (Stage.REJOINING, Stage.AWAITING_DEAL)
        if self.stage is Stage.PLAYING:
            # The game had no winner that the client knows, and EndOfGame must name one.
            self._enter_later()
        elif is_stranded:
            self.stage = Stage.WAITING
        if auto_leave or (is_stranded and not self._is_watching):
            self._timer.start(0, self._client.service.seating.leave, self._player)

    def company_changed(self, event: e.Joined | e.Left) -> None:
        """Another player has sat down or left."""
        if self.stage is Stage.ARRIVING:
            return
        if isinstance(event, e.Left):
            self._window.note_left(event.player.id, left_reason(event.why))
            if self._drawing and event.player.id in self._drawing.in_play:
                self._client.say(*bot_chat(f"{event.player.name} has left the table."))
        self._list_players()

    def hear_play(self, news: e.PlayNews) -> None:
        client, drawing = self._client, self._drawing
        if (
            drawing
            and not drawing.dead_money
            and (told := news.rendered(client.translator.betting))
        ):
            client.send(told)
        elif isinstance(first := news.events[0], _DEALS):
            self._dealt(news.hand, news.events)
        elif drawing is None:
            pass
        elif drawing.dead_money or (isinstance(first, e.Posted) and first.kind in DEAD_MONEY):
            self._tell_each(drawing, news.hand, news.events)
        else:
            client.send(news.rendered(client.translator.play))
            for event in news.events:
                self._follow(drawing, event)

    def _enter_later(self) -> None:
        self.stage, self._drawing = Stage.ARRIVING, None
        self._window.after_result(self._enter)

    def _enter(self) -> None:
        table = self.table
        self.stage = Stage.WAITING
        self._window.open(table, self._player, is_watching=self._is_watching)
        if table.state is not TableState.RUNNING or table.game is None or not table.game.is_dealt:
            return
        if self._is_watching:
            self._catch_up()
        elif (view := table.game.view(None)).result is None and self._can_draw(view.started):
            # Between hands it is asked at the next deal: that may be far off, and once it has
            # been asked it cannot leave.
            self._ask_to_rejoin()

    def _can_draw(self, hand: e.HandStarted) -> bool:
        """
        A player's client draws the table around its own seat, so it must have one.

        It may also have come during a bomb pot, or the last hand of another game.
        """
        if hand.bomb_boards or hand.variant not in self._client.abilities.variants:
            return False
        return self._is_watching or self._player.id in [each.id for each in hand.entrants if each]

    def _ask_to_rejoin(self) -> None:
        self.stage = Stage.REJOINING
        self._client.say(m.StartEvent(self.table.id, c.StartType.REJOIN))

    def _dealt(self, hand: e.HandStarted, events: Sequence[object]) -> None:
        """Begin a hand from its first events, and the game too if the client has yet to."""
        if self._drawing is not None:
            if self._drawing.fits(hand) and self._can_draw(hand):
                self._window.forget_notices()
                self._begin_hand(self._drawing, hand, events)
            else:
                self._enter_later()
        elif self.stage in (Stage.ARRIVING, Stage.REJOINING) or not self._can_draw(hand):
            pass
        elif self.stage is Stage.WAITING and not self._is_watching:
            self._ask_to_rejoin()
        else:
            self._begin_game(hand, events)

    def _catch_up(self) -> None:
        game = self.table.game
        self.stage = Stage.AWAITING_DEAL
        if game is None or (view := game.view(self._player)).result is not None:
            return
        self._dealt(view.started, view.log)
        if self._drawing is not None:
            self._tell_each(self._drawing, view.started, list(replayed(view)))
            if view.board and not self._is_watching:
                self._timer.start(BOARD_ANIMATION_SECONDS, self._repeat_own_turn)

    def _repeat_own_turn(self) -> None:
        game = self.table.game
        if self._drawing is not None and game is not None and game.to_act is self._player:
            state = c.GameState(game.view(None).street)
            self._client.say(m.PlayersTurn(self.table.id, self._player.id, state))

    def _begin_game(self, hand: e.HandStarted, events: Sequence[object]) -> None:
        client, window, game = self._client, self._window, self.table.game
        assert game is not None
        # GameStart gives every seat the table's starting chips, and a spectator ignores it.
        stacks = {stack for stack, each in zip(hand.stacks, hand.entrants, strict=True) if each}
        is_new = (
            hand.number == 1 and stacks == {self.table.settings.chips} and not self._is_watching
        )
        drawing = self._drawing = Drawing(self.table.id, client.dialect, hand, as_new_game=is_new)
        self.stage = Stage.PLAYING
        # The client seats everyone whom it lists.
        window.list_only(drawing.ids.values())
        client.say(drawing.game_start())
        client.game_shown = self.table.id
        if is_new and window.has_played and client.dialect.carries_rejoin:
            # The browser client would keep the last loser at 0. The desktop ignores these.
            client.say(*drawing.every_stack())
        window.has_played = True
        self._begin_hand(drawing, hand, events)
        window.repeat_notices()
        if tally := game.tally:
            client.say(petition_start(tally, self.table.id), petition_update(tally, self.table.id))
        if not self._is_watching:
            client.trust_with_token()
            if (own := game.view(self._player).own) and own.sitting_out:
                self._offer_way_back()

    def _begin_hand(self, drawing: Drawing, hand: e.HandStarted, events: Sequence[object]) -> None:
        own = [event.cards for event in events if isinstance(event, e.HoleCardsDealt)]
        cards, key, encrypted = own[0] if own else _NO_CARDS, self._client.card_key, None
        if self._is_watching:
            cards = ()
        elif key is not None:
            encrypted = encrypt_cards(key, self._player.id, self.table.id, drawing.hands + 1, cards)
            cards = ()
        messages = drawing.begin(hand, cards, encrypted)
        self._list_players()
        self._client.say(*messages)

    def _list_players(self) -> None:
        """The browser client declares victory once all its opponents have left, chips or not."""
        in_play = self._drawing.in_play if self._drawing else ()
        self._window.list_only([*[member.id for member in self.table.members], *in_play])

    def _tell_each(self, drawing: Drawing, hand: e.HandStarted, events: Sequence[object]) -> None:
        client = self._client
        for event in events:
            client.say(*drawing.count_dead_money(event))
            client.say(*play_messages(event, self.table.id, hand, client.dialect))
            self._follow(drawing, event)

    def _follow(self, drawing: Drawing, event: object) -> None:
        match event:
            case e.HandEnded():
                drawing.ended(event)
                self._window.show_result()
            case e.PresenceChanged(chair, sitting_out=True):
                if drawing.ids.get(chair) == self._player.id:
                    self._offer_way_back()
            case e.GameEnded(winner) if winner and winner.id in drawing.ids.values():
                self._client.say(m.EndOfGame(self.table.id, winner.id))
                self._client.game_shown = None
                self.stage, self._drawing = Stage.WAITING, None
                self._list_players()

    def _offer_way_back(self) -> None:
        """A guest cannot type /back, but the OK button of this warning sends ResetTimeout."""
        if self._player.kind is PlayerKind.GUEST and self._client.abilities.guests_sit_in:
            self._client.say(m.TimeoutWarning(c.TimeoutReason.SITTING_OUT, SITTING_OUT_SECONDS))
