"""Running the server: what its operator, and accounts with admin rights, can see and do."""

from collections import Counter
from dataclasses import dataclass
from typing import Final, Literal

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pokernet.room.actions.leagues import LeagueActions
from pokernet.room.actions.members import MemberActions
from pokernet.room.actions.results import ResultActions
from pokernet.room.basics.names import chat_text
from pokernet.room.basics.news import News
from pokernet.room.basics.notices import Announcement, Notice, What
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.outside.environment import Environment
from pokernet.room.people.account_watcher import AccountWatcher
from pokernet.room.people.bans import Bans, range_covers
from pokernet.room.people.gate import Gate
from pokernet.room.people.players import Player
from pokernet.room.people.registry import Registry
from pokernet.room.records.leagues import THE_OPERATOR
from pokernet.room.records.people import Account, Ban, BanKind
from pokernet.room.tables.status import Hold
from pokernet.room.tables.table import Table
from pokernet.typed.times import DAY_SECONDS

LONGEST_BAN_SECONDS = 100 * 365 * DAY_SECONDS
# Whoever runs commands on the server's own machine, and so needs no account.
CONSOLE: Final = "console"


def check_is_admin(player: Player) -> None:
    if not player.is_admin:
        raise Refusal(Reason.NOT_ADMIN, "That is for the server's admins")


