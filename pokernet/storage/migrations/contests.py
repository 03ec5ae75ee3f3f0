"""Format 2 keeps contests, where format 1 kept each game as the start of its latest hand."""

import json
from base64 import b85decode
from sqlite3 import Connection
from typing import Any, TypeAlias

from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.entries import Absence, Seating
from pokernet.room.contests.tournament import Tournament
from pokernet.room.contests.tournament_state import TournamentEntry, TournamentState
from pokernet.room.play.seats import Entrant, Presence
from pokernet.room.play.snapshot import HandSnapshot, NamedResult
from pokernet.room.records.games import Pauses
from pokernet.room.records.tables import AccessRecord, TableRecord, TableSpec
from pokernet.rules.blinds import LevelProgress
from pokernet.rules.hand import Setup
from pokernet.storage.encoding import RECORD_VERSION, dump, load, to_json
from pokernet.storage.errors import Damaged
from pokernet.storage.ids import PLAYERS
from pokernet.storage.migrations.journal_1 import Replayed, replay

_Json: TypeAlias = dict[str, Any]


def convert(database: Connection) -> None:
    for table in "players", "bans":
        if database.execute(f"SELECT 1 FROM {table} WHERE NOT json_valid(record)").fetchone():
            raise Damaged(f"a record in {table} cannot be read")
        database.execute(f"UPDATE {table} SET record = json_set(record, '$.v', {RECORD_VERSION})")
    try:
        members = _convert_tables(database)
        for (game,) in database.execute("SELECT game FROM openings").fetchall():
            _convert_live_game(database, game, members.get(game, ()))
        _convert_games(database)
    except (LookupError, TypeError, ValueError):
        # The cause is left out, since it may quote a deck.
        raise Damaged("one of its records cannot be read") from None
    _count_ids(database)
    database.execute("DROP TABLE openings")
    database.execute("DROP TABLE journal_1")


def _count_ids(database: Connection) -> None:
    """Format 1 kept no count, so it has forgotten the ids of players who are gone."""
    is_new = database.execute("PRAGMA user_version").fetchone() == (0,)
    database.execute(
        """
        UPDATE facts SET
            last_table = (SELECT coalesce(max(id), 0) FROM tables),
            last_player = ? + (SELECT coalesce(max(json_extract(record, '$.id')), 0) FROM players)
        """,
        (0 if is_new else PLAYERS.leap,),
    )


def _versioned(values: _Json) -> str:
    return to_json({"v": RECORD_VERSION, **values})


def _settings(old: _Json) -> Settings:
    blinds = old["blinds"]
    flat = {name: value for name, value in old.items() if name != "blinds"} | {
        "small_blind": blinds["first"],
        "raise_every": blinds["every"],
        "interval": blinds["interval"],
        "listed_blinds": blinds["listed"],
        "growth": blinds["growth"],
        "blind_step": blinds["step"],
    }
    return load(_versioned(flat), Settings)


def _convert_tables(database: Connection) -> dict[int, tuple[str, ...]]:
    """Rewrite each table, and return the members of those that have a game, by its number."""
    addresses = dict(
        database.execute("SELECT uuid, json_extract(record, '$.address') FROM players")
    )
    members = {}
    for table_id, text in database.execute("SELECT id, record FROM tables").fetchall():
        old = json.loads(text)
        charter, access = old["charter"], old["access"]
        record = TableRecord(
            spec=TableSpec(
                id=table_id,
                settings=_settings(charter["settings"]),
                address=charter["opened_from"] or addresses.get(old["admin"], ""),
                opened_empty=charter["opened_from"] is not None,
                anyone_starts=charter["anyone_starts"],
            ),
            access=AccessRecord(
                link_key=access["key"],
                salt=access["key"],
                password_hash=access["password_hash"] and b85decode(access["password_hash"]),
                invited=tuple(access["invited"]),
                admitted=tuple(old["members"]),
                barred=tuple(access["barred"]),
            ),
            members=tuple(old["members"]),
            host=old["admin"],
            owner=old["admin"],
            game=old["game"],
        )
        database.execute("UPDATE tables SET record = ? WHERE id = ?", (dump(record), table_id))
        members[old["game"]] = record.members
    return members


