"""The one object that every listener shares."""

from functools import partial

from twisted.application.service import Service
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from pokernet.room.actions.archive import Archive
from pokernet.room.actions.ask_commands import add_ask_commands
from pokernet.room.actions.asks import AskActions
from pokernet.room.actions.avatars import AvatarActions
from pokernet.room.actions.bookkeeping import Bookkeeping
from pokernet.room.actions.cash import CashActions
from pokernet.room.actions.cash_commands import add_cash_commands
from pokernet.room.actions.chances import ChanceActions
from pokernet.room.actions.chat import Chat
from pokernet.room.actions.chat_commands import ChatCommands
from pokernet.room.actions.complaints import ComplaintActions
from pokernet.room.actions.dealing import DealActions
from pokernet.room.actions.history import HistoryActions
from pokernet.room.actions.hosting import HostActions
from pokernet.room.actions.house import HouseActions
from pokernet.room.actions.house_commands import add_house_commands
from pokernet.room.actions.invitations import InvitationActions
from pokernet.room.actions.leagues import Leagues
from pokernet.room.actions.members import check_holds_no_old_cards
from pokernet.room.actions.operating import CONSOLE, OperatorActions
from pokernet.room.actions.organising import OrganiserActions
from pokernet.room.actions.playing import PlayActions
from pokernet.room.actions.record_reader import RecordReader
from pokernet.room.actions.regulars import RegularActions
from pokernet.room.actions.seating import SeatingActions
from pokernet.room.actions.tournament_commands import add_tournament_commands
from pokernet.room.actions.tournaments import TournamentActions
from pokernet.room.basics.news import Channel
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.events import Hold
from pokernet.room.lobby.directory import Directory
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.outside.environment import Environment
from pokernet.room.people.accounts import Accounts
from pokernet.room.people.avatars import Avatars
from pokernet.room.people.bans import Bans
from pokernet.room.people.gate import Gate
from pokernet.room.people.logins import Logins
from pokernet.room.people.registry import Registry
from pokernet.room.records.room import RoomRecord

HOUSEKEEPING_SECONDS = 1


class PokerService(Service):
    """The room, put together. Starting it brings back whatever ``stored`` holds."""

    _log = Logger()

    def __init__(self, env: Environment, stored: RoomRecord) -> None:
        self.env = env
        self.clock = env.clock
        self.config = env.config
        # Where players open the page, if that is known. A tunnel may change it.
        self.url = env.config.url
        self.lists = Channel()
        self.bans = Bans(env)
        self.gate = Gate(env.config.limits, self.bans)
        self.registry = Registry(env, self.lists)
        self.accounts = Accounts(env)
        self.lobby = LobbyManager(env, self.registry, self.lists)
        self.directory: Directory = self.lobby
        self.seating = SeatingActions(env, self.lobby)
        self.invitations = InvitationActions(env.config.limits, self.lobby)
        self.logins = Logins(
            env,
            self.registry,
            self.accounts,
            self.bans,
            self.gate,
            self.invitations.is_invitation,
            partial(check_holds_no_old_cards, self.lobby),
        )
        self.hosting = HostActions(self.lobby)
        self.play = PlayActions(self.lobby)
        self.chances = ChanceActions(env, self.play)
        self.deals = DealActions(env.store, self.lobby)
        self.commands = ChatCommands(self.registry, self.hosting, self.play)
        reader = RecordReader(env)
        self.cash = CashActions(env, self.lobby, reader)
        self.regulars = RegularActions(self.lobby)
        self.books = Bookkeeping(env, self.lobby, reader)
        add_cash_commands(self.commands, self.cash, self.seating, self.hosting, self.play)
        self.asks = AskActions(self.lobby)
        add_ask_commands(self.commands, self.asks, self.cash, self.seating, self.hosting)
        self.house = HouseActions(self.lobby)
        add_house_commands(self.commands, self.house, self.cash, self.play)
        self.operator = partial(
            OperatorActions,
            env,
            self.registry,
            self.bans,
            self.gate,
            self.logins.watcher,
            self.lobby,
        )
        self.tournaments = TournamentActions(self.lobby, self.seating)
        self.organising = OrganiserActions(self.lobby, self.operator)
        add_tournament_commands(self.commands, self.tournaments)
        self.chat = Chat(env, self.lobby, self.commands)
        self.avatars = Avatars(env)
        self.own_avatar = AvatarActions(self.avatars, self.registry, self.lobby, self.lists)
        self.archive = Archive(env, reader)
        self.leagues = Leagues(env, self.lobby.tournaments, reader)
        self.history = HistoryActions(env, self.lobby, reader)
        self.complaints = ComplaintActions(env)
        self._stored: RoomRecord | None = stored
        self._housekeeping = LoopingCall(lambda: Deferred.fromCoroutine(self._keep_house()))
        self._housekeeping.clock = env.clock
        env.store.watch_health(self._storage_health_changed)

    def startService(self) -> None:
        Service.startService(self)
        if self._stored is not None:
            self._restore(self._stored)
            self._stored = None
        self._housekeeping.start(HOUSEKEEPING_SECONDS, now=False)

    def stopService(self) -> Deferred[None]:
        """Leave what is stored as a crash would, so that there is one way to come back."""
        Service.stopService(self)
        if self._housekeeping.running:
            self._housekeeping.stop()
        self.lobby.suspend()
        closed = self.env.store.close()
        for connection in list(self.gate.connections):
            connection.player = None
            connection.dismiss(Refusal(Reason.SHUTTING_DOWN, "The server is shutting down"))
        return closed

    def population(self) -> int:
        """How many connections, known players and chairs there are, which is what takes memory."""
        chairs = sum(table.settings.seats for table in self.lobby.tables.values())
        return len(self.gate.connections) + len(self.registry.everyone()) + chairs

    def _restore(self, stored: RoomRecord) -> None:
        for ban in stored.bans:
            self.bans.restore(ban)
        players = self.registry.restore(stored.players, stored.last_player)
        self.lobby.restore(stored, players)
        for player in players.values():
            self.registry.forget_if_unused(player)
        if self.lobby.tables:
            self._log.info(
                "Restored {tables} tables, {games} of them in play",
                tables=len(self.lobby.tables),
                games=self.lobby.games_under_way(),
            )

    async def _keep_house(self) -> None:
        # One failure must not end the loop.
        with self._log.failuresHandled("Housekeeping failed"):
            self.registry.expire_tokens()
            self.lobby.tournaments.review()
            await self.logins.watcher.review()

    def _storage_health_changed(self) -> None:
        failing = self.env.store.is_failing
        self.lobby.set_hold(Hold.STORAGE, failing)
        self.operator(CONSOLE).announce(
            "Play is paused because the server cannot save. All that it has confirmed is safe."
            if failing
            else "The server can save again, and play goes on."
        )
