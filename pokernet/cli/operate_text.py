"""The daemon's answers, put for people."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from tabulate import tabulate

from pokernet.cli.output import as_table

_Json: TypeAlias = dict[str, Any]


def status(room: _Json) -> str:
    conditions = [
        words
        for key, words in (
            ("storage_failing", "STORAGE IS FAILING"),
            ("paused", "paused"),
            ("draining", "draining"),
        )
        if room[key]
    ]
    connections = [f"{count} {name}" for name, count in sorted(room["connections"].items())]
    rows = [
        ("State", ", ".join(conditions) or "running"),
        ("Version", room["version"]),
        ("Up for", timedelta(seconds=room["uptime_seconds"])),
        ("Login", room["login"]),
        ("Players", room["players"]),
        ("Connections", ", ".join(connections) or "none"),
        ("Tables", f"{room['tables']}, with {_count(room['games'], 'game')} under way"),
        ("Tournaments", f"{room['tournaments']} unfinished"),
        *((f"Listener {each['name']}", each["address"]) for each in room["listeners"]),
    ]
    return tabulate(rows, tablefmt="plain", disable_numparse=True)


def players(listed: list[_Json]) -> str:
    rows = (
        (p["name"], p["kind"], p["protocol"] or "(away)", p["address"], p["table"]) for p in listed
    )
    return _table(rows, ("Name", "Kind", "Protocol", "Address", "Table"), "Nobody is here.")


def tables(both: tuple[list[_Json], list[_Json]]) -> str:
    listed, unfinished = both
    rows = (
        (
            table["id"],
            table["name"],
            f"held ({', '.join(table['holds'])})" if table["holds"] else table["state"],
            table["hand"],
            f"{len(table['players'])}/{table['seats']}",
            table["spectators"],
            ", ".join(table["players"]),
        )
        for table in listed
    )
    headers = "Table", "Name", "State", "Hand", "Seats", "Watching", "Players"
    shown = _table(rows, headers, "No table is open.")
    return f"{shown}\n\n{tournaments(unfinished)}" if unfinished else shown


def tournaments(listed: list[_Json]) -> str:
    rows = (
        (
            *(each["id"], each["name"], each["state"]),
            each["starts_at"] and _local(each["starts_at"]),
            *(each["entrants"], each["organiser"], each["address"]),
            ", ".join(map(str, each["tables"])),
        )
        for each in listed
    )
    headers = "Tournament", "Name", "State", "Start", "Entrants", "Organiser", "Address", "Tables"
    return _table(rows, headers, "No tournament is under way or to come.")


def bans(listed: list[_Json]) -> str:
    rows = ((ban["kind"], ban["target"], _end(ban), ban["reason"]) for ban in listed)
    return _table(rows, ("Kind", "Target", "Lasts", "Reason"), "Nobody is banned.")


def kicked(player: _Json) -> str:
    return f"Kicked {player['name']}, who was at {player['address']}."


def banned(ban: _Json) -> str:
    return (
        f"Banned the {ban['kind']} {ban['target']} {_end(ban)}, "
        f"which put out {_count(ban['players_removed'], 'player')}."
    )


def unbanned(ban: _Json) -> str:
    return f"Lifted the ban on the {ban['kind']} {ban['target']}."


def announced(answer: _Json) -> str:
    return f"Told {_count(answer['players'], 'player')}."


def paused(answer: _Json) -> str:
    if answer["table"] is None:
        return "Paused every game, and any that starts, until `pokernet resume`."
    return f"Paused table {answer['table']}."


def resumed(answer: _Json) -> str:
    return "Resumed every game." if answer["table"] is None else f"Resumed table {answer['table']}."


def closed(what: _Json) -> str:
    if "entrants" not in what:
        return f"Closed table {what['id']}, {what['name']}."
    size = f"{_count(what['entrants'], 'entrant')} and {_count(len(what['tables']), 'table')}"
    return f"Cancelled tournament {what['id']}, {what['name']}, which had {size}."


def drained(room: _Json) -> str:
    if not room["draining"]:
        return "New games may start again."
    if not room["games"]:
        return "No game is running, and none may start until `pokernet drain --cancel`."
    paused = " Play is paused, so none will end until `pokernet resume`." if room["paused"] else ""
    return f"Draining: {_count(room['games'], 'game')} still under way.{paused}"


def _table(rows: Iterable[Sequence[object]], headers: Sequence[str], if_empty: str) -> str:
    listed = list(rows)
    return as_table(listed, headers) if listed else if_empty


def _end(ban: _Json) -> str:
    return "for good" if ban["until"] is None else f"until {_local(ban['until'])}"


def _local(when: str) -> str:
    return f"{datetime.fromisoformat(when).astimezone():%Y-%m-%d %H:%M %Z}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
