"""Making a table, coming to one, and leaving it."""

from pokernet.room.basics.choosing import (
    check_settings,
)
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.receipts import check_can_save, without_receipt
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import GameKind, Settings
from pokernet.room.contests.entries import Entry
from pokernet.room.lobby.formats.choice import hosted_table_for
from pokernet.room.lobby.formats.single import SingleTable
from pokernet.room.lobby.formats.venue import Wishes
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.tables.access import check_may_play
from pokernet.room.tables.events import Departure
from pokernet.room.tables.table import Table, TableState


class SeatingActions:
    """How players get to tables and away from them. Each is at one table at a time."""

    def __init__(self, env: Environment, lobby: LobbyManager) -> None:
        self._limits = env.config.limits
        self._store = env.store
        self._lobby = lobby

    def open_empty(
        self,
        address: str,
        player: Player | None,
        settings: Settings | None = None,
        password: str | None = None,
    ) -> Table:
        """Open a table with nobody seated. With no settings of its own, any member may start it."""
        check_can_save()
        anyone_starts, settings = settings is None and not password, settings or Settings()
        check_may_play(settings.kind, player)
        if settings.private and player is None:
            raise Refusal(Reason.NOT_LOGGED_IN, "Log in first, to make a private table")
        table = self._lobby.open(
            address, settings, password, opened_empty=True, anyone_starts=anyone_starts
        ).table
        if player is not None and (settings.private or settings.kind is GameKind.INVITE_ONLY):
            table.access.invite(player)
            table.save()
        return table

    def create(
        self,
        player: Player,
        settings: Settings,
        password: str | None = None,
        *,
        buy_in: int | None = None,
    ) -> Table:
        """Open a table with this player as its host."""
        check_can_save()
        check_settings(settings)
        hosted_table_for(settings).check_wishes(settings, wishes := Wishes(buy_in))
        self._check_may_sit(player, settings)
        has_link = player.abilities.shares_links
        venue = self._lobby.open(player.address, settings, password, has_link=has_link)
        venue.admit(venue.table, player, wishes)
        return venue.table

    def join(
        self,
        player: Player,
        table_id: int,
        password: str | None = None,
        link_key: str | None = None,
        *,
        buy_in: int | None = None,
        seat: int | None = None,
    ) -> Table:
        """
        Take a seat, or take back one's own in a running game.

        At a cash table the chips and the chair may be chosen, and a full one has a waiting list.
        """
        table = self._lobby.table(table_id)
        venue, has_chips = self._lobby.venue(table), table in self._lobby.tables_with_chips(player)
        if buy_in is not None and has_chips:
            raise Refusal(Reason.ALREADY_SEATED, "You already have chips at this table")
        if player in table.members and player not in table.audience:
            self._check_may_enter(player, table)
            with without_receipt():
                venue.reconnect(table, player)
            return table
        check_can_save()
        self._check_may_sit(player, table.settings)
        table.access.check_not_barred(player)
        if has_chips:
            self._check_may_enter(player, table)
            self._lobby.rates.count_change(player)
            venue.readmit(player)
        else:
            self._check_access(table, player.address, player, password, link_key)
            self._lobby.rates.count_change(player)
            venue.admit(table, player, Wishes(buy_in, seat))
        return table

    def claim(
        self,
        player: Player,
        table_id: int | None,
        name: str,
        password: str | None = None,
        link_key: str | None = None,
    ) -> Table:
        """
        Ask for the seat of the absent player with this name, at any table of this one's game.

        With no table, the name finds it. A login takes back a seat that it has lost with no name,
        link or password either.
        """
        check_can_save()
        lost, _ = self._lost_seat(player) or (None, None)
        found = lost or self._lobby.table_of(self._lobby.holder_of(name))
        if (table := found if table_id is None else self._lobby.table(table_id)) is None:
            why = "You have no seat to take back. To claim one, give the name that it is kept under"
            raise Refusal(Reason.NOT_AT_TABLE, why)
        self._check_may_sit(player, table.settings)
        if lost is None or lost.game is not table.game:
            self._check_access(table, player.address, player, password, link_key)
        self._lobby.rates.count_change(player)
        self._lobby.venue(table).desk_at(table).claim(player, name)
        return self._lobby.tables.get(player.asks_at or 0, table)

    def rejoin(self, player: Player, table_id: int) -> Table:
        """Take back a seat, and on no account a new one."""
        table = self._lobby.table(table_id)
        if player not in table.members and table not in self._lobby.tables_with_chips(player):
            raise Refusal(Reason.NOT_AT_TABLE, "You no longer have a seat in that game")
        return self.join(player, table_id)

    def watch(
        self,
        player: Player,
        table_id: int,
        password: str | None = None,
        link_key: str | None = None,
    ) -> Table:
        check_can_save()
        table = self._lobby.table(table_id)
        self._check_is_free(player)
        player.abilities.check_can_play(table.settings)
        self.check_may_look(table, player.address, player, password, link_key)
        if table in self._lobby.tables_with_chips(player) or player in table.members:
            raise Refusal(Reason.ALREADY_SEATED, "You have a seat in this game: join it instead")
        if not table.is_occupied:
            raise Refusal(Reason.NOT_STARTED, "Nobody is at that table yet")
        if len(table.spectators) >= self._limits.spectators:
            raise Refusal(Reason.NO_SPECTATORS, "The table has all the spectators it can take")
        self._lobby.rates.count_change(player)
        self._lobby.venue(table).watch(table, player)
        return table

    def resume(self, player: Player) -> Table | None:
        """After a login, bring a player back to their table, or leave it if their client cannot."""
        self.catch_up(player)
        if player.table_id is None:
            if asked := self._lobby.tables.get(player.asks_at or 0):
                with without_receipt():
                    self._lobby.venue(asked).desk_at(asked).welcome_back(player)
            return None
        with without_receipt():
            try:
                return self.join(player, player.table_id)
            except Refusal:
                self.leave(player)
                return None

    def catch_up(self, player: Player) -> None:
        """After a login, tell of any place on a list, and of games that ended or changed."""
        with without_receipt():
            self._lobby.endings.logged_in(player)
            self._tell_of_lost_seat(player)
            self._lobby.waiting_lists.logged_in(player)
            for tournament in self._lobby.tournaments.listed.values():
                tournament.catch_up(player)

    def leave(self, player: Player) -> None:
        """Leave one's table or, if at none, its waiting list. Any request is withdrawn."""
        check_can_save()
        if asked := self._lobby.tables.get(player.asks_at or 0):
            self._lobby.venue(asked).desk_at(asked).withdraw(player)
            if player.table_id is None:
                return
        if any(table.id == player.waits_at for table in self._lobby.tables_with_chips(player)):
            raise Refusal(Reason.ALREADY_SEATED, "Your chair has just come: leave from there")
        if player.table_id is not None or not self._lobby.waiting_lists.withdraw(player):
            table = self._lobby.own_table(player)
            self._lobby.venue(table).remove(table, player, Departure.ASKED)

    def report_ready(self, player: Player) -> None:
        """A client that was told of a start is ready for the cards."""
        if isinstance(venue := self._lobby.venue(self._lobby.own_table(player)), SingleTable):
            venue.ready(player)

    async def when_seated(self) -> None:
        """Wait until whoever has just joined a game under way is in their chair."""
        if not self._store.is_failing:
            await self._store.commit()

    async def when_started(self, table: Table) -> None:
        """Wait until no start is under way: the first hand is published, or the start failed."""
        await self.when_seated()
        if table.id in self._lobby.hosted:
            await table.when_started()

    def check_may_look(
        self,
        table: Table,
        address: str,
        player: Player | None,
        password: str | None = None,
        link_key: str | None = None,
    ) -> None:
        """Refuse someone who may not see the play at this table."""
        if self._is_at(table, player):
            return
        if not table.settings.spectators:
            raise Refusal(Reason.NO_SPECTATORS, "This table does not allow spectators")
        self._check_access(table, address, player, password, link_key)

    def check_may_know(
        self, table: Table, address: str, player: Player | None, link_key: str | None = None
    ) -> None:
        """Refuse a stranger who asks about a private table."""
        if table.settings.private and not self._is_at(table, player):
            self._check_access(table, address, player, None, link_key)

    def check_link(self, player: Player, table: Table, link_key: str | None) -> None:
        """Refuse a link that will not let this player in, before they choose their chips."""
        if link_key is not None:
            self._check_access(table, player.address, player, None, link_key)

    def _lost_seat(self, player: Player) -> tuple[Table, Entry] | None:
        """A seat that was claimed from this login, if it is still there to take back."""
        runner = self._lobby.games.running.get(player.lost_seat.game if player.lost_seat else 0)
        entry = runner.contest.seat_lost_by(player.uuid) if runner else None
        table = runner.table_of(entry) if runner and entry else None
        return (table, entry) if table and entry else None

    def _tell_of_lost_seat(self, player: Player) -> None:
        if (lost := player.lost_seat) is None or player.asks_at:
            return
        if found := self._lost_seat(player):
            table, name = found[0], found[1].entrant.name
            player.tell(Notice(What.YOUR_SEAT_CLAIMED, name, number=table.id, other=lost.by))
        else:
            player.tell(Notice(What.YOUR_SEAT_WENT, number=lost.game, other=lost.by))
            player.lost_seat = None
            self._lobby.save_player(player)

    def _is_at(self, table: Table, player: Player | None) -> bool:
        return player is not None and (
            player.table_id == table.id or table in self._lobby.tables_with_chips(player)
        )

    def _check_is_free(self, player: Player) -> None:
        table = self._lobby.table_of(player)
        if table is not None and player in table.members and player in table.audience:
            raise Refusal(Reason.ALREADY_SEATED, f"You are already seated at table {table.id}")

    def _check_may_sit(self, player: Player, settings: Settings) -> None:
        self._check_is_free(player)
        check_may_play(settings.kind, player)
        player.abilities.check_can_play(settings)

    def _check_may_enter(self, player: Player, table: Table) -> None:
        player.abilities.check_can_play(table.settings)
        if table.state is TableState.RUNNING:
            player.abilities.check_can_enter_mid_game()

    def _check_access(
        self,
        table: Table,
        address: str,
        player: Player | None,
        password: str | None,
        link_key: str | None,
    ) -> None:
        with self._lobby.rates.guessing((address, table.id), password):
            table.access.check(table.settings, player, password, link_key)
