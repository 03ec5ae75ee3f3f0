"""One PokerTH client's connection to the room, in any dialect."""

from collections.abc import Callable
from functools import partial
from weakref import proxy

from pokernet.protocols.connection import Handling
from pokernet.protocols.inbox import Inbox
from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth import refusals, talk
from pokernet.protocols.pokerth.avatars import download
from pokernet.protocols.pokerth.client import Client
from pokernet.protocols.pokerth.dialect import InvalidMessage
from pokernet.protocols.pokerth.hand import move_from, turn_again
from pokernet.protocols.pokerth.listings import player_info
from pokernet.protocols.pokerth.lobby_lists import LobbyLists
from pokernet.protocols.pokerth.login import LoginExchange
from pokernet.protocols.pokerth.seat import Seat, Stage
from pokernet.protocols.pokerth.settings import settings_from
from pokernet.protocols.pokerth.translator import Translator
from pokernet.protocols.pokerth.unlisted import Unlisted
from pokernet.protocols.pokerth.window import Window
from pokernet.protocols.scheduler import RequestScheduler
from pokernet.protocols.wording import Worded, in_words
from pokernet.room import events as e
from pokernet.room.requests import LoginResult, Reason, Refusal
from pokernet.room.views import LoginPolicy, Player, PlayerKind, TableState
from pokernet.rules.hand import MAX_SEATS

# What the desktop client's Join Network Game, which has no lobby, always asks for.
_NETWORK_GAME = 1
_MOST_ANNOUNCED_PLAYERS = 65_535


