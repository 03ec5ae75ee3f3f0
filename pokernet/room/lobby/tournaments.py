"""Every tournament that opens its own tables: to come, under way, or lately over."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from twisted.logger import Logger

from pokernet.room.basics.choosing import (
    check_settings,
)
from pokernet.room.basics.names import table_name
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.tournament_state import Phase
from pokernet.room.games.desertion import RESTART_WAIT_SECONDS
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.formats.venue import Venue
from pokernet.room.lobby.hall import Hall
from pokernet.room.lobby.tournament_plans import DAYS_AHEAD, TournamentPlan, next_night
from pokernet.room.lobby.tournament_views import Happening, TournamentsChanged
from pokernet.room.people.addresses import block_of
from pokernet.room.people.players import Player
from pokernet.room.records.games import GameRecord
from pokernet.room.records.tables import TableRecord
from pokernet.room.records.tournaments import TournamentRecord
from pokernet.room.tables.access import Access, check_may_play
from pokernet.rules.hand import MIN_SEATS
from pokernet.typed.times import DAY_SECONDS

# Those that are over stay listed for so long, within these totals. One always does.
DAYS_KEPT, MOST_KEPT, MOST_ENTRIES_KEPT = 35, 50, 10_000
# An entry outlasts its connection, so an address may make so many for each player that it may have.
ENTRIES_PER_PLAYER = 4
# PokerTH's clients count chips in 31 bits.
MOST_CHIPS_IN_PLAY = 2_000_000_000


class Tournaments:
    """
    The ``listed`` tournaments by id, which is the number of the game.

    Each of ``listeners`` hears what happens to one, in time for its writes to be stored with that.
    """

    _log = Logger()

    def __init__(self, hall: Hall[Venue]) -> None:
        self.listed: dict[int, ScheduledTournament] = {}
        self.listeners: list[Callable[[Happening, ScheduledTournament], None]] = []
        self._hall = hall
        self._env = hall.env
        self._limits = hall.env.config.limits
        self._starts_from = 0.0

    def numbered(self, number: int) -> ScheduledTournament:
        if tournament := self.listed.get(number):
            return tournament
        raise Refusal(Reason.NO_SUCH_TOURNAMENT, f"There is no tournament {number}")

    def latest(self, number: int) -> int:
        """The tournament that a link leads to: its series' latest night."""
        nights = [each.id for each in self.listed.values() if each.record.series == number]
        return max(nights, default=number)

    def unfinished(self) -> list[ScheduledTournament]:
        return [tournament for tournament in self.listed.values() if tournament.runner.is_running]

    def entered_by(self, player: Player) -> list[ScheduledTournament]:
        """Those in which the player has a stake."""
        tournaments = [self.listed[number] for number in player.games if number in self.listed]
        return [tournament for tournament in tournaments if tournament.entry_of(player) is not None]

    def create(
        self, organiser: Player, settings: Settings, plan: TournamentPlan, access: Access
    ) -> ScheduledTournament:
        hall, now = self._hall, self._env.wall_time()
        hall.drain.check_is_off()
        check_settings(settings)
        check_may_play(settings.kind, organiser)
        record = TournamentRecord(
            game=hall.games.last_number + 1,
            organiser=organiser.identity,
            organiser_uuid=organiser.uuid,
            organiser_name=organiser.name,
            address=organiser.address,
            access=access,
            created=now,
        )
        record = plan.applied_to(record, now)
        name = table_name(settings.name or f"Tournament {record.game}")
        spare = self._one_to_give_way(organiser.address)
        hall.rates.new_tables.spend(organiser.address)
        if spare is not None:
            self.cancel(spare, "nobody had entered it, and the server needed the room")
        return self._open(record, replace(settings, name=name), organiser)

    def edit(
        self,
        editor: Player,
        tournament: ScheduledTournament,
        settings: Settings,
        plan: TournamentPlan,
    ) -> None:
        """Change one that has yet to start, if all who have entered could still play it."""
        check_settings(settings)
        check_may_play(settings.kind, editor)
        contest, was = tournament.contest, tournament.record
        record = plan.applied_to(was, self._env.wall_time())
        if contest.field.players > self._most_entrants(settings):
            raise Refusal(Reason.INVALID_SETTINGS, "That is too many chips for so many entrants")
        for player in tournament.runner.players.values():
            try:
                check_may_play(settings.kind, player)
                player.abilities.check_can_play(settings, "Their")
            except Refusal as refusal:
                why = f"{player.name} has entered, and could not play. {refusal.message}"
                raise Refusal(Reason.INVALID_SETTINGS, why) from None
        name = table_name(settings.name or tournament.name)
        tournament.edit(replace(settings, name=name), record)
        if record.starts_at != was.starts_at:
            self._tell(Happening.MOVED, tournament)

    def cancel(self, tournament: ScheduledTournament, why: str) -> None:
        """End it and any repeats, and tell its organiser. ``why`` follows "because"."""
        if not tournament.runner.is_running or tournament.contest.result is not None:
            raise is_over()
        self._log.info("Tournament {id} is cancelled because {why}", id=tournament.id, why=why)
        for player in self._hall.registry.online.values():
            if tournament.record.organiser in player.identities:
                player.tell(Notice(What.YOURS_CANCELLED, tournament.name, why=why))
        tournament.save(weekly=None)
        tournament.runner.cancel(why)

    def check_has_place(self, tournament: ScheduledTournament, address: str) -> None:
        most, unfinished = self._most_entrants(tournament.contest.settings), self.unfinished()
        if tournament.contest.field.players >= most:
            raise Refusal(Reason.TOURNAMENT_FULL, f"The tournament has all its {most} entrants")
        if sum(each.contest.field.players for each in unfinished) >= self._limits.players:
            raise Refusal(Reason.TOURNAMENT_FULL, "The server's tournaments are full")
        share = ENTRIES_PER_PLAYER * self._limits.per_address
        if sum(each.entries_from[address] for each in unfinished) >= share:
            why = f"This address has made {share} entries to unfinished tournaments"
            raise Refusal(Reason.TOURNAMENT_FULL, why)

    def review(self) -> None:
        """Start those that are due, and drop the old. Dates can jump, so no timer does this."""
        now = self._env.wall_time()
        for tournament in self.unfinished():
            if tournament.contest.state.phase is Phase.REGISTERING:
                self._review_start(tournament, now)
            else:
                tournament.fetch_entrants()
        over = [
            tournament for tournament in self.listed.values() if not tournament.has_news_to_come
        ]
        # Those that never started go first, as anyone can make many of them.
        over.sort(
            key=lambda tournament: (
                not tournament.record.started,
                -(tournament.record.ended or now),
            )
        )
        entries = 0
        for newer, tournament in enumerate(over):
            entries += tournament.contest.next_entry
            is_crowded = newer >= MOST_KEPT or (newer and entries > MOST_ENTRIES_KEPT)
            if is_crowded or now - (tournament.record.ended or now) > DAYS_KEPT * DAY_SECONDS:
                del self.listed[tournament.id]
                self._env.store.retire_game(tournament.id, now)
                self._hall.lists.publish(TournamentsChanged())

    def restore(
        self,
        record: TournamentRecord,
        game: GameRecord,
        tables: Sequence[TableRecord],
        players: Mapping[str, Player],
    ) -> None:
        # Entrants must have time to come back before one that is overdue deals them in.
        self._starts_from = self._env.clock.seconds() + RESTART_WAIT_SECONDS
        tournament = ScheduledTournament(self._hall, record, game, players, self._ended)
        self.listed[record.game] = tournament
        tournament.restore(tables)

    def _open(
        self, record: TournamentRecord, settings: Settings, organiser: Player | None
    ) -> ScheduledTournament:
        game = self._hall.games.new(settings, [])
        players = {record.organiser_uuid: organiser} if organiser else {}
        tournament = ScheduledTournament(self._hall, record, game, players, self._ended)
        self.listed[tournament.id] = tournament
        tournament.save()
        self._hall.games.start(tournament.runner)
        self._tell(Happening.OPENED, tournament)
        return tournament

    def _ended(self, tournament: ScheduledTournament) -> None:
        self._tell(Happening.ENDED, tournament)
        number = self._hall.games.last_number + 1
        if record := next_night(tournament.record, number, self._env.wall_time()):
            known = self._hall.registry.everyone()
            organiser = next((each for each in known if record.organiser in each.identities), None)
            self._open(record, tournament.contest.settings, organiser)

    def _tell(self, happening: Happening, tournament: ScheduledTournament) -> None:
        for listener in self.listeners:
            with self._log.failuresHandled("A listener to tournaments has failed"):
                listener(happening, tournament)

    def _most_entrants(self, settings: Settings) -> int:
        chips_each = settings.chips * (1 + settings.rebuys) + settings.add_on
        return min(self._limits.entrants, MOST_CHIPS_IN_PLAY // chips_each)

    def _review_start(self, tournament: ScheduledTournament, now: float) -> None:
        record = tournament.record
        if record.starts_at is None:
            if now - record.created > DAYS_AHEAD * DAY_SECONDS:
                tournament.runner.cancel("it was never started")
            return
        is_put_off = self._hall.drain.is_on or self._env.clock.seconds() < self._starts_from
        if now < record.starts_at or is_put_off:
            return
        if tournament.contest.field.players < MIN_SEATS:
            tournament.runner.cancel("too few had entered")
        else:
            tournament.start()

    def _one_to_give_way(self, address: str) -> ScheduledTournament | None:
        """
        The tournament that must be cancelled for an address to make another, or a ``Refusal``.

        A club's event is empty at first too. So the older half, which was there before any rush,
        never gives way, and no address is left with fewer than the one that takes its place.
        """
        unfinished, limits = self.unfinished(), self._limits
        if sum(each.record.address == address for each in unfinished) >= limits.own_tournaments:
            why = f"This address has {limits.own_tournaments} unfinished tournaments"
            raise Refusal(Reason.TOO_MANY_TABLES, why)
        if len(unfinished) < limits.tournaments:
            return None
        block = {each: block_of(each.record.address) for each in unfinished}
        held = Counter(block.values())
        newer = sorted(unfinished, key=lambda each: each.id)[len(unfinished) // 2 :]
        empty = [each for each in newer if not each.contest.field.players]
        spare = max(empty, key=lambda each: (held[block[each]], each.id), default=None)
        if spare is None or held[block[spare]] <= held[block_of(address)] + 1:
            why = f"The server has its {limits.tournaments} tournaments"
            raise Refusal(Reason.TOO_MANY_TABLES, why)
        return spare


def is_over() -> Refusal:
    return Refusal(Reason.NOT_ALLOWED, "That tournament is over")
