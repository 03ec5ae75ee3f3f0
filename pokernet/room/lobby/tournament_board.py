"""Reads a running tournament into views."""

from pokernet.room.contests.entries import Absence
from pokernet.room.contests.tournament import Tournament
from pokernet.room.contests.tournament_state import Phase, TournamentEntry
from pokernet.room.games.runner import Runner
from pokernet.room.lobby.tournament_views import (
    ChopView,
    ClockView,
    EntryView,
    ShareView,
    Status,
    TableSize,
    TournamentView,
)
from pokernet.room.outside.environment import Environment
from pokernet.room.records.tournaments import TournamentRecord

# The list of a field larger than this is made again only after so many seconds.
LARGE_FIELD, STALE_SECONDS = 500, 2


class TournamentBoard:
    """What may be told of one tournament."""

    def __init__(self, env: Environment, runner: Runner) -> None:
        self._clock = env.clock
        self._runner = runner
        self._entries: tuple[EntryView, ...] = ()
        self._listed: tuple[Tournament, float] | None = None

    @property
    def contest(self) -> Tournament:
        """As it is stored or, once it has been stopped, as it was left."""
        runner = self._runner
        contest = runner.published if runner.is_running else runner.contest
        assert isinstance(contest, Tournament)
        return contest

    @property
    def status(self) -> Status:
        contest = self.contest
        if contest.result is not None:
            return Status.FINISHED
        if contest.state.phase is Phase.CANCELLED or not self._runner.is_running:
            return Status.CANCELLED
        return Status.REGISTERING if contest.state.phase is Phase.REGISTERING else Status.RUNNING

    def view(self, record: TournamentRecord) -> TournamentView:
        contest, field = self.contest, self.contest.field
        return TournamentView(
            id=contest.number,
            settings=contest.settings,
            organiser=record.organiser_name,
            has_password=record.access.password_hash is not None,
            starts_at=record.started or record.starts_at,
            status=self.status,
            clock=self._clock_view(),
            players=field.players,
            left=field.left,
            rebuys=field.rebuys,
            add_ons=field.add_ons,
            tables=len(contest.floor.sizes),
            chips=contest.chips_bought - field.forfeited,
            pool=contest.pool,
            prizes=contest.prizes,
            is_entry_open=contest.sales.is_entry_open,
            is_add_on_open=contest.sales.is_add_on_open,
            is_hand_for_hand=contest.is_hand_for_hand,
            winners=contest.result.winners if contest.result else (),
            planned_for=record.starts_at,
            zone=record.zone,
            weekly=record.weekly,
            series=record.series,
            why=record.why,
            chop=chop_in(contest, self._runner.uncounted_seconds) if record.why is None else None,
        )

    def entry(self, number: int | None) -> EntryView | None:
        contest = self.contest
        entry = contest.entries.get(-1 if number is None else number)
        return self._entry_view(contest, entry) if entry else None

    def entries(self) -> tuple[EntryView, ...]:
        """Everyone: those still in by their chips, and then the rest by place."""
        contest, now = self.contest, self._clock.seconds()
        if self._listed is not None:
            listed, when = self._listed
            is_recent = listed.field.players > LARGE_FIELD and now - when < STALE_SECONDS
            if listed is contest or (is_recent and listed.result is contest.result):
                return self._entries
        views = [self._entry_view(contest, entry) for entry in contest.entries.values()]
        views.sort(key=lambda view: view.place or -view.chips)
        self._entries, self._listed = tuple(views), (contest, now)
        return self._entries

    def tables(self) -> list[TableSize]:
        tables = self._runner.tables if self._runner.is_running else {}
        floor = self.contest.floor
        return [
            TableSize(tables[n].table.id, n, sum(map(bool, floor.seatings[n].stacks)))
            for n in floor.sizes
            if n in tables
        ]

    def _entry_view(self, contest: Tournament, entry: TournamentEntry) -> EntryView:
        place, prize = contest.place_of(entry), contest.prize_of(entry)
        is_seated = (
            place is None and entry.absence is not Absence.EXPELLED and self._runner.is_running
        )
        table = self._runner.table_of(entry) if is_seated else None
        chips = contest.stack_of(entry) + entry.owed
        if entry.table is None and place is None:
            chips = contest.settings.chips
        table_id = table.id if table else None
        return EntryView(
            entry.entrant, chips, table_id, place, prize, entry.bounties, entry.remarks
        )

    def _clock_view(self) -> ClockView:
        contest, runner = self.contest, self._runner
        level = contest.state.level
        seconds = contest.settings.blinds.seconds_left(level)
        if seconds is not None and self.status is Status.RUNNING:
            seconds = max(0, seconds - runner.uncounted_seconds)
        coming = contest.next_blinds(1)
        return ClockView(
            level=level.number + 1,
            blinds=contest.blinds_at(level.number),
            coming=contest.blinds_at(level.number + 1),
            is_on_break=bool(level.break_left),
            seconds_left=seconds,
            hands_left=coming.hands if coming else None,
            holds=runner.holds if runner.is_running else frozenset(),
            called_break=runner.called_break if runner.is_running else None,
        )


def chop_in(contest: Tournament, uncounted_seconds: float) -> ChopView | None:
    talks = contest.state.talks
    if (chop := talks.open or talks.agreed) is None:
        return None
    shares = [ShareView(contest.entry(n).entrant, won, n in chop.agreed) for n, won in chop.shares]
    seconds = talks.seconds_left and max(0, talks.seconds_left - uncounted_seconds)
    return ChopView(chop.number, chop.kind, chop.for_winner, tuple(shares), chop.is_agreed, seconds)
