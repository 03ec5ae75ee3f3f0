"""
Leagues, which go by name. The database alone has them, so a command needs no daemon.

A function that changes one takes the write lock first, since the other process may be at it too.
"""

from collections import defaultdict
from collections.abc import Mapping
from sqlite3 import Cursor

from pokernet.room.basics.names import chat_text, name_key
from pokernet.room.basics.refusals import Reason, Refusal, understood
from pokernet.room.records.leagues import (
    MAX_ADJUSTMENTS,
    MAX_LEAGUES,
    MAX_NIGHTS,
    MAX_REASON_CHARACTERS,
    Adjustment,
    League,
    LeagueNight,
    LeagueTable,
    Placing,
)
from pokernet.rules.points import read_points
from pokernet.storage import accounts
from pokernet.storage.encoding import dump, load
from pokernet.storage.results import NOT_WITHDRAWN

SAVE_NIGHT = "REPLACE INTO league_nights SELECT ?, id FROM leagues WHERE id = ?"
DROP_NIGHT = "DELETE FROM league_nights WHERE game = ?"
SAVE_REPEAT = f"""
    INSERT OR IGNORE INTO league_nights
    SELECT ?1, league FROM league_nights AS night JOIN leagues ON id = league
    WHERE game = ?2 AND coalesce(?3 < json_extract(record, '$.until'), true)
      AND (SELECT count(*) FROM league_nights WHERE league = night.league) < {MAX_NIGHTS}
"""
_NIGHT = """
    key, coalesce(json_extract(settings, '$.name'), 'Game ' || key), started, ended, is_void,
    coalesce(json_extract(settings, '$.buy_in'), 0)
"""
_IS_TOURNAMENT = "coalesce(json_extract(settings, '$.format'), 'tournament') = 'tournament'"
_CAN_SCORE = "(ended IS NULL OR winner IS NOT NULL)"
# A member who has been removed stays in the table, under the name that they played by.
_WITH_HEIRS = """
    LEFT JOIN league_heirs AS heirs ON heirs.league = :league AND removed = member
    LEFT JOIN accounts ON id = coalesce(heir, member)
"""
_PLACINGS = f"""
    SELECT game, place, coalesce(accounts.name, placed.name), coalesce(heir, member),
        1 + coalesce(json_extract(record, '$.rebuys') + json_extract(record, '$.has_add_on'), 0),
        coalesce(json_extract(record, '$.knockouts'), 0)
    FROM (
        -- A claimed seat was played by more than one login, so it scores for nobody.
        SELECT entrants.*, iif(
            json_array_length(record, '$.earlier_logins'),
            NULL,
            coalesce(account, json_extract(record, '$.registered'))
        ) AS member
        FROM league_nights JOIN games ON key = league_nights.game
        JOIN entrants ON entrants.game = key
        WHERE league = :league AND winner IS NOT NULL AND place IS NOT NULL
          AND {NOT_WITHDRAWN}
    ) AS placed {_WITH_HEIRS}
    ORDER BY game, place, entry
"""


def listed(cursor: Cursor) -> dict[int, League]:
    """Every league by its id, the newest first."""
    cursor.execute("SELECT id, record FROM leagues ORDER BY id DESC")
    return {number: load(record, League) for number, record in cursor.fetchall()}


def find(cursor: Cursor, name: str) -> tuple[int, League]:
    for number, league in listed(cursor).items():
        if name_key(league.name) == name_key(name):
            return number, league
    raise Refusal(Reason.NO_SUCH_LEAGUE, f"There is no league called {name[:64]!r}")


def with_room(cursor: Cursor, name: str) -> tuple[int, League]:
    """A league that can take another night."""
    number, league = find(cursor, name)
    if _count(cursor, "league_nights", number) >= MAX_NIGHTS:
        raise Refusal(Reason.NOT_ALLOWED, f"{league.name} has all its {MAX_NIGHTS} nights")
    return number, league


