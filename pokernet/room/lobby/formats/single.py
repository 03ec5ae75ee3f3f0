"""A table that gathers its players, plays a tournament or a match, and waits for another."""

from pokernet.computer.levels import Level
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.weak import weakly
from pokernet.room.contests.contest import news_of_claim
from pokernet.room.contests.tournament_state import Register
from pokernet.room.games.desertion import RESTART_WAIT_SECONDS
from pokernet.room.lobby.formats.hosted import HostedTable
from pokernet.room.lobby.formats.venue import Venue, Wishes
from pokernet.room.lobby.hall import Hall
from pokernet.room.people.players import Player
from pokernet.room.records.tables import TableSpec
from pokernet.room.tables.access import Access
from pokernet.room.tables.events import Departure, Reopened, Starting, TableChange
from pokernet.room.tables.ready_check import ReadyCheck
from pokernet.room.tables.table import Table, TableState
from pokernet.rules.hand import MIN_SEATS


class SingleTable(HostedTable):
    """The waiting room of a game at one table: before the start, the ready check, and after."""

    def __init__(self, hall: Hall[Venue], spec: TableSpec, access: Access) -> None:
        super().__init__(hall, spec, access)
        self._ready_check = ReadyCheck(hall.env.clock, weakly(self._end_ready_check))

    # People

    def check_takes_players(self) -> None:
        self.table.check_waiting()

    def admit(self, table: Table, player: Player, wishes: Wishes) -> None:
        wishes.check_none()
        if self.game and table.settings.late_levels:
            player.abilities.check_can_enter_mid_game()
            # One who is out comes back to their chair, where they may be able to rebuy.
            if self.game.find_entry(player) is None:
                self.game.enter(player, Register)
                self._leave_old_table(player)
            else:
                self.readmit(player)
            return
        table.check_waiting()
        table.check_has_room()
        self._leave_old_table(player)
        self.add(table, player)
        self.start_if_full()

    def add_computer(self, level: Level) -> None:
        self.add(self.table, self._new_computer(level))
        self.start_if_full()

    def reconnect(self, table: Table, player: Player) -> None:
        super().reconnect(table, player)
        if table.game is None and self._deadlines.keeps_seat_for_good(player):
            self.start_if_full()

    def unseat(self, table: Table, player: Player, why: Departure) -> None:
        self._take_out(player, why)
        if table.state is TableState.STARTING:
            self.ready(player)
        elif table.state is TableState.WAITING:
            self._review_waiting()
        table.save()

    def _arrived(self, player: Player) -> None:
        table = self.table
        self._deadlines.stop_waiting_for(player)
        super()._arrived(player)
        if player is table.host or len(table.audience) == 1:
            self.wait_afresh()
        if table.state is TableState.WAITING:
            self._review_waiting()
        elif player in self._ready_check.unready and player.abilities.reports_ready:
            player.tell(Starting(filled=False), table=table)
        else:
            self.ready(player)

    def _dropped(self, player: Player) -> None:
        super()._dropped(player)
        if self.table.state is TableState.STARTING:
            self._ready_check.unready.add(player)
        elif self.table.state is TableState.WAITING:
            self._deadlines.keep_seat(player)
            if not self.table.audience:
                self.wait_afresh()

    # Starting

    def start(self, *, fill: bool = False, level: Level = Level.NORMAL) -> None:
        """Begin the ready check, after which the cards are dealt."""
        table = self.table
        while fill and len(table.members) < table.settings.seats:
            self.add(table, self._new_computer(level))
        table.state, table.start_is_due = TableState.STARTING, True
        self._deadlines.cancel()
        table.save()
        table.publish(Starting(fill))
        self._ready_check.begin(
            player
            for player in table.humans
            if player not in table.audience or player.abilities.reports_ready
        )

    def start_if_full(self) -> None:
        table = self.table
        is_full = len(table.members) == table.settings.seats
        is_open = table.state is TableState.WAITING and not self._hall.drain.is_on
        # The ready check would unseat an owner who is off sending the link.
        is_owner_away = any(
            self._deadlines.keeps_seat_for_good(player) and player not in table.audience
            for player in table.humans
        )
        if is_full and is_open and not is_owner_away:
            self.start()

    def ready(self, player: Player) -> None:
        self._ready_check.stop_waiting_for(player)

    def _end_ready_check(self, unready: set[Player]) -> None:
        table = self.table
        table.start_is_due = False
        for player in [player for player in table.members if player in unready]:
            self._take_out(player, Departure.START_FAILED)
        if len(table.members) < MIN_SEATS or not table.humans:
            self._fail_start()
        else:
            table.members.sort(key=lambda player: not player.is_human)
            self._begin_game(table.members)
        table.review_start()

    def _fail_start(self) -> None:
        # A client that has been told of a start has no other way back to the lobby.
        for player in [player for player in self.table.humans if player.abilities.reports_ready]:
            self._take_out(player, Departure.START_FAILED)
        self.table.publish(Notice(What.START_FAILED))
        self._reopen()
        self._hall.drain.review()

    # Between games

    def game_ended(self, why: str | None) -> None:
        """After a game that is played out, computers go home and people may play again."""
        self.desk_at(self.table).close()
        if why is not None:
            self.close(why)
            return
        # Beside the result, since these may have decided it.
        assert self.runner is not None
        for entry in self.runner.contest.entries.values():
            for remark in entry.remarks:
                self.table.publish(news_of_claim(remark))
        self._hall.rates.game_played_out(self.table.humans)
        self._send_computers_home()
        self._reopen()
        self.table.review_start()

    def suspend(self) -> None:
        super().suspend()
        self._ready_check.cancel()

    def resume(self) -> None:
        super().resume()
        if self.table.state is not TableState.WAITING:
            return
        if not self.table.start_is_due:
            # The game's end may have been stored, but not what the table did next.
            self._send_computers_home()
        for player in self.table.humans:
            self._deadlines.keep_seat(player, RESTART_WAIT_SECONDS if player.can_return else 0)
        self._review_waiting()
        self.table.save()

    def _review_waiting(self) -> None:
        table = self.table
        if table.is_occupied and not table.humans:
            self._vacate()
        elif not table.audience and table.spec.has_link:
            self.wait_afresh()
        elif table.start_is_due and all(player in table.audience for player in table.humans):
            # A restart cut the ready check short, and everyone who can be is now back.
            table.start_is_due = False
            if len(table.members) >= MIN_SEATS and not self._hall.drain.is_on:
                self.start()

    def _vacate(self) -> None:
        if self.table.spec.opened_empty or self.table.spec.has_link:
            self._hall.vacate(self.table)
            self.host_role.stop()
            self.wait_afresh()
        else:
            self.close("its players left")

    def _send_computers_home(self) -> None:
        game = self.table.game
        for player in list(self.table.members):
            if not player.is_human and game is not None and game.seat_of(player) is not None:
                self._take_out(player, Departure.ASKED)

    def _reopen(self) -> None:
        table = self.table
        table.state = TableState.WAITING
        if not table.humans:
            self._vacate()
        else:
            self._hall.relist(table, TableChange.STATE)
            table.publish(Reopened())
            for player in table.humans:
                if player not in table.audience:
                    self._deadlines.keep_seat(player)
            self.wait_afresh()
        table.save()
