"""One WebSocket: its requests, and the room's news as its messages."""

from collections.abc import Callable
from typing import TypeAlias

from twisted.python.failure import Failure
from twisted.web.websocket import WebSocketTransport

from pokernet.protocols.connection import Connection, Handling
from pokernet.protocols.inbox import Inbox
from pokernet.protocols.scheduler import RequestScheduler
from pokernet.protocols.web import messages, wire
from pokernet.protocols.web.envelope import Envelope
from pokernet.protocols.web.frames import CLOSE_FRAME, PING_FRAME, Json, frame
from pokernet.protocols.web.listing import Listing
from pokernet.room.events import Admitted, News, Removed
from pokernet.room.requests import Abilities, LoginResult, Reason, Refusal, Timer, Token
from pokernet.room.views import Player, TableState

MAX_MESSAGE_BYTES = 8 * 1024
# An admin's may have a list of members in it.
MAX_ADMIN_MESSAGE_BYTES = 192 * 1024
# Proxies cut a socket that has been quiet, nginx after a minute. A ping comes within twice this.
QUIET_SECONDS = 20

Obey: TypeAlias = Callable[["WebConnection", Envelope], Handling]


class WebConnection(Connection[Envelope]):
    """A browser's WebSocket. ``parse`` is Twisted's parser, and ``obey`` answers each request."""

    protocol = "web"
    abilities = Abilities(
        remembers_login=True, shares_links=True, checks_deals=True, shows_cents=True
    )

    def __init__(
        self,
        scheduler: RequestScheduler,
        inbox: Inbox,
        listing: Listing,
        parse: Callable[[bytes], None],
        obey: Obey,
    ) -> None:
        super().__init__(scheduler, inbox)
        self._listing = listing
        self._parse = parse
        self._obey = obey
        self._bytes_since_message = 0
        self._has_said_close = False
        self._is_quiet = True
        self._pings = Timer(self.service.clock)
        self._aside: Token | None = None

    def bytes_arrived(self, data: bytes) -> None:
        if self._has_said_close or not self.is_open:
            return
        self._bytes_since_message += len(data)
        self._parse(data)
        # Pings and empty fragments count too, so neither can go on for ever.
        is_admin = (player := self.speaks_for) is not None and player.is_admin
        most = MAX_ADMIN_MESSAGE_BYTES if is_admin else MAX_MESSAGE_BYTES
        if self._bytes_since_message > most:
            too_long = f"A message can be at most {most} bytes"
            self.dismiss(Refusal(Reason.BAD_INPUT, too_long))

    def finish(self) -> None:
        self._has_said_close = True
        # Nothing may follow a close frame.
        self._outbox.seal()
        super().finish()

    def tell(self, message: wire.Message | Json) -> None:
        self.send(frame(message))

    def tell_session(self, begun: LoginResult) -> None:
        chips_at = self.service.directory.tables_with_chips(begun.player)
        if self.player is not None:
            # Or else its logout would leave it speaking for the other player again.
            self._aside = None
        self.tell(messages.session(begun, chips_at, is_aside=self._aside is not None))

    def stand_aside(self, token: Token) -> bool:
        """Speak for a player who is at a table on another connection. False if they are not."""
        if (player := self.service.logins.look_in(self, token)) is None:
            return False
        self._aside = token
        self._deadlines.note_login()
        self.tell_session(LoginResult(player, token.token))
        return True

    @property
    def speaks_for(self) -> Player | None:
        """Its own player, or the one for whom it stands aside."""
        if self._aside is not None:
            return self.service.logins.connected_with(self._aside)
        return self.player

    def logged_in(self) -> Player:
        return self.speaks_for or self.own_player()

    def own_player(self) -> Player:
        """Refuses a connection that stands aside, as well as one that has not logged in."""
        return super().logged_in()

    def follow_player(self) -> None:
        """Lists go only to those in the lobby, and its chat only to those not in a game."""
        table = self.service.directory.table_of(self.player)
        if self.player is not None and table is None:
            self._listing.add(self)
        else:
            self._listing.discard(self)
        if self.player is not None and (table is None or table.state is not TableState.RUNNING):
            self.service.chat.lobby.subscribe(self)
        else:
            self.service.chat.lobby.unsubscribe(self)

    def _ping_if_quiet(self) -> None:
        if self._is_quiet:
            self.send(PING_FRAME)
        self._is_quiet = True
        self._pings.start(QUIET_SECONDS, self._ping_if_quiet)

    # As a connection to the room.

    def handle(self, request: Envelope) -> Handling:
        if self._aside is not None and self.speaks_for is None:
            self.dismiss(Refusal(Reason.NOT_LOGGED_IN, "Your other connection has closed"))
            return None
        return self._obey(self, request)

    def refuse(self, request: Envelope, refusal: Refusal) -> None:
        self.tell(wire.Refused(request.id, refusal.reason.name.lower(), refusal.message))

    def say_goodbye(self, why: Refusal) -> None:
        self.tell(wire.Goodbye(why.reason.name.lower(), why.message))
        self.send(CLOSE_FRAME)

    def warn_idle(self, seconds_left: int) -> None:
        self.tell(wire.Idle(seconds_left))

    def notify(self, news: News) -> None:
        shared = news.rendered(messages.shared)
        self.send(shared.frames)
        if shared.changes_place and self.player is not None:
            for event in news.events:
                if isinstance(event, Admitted) and news.table is not None:
                    self.send(messages.admitted(news.table, self.player, event))
                    if cash := self.service.cash.status(news.table):
                        self.tell(messages.cash_status(cash))
                    if news.table.asks:
                        self.tell(wire.Asks(news.table.asks))
                    if choices := self.service.house.choices_of(self.player):
                        self.tell(wire.Choices(choices.straddle, choices.run_twice))
                elif isinstance(event, Removed):
                    chips_at = self.service.directory.tables_with_chips(self.player)
                    self.tell(wire.Removed(event.why, [table.id for table in chips_at]))
            self.follow_player()

    def closed(self) -> None:
        self._pings.cancel()
        self._listing.discard(self)

    # As Twisted's WebSocketProtocol. Its transport would frame each copy of a message anew.

    def negotiationStarted(self, transport: WebSocketTransport) -> None:
        pass

    def negotiationFinished(self) -> None:
        self._pings.start(QUIET_SECONDS, self._ping_if_quiet)
        self.open()
        self.tell(messages.hello(self.service.config))

    def textMessageReceived(self, message: str) -> None:
        self._bytes_since_message, self._is_quiet = 0, False
        self.receive(Envelope(message), len(message))

    def bytesMessageReceived(self, data: bytes | bytearray) -> None:
        self.dismiss(Refusal(Reason.BAD_INPUT, "Messages must be text, not binary"))

    def pongReceived(self, payload: bytes) -> None:
        pass

    def connectionLost(self, reason: Failure) -> None:
        self.lost()
