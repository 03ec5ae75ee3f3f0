"""Queries on finished games."""

from math import inf
from sqlite3 import Cursor

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.records.games import ALL_TIME, Period, Standing, Win, WonGame
from pokernet.rules.values import Value
from pokernet.storage.hands import storable

_SCORES_IN_PERIOD = """(
    SELECT account, sum(points) AS points, count(*) AS games, sum(place = 1) AS wins
    FROM games JOIN entrants ON game = key
    WHERE winner IS NOT NULL AND ended >= :since AND ended < :until
      AND NOT is_void AND points IS NOT NULL
    GROUP BY account
)"""
# Games of format 1 have no records of their entries.
NOT_WITHDRAWN = "NOT coalesce(json_extract(record, '$.is_withdrawn'), 0)"


class GameSummary(Value, frozen=True):
    """One game. ``started`` and ``ended`` are Unix times, and ``pool`` is set once it is paid."""

    number: int
    started: float
    ended: float | None
    name: str
    format: str
    winner: str | None
    is_void: bool
    players: int
    pool: int | None
    is_drawn: bool
    is_scheduled: bool


def standings(cursor: Cursor, most: int = -1, period: Period = ALL_TIME) -> list[Standing]:
    """Most points first and, of those, fewest games."""
    since = -inf if period.since is None else period.since
    until = inf if period.until is None else period.until
    cursor.execute(
        f"""
        SELECT rank() OVER (ORDER BY points DESC, games) AS position, name, points, games, wins
        FROM {"scores" if period == ALL_TIME else _SCORES_IN_PERIOD} JOIN accounts ON id = account
        ORDER BY position, name_key LIMIT :most
        """,
        {"most": most, "since": since, "until": until},
    )
    return [Standing(*row) for row in cursor.fetchall()]


def wins(cursor: Cursor, most: int) -> list[Win]:
    cursor.execute(
        """
        SELECT ended, winner FROM games
        WHERE winner IS NOT NULL AND NOT is_void AND ended > (SELECT wins_cleared FROM facts)
        ORDER BY ended DESC LIMIT ?
        """,
        (most,),
    )
    return [Win(*row) for row in cursor.fetchall()]


def games(cursor: Cursor, number: int | None = None) -> list[GameSummary]:
    """Every game, oldest first, or else the one with this number."""
    cursor.execute(
        f"""
        SELECT key, started, ended, json_extract(settings, '$.name'),
            json_extract(settings, '$.format'), winner, is_void, count(DISTINCT uuid), sum(prize),
            winner IS NULL AND total(place = 1) > 1,
            key IN (
                SELECT game FROM live_games WHERE json_extract(state, '$.phase') = 'registering'
            )
        FROM games LEFT JOIN entrants ON game = key AND {NOT_WITHDRAWN}
        WHERE {"true" if number is None else "key = :number"} GROUP BY key
        """,
        {"number": storable(number)},
    )
    return [GameSummary(*row) for row in cursor.fetchall()]


def finishers(cursor: Cursor, game: int) -> list[tuple[object, ...]]:
    """Each entry's row of ``PLACE_COLUMNS``. Any still playing come first."""
    cursor.execute(
        f"""
        -- A late entry or a rebuy renumbers those who are out, but their order of exit holds.
        SELECT iif(exit IS NULL, place, rank() OVER (ORDER BY exit DESC NULLS FIRST)) AS position,
            name, prize, points,
            json_extract(record, '$.rebuys'), json_extract(record, '$.has_add_on'),
            json_extract(record, '$.bounties')
        FROM (SELECT *, json_extract(record, '$.exit') AS exit FROM entrants WHERE game = ?)
        WHERE {NOT_WITHDRAWN} ORDER BY position, name_key
        """,
        (game,),
    )
    return cursor.fetchall()


def set_void(cursor: Cursor, game: int, is_void: bool) -> None:
    cursor.execute(
        "UPDATE games SET is_void = ? WHERE key = ? AND winner IS NOT NULL", (is_void, game)
    )
    if not cursor.rowcount:
        why = f"Game {game} has no winner, so it is not in the standings"
        raise Refusal(Reason.NOT_ALLOWED, why)


def won_games(cursor: Cursor, before: int | None, most: int) -> list[WonGame]:
    cursor.execute(
        """
        SELECT key, coalesce(json_extract(settings, '$.name'), ''), started, winner, is_void
        FROM games WHERE winner IS NOT NULL AND key < ? ORDER BY key DESC LIMIT ?
        """,
        (inf if before is None else before, most),
    )
    return [
        WonGame(game, name, started, winner, bool(is_void))
        for game, name, started, winner, is_void in cursor.fetchall()
    ]


def clear_wins(cursor: Cursor, when: float) -> None:
    cursor.execute("UPDATE facts SET wins_cleared = ?", (when,))
