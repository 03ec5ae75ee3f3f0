"""What a table's host does."""

from pokernet.computer.levels import Level
from pokernet.room.basics.names import name_key
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import GameKind
from pokernet.room.contests.cash_state import StartDealing
from pokernet.room.games.breaks import USUAL_BREAK_MINUTES
from pokernet.room.lobby.formats.cash import CashTable
from pokernet.room.lobby.formats.hosted import HostedTable
from pokernet.room.lobby.formats.single import SingleTable
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.people.players import Player
from pokernet.room.play.seats import with_level
from pokernet.room.tables.table import Table
from pokernet.rules.hand import MIN_SEATS


class HostActions:
    """Running a table: starting its games, choosing its company, and calling its breaks."""

    def __init__(self, lobby: LobbyManager) -> None:
        self._lobby = lobby

    def start(self, player: Player, *, fill: bool = False, level: Level = Level.NORMAL) -> None:
        """Start a game, after filling the empty seats with computers of a level if asked."""
        check_can_save()
        table = self._lobby.own_table(player)
        table.check_member(player)
        if isinstance(venue := self._lobby.venue(table), CashTable):
            _start_dealing(venue, player)
            return
        table.check_waiting()
        assert isinstance(venue, SingleTable)
        if not table.spec.anyone_starts:
            table.check_host(player)
        self._lobby.drain.check_is_off()
        if fill and len(table.members) < table.settings.seats:
            _check_computers_allowed(table)
        elif len(table.members) < MIN_SEATS:
            raise Refusal(Reason.NOT_ENOUGH_PLAYERS, f"A game needs {MIN_SEATS} players")
        venue.start(fill=fill, level=level)

    def add_computer(self, host: Player, level: Level = Level.NORMAL) -> None:
        venue = self._hosted_by(host)
        venue.check_takes_players()
        venue.table.check_has_room()
        _check_computers_allowed(venue.table)
        self._lobby.rates.count_change(host)
        venue.add_computer(level)

    def named_at_table(self, player: Player, name: str) -> Player | None:
        """Looks only at the player's table, since computers' names repeat from one to the next."""
        table = self._lobby.own_table(player)
        present = table.members + table.spectators
        return next((each for each in present if name_key(name) in _names_of(each)), None)

    def kick(self, host: Player, target: Player | None) -> None:
        """The host may remove a player before play, or from a cash game. Else it takes a vote."""
        venue = self._hosted_by(host)
        table = venue.table
        if target is None or target.table_id != table.id or target is host:
            raise Refusal(Reason.NO_SUCH_PLAYER, "That is not another player at this table")
        if table.owner in target.identities:
            raise Refusal(Reason.NOT_ALLOWED, "That is the table's own host, who may be back")
        if target in table.members:
            venue.check_takes_players()
        venue.expel(table, target)

    def hand_over(self, host: Player, heir: Player | None) -> None:
        """Make another player the host for good."""
        venue = self._hosted_by(host)
        table = venue.table
        if heir is None or heir is host or heir not in table.humans or heir not in table.audience:
            raise Refusal(Reason.NO_SUCH_PLAYER, "That is not another person seated and connected")
        if table.owner not in host.identities:
            raise Refusal(Reason.NOT_ALLOWED, "You are only standing in for the table's host")
        self._lobby.rates.count_change(host)
        venue.host_role.give_to(heir)

    def call_break(self, host: Player, minutes: int = USUAL_BREAK_MINUTES) -> None:
        runner = self._hosted_by(host).running()
        self._lobby.rates.count_change(host)
        runner.call_break(host, minutes)

    def end_break(self, host: Player) -> None:
        """End a break, or cancel one that has been called."""
        self._hosted_by(host).running().end_break()

    def still_here(self, player: Player) -> None:
        """A host's sign of life, which puts off their removal from an unstarted table."""
        if (table := self._lobby.table_of(player)) and player is table.host:
            self._lobby.hosted_venue(table).wait_afresh()

    def _hosted_by(self, host: Player) -> HostedTable:
        check_can_save()
        return self._lobby.hosted_venue(self._lobby.table_hosted_by(host))


def _start_dealing(venue: CashTable, host: Player) -> None:
    if not venue.contest.state.awaits_start:
        raise Refusal(Reason.ALREADY_STARTED, "This table deals whenever two players are in")
    venue.table.check_host(host)
    venue.running().submit(StartDealing())


def _names_of(player: Player) -> set[str]:
    shown = player.name if player.is_human else with_level(player.name, player.level)
    return {name_key(player.name), name_key(shown)}


def _check_computers_allowed(table: Table) -> None:
    if table.settings.kind is GameKind.RANKING:
        raise Refusal(Reason.NOT_ALLOWED, "A ranking game has no computer players")