def table(cursor: Cursor, name: str) -> LeagueTable:
    cursor.execute("BEGIN")
    return table_of(cursor, *find(cursor, name))


def table_of(cursor: Cursor, number: int, league: League) -> LeagueTable:
    placings = defaultdict(list)
    cursor.execute(_PLACINGS, {"league": number})
    for game, *placing in cursor.fetchall():
        placings[game].append(Placing(*placing))
    cursor.execute(
        f"SELECT {_NIGHT} FROM league_nights JOIN games ON key = game"
        f" WHERE league = ? AND {_CAN_SCORE} ORDER BY ended IS NULL, ended, key",
        (number,),
    )
    nights = [each.replace(placings=tuple(placings[each.game])) for each in _nights(cursor)]
    cursor.execute(
        f"""
        SELECT coalesce(heir, member), coalesce(accounts.name, made.name), points, reason,
            admin_name, made
        FROM league_adjustments AS made {_WITH_HEIRS}
        WHERE made.league = :league ORDER BY made.rowid
        """,
        {"league": number},
    )
    return LeagueTable.of(league, nights, [Adjustment(*row) for row in cursor.fetchall()])


def unplaced(cursor: Cursor, most: int) -> list[LeagueNight]:
    """The latest tournaments in no league: those that were planned, or had two members in them."""
    cursor.execute(
        f"""
        SELECT {_NIGHT} FROM games
        WHERE {_IS_TOURNAMENT} AND {_CAN_SCORE} AND NOT is_void
          AND key NOT IN (SELECT game FROM league_nights)
          AND (json_extract(settings, '$.many_tables')
               OR (SELECT count(account) FROM entrants WHERE game = key) > 1)
        ORDER BY key DESC LIMIT ?
        """,
        (most,),
    )
    return _nights(cursor)


def save(cursor: Cursor, name: str | None, typed: Mapping[str, str]) -> League:
    """Change the league with this name or, with None, add one."""
    cursor.execute("BEGIN IMMEDIATE")
    number, old = (None, League(name="")) if name is None else find(cursor, name)
    league = old.changed(typed)
    others = [each for each_number, each in listed(cursor).items() if each_number != number]
    if name_key(league.name) in [name_key(each.name) for each in others]:
        raise Refusal(Reason.NAME_TAKEN, f"There is already a league called {league.name!r}")
    if len(others) >= MAX_LEAGUES:
        raise Refusal(Reason.NOT_ALLOWED, f"The server has its {MAX_LEAGUES} leagues")
    cursor.execute("REPLACE INTO leagues VALUES (?, ?)", (number, dump(league)))
    return league


def remove(cursor: Cursor, name: str) -> League:
    """Delete a league that was made by mistake."""
    cursor.execute("BEGIN IMMEDIATE")
    number, league = find(cursor, name)
    if table_of(cursor, number, league).nights:
        raise Refusal(Reason.NOT_ALLOWED, f"{league.name} has nights: take those out first")
    cursor.execute("DELETE FROM leagues WHERE id = ?", (number,))
    for parts in "league_nights", "league_adjustments", "league_heirs":
        cursor.execute(f"DELETE FROM {parts} WHERE league = ?", (number,))
    return league


def put(cursor: Cursor, name: str, game: int) -> League:
    """Make a tournament a night of a league, whether it is to come, under way or over."""
    cursor.execute("BEGIN IMMEDIATE")
    number, league = with_room(cursor, name)
    cursor.execute(f"SELECT {_CAN_SCORE} FROM games WHERE key = ? AND {_IS_TOURNAMENT}", (game,))
    if not (found := cursor.fetchall()):
        raise Refusal(Reason.NO_SUCH_TOURNAMENT, f"There is no tournament {game}")
    if not found[0][0]:
        raise Refusal(Reason.NOT_ALLOWED, f"Tournament {game} ended with no winner")
    if (held := holder_of(cursor, game)) and held[0] != number:
        why = f"Tournament {game} is in {held[1].name}: take it out of that first"
        raise Refusal(Reason.NOT_ALLOWED, why)
    cursor.execute(SAVE_NIGHT, (game, number))
    return league


