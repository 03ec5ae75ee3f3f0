"""An admin's requests about who is on, the tables and the results."""

from collections.abc import Awaitable, Sequence
from typing import Literal, Protocol, TypeVar

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import AdminRequest, Caller
from pokernet.room.events import Hold
from pokernet.room.views import BanKind, Table, WonGame

ROWS_LISTED = 200


class _Named(Protocol):
    name: str


_Row = TypeVar("_Row", bound=_Named)


class Search(AdminRequest):
    """A request for lists, which ``like`` narrows to the names that have it in them."""

    like: str = ""

    def among(self, rows: Sequence[_Row]) -> list[_Row]:
        like = self.like.strip().casefold()
        return [row for row in rows if like in row.name.casefold()][:ROWS_LISTED]


class Visitor(wire.Shape):
    name: str
    account: bool
    admin: bool
    protocol: str | None
    address: str
    table: int | None


class Banned(wire.Shape):
    kind: BanKind
    name: str
    until: float | None
    reason: str


class Visitors(wire.Shape):
    players: list[Visitor]
    bans: list[Banned]
    total: int


class AdminPlayers(Search):
    def obey(self, caller: Caller) -> Visitors:
        players = [
            Visitor(
                name=each.name,
                account=each.account is not None,
                admin=each.is_admin,
                protocol=each.connection.protocol if each.connection else None,
                address=each.address,
                table=each.table_id,
            )
            for each in caller.operator.players()
        ]
        players.sort(key=lambda each: each.name.casefold())
        bans = [Banned(b.kind, b.target, b.until, b.reason) for b in caller.operator.bans()]
        return Visitors(self.among(players), self.among(bans), len(players) + len(bans))


class AdminKick(AdminRequest):
    name: str

    def obey(self, caller: Caller) -> None:
        caller.operator.kick(caller.service.directory.named(self.name))


class AdminBan(AdminRequest):
    kind: BanKind
    target: str
    seconds: int | None = None
    reason: str = ""

    async def obey(self, caller: Caller) -> None:
        await caller.operator.ban(self.kind, self.target, self.seconds, self.reason.strip())


class AdminUnban(AdminRequest):
    kind: BanKind
    target: str

    def obey(self, caller: Caller) -> None:
        caller.operator.unban(self.kind, self.target)


class AdminAnnounce(AdminRequest):
    text: str

    def obey(self, caller: Caller) -> None:
        caller.operator.announce(self.text)


class OpenTable(wire.Shape):
    table: int
    name: str
    players: int
    running: bool
    paused: bool
    tournament: int | None


class OpenTournament(wire.Shape):
    tournament: int
    name: str
    players: int


class OpenGames(wire.Shape):
    paused: bool
    tables: list[OpenTable]
    tournaments: list[OpenTournament]
    total: int


def _open_table(table: Table) -> OpenTable:
    game = table.running_game
    return OpenTable(
        table=table.id,
        name=table.name,
        players=len(table.members),
        running=game is not None,
        paused=game is not None and Hold.OPERATOR in game.holds,
        tournament=table.tournament,
    )


class AdminTables(Search):
    def obey(self, caller: Caller) -> OpenGames:
        operator = caller.operator
        tables = list(map(_open_table, operator.tables()))
        views = [each.view for each in operator.tournaments()]
        events = [OpenTournament(view.id, view.name, view.players) for view in views]
        total = len(tables) + len(events)
        return OpenGames(operator.is_paused, self.among(tables), self.among(events), total)


class AdminPause(AdminRequest):
    paused: bool
    table: int | None = None

    def obey(self, caller: Caller) -> None:
        caller.operator.set_paused(self.paused, self.table)


class AdminCloseTable(AdminRequest):
    table: int

    def obey(self, caller: Caller) -> None:
        caller.operator.close_table(caller.service.directory.table(self.table))


class AdminCloseTournament(AdminRequest):
    tournament: int

    def obey(self, caller: Caller) -> None:
        caller.operator.close_tournament(self.tournament)


class AdminGames(AdminRequest):
    before: int | None = None

    async def obey(self, caller: Caller) -> dict[Literal["games"], list[WonGame]]:
        return {"games": await caller.operator.results.games(self.before)}


class AdminVoid(AdminRequest):
    game: int
    void: bool

    def obey(self, caller: Caller) -> Awaitable[None]:
        return caller.operator.results.set_void(self.game, self.void)


class AdminDownload(AdminRequest):
    game: int | None = None

    async def obey(self, caller: Caller) -> dict[Literal["csv"], str]:
        results = caller.operator.results
        text = results.standings_csv() if self.game is None else results.places_csv(self.game)
        return {"csv": await text}
