"""The lobby manager: opens the tables, and finds them."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Struct

from pokernet.room.basics.choosing import (
    check_settings,
)
from pokernet.room.basics.names import table_name
from pokernet.room.basics.news import Channel
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.games.runner import Runner
from pokernet.room.games.table_game import TableGame
from pokernet.room.lobby.directory import Directory
from pokernet.room.lobby.formats.choice import hosted_table_for
from pokernet.room.lobby.formats.hosted import HostedTable
from pokernet.room.lobby.formats.single import SingleTable
from pokernet.room.lobby.formats.venue import Venue
from pokernet.room.lobby.hall import Hall
from pokernet.room.lobby.restoration import restore
from pokernet.room.lobby.tournaments import Tournaments
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.people.registry import Registry
from pokernet.room.records.room import RoomRecord
from pokernet.room.records.tables import TableSpec
from pokernet.room.tables.access import Access
from pokernet.room.tables.events import Departure
from pokernet.room.tables.status import Hold
from pokernet.room.tables.table import Table


class Running(Struct):
    """A game under way, as a whole and at one table."""

    runner: Runner
    here: TableGame


class LobbyManager(Directory):
    """The directory as the room's actions have it: with the way to each venue and game."""

    def __init__(self, env: Environment, registry: Registry, lists: Channel) -> None:
        hall = self._hall = Hall[Venue](env, registry, lists)
        super().__init__(hall)
        self.games = hall.games
        self.games_under_way = hall.games_under_way
        self.drain = hall.drain
        self.rates = hall.rates
        self.regulars = hall.regulars
        self.waiting_lists = hall.waiting_lists
        self.endings = hall.endings
        self.save_player = registry.save
        self.tournaments = Tournaments(hall)
        registry.observer = self

    def venue(self, table: Table) -> Venue:
        return self._hall.venues[table.id]

    def hosted_venue(self, table: Table) -> HostedTable:
        if isinstance(venue := self.venue(table), HostedTable):
            return venue
        raise Refusal(Reason.NOT_ADMIN, "This table is run by its tournament's organiser")

    def running(self, table: Table) -> Running:
        runner = self.venue(table).running()
        assert table.game is not None
        return Running(runner, runner.tables[table.game.table_number])

    def open(
        self,
        address: str,
        settings: Settings,
        password: str | None,
        *,
        opened_empty: bool = False,
        has_link: bool = False,
        anyone_starts: bool = False,
    ) -> HostedTable:
        """Open a table with nobody at it, within the limits."""
        check_settings(settings)
        access = Access.new(password)
        self._make_room(address, opened_empty=opened_empty)
        table_id = self._hall.next_id()
        name = f"Room {table_id}" if settings.name is None else table_name(settings.name)
        spec = TableSpec(
            id=table_id,
            settings=replace(settings, name=name),
            address=address,
            opened_empty=opened_empty,
            has_link=has_link,
            anyone_starts=anyone_starts,
        )
        return self._open(spec, access)

    def reopen(
        self, address: str, table_id: int, settings: Settings, access: Access
    ) -> HostedTable:
        """Open a regular game's table for another night."""
        self._make_room(address, opened_empty=False)
        spec = TableSpec(id=table_id, settings=settings, address=address, has_link=True)
        return self._open(spec, access)

    def _make_room(self, address: str, *, opened_empty: bool) -> None:
        self.drain.check_is_off()
        self.rates.new_tables.check(address)
        if spare := self._hall.quotas.one_to_give_way(address, opened_empty=opened_empty):
            self.hosted_venue(spare).close("it gave way to a new table")
        self.rates.new_tables.spend(address)

    def _open(self, spec: TableSpec, access: Access) -> HostedTable:
        venue = hosted_table_for(spec.settings)(self._hall, spec, access)
        venue.wait_afresh()
        venue.table.save()
        return venue

    def set_hold(self, hold: Hold, on: bool, table_id: int | None = None) -> None:
        """Hold the game at one table, or every game."""
        if table_id is None:
            self.games.set_hold(hold, on)
        else:
            self.running(self.table(table_id)).runner.set_hold(hold, on)

    def set_draining(self, on: bool) -> None:
        self.drain.set(on)
        self.games.set_draining(on)
        for venue in list(self._hall.venues.values()):
            if isinstance(venue, SingleTable) and venue.table.game is None:
                venue.start_if_full()

    def suspend(self) -> None:
        """Stop every clock, leaving what is stored as it is."""
        for runner in self.games.running.values():
            runner.suspend()
        for venue in *self._hall.venues.values(), *self.tournaments.listed.values():
            venue.suspend()

    def restore(self, room: RoomRecord, players: Mapping[str, Player]) -> None:
        restore(self._hall, self.tournaments, room, players)

    # What the registry reports.

    def connection_lost(self, player: Player) -> None:
        table = self.own_table(player)
        self.venue(table).connection_lost(table, player)

    def logged_out(self, player: Player) -> None:
        table = self.own_table(player)
        self.venue(table).remove(table, player, Departure.ASKED)

    def identity_changed(self, player: Player) -> None:
        for tournament in self.tournaments.entered_by(player):
            tournament.update_entrant(player)
        for runner in self.games.running.values() if player.account else ():
            runner.note_account(player)
        if player.account:
            self.regulars.recognise(player)

    def gone_for_good(self, player: Player) -> None:
        self._hall.waiting_lists.withdraw(player)
        for tournament in self.tournaments.entered_by(player):
            tournament.drop_registration(player)