def take_out(cursor: Cursor, name: str, game: int) -> League:
    number, league = find(cursor, name)
    cursor.execute("DELETE FROM league_nights WHERE game = ? AND league = ?", (game, number))
    if not cursor.rowcount:
        raise Refusal(Reason.NO_SUCH_TOURNAMENT, f"{league.name} has no tournament {game}")
    return league


def holder_of(cursor: Cursor, game: int) -> tuple[int, League] | None:
    """The league that a game is a night of."""
    cursor.execute(
        "SELECT id, record FROM league_nights JOIN leagues ON id = league WHERE game = ?", (game,)
    )
    return next(((number, load(record, League)) for number, record in cursor.fetchall()), None)


def adjust(
    cursor: Cursor, name: str, member: str, typed: str, reason: str, by: str, when: float
) -> Adjustment:
    """Give a member points, or take some. One is undone by another, so that all stay on show."""
    cursor.execute("BEGIN IMMEDIATE")
    number, league = find(cursor, name)
    account = accounts.existing(cursor, member)
    if not (points := understood(read_points, typed, "The points", Reason.BAD_INPUT)):
        raise Refusal(Reason.BAD_INPUT, "An adjustment of 0 would change nothing")
    if not 0 < len(reason.strip()) <= MAX_REASON_CHARACTERS:
        why = f"Give a reason of at most {MAX_REASON_CHARACTERS} characters, which all can see"
        raise Refusal(Reason.BAD_INPUT, why)
    if _count(cursor, "league_adjustments", number) >= MAX_ADJUSTMENTS:
        why = f"{league.name} has all its {MAX_ADJUSTMENTS} adjustments"
        raise Refusal(Reason.NOT_ALLOWED, why)
    row = account.id, account.name, points, chat_text(reason), by, when
    cursor.execute("INSERT INTO league_adjustments VALUES (?, ?, ?, ?, ?, ?, ?)", (number, *row))
    return Adjustment(*row)


def give_row_back(cursor: Cursor, name: str, member: str, undo: bool) -> str:
    """Let an account carry on the row of a removed member of its name, and return that name."""
    cursor.execute("BEGIN IMMEDIATE")
    number, league = find(cursor, name)
    heir = accounts.existing(cursor, member)
    if undo:
        cursor.execute("DELETE FROM league_heirs WHERE league = ? AND heir = ?", (number, heir.id))
        if not cursor.rowcount:
            raise Refusal(Reason.NOT_ALLOWED, f"{heir.name} has been given no row in {league.name}")
        return heir.name
    table = table_of(cursor, number, league)
    named = [row.member for row in table.rows if name_key(row.name) == name_key(heir.name)]
    if not (removed := max(named - accounts.by_id(cursor, named).keys(), default=None)):
        why = f"{league.name} has no row of a removed member called {heir.name}"
        raise Refusal(Reason.NO_SUCH_PLAYER, why)
    for night in table.nights:
        if {removed, heir.id} <= {each.member for each in night.placings}:
            raise Refusal(Reason.NOT_ALLOWED, f"Those two played each other in game {night.game}")
    terms = number, removed, heir.id
    cursor.execute("UPDATE league_heirs SET heir = ?3 WHERE league = ?1 AND heir = ?2", terms)
    cursor.execute("INSERT INTO league_heirs VALUES (?, ?, ?)", terms)
    return heir.name


def _nights(cursor: Cursor) -> list[LeagueNight]:
    return [
        LeagueNight(game, name, started, ended, bool(is_void), buy_in)
        for game, name, started, ended, is_void, buy_in in cursor.fetchall()
    ]


def _count(cursor: Cursor, parts: str, league: int) -> int:
    cursor.execute(f"SELECT count(*) FROM {parts} WHERE league = ?", (league,))
    return int(cursor.fetchall()[0][0])
