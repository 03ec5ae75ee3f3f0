"""The room as the operator sees it, in JSON. No card, token or password is in here."""

from datetime import UTC, datetime
from typing import Any, TypeAlias

from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.tournament_views import format_start
from pokernet.room.people.players import Player
from pokernet.room.records.people import Ban
from pokernet.room.tables.table import Table

Json: TypeAlias = dict[str, Any]


def player_report(player: Player) -> Json:
    """``protocol`` is None for a player who has lost their connection but still has a seat."""
    return {
        "id": player.id,
        "name": player.name,
        "kind": "admin" if player.is_admin else player.kind.value,
        "protocol": player.connection.protocol if player.connection else None,
        "address": player.address,
        "table": player.table_id,
    }


def table_report(table: Table) -> Json:
    game = table.running_game
    return {
        "id": table.id,
        "name": table.name,
        "state": table.state.value,
        "holds": sorted(hold.value for hold in game.holds) if game else [],
        "hand": game.view(None).hand if game and game.is_dealt else None,
        "seats": table.settings.seats,
        "players": [player.name for player in table.members],
        "spectators": len(table.spectators),
        "admin": table.host.name if table.host else None,
        "tournament": table.tournament,
    }


def tournament_report(tournament: ScheduledTournament) -> Json:
    view = tournament.view
    return {
        "id": view.id,
        "name": view.name,
        "state": view.status.value,
        "starts_at": view.starts_at and format_start(view.starts_at),
        "entrants": view.players,
        "tables": [table.id for table in tournament.board.tables()],
        "organiser": view.organiser,
        "address": tournament.record.address,
    }


def ban_report(ban: Ban) -> Json:
    until = None if ban.until is None else datetime.fromtimestamp(ban.until, UTC)
    return {
        "kind": ban.kind.value,
        "target": ban.target,
        "until": until and until.isoformat(timespec="seconds"),
        "reason": ban.reason,
    }