def _convert_games(database: Connection) -> None:
    database.create_function(
        "new_settings", 1, lambda terms: dump(_settings(json.loads(terms)["settings"]))
    )
    database.execute("UPDATE games SET settings = new_settings(settings)")


def _convert_live_game(database: Connection, game: int, members: tuple[str, ...]) -> None:
    sequence, opening_text, terms_text, started = database.execute(
        "SELECT sequence, record, settings, started FROM openings JOIN games ON key = game"
        " WHERE game = ?",
        (game,),
    ).fetchone()
    opening, terms = json.loads(opening_text), json.loads(terms_text)
    entrants = [Entrant(entry=at, **each) for at, each in enumerate(terms["entrants"])]
    last_paid = database.execute("SELECT max(began) FROM hands WHERE game = ?", (game,)).fetchone()
    snapshot = _snapshot(game, opening, entrants, last_paid[0] or started)
    replayed = replay(database, snapshot, sequence)
    entries = {
        entrant.entry: TournamentEntry(
            entrant=entrant,
            table=1,
            place=place,
            exit=None if place is None else len(entrants) - place,
            absence=_absence(entrant, replayed.presence[entrant.entry], members),
        )
        for entrant, place in zip(entrants, opening["tournament"]["places"], strict=True)
    }
    setup, old = snapshot.setup, opening["tournament"]
    seating = Seating(
        number=1,
        chairs=tuple(entries),
        stacks=setup.stacks,
        positions=setup.positions,
        hands=snapshot.number - 1,
        turns=snapshot.turns,
        is_dealt=True,
    )
    state = TournamentState(old["ceiling"], LevelProgress(**old["level"]))
    contest = Tournament(game, _settings(terms["settings"]), state, entries, {1: seating})
    if replayed.gains is not None:
        paid = inputs.HandPaid(1, setup.positions, replayed.gains, replayed.turns)
        contest, _ = contest.after(paid)
    if replayed.is_over:
        contest, _ = contest.after(inputs.TableClosed(1))
    _store(database, contest, replayed)


def _snapshot(game: int, opening: _Json, entrants: list[Entrant], began: float) -> HandSnapshot:
    previous = None
    if (result := opening["previous"]) is not None:
        awards = [award | {"pot": number} for number, award in enumerate(result["awards"])]
        named = {"result": result | {"awards": awards}, "names": [each.name for each in entrants]}
        previous = load(_versioned(named), NamedResult)
    return HandSnapshot(
        game=game,
        table=1,
        number=opening["number"],
        entrants=tuple(entrants),
        presence=tuple(map(Presence, opening["presence"])),
        # Format 1 had no limit on raises.
        setup=load(_versioned(opening["setup"]), Setup).replace(capped=False),
        turns=opening["turns"],
        began=began,
        previous=previous,
    )


def _absence(entrant: Entrant, presence: Presence, members: tuple[str, ...]) -> Absence | None:
    if entrant.computer:
        return None
    if entrant.uuid not in members:
        return Absence.LEFT
    return Absence.DISCONNECTED if presence is Presence.AWAY else None


def _store(database: Connection, contest: Tournament, replayed: Replayed) -> None:
    game = contest.number
    database.execute(
        "INSERT INTO live_games VALUES (?, ?, ?)", (game, dump(contest.state), dump(Pauses()))
    )
    database.execute("INSERT INTO seatings VALUES (?, 1, ?)", (game, dump(contest.seatings[1])))
    database.executemany(
        "UPDATE entrants SET place = ?, record = ? WHERE game = ? AND entry = ?",
        [(entry.place, dump(entry), game, entry.number) for entry in contest.entries.values()],
    )
    replayed.store(database)
