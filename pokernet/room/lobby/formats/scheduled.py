"""The life of one tournament that opens its own tables: its entries, its start and its end."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import proxy

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from pokernet.room.basics.names import MAX_TABLE_NAME_BYTES, shortened
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.settings import OFFERED, Settings
from pokernet.room.basics.timer import Timer
from pokernet.room.contests import inputs
from pokernet.room.contests.entries import Absence
from pokernet.room.contests.tournament import Tournament
from pokernet.room.contests.tournament_state import Draw, Phase, Register, Update, Withdraw
from pokernet.room.games.batches import Batches
from pokernet.room.games.roster import entrant
from pokernet.room.games.runner import Runner
from pokernet.room.lobby.formats.venue import Venue, Wishes
from pokernet.room.lobby.hall import Hall
from pokernet.room.lobby.tournament_board import TournamentBoard
from pokernet.room.lobby.tournament_views import EntryEnded, TournamentsChanged, TournamentView
from pokernet.room.people.players import Player
from pokernet.room.records.games import GameRecord
from pokernet.room.records.tables import TableRecord, TableSpec
from pokernet.room.records.timetable import in_local_words
from pokernet.room.records.tournaments import TournamentRecord
from pokernet.room.tables.access import Access
from pokernet.room.tables.events import Departure
from pokernet.room.tables.table import Table

PLAYERS_TOLD_AT_ONCE = 200


class ScheduledTournament(Venue):
    """
    A tournament from registration to its end. Its tables have no host, and its organiser runs it.

    ``entries_from`` counts each address's entries, with any taken back since the server started.
    ``ended`` is called in time for its writes to be stored with the end.
    """

    runner: Runner
    _log = Logger()

    def __init__(
        self,
        hall: Hall[Venue],
        record: TournamentRecord,
        game: GameRecord,
        players: Mapping[str, Player],
        ended: Callable[["ScheduledTournament"], None],
    ) -> None:
        super().__init__(hall)
        self.id = record.game
        self.record = record
        self.access = Access.restored(record.access)
        # It stays listed after its end, and its runner with it.
        organiser = players.get(record.organiser_uuid)
        self.runner = hall.games.runner(game, players, proxy(self), organiser)
        self.board = TournamentBoard(hall.env, self.runner)
        self.entries_from = Counter(player.address for player in self.runner.players.values())
        self._drawing = Timer(hall.env.clock)
        self._telling = Batches(hall.env, PLAYERS_TOLD_AT_ONCE)
        self._untold: set[int] = set()
        self._elsewhere: set[Player] = set()
        self._ended = ended

    @property
    def contest(self) -> Tournament:
        contest = self.runner.contest
        assert isinstance(contest, Tournament)
        return contest

    @property
    def name(self) -> str:
        return self.contest.settings.name or ""

    @property
    def view(self) -> TournamentView:
        return self.board.view(self.record)

    @property
    def has_news_to_come(self) -> bool:
        """True until every entrant has been told of the end."""
        return self.runner.is_running or bool(self._untold)

    def has_news_for(self, player: Player) -> bool:
        if (entry := self.entry_of(player)) is None or self.access.is_barred(player):
            return False
        return self.runner.is_running or entry in self._untold

    def entry_of(self, player: Player | None) -> int | None:
        """This finds an account's entry even if the room has forgotten them and met them again."""
        entry = self.contest.entry_by(player.identity, player.uuid) if player else None
        return entry.number if entry else None

    def is_run_by(self, player: Player | None) -> bool:
        return player is not None and (
            player.is_admin or self.record.organiser in player.identities
        )

    def save(self, **changes: Any) -> None:
        self.record = replace(self.record, access=self.access.record(), **changes)
        self._env.store.save_tournament(self.record)
        self._relist_once_stored()

    def edit(self, settings: Settings, record: TournamentRecord) -> None:
        """Take new settings and a new record, and tell the entrants what differs."""
        was, old = self.contest.settings, self.record
        changed = ["the start"] * (record.starts_at != old.starts_at) + [
            each.about.label.lower()
            for each in OFFERED
            if getattr(was, each.name) != getattr(settings, each.name)
        ]
        self.runner.submit(inputs.ChangeSettings(settings))
        self.record, self.access = record, Access.restored(record.access)
        if not changed:
            self.save()
            return
        unheard = old.changed if old.away else ()
        self.save(changed=tuple(dict.fromkeys([*unheard, *changed])), away=self._offline())
        notice = self._notice_of(changed)
        for entry in self.contest.entries:
            if player := self._player_of(entry):
                player.tell(notice)

    def catch_up(self, player: Player) -> None:
        """Tell an entrant who has logged in of a change or a cancellation that they missed."""
        record, entry = self.record, self.entry_of(player)
        if entry not in record.away:
            return
        if record.why is not None:
            player.tell(Notice(What.ENTRY_CANCELLED, self.name, why=record.why))
        elif record.started is None:
            player.tell(self._notice_of(record.changed))
        self.save(away=tuple([each for each in record.away if each != entry]))

    def register(self, player: Player) -> Deferred[None]:
        stored = self.runner.enter(player, Register)
        self.entries_from[player.address] += 1
        self._relist_once_stored()
        return stored

    def update_entrant(self, player: Player) -> None:
        """Until the start, an entry follows its player's name and account."""
        entry = self.entry_of(player)
        if entry is not None and self.contest.state.phase is Phase.REGISTERING:
            self.runner.submit(Update(entrant(entry, player)))

    def drop_registration(self, player: Player) -> None:
        """Take back the entry of a player who can never come, unless the tournament has started."""
        entry = self.entry_of(player)
        if entry is not None and self.contest.state.phase is Phase.REGISTERING:
            self.withdraw(entry)

    def withdraw(self, entry: int) -> Deferred[None]:
        return self._end_entry(Withdraw(entry), What.ENTRY_WITHDRAWN)

    def remove_entrant(self, entry: int) -> Deferred[None]:
        """Put out an entrant, who may not enter again."""
        player = self.runner.players.get(entry)
        stored = self._end_entry(inputs.Expel(entry), What.ENTRY_REMOVED)
        if player is not None:
            self.access.bar(player)
            self.save()
            for game in self.runner.tables.values():
                if player in game.table.spectators:
                    self.unseat(game.table, player, Departure.KICKED)
        return stored

    def start(self) -> None:
        self.contest.check_is_registering()
        self._draw()
        self._log.info("Tournament {id} has started", id=self.id)
        self.save(started=self._env.wall_time())

    def restore(self, tables: Sequence[TableRecord]) -> None:
        for each in tables:
            table = self._hall.open(each.spec, Access.restored(each.access), self)
            self.runner.add_table(each.game_table, table)
            self.desk_at(table).restore(each.asks)
        if not self.contest.is_over:
            self._hall.games.start(self.runner, after_restart=True)
            self._go_on_drawing()
            return
        self.runner.suspend()
        self._close_tables(None)
        if self.record.ended is None:
            self.save(ended=self._env.wall_time())
            self._ended(self)

    def suspend(self) -> None:
        self._drawing.cancel()
        self._telling.clear()

    # Its tables

    def admit(self, table: Table, player: Player, wishes: Wishes) -> None:
        wishes.check_none()
        table.check_waiting()

    def open_table(self, number: int) -> None:
        name = shortened(f"Table {number} of {self.name}", MAX_TABLE_NAME_BYTES)
        settings = replace(self.contest.settings, name=name)
        spec = TableSpec(id=self._hall.next_id(), settings=settings, address=self.record.address)
        access = Access.restored(replace(self.record.access, barred=()))
        self._play_at(self._hall.open(spec, access, self), number)

    def close_table(self, table: Table, why: str) -> None:
        if self.game:
            # A claim follows its seat to another table.
            self.desk_at(table).review()
        self.desk_at(table).close()
        super().close_table(table, why)
        table.game = None

    def show_in(self, table: Table, player: Player) -> None:
        self.access.check_not_barred(player, "tournament")
        super().show_in(table, player)

    def announce(self, table: Table, notice: Notice) -> None:
        super().announce(table, notice)
        for player in self._hall.registry.online.values():
            if self.record.organiser in player.identities and player not in table.audience:
                player.tell(replace(notice, is_routine=False))

    def watch(self, table: Table, player: Player) -> None:
        """Only spectators are stored with a table, as the contest says who plays at it."""
        table.access.admit(player)
        super().watch(table, player)
        table.save()

    def seat(self, table: Table, player: Player) -> bool:
        if not super().seat(table, player):
            self._elsewhere.add(player)
            player.tell(Notice(What.SEAT_WAITING, self.name, number=self.id))
            return False
        self._elsewhere.discard(player)
        assert table.game is not None
        player.tell(Notice(What.SEATED, number=table.game.table_number), table=table)
        return True

    def fetch_entrants(self) -> None:
        """Seat those who were in another game when their seat was drawn, and are now free."""
        for player in list(self._elsewhere):
            entry = self.runner.find_entry(player)
            if entry is None or entry.place is not None or not entry.is_at_table:
                self._elsewhere.discard(player)
            elif player.connection and not self._is_busy(player):
                self.runner.readmit(player)

    def game_ended(self, why: str | None) -> None:
        self._drawing.cancel()
        self._close_tables(why)
        if self.contest.result is None:
            self.save(why=why or "it was stopped", away=self._offline())
        self.save(ended=self._env.wall_time())
        self._untold = set(self.contest.entries)
        stored = self._env.store.commit()
        stored.addCallback(lambda _: self._telling.add(self._tell_end, self.contest.entries))
        self._ended(self)

    def _is_busy(self, player: Player) -> bool:
        return super()._is_busy(player) and not self._is_idle(player)

    def _is_idle(self, player: Player) -> bool:
        """Whether they are in another game, but sitting out or with only computers to miss them."""
        venue = self._hall.venues.get(player.table_id or 0)
        game = venue.game if venue and venue is not self else None
        if game is None or (own := game.find_entry(player)) is None or own.table is None:
            return False
        contest = game.contest
        others = [contest.entries[n] for n in contest.seatings[own.table].seated if n != own.number]
        return own.absence is Absence.SITTING_OUT or not (
            contest.settings.many_tables
            or any(contest.is_playing(each) and not each.entrant.computer for each in others)
        )

    def _player_of(self, entry: int) -> Player | None:
        # One who went out long ago may have logged in afresh.
        account = self.contest.entries[entry].entrant.account
        return self._hall.registry.by_account(account or 0) or self.runner.players.get(entry)

    def _offline(self) -> tuple[int, ...]:
        players = {entry: self._player_of(entry) for entry in self.contest.entries}
        return tuple([entry for entry, who in players.items() if not (who and who.connection)])

    def _notice_of(self, changed: Sequence[str]) -> Notice:
        record = self.record
        start = f"when {record.organiser_name} says"
        if record.starts_at is not None:
            start = f"on {in_local_words(record.starts_at, record.zone)}"
        return Notice(What.ENTRY_CHANGED, self.name, why=", ".join(changed), other=start)

    def _close_tables(self, why: str | None) -> None:
        for game in self.runner.tables.values():
            self.close_table(game.table, why or "its game is over")

    def _relist_once_stored(self) -> None:
        stored = self._env.store.commit()
        stored.addCallback(lambda _: self._hall.lists.publish(TournamentsChanged()))

    def _go_on_drawing(self) -> None:
        if self.runner.is_running and self.contest.state.phase is Phase.DRAWING:
            self._drawing.start(0, self._draw)

    def _draw(self) -> None:
        self.runner.submit(Draw()).addCallback(lambda _: self._go_on_drawing())

    def _end_entry(self, given: Withdraw | inputs.Expel, how: What) -> Deferred[None]:
        player = self.runner.players.get(given.entry)
        stored = self.runner.submit(given)
        self._relist_once_stored()
        if player is not None:
            stored.addCallback(
                lambda _: player.tell(EntryEnded(how, self.name, tournament=self.id))
            )
        return stored

    def _tell_end(self, entry: int) -> None:
        self._untold.remove(entry)
        player, result = self._player_of(entry), self.contest.result
        if player is None:
            return
        if result is None or result.winner is None:
            why = self.record.why
            player.tell(EntryEnded(What.ENTRY_CANCELLED, self.name, why=why, tournament=self.id))
            return
        place, prize = result.finishes[entry]
        how, winners = What.ENTRY_PAID if prize else What.ENTRY_PLACED, result.winners
        names = " and ".join(each.name for each in winners)
        ended = EntryEnded(how, self.name, prize, place, tournament=self.id, winners=winners)
        player.tell(replace(ended, other=names))
