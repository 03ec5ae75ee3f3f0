"""
A league, its nights, and the table that follows from them. Points are in hundredths.

No score is stored. Each is worked out from the places whenever it is read.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from heapq import nlargest
from typing import Any

from pokernet.room.basics.names import table_name
from pokernet.room.basics.refusals import Reason, Refusal, understood
from pokernet.rules.points import Finish, place_points, read_formula, read_points, rounded
from pokernet.rules.values import Value
from pokernet.typed.amounts import read_between
from pokernet.typed.times import read_moment

MAX_LEAGUES = 100
MAX_NIGHTS = 400
MAX_ADJUSTMENTS = 200
MAX_REASON_CHARACTERS = 200
# Who has made an adjustment, if no admin has.
THE_OPERATOR = "the operator"
LEAGUE_COLUMNS = "rank", "name", "points", "games", "wins", "knockouts", "adjusted"


class League(Value, frozen=True, kw_only=True):
    """
    A league's terms. ``points`` is a formula's name or a list, and ``knockout`` what one is worth.

    It runs from the Unix time ``since`` up to ``until``, and counts each member's ``best`` nights.
    """

    name: str
    points: str = "outlasted"
    knockout: int = 0
    best: int | None = None
    since: float | None = None
    until: float | None = None

    def changed(self, typed: Mapping[str, str]) -> "League":
        """These terms with some typed anew. One that is left empty goes back to its default."""
        values = League(name="").as_dict()
        for term, text in typed.items():
            label, read = TERMS[term]
            if text.strip():
                values[term] = understood(read, text, label, Reason.BAD_INPUT)
        league = self.replace(**{term: values[term] for term in typed})
        if not league.name:
            raise Refusal(Reason.BAD_INPUT, "A league needs a name")
        if league.knockout < 0:
            raise Refusal(Reason.BAD_INPUT, "The points for a knockout cannot be below 0")
        if league.since and league.until and league.since >= league.until:
            raise Refusal(Reason.BAD_INPUT, "The league's last day is before its first")
        return league

    def is_over(self, now: float) -> bool:
        return self.until is not None and now >= self.until


TERMS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "name": ("The name", table_name),
    "points": ("The points", read_formula),
    "knockout": ("The points for a knockout", read_points),
    "best": ("The nights that count", partial(read_between, least=1, most=MAX_NIGHTS)),
    "since": ("The first day", partial(read_moment, into_day=timedelta(0))),
    "until": ("The last day", partial(read_moment, into_day=timedelta(days=1))),
}


class Placing(Value, frozen=True):
    """One player's night. ``member`` is their account, and without one they get no ``points``."""

    place: int
    name: str
    member: int | None
    buys: int = 1
    knockouts: float = 0
    points: int | None = None


class LeagueNight(Value, frozen=True):
    """A tournament, by its game's number. It has ``placings`` once it has been won."""

    game: int
    name: str
    started: float
    ended: float | None
    is_void: bool
    buy_in: int
    placings: tuple[Placing, ...] = ()

    def scored(self, league: League) -> "LeagueNight":
        tied = Counter(each.place for each in self.placings)

        def points(each: Placing) -> int | None:
            if each.member is None or self.is_void:
                return None
            finish = Finish(len(self.placings), each.place, self.buy_in, each.buys)
            for_place = place_points(league.points, finish, tied[each.place])
            return rounded(for_place + each.knockouts * league.knockout)

        return self.replace(placings=tuple(e.replace(points=points(e)) for e in self.placings))


class Adjustment(Value, frozen=True):
    """Points that an admin gave or took. Unlike a night's, they always count."""

    member: int
    name: str
    points: int
    reason: str
    by: str
    when: float


class LeagueRow(Value, frozen=True):
    """A member's line in the table. Their ``points`` include those ``adjusted``."""

    rank: int
    member: int
    name: str
    points: int
    games: int
    wins: int
    knockouts: float
    adjusted: int


class LeagueTable(Value, frozen=True):
    """A league as it stands. Its ``nights`` are scored, and the oldest comes first."""

    league: League
    nights: tuple[LeagueNight, ...]
    adjustments: tuple[Adjustment, ...]
    rows: tuple[LeagueRow, ...]

    @classmethod
    def of(
        cls, league: League, nights: Sequence[LeagueNight], adjustments: Sequence[Adjustment]
    ) -> "LeagueTable":
        table = cls(league, tuple(each.scored(league) for each in nights), tuple(adjustments), ())
        return table.replace(rows=table._ranked())

    @property
    def counted(self) -> list[LeagueNight]:
        return [night for night in self.nights if night.placings and not night.is_void]

    def sheet(self) -> list[tuple[object, ...]]:
        """The rows under ``LEAGUE_COLUMNS``, in whole points."""
        return [
            (r.rank, r.name, r.points / 100, r.games, r.wins, r.knockouts, r.adjusted / 100)
            for r in self.rows
        ]

    def race(self, member: int) -> list[int]:
        """A member's total after each night that counts, as it stood until the next was won."""
        counted, scores, totals = self.counted, list[int](), []
        adjustments = [each for each in self.adjustments if each.member == member]
        for night, later in zip(counted, [*counted[1:], None], strict=False):
            scores += [each.points or 0 for each in night.placings if each.member == member]
            made = [e.points for e in adjustments if not later or e.when < (later.ended or 0)]
            totals.append(self._best(scores) + sum(made))
        return totals

    def _best(self, scores: list[int]) -> int:
        return sum(nlargest(self.league.best or len(scores), scores))

    def _ranked(self) -> tuple[LeagueRow, ...]:
        """Most points first and, of those, most wins. Any who are still level share a rank."""
        names, adjusted, played = {}, Counter[int](), defaultdict(list)
        for adjustment in self.adjustments:
            names[adjustment.member] = adjustment.name
            adjusted[adjustment.member] += adjustment.points
        for night in self.counted:
            for placing in night.placings:
                if placing.member is not None:
                    names[placing.member] = placing.name
                    played[placing.member].append(placing)
        rows = [
            LeagueRow(
                rank=0,
                member=member,
                name=name,
                points=self._best([each.points or 0 for each in played[member]]) + adjusted[member],
                games=len(played[member]),
                wins=sum(each.place == 1 for each in played[member]),
                knockouts=round(sum(each.knockouts for each in played[member]), 2),
                adjusted=adjusted[member],
            )
            for member, name in names.items()
        ]
        rows.sort(key=lambda row: (-row.points, -row.wins, row.name.casefold()))
        ranks: dict[tuple[int, int], int] = {}
        return tuple(
            row.replace(rank=ranks.setdefault((row.points, row.wins), rank))
            for rank, row in enumerate(rows, 1)
        )
