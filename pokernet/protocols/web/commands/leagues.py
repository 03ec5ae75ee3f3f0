"""Reading a league, and running one. Points are in hundredths, but are asked for as typed."""

from typing import Literal

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import AdminRequest, Caller, Request
from pokernet.room.requests import Reason, Refusal
from pokernet.room.views import Adjustment, League, LeagueNight, LeagueRow, LeagueTable, Placing

ROWS_SHOWN = 200
ROWS_IN_RACE = 10


class NightListed(wire.Shape):
    """A league's tournament. It has no ``players`` until it is won."""

    game: int
    name: str
    started: float
    void: bool
    players: int
    winner: str | None


class WholeLeague(wire.Shape):
    """``race`` has the leaders' totals after each night, in the order of the first ``rows``."""

    league: League
    rows: list[LeagueRow]
    members: int
    race: list[list[int]]
    nights: list[NightListed]
    adjustments: list[Adjustment]


class ListLeagues(Request):
    async def obey(self, caller: Caller) -> dict[Literal["leagues"], list[League]]:
        return {"leagues": await caller.service.leagues.listed(caller.player)}


class ShowLeague(Request):
    league: str

    async def obey(self, caller: Caller) -> WholeLeague:
        table = await caller.service.leagues.table(caller.player, self.league)
        return WholeLeague(
            league=table.league,
            rows=list(table.rows[:ROWS_SHOWN]),
            members=len(table.rows),
            race=[table.race(row.member) for row in table.rows[:ROWS_IN_RACE]],
            nights=[_listed(night) for night in _shown(table, caller)],
            adjustments=list(table.adjustments),
        )


class ShowNight(Request):
    league: str
    game: int

    async def obey(self, caller: Caller) -> dict[Literal["placings"], list[Placing]]:
        table = await caller.service.leagues.table(caller.player, self.league)
        for night in table.nights:
            if night.game == self.game and night.placings:
                return {"placings": list(night.placings[:ROWS_SHOWN])}
        raise Refusal(Reason.NO_SUCH_TOURNAMENT, f"{table.league.name} has no such result")


class AdminSaveLeague(AdminRequest):
    """Adds one, unless it names a ``league`` to change. A term left out stays as it is."""

    league: str | None = None
    name: str | None = None
    points: str | None = None
    knockout: str | None = None
    best: str | None = None
    since: str | None = None
    until: str | None = None

    async def obey(self, caller: Caller) -> dict[Literal["league"], League]:
        given = {term: getattr(self, term) for term in League.__struct_fields__}
        typed = {term: text for term, text in given.items() if text is not None}
        return {"league": await caller.operator.leagues.save(self.league, typed)}


class AdminRemoveLeague(AdminRequest):
    league: str

    async def obey(self, caller: Caller) -> None:
        await caller.operator.leagues.remove(self.league)


class AdminLeagueCsv(AdminRequest):
    league: str

    async def obey(self, caller: Caller) -> dict[Literal["csv"], str]:
        return {"csv": await caller.operator.leagues.csv(self.league)}


class AdminUnplacedNights(AdminRequest):
    async def obey(self, caller: Caller) -> dict[Literal["nights"], list[NightListed]]:
        return {"nights": [_listed(night) for night in await caller.operator.leagues.unplaced()]}


class AdminPutNight(AdminRequest):
    league: str
    game: int

    async def obey(self, caller: Caller) -> None:
        await caller.operator.leagues.put(self.league, self.game)


class AdminTakeOutNight(AdminRequest):
    league: str
    game: int

    async def obey(self, caller: Caller) -> None:
        await caller.operator.leagues.take_out(self.league, self.game)


class AdminAdjustPoints(AdminRequest):
    league: str
    name: str
    points: str
    reason: str

    async def obey(self, caller: Caller) -> None:
        await caller.operator.leagues.adjust(self.league, self.name, self.points, self.reason)


class AdminGiveRowBack(AdminRequest):
    league: str
    name: str
    undo: bool = False

    async def obey(self, caller: Caller) -> None:
        await caller.operator.leagues.give_row_back(self.league, self.name, undo=self.undo)


def _shown(table: LeagueTable, caller: Caller) -> list[LeagueNight]:
    """A private tournament stays unlisted until it has a result."""
    player = caller.player
    listed = {view.id for view in caller.service.tournaments.listed(player)}
    return [
        each for each in table.nights if each.placings or each.game in listed or player.is_admin
    ]


def _listed(night: LeagueNight) -> NightListed:
    winner = " and ".join(each.name for each in night.placings if each.place == 1) or None
    players = len(night.placings)
    return NightListed(night.game, night.name, night.started, night.is_void, players, winner)