@dataclass(frozen=True)
class OperatorActions:
    """Made for one request, and only for someone who has the right, so no method checks it."""

    _env: Environment
    _registry: Registry
    _bans: Bans
    _gate: Gate
    _watcher: AccountWatcher
    _lobby: LobbyManager
    _who: Player | Literal["console"]
    _log = Logger()

    def __post_init__(self) -> None:
        if self._who != CONSOLE:
            check_is_admin(self._who)

    def log(self, deed: str, **fields: object) -> None:
        """Log a deed with who did it. Give users' text as a field, as in ``"kicked {name!r}"``."""
        who = "The console" if self._who == CONSOLE else f"The admin {self._who.name!r}"
        self._log.info("{who} " + deed, who=who, **fields)

    @property
    def members(self) -> MemberActions:
        return MemberActions(self._env, self._bans, self._watcher, self._account, self.log)

    @property
    def results(self) -> ResultActions:
        return ResultActions(self._env.store, self._account, self.log)

    @property
    def is_paused(self) -> bool:
        return Hold.OPERATOR in self._lobby.games.holds

    @property
    def leagues(self) -> LeagueActions:
        by = THE_OPERATOR if self._who == CONSOLE else self._who.name
        return LeagueActions(self._env, by, self.log)

    def status(self) -> dict[str, object]:
        return {
            "login": self._env.config.login.value,
            "players": len(self._registry.online),
            "connections": Counter(connection.protocol for connection in self._gate.connections),
            "tables": len(self._lobby.tables),
            "games": self._lobby.games_under_way(),
            "tournaments": len(self.tournaments()),
            "paused": self.is_paused,
            "draining": self._lobby.drain.is_on,
            "storage_failing": self._env.store.is_failing,
        }

    def players(self) -> list[Player]:
        """The people who are connected, or away with a seat."""
        everyone = self._registry.everyone()
        return [each for each in everyone if each.is_human and (each.connection or each.table_id)]

    def tables(self) -> list[Table]:
        return sorted(self._lobby.tables.values(), key=lambda table: table.id)

    def tournaments(self) -> list[ScheduledTournament]:
        return self._lobby.tournaments.unfinished()

    def bans(self) -> list[Ban]:
        return self._bans.current()

    def kick(self, player: Player) -> None:
        """Put a player off the server. They may log in again."""
        self._check_can_save()
        self.log("kicked {name!r}", name=player.name)
        self._registry.log_out(player, Refusal(Reason.KICKED, "You were kicked from the server"))

    async def ban(
        self, kind: BanKind, target: str, seconds: int | None = None, reason: str = ""
    ) -> tuple[Ban, int]:
        """Add a ban, by default for good. Returns it, and how many players it has put out."""
        if seconds is not None and not 0 < seconds <= LONGEST_BAN_SECONDS:
            raise Refusal(Reason.BAD_INPUT, "A ban must end in the future, and within 100 years")
        found = None if kind is BanKind.ADDRESS else await self._env.store.account(target)
        if kind is BanKind.ACCOUNT and not found:
            raise Refusal(Reason.NO_SUCH_PLAYER, f"There is no account {target!r}")
        # Only the console could lift a ban that left no admin able to log in.
        if self._who != CONSOLE:
            check_is_admin(self._who)
            if found and found[0].admin:
                raise Refusal(Reason.NOT_ALLOWED, f"{found[0].name} is an admin: demote them first")
            if kind is BanKind.ADDRESS and range_covers(target, self._who.address):
                raise Refusal(Reason.NOT_ALLOWED, "That would ban your own address")
        self._check_can_save()
        until = None if seconds is None else self._env.wall_time() + seconds
        ban = self._bans.add(kind, target, until, reason and chat_text(reason))
        self.log("banned the {kind} {target!r}", kind=kind.value, target=ban.target)
        online = len(self._registry.online)
        for player in self._registry.everyone():
            try:
                if player.is_human:
                    self._bans.check(player.address, player.name, account=bool(player.account))
            except Refusal as refusal:
                self._registry.log_out(player, refusal)
        for connection in list(self._gate.connections):
            try:
                self._bans.check(connection.address)
            except Refusal as refusal:
                connection.dismiss(refusal)
        return ban, online - len(self._registry.online)

    async def ban_player(self, player: Player | None) -> None:
        if player is None:
            raise Refusal(Reason.NO_SUCH_PLAYER, "That player is not here")
        if not player.is_human or player.is_admin:
            raise Refusal(Reason.NOT_ALLOWED, "A computer or an admin cannot be banned this way")
        await self.ban(BanKind.ACCOUNT if player.account else BanKind.NAME, player.name)

    def unban(self, kind: BanKind, target: str) -> Ban:
        self._check_can_save()
        ban = self._bans.remove(kind, target)
        self.log("lifted the ban on {target!r}", target=ban.target)
        return ban

    def announce(self, text: str, *, urgent: bool = False) -> int:
        """Tell every connected player, wherever they are, and return how many that is."""
        online = self._registry.online.values()
        news: News[None] = News((Announcement(chat_text(text), urgent),))
        # The server's own announcements come as the console's.
        if self._who != CONSOLE:
            self.log("announced {text!r}", text=chat_text(text))
        news.deliver(player.connection for player in online if player.connection)
        return len(online)

    def set_paused(self, on: bool, table_id: int | None = None) -> None:
        """Pause or resume the game at one table, or every game."""
        self._check_can_save()
        self._lobby.set_hold(Hold.OPERATOR, on, table_id)
        what = "every game" if table_id is None else f"table {table_id}"
        self.log("{verb} {what}", verb="paused" if on else "resumed", what=what)

    def close_table(self, table: Table) -> None:
        self._check_can_save()
        if number := table.tournament:
            why = f"Table {table.id} is part of tournament {number}: close the tournament instead"
            raise Refusal(Reason.NOT_ALLOWED, why)
        self.log("closed table {table}, {name!r}", table=table.id, name=table.name)
        table.publish(Notice(What.CLOSED_BY_ADMIN))
        self._lobby.hosted_venue(table).close("an admin closed it")

    def close_tournament(self, number: int) -> None:
        self._check_can_save()
        tournaments = self._lobby.tournaments
        tournaments.cancel(tournaments.numbered(number), "the server's admin closed it")
        self.log("cancelled tournament {number}", number=number)

    def set_draining(self, on: bool) -> None:
        """While this is on no game may start, and cash games end after the hand."""
        if on != self._lobby.drain.is_on:
            self._lobby.set_draining(on)
        elif not on:
            raise Refusal(Reason.NOT_ALLOWED, "The server is not draining")

    def clear_wins(self) -> Deferred[None]:
        """Start the list of winners afresh. Standings and hands are kept."""
        self.log("cleared the list of winners")
        return self._env.store.clear_wins(self._env.wall_time())

    def checkpoint(self) -> Deferred[None]:
        return self._env.store.checkpoint()

    @property
    def _account(self) -> Account | None:
        return None if self._who == CONSOLE else self._who.account

    def _check_can_save(self) -> None:
        # Whoever is mending the disk may have to act meanwhile.
        if self._who != CONSOLE:
            check_can_save()
