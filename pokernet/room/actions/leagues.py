"""Leagues: what anyone may read of them, and what the operator and the admins can do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pokernet.room.actions.record_reader import RecordReader, identity
from pokernet.room.basics.rates import Throttle
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.tournament_views import Happening
from pokernet.room.lobby.tournaments import Tournaments
from pokernet.room.outside.environment import Environment
from pokernet.room.people.players import Player
from pokernet.room.records.leagues import LEAGUE_COLUMNS, League, LeagueNight, LeagueTable
from pokernet.spreadsheets import csv_text

TOURNAMENTS_OFFERED = 50


class Leagues:
    """Reads the leagues, and keeps a weekly tournament in its league until that is over."""

    def __init__(self, env: Environment, tournaments: Tournaments, reader: RecordReader) -> None:
        self._store = env.store
        self._reader = reader
        self._reads = Throttle(env.clock, env.config.limits.record_reads, "requests for leagues")
        tournaments.listeners.append(self._follow_repeats)

    async def listed(self, asker: Player) -> list[League]:
        """The newest first."""
        self._reads.spend(identity(asker))
        return list((await self._reader.read(asker, self._store.all_leagues)).values())

    async def table(self, asker: Player | str, name: str) -> LeagueTable:
        self._reads.spend(identity(asker))
        return await self._reader.read(asker, self._store.league_table, name)

    async def name_for(self, game: int) -> str | None:
        """The league that a tournament is in. The caller checks that its asker may see that."""
        holder = await self._store.league_of(game)
        return holder[1].name if holder else None

    def _follow_repeats(self, happening: Happening, tournament: ScheduledTournament) -> None:
        record = tournament.record
        if happening is Happening.OPENED and record.follows is not None:
            self._store.save_league_repeat(record.game, record.follows, record.starts_at)


@dataclass(frozen=True)
class LeagueActions:
    """The ``leagues`` of ``OperatorActions``, which has checked the right of the admin ``_by``."""

    _env: Environment
    _by: str
    _log: Callable[..., None]

    async def save(self, name: str | None, typed: Mapping[str, str]) -> League:
        """Change some terms of the league with this name or, with None, add a league."""
        check_can_save()
        league = await self._env.store.save_league(name, typed)
        self._log("set the league {name!r} to {league}", name=name or league.name, league=league)
        return league

    async def remove(self, name: str) -> None:
        check_can_save()
        league = await self._env.store.remove_league(name)
        self._log("deleted the league {name!r}", name=league.name)

    async def csv(self, name: str) -> str:
        table = await self._env.store.league_table(name)
        return csv_text(LEAGUE_COLUMNS, table.sheet(), always_marked=True)

    async def unplaced(self) -> list[LeagueNight]:
        """The latest tournaments that could be put in a league."""
        return await self._env.store.unplaced_nights(TOURNAMENTS_OFFERED)

    async def hold_night(self, name: str, create: Callable[[], int]) -> int:
        """Have ``create`` make a tournament, and put it in a league in the same commit."""
        number, league = await self._env.store.league_with_room(name)
        if league.is_over(self._env.wall_time()):
            raise Refusal(Reason.NOT_ALLOWED, f"{league.name} is over: change its last day first")
        game = create()
        self._env.store.save_league_night(game, number)
        self._log("put tournament {game} in the league {name!r}", game=game, name=league.name)
        return game

    async def move_night(self, name: str, edit: Callable[[], int]) -> None:
        """Have ``edit`` change a tournament, and put it in this league or, with "", in none."""
        if name:
            await self.hold_night(name, edit)
            return
        self._env.store.drop_league_night(game := edit())
        self._log("put tournament {game} in no league", game=game)

    async def put(self, name: str, game: int) -> None:
        check_can_save()
        league = await self._env.store.put_in_league(name, game)
        self._log("put tournament {game} in the league {name!r}", game=game, name=league.name)

    async def take_out(self, name: str, game: int) -> None:
        check_can_save()
        league = await self._env.store.take_out_of_league(name, game)
        self._log("took tournament {game} out of the league {name!r}", game=game, name=league.name)

    async def adjust(self, name: str, member: str, points: str, reason: str) -> None:
        check_can_save()
        now = self._env.wall_time()
        made = await self._env.store.adjust_points(name, member, points, reason, self._by, now)
        deed = "gave {member!r} {points:+.2f} points in the league {name!r}"
        self._log(deed, member=made.name, points=made.points / 100, name=name)

    async def give_row_back(self, name: str, member: str, *, undo: bool) -> None:
        check_can_save()
        heir = await self._env.store.give_row_back(name, member, undo)
        deed = "took from" if undo else "gave"
        self._log(deed + " {heir!r} a removed member's row in {name!r}", heir=heir, name=name)