class PokerTHConnection(Client):
    """A PokerTH client. After login, ``do_X`` handles the message of class X."""

    def __init__(
        self,
        scheduler: RequestScheduler,
        inbox: Inbox,
        translator: Translator,
        lobby_lists: LobbyLists,
    ) -> None:
        super().__init__(scheduler, inbox, translator)
        self._lobby_lists = lobby_lists
        self._unlisted = Unlisted(translator.dialect)
        self._login: LoginExchange | None = LoginExchange(self)
        self._window = Window(proxy(self))
        self._seat: Seat | None = None
        self._is_subscribed = False
        self._auto_leave = False
        self._missed_first_table = False

    def open(self) -> None:
        super().open()
        config, dialect = self.service.config, self.dialect
        # The desktop client asks for a password only if the server says that it takes them.
        kind = c.ServerType.NO_AUTH if config.login is LoginPolicy.OPEN else c.ServerType.AUTH
        players = len(self.service.directory.online) if config.is_public else 0
        players = min(players, _MOST_ANNOUNCED_PLAYERS)
        self.say(m.Announce(dialect.protocol_version, dialect.game_version, 0, kind, players))

    def welcome(self, granted: LoginResult) -> None:
        player, self._login = granted.player, None
        self._missed_first_table = min(self.service.directory.tables, default=0) > _NETWORK_GAME
        if self.dialect.carries_encrypted_cards:
            self.card_key = granted.card_key
        if self.dialect.carries_rejoin:
            self.say(
                m.InitAck(granted.token, player.id, rejoin_game_id=self._game_to_rejoin(player))
            )
            self._subscribe()
            self.service.seating.catch_up(player)
        else:
            self.say(m.InitAck(b"", player.id))
            self._subscribe()
            self.service.seating.resume(player)

    def handle(self, request: bytes) -> Handling:
        try:
            message = self.dialect.decode(request)
        except InvalidMessage as fault:
            self.dismiss(Refusal(Reason.BAD_INPUT, str(fault)))
            return None
        if message is None:
            return None
        if self._login is not None:
            return self._login.hear(message)
        if (do := _HANDLERS.get(type(message))) is None:
            self.dismiss(Refusal(Reason.ALREADY_LOGGED_IN, "That message has no place here"))
            return None
        return do(self, message, self.logged_in())

    def refuse(self, request: bytes, refusal: Refusal) -> None:
        if self.player is None:
            self.say_goodbye(refusal)
            self.close()
            return
        match self.dialect.decode(request):
            case m.MyAction() as move:
                self._reject(move, refusal)
            case m.Message() as message:
                self.say(*refusals.answer(message, refusal))

    def say_goodbye(self, why: Refusal) -> None:
        self.say(refusals.error(why))

    def warn_idle(self, seconds_left: int) -> None:
        self.say(m.TimeoutWarning(c.TimeoutReason.NO_DATA, seconds_left))

    def closed(self) -> None:
        if self._seat is not None:
            self._seat.give_up()
        self._window.stop()
        self._seat = self._login = None

    def notify(self, news: e.News) -> None:
        if not isinstance(news, e.PlayNews):
            self._hear_room(news.events[0], news)
        elif self._seat is not None:
            self._seat.hear_play(news)

    def _hear_room(self, event: object, news: e.News) -> None:
        seat, table = self._seat, news.table
        is_playing = seat is not None and seat.stage is Stage.PLAYING
        if unlisted := self._unlisted.hear(event, table, self.player):
            self.say(*unlisted)
        match event:
            case e.Admitted(spectator) if table is not None:
                if seat:
                    seat.give_up()
                self._seat = Seat(self, self._window, table, is_watching=spectator)
                self._seat.take()
            case e.Starting(filled) if seat:
                seat.starting(filled)
            case e.Reopened() if seat:
                seat.reopened(auto_leave=self._auto_leave)
            case e.Removed(why) if seat and seat.table is table:
                self._seat = None
                seat.removed(why)
            case e.Joined(spectator=False) | e.Left(spectator=False) if seat:
                seat.company_changed(event)
            case _ if isinstance(event, Worded):
                for line in in_words(event, table):
                    if seat and seat.table is table:
                        self._window.keep_notice(line)
                    self.say(*talk.bot_chat(line))
            case e.Said(e.Scope.TABLE, sender) if table and sender in table.spectators:
                self.say(*talk.chat(event, table, private_chat=False))
            case e.Said(e.Scope.WHISPER, target=target) if target is not self.player:
                # The client shows its own whispers unasked.
                pass
            case e.Said(e.Scope.WHISPER) if is_playing:
                # It shows private chat only in the lobby, whose window is now hidden.
                self.say(*talk.chat(event, table, private_chat=False))
            case e.PetitionOpened() | e.PetitionUpdated() | e.PetitionEnded() if not is_playing:
                # It has no table to draw them on.
                pass
            case _:
                self.send(news.rendered(self.translator.room))

    def _subscribe(self) -> None:
        service = self.service
        self._is_subscribed = True
        # The client asks for every name at once.
        names = len(service.directory.online) + MAX_SEATS * len(service.directory.tables)
        self.most_queued = service.config.limits.queued_requests + names
        self.send(self._lobby_lists.snapshot())
        known, player = service.directory, self.logged_in()
        own = [known.table_of(player), *known.tables_with_chips(player)]
        self.say(*self._unlisted.afresh(own))
        service.lists.subscribe(self)
        service.chat.lobby.subscribe(self)

    def _seat_at(self, game_id: int | None) -> Seat:
        if self._seat is None or game_id not in (None, self._seat.table.id):
            raise Refusal(Reason.NOT_AT_TABLE, "You are not at that table")
        return self._seat

    def _seated(self, game_id: int | None) -> Player:
        """The player, who must be at the table that a request names."""
        self._seat_at(game_id)
        return self.logged_in()

    def _game_to_rejoin(self, player: Player) -> int | None:
        known = self.service.directory
        for table in (known.table_of(player), *reversed(known.tables_with_chips(player))):
            if table is None or table.access.is_barred(player):
                continue
            if self.abilities.can_play(table.settings):
                return table.id
        return None

    def _describe(self, player_id: int) -> m.PlayerInfoReply:
        """Someone who is out of this client's game may have left the server altogether."""
        game = self._seat.table.game if self._seat else None
        entrants = (
            {each.entrant.id: each.entrant for each in game.occupants if each} if game else {}
        )
        if (player := self._player(player_id)) is None and (gone := entrants.get(player_id)):
            player = Player(gone.id, gone.uuid, gone.name, PlayerKind.NICK)
        return player_info(player_id, player)

    def _player(self, player_id: int) -> Player | None:
        return self.service.directory.by_id(player_id)

    def _reject(self, move: m.MyAction, refusal: Refusal) -> None:
        """Check street, then turn. Clients ignore a rejection, so an open turn is put again."""
        rejection = refusals.rejection(move, refusal)
        game = self._seat.table.game if self._seat else None
        if game is None or rejection.reason is c.Rejection.INVALID_STATE:
            self.say(rejection)
            return
        view = game.view(self.player)
        if view.result is not None or move.state.value != view.street.value:
            self.say(rejection.replace(reason=c.Rejection.INVALID_STATE))
        elif view.options is None:
            self.say(rejection)
        else:
            self.say(rejection, *turn_again(move.game_id, view))

    # The lobby

    def do_PlayerInfoRequest(self, request: m.PlayerInfoRequest, player: Player) -> None:
        self.say(*(self._describe(each) for each in request.player_ids))

    async def do_AvatarRequest(self, request: m.AvatarRequest, player: Player) -> None:
        image = await self.service.avatars.download(self.address, request.avatar_hash)
        self.say(*download(request.request_id, image))

    def do_SubscriptionRequest(self, request: m.SubscriptionRequest, player: Player) -> None:
        if request.action is c.Subscription.UNSUBSCRIBE:
            self._is_subscribed = False
            self.service.lists.unsubscribe(self)
            self.service.chat.lobby.unsubscribe(self)
        elif not self._is_subscribed:
            self._subscribe()

    def do_ChatRequest(self, request: m.ChatRequest, player: Player) -> None:
        chat = self.service.chat
        if request.game_id is not None:
            self._seat_at(request.game_id)
            chat.say_at_table(player, request.text)
        elif request.player_id is not None:
            chat.whisper(player, self._player(request.player_id), request.text)
        else:
            chat.say_in_lobby(player, request.text)

    def do_ResetTimeout(self, request: m.ResetTimeout, player: Player) -> None:
        self.service.hosting.still_here(player)
        self.service.play.still_here(player)

    # Coming and going

    def do_JoinNewGame(self, request: m.JoinNewGame, player: Player) -> None:
        self.service.seating.create(player, settings_from(request.info), request.password)
        self._auto_leave = request.auto_leave

    def do_JoinExistingGame(self, request: m.JoinExistingGame, player: Player) -> None:
        enter = self.service.seating.watch if request.spectate else self.service.seating.join
        enter(player, self._table_meant_by(request.game_id), request.password)
        self._auto_leave = request.auto_leave

    def _table_meant_by(self, game_id: int) -> int:
        """A client that was never told of table 1 is asking for whichever game is waiting."""
        if game_id != _NETWORK_GAME or not self._missed_first_table:
            return game_id
        tables = self.service.directory.tables.values()
        waiting = (each for each in tables if each.members and each.state is TableState.WAITING)
        return next((each.id for each in waiting if not each.settings.private), game_id)

    def do_RejoinGame(self, request: m.RejoinGame, player: Player) -> None:
        self.service.seating.rejoin(player, request.game_id)
        self._auto_leave = request.auto_leave

    def do_LeaveGame(self, request: m.LeaveGame, player: Player) -> None:
        self.service.seating.leave(self._seated(request.game_id))
        # Someone who asks to go need not wait for a result to finish blinking.
        self._window.close()

    def do_KickPlayer(self, request: m.KickPlayer, player: Player) -> None:
        self.service.hosting.kick(self._seated(request.game_id), self._player(request.player_id))

    def do_InvitePlayer(self, request: m.InvitePlayer, player: Player) -> None:
        self._seat_at(request.game_id)
        self.service.invitations.invite(player, self._player(request.player_id))

    def do_RejectInvitation(self, request: m.RejectInvitation, player: Player) -> None:
        busy = request.reason is c.DeclineReason.BUSY
        self.service.invitations.decline(player, request.game_id, busy=busy)

    # Play

    def do_StartEvent(self, request: m.StartEvent, player: Player) -> None:
        self.service.hosting.start(self._seated(request.game_id), fill=request.fill_with_computers)

    def do_StartEventAck(self, request: m.StartEventAck, player: Player) -> None:
        self._seat_at(request.game_id).acknowledged()

    def do_MyAction(self, request: m.MyAction, player: Player) -> Handling:
        self._seat_at(request.game_id)
        return self.service.play.take_turn(player, partial(move_from, request))

    def do_ShowMyCards(self, request: m.ShowMyCards, player: Player) -> Handling:
        return self.service.play.show_cards(self._seated(None))

    def do_AskKick(self, request: m.AskKick, player: Player) -> None:
        target = self._player(request.player_id)
        self.service.play.propose_kick(self._seated(request.game_id), target)

    def do_VoteKick(self, request: m.VoteKick, player: Player) -> None:
        self.service.play.vote(self._seated(request.game_id), request.vote, request.petition_id)
        self.say(m.VoteKickReply(request.game_id, request.petition_id, c.VoteReply.COUNTED))

    # Reports and moderation

    def do_ReportAvatar(self, request: m.ReportAvatar, player: Player) -> None:
        is_new = self.service.complaints.report_avatar(player, self._player(request.player_id))
        self.say(m.ReportAvatarAck(request.player_id, _report_result(is_new)))

    def do_ReportGame(self, request: m.ReportGame, player: Player) -> None:
        table = self.service.directory.table(request.game_id)
        is_new = self.service.complaints.report_table(player, table)
        self.say(m.ReportGameAck(request.game_id, _report_result(is_new)))

    def do_AdminRemoveGame(self, request: m.AdminRemoveGame, player: Player) -> None:
        self.service.operator(player).close_table(self.service.directory.table(request.game_id))
        self.say(m.AdminRemoveGameAck(request.game_id, c.RemoveResult.ACCEPTED))

    async def do_AdminBanPlayer(self, request: m.AdminBanPlayer, player: Player) -> None:
        await self.service.operator(player).ban_player(self._player(request.player_id))
        self.say(m.AdminBanPlayerAck(request.player_id, c.BanResult.ACCEPTED))


_HANDLERS: dict[type[m.Message], Callable[..., Handling]] = {
    getattr(m, name.removeprefix("do_")): method
    for name, method in vars(PokerTHConnection).items()
    if name.startswith("do_")
}


def _report_result(is_new: bool) -> c.ReportResult:
    return c.ReportResult.ACCEPTED if is_new else c.ReportResult.DUPLICATE
