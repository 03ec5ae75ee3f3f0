"""A PokerTH connection as its login and its seat need it: something to send messages to."""

from abc import abstractmethod
from dataclasses import replace

from pokernet.protocols.connection import Connection
from pokernet.protocols.inbox import Inbox
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.codes import ChatType
from pokernet.protocols.pokerth.translator import Translator
from pokernet.protocols.scheduler import RequestScheduler
from pokernet.room.requests import LoginResult


class Client(Connection[bytes]):
    """The sending side of a PokerTH connection. Its requests are undecoded frames."""

    def __init__(self, scheduler: RequestScheduler, inbox: Inbox, translator: Translator) -> None:
        super().__init__(scheduler, inbox)
        self.dialect = translator.dialect
        self.protocol = self.dialect.name
        self.abilities = self.dialect.abilities
        self.card_key: bytes | None = None
        self.translator = translator
        # The game whose table the client has on its screen, in place of the lobby.
        self.game_shown: int | None = None

    @abstractmethod
    def welcome(self, granted: LoginResult) -> None:
        """The login has succeeded."""

    def say(self, *messages: m.Message) -> None:
        self.send(self.translator.frames(map(self._where_it_shows, messages)))

    def trust_with_token(self) -> None:
        """
        The desktop client saves its session id only when a game starts. To hold
        its name and seat any sooner would lock it out after a dropped line.
        """
        if self.dialect.carries_rejoin and not self.abilities.keeps_token:
            self.abilities = replace(self.abilities, keeps_token=True)
            if self.player is not None:
                self.service.logins.set_abilities(self.player, self.abilities)

    def _where_it_shows(self, message: m.Message) -> m.Message:
        """The browser client puts bot chat in the lobby's box, unless it names a game."""
        if isinstance(message, m.Chat) and message.type is ChatType.BOT:
            return message.replace(game_id=self.game_shown)
        return message
