"""Every figure in docs/limits.md is the one that the code uses."""

import re

from twisted.trial.unittest import SynchronousTestCase

from pokernet import bounded_toml
from pokernet.admin import http as admin_http
from pokernet.cli import invite
from pokernet.daemon import accepting, addresses, files
from pokernet.protocols import connection, deadlines, transports
from pokernet.protocols.pokerth.asn1 import ber
from pokernet.protocols.pokerth.asn1.dialect import ASN1
from pokernet.protocols.pokerth.protobuf.dialect import Protobuf
from pokernet.protocols.text import past_hands, requests
from pokernet.protocols.web import http, listing
from pokernet.protocols.web.commands.admin import ROWS_LISTED
from pokernet.protocols.web.commands.leagues import ROWS_IN_RACE, ROWS_SHOWN
from pokernet.protocols.web.connection import MAX_ADMIN_MESSAGE_BYTES, MAX_MESSAGE_BYTES
from pokernet.protocols.web.tournaments import ENTRIES_SHOWN, PRIZES_SHOWN, TABLES_SHOWN
from pokernet.room.actions import archive, history, record_reader
from pokernet.room.actions.leagues import TOURNAMENTS_OFFERED
from pokernet.room.actions.results import WON_GAMES_LISTED
from pokernet.room.basics import choosing, names, settings
from pokernet.room.basics.config import Limits
from pokernet.room.basics.rates import Rate
from pokernet.room.contests import cash, cash_state, entries, tournament_chops
from pokernet.room.games import breaks, desertion, petitions
from pokernet.room.lobby import (
    endings,
    regulars,
    tournament_plans,
    tournaments,
    waiting_lists,
)
from pokernet.room.lobby.formats import desk
from pokernet.room.people import avatars, passes, passwords, registry
from pokernet.room.play import question
from pokernet.room.records import book, leagues
from pokernet.room.records.members import MAX_INVITATIONS
from pokernet.room.records.people import KeyPurpose
from pokernet.room.tables import access, ready_check
from pokernet.room.tables import deadlines as table_deadlines
from pokernet.rules import betting, levels, points, prizes
from tests.manual.pages import rows

MINUTE, DAY = 60, 86_400
_UNITS = {"min": MINUTE, "hour": 3600, "day": DAY, "KiB": 2**10, "MiB": 2**20}
_FIGURE = re.compile(rf"(?<![\w-])(\d(?:[\d,.]*\d)?)(?: ({'|'.join(_UNITS)}))?")

# Each table's figures in seconds and bytes, by how their row begins.
CONNECTIONS = {
    "Time to log in": [Limits.login_seconds],
    "Time to send": [http.REQUEST_SECONDS],
    "Requests on one": [http.REQUESTS_PER_SOCKET, http.NEXT_REQUEST_SECONDS],
    "Silence after": [Limits.idle_seconds, deadlines.IDLE_WARNING_SECONDS],
    "Sockets from": [Limits.per_address],
    "Unfinished TLS": [http.SOCKETS_PER_BROWSER],
    "Players from": [Limits.per_address],
    "Players |": [Limits.players],
    "Output": [Limits.unsent_bytes],
    "A peer": [transports.VANISHED_SECONDS],
    "Time to read": [connection.GOODBYE_SECONDS],
    "Requests waiting": [Limits.queued_requests, Limits.queued_request_bytes],
    "Reads of the records": [record_reader.READS_PER_PLAYER],
    "Text request": [requests.MAX_REQUEST_BYTES],
    "Keys": [requests.MAX_KEYS],
    "Protobuf": [Protobuf.max_frame],
    "ASN.1": [ASN1.max_frame, ber._MAX_DEPTH],
    "WebSocket": [MAX_MESSAGE_BYTES, MAX_ADMIN_MESSAGE_BYTES],
    "HTTP request": [http.MAX_HEAD_BYTES],
    "Request body": [admin_http.MAX_BODY_BYTES],
    "Silence on": [admin_http.SILENT_SECONDS],
}
RATES = {
    "New connections": [accepting.BURST_PER_PLAYER, accepting.SECONDS_PER_CONNECTION],
    "Chat messages | Player": Limits.chat,
    "Chat messages | Address": Limits.address_chat,
    "Logins": Limits.logins,
    "Failed logins": Limits.failed_logins,
    "Wrong passwords": Limits.guesses,
    "Registrations": Limits.registrations,
    "Avatar uploads": Limits.avatars,
    "New tables": Limits.new_tables,
    "Joining": Limits.table_changes,
    "Reading": Limits.record_reads,
    "Listing": Limits.record_reads,
    "Replaying": Limits.replays,
    "Reports": Limits.record_reads,
    "Opening a tab": Limits.record_reads,
    "Calling a vote": petitions.PROPOSALS,
}
TABLES = {
    "Tables |": [Limits.tables],
    "Tables made": [Limits.lobbies],
    "Adjourned games": [Limits.unattended_tables],
    "Bets": [betting.MAX_BETS, betting.FIXED_LIMIT_CAP],
    "Spectators": [Limits.spectators],
    "Invitations": [Limits.invitations],
    "Kicked": [access.MOST_BARRED],
    "Buy-ins": [cash.MOST_STAYS, cash_state.MOST_BOUGHT],
    "Requests at": [desk.MOST_ASKS],
    "Corrections": [entries.MOST_REMARKS, settings.MAX_BUY_IN],
    "A cash table's waiting": [
        waiting_lists.MOST_WAITING,
        waiting_lists.KEPT_MINUTES * MINUTE,
        waiting_lists.HELD_SECONDS,
    ],
    "Players who were offline": [endings.MOST_UNTOLD],
    "Regular games": [
        *(regulars.MOST_PER_HOST, regulars.MOST_PER_ADDRESS),
        *(regulars.MOST_GAMES, regulars.KEPT_DAYS * DAY),
    ],
    "One regular": [regulars.MOST_NIGHTS, regulars.MOST_PEOPLE, regulars.MOST_PROOFS],
    "Answering whether": [question.QUESTION_SECONDS],
    "Merges": [book.MOST_NOTES],
    "Sitting out": [cash.AWAY_MINUTES * MINUTE],
    "Blinds listed": [choosing.MAX_LISTED_BLINDS],
    "Pause": [settings.SETTINGS["hand_delay"].about.bounds[1]],
    "People admitted": [access.MOST_ADMITTED],
    "A table with": [table_deadlines.EMPTY_SECONDS, table_deadlines.EMPTY_WITH_LINK_SECONDS],
    "A seat": [table_deadlines.RECONNECT_SECONDS],
    "A PokerTH host": [table_deadlines.OVERDUE_SECONDS + table_deadlines.OVERDUE_WARNING_SECONDS],
    "Getting ready": [ready_check.READY_SECONDS],
    "A game that": [desertion.ABANDONED_SECONDS],
    "A game whose": [desertion.DESERTED_SECONDS, desertion.OPEN_ENDED_SECONDS],
    "An adjourned": [desertion.ADJOURNED_SECONDS, desertion.ADJOURNED_SECONDS_AFTER_RESTART],
    "Waiting for": [desertion.RESTART_WAIT_SECONDS],
    "A break |": [breaks.LONGEST_BREAK_MINUTES * MINUTE, breaks.MINUTES_BETWEEN_BREAKS * MINUTE],
    "A vote": [petitions.PETITION_SECONDS],
}
TOURNAMENTS = {
    "Entrants |": [Limits.entrants, tournaments.MOST_CHIPS_IN_PLAY],
    "Entrants of all": [],
    "Entries to them": [tournaments.ENTRIES_PER_PLAYER],
    "Unfinished tournaments": [Limits.tournaments, Limits.own_tournaments],
    "The start": [tournament_plans.DAYS_AHEAD * DAY],
    "A weekly": [tournament_plans.MOST_UNPLAYED],
    "Deals on": [tournament_chops.PROPOSALS_IN_A_LEVEL, tournament_chops.SECONDS_TO_AGREE],
    "Levels": [levels.MAX_LEVELS, choosing.MAX_STRUCTURE_LENGTH, levels.MAX_BIG_BLIND],
    "A break among": [levels.MAX_BREAK_MINUTES * MINUTE],
    "Listed payouts": [prizes.MAX_LISTED_PAYOUTS],
    "Finished": [tournaments.DAYS_KEPT * DAY, tournaments.MOST_KEPT, tournaments.MOST_ENTRIES_KEPT],
    "The page's chip": [ENTRIES_SHOWN, PRIZES_SHOWN, TABLES_SHOWN],
}
LEAGUES = {
    "Leagues": [leagues.MAX_LEAGUES, leagues.MAX_NIGHTS, leagues.MAX_ADJUSTMENTS],
    "A league's list": [points.MAX_LISTED_PLACES, points.MAX_FORMULA_CHARACTERS],
    "Points for": [points.MAX_POINTS],
    "An adjustment": [leagues.MAX_REASON_CHARACTERS],
    "A league's page": [ROWS_SHOWN, ROWS_IN_RACE, TOURNAMENTS_OFFERED],
}
TEXT_AND_MEMORY = {
    "Player's name": [names.MAX_NAME_BYTES // size for size in (1, 1, 2, 3, 4)],
    "Table's name": [names.MAX_TABLE_NAME_BYTES],
    "Table's password": [access.MAX_TABLE_PASSWORD_BYTES],
    "New account": [passwords.MIN_PASSWORD_CHARACTERS, passwords.MAX_PASSWORD_BYTES],
    "`pokernet": [MAX_INVITATIONS, invite.MAX_LIST_BYTES, KeyPurpose.LINK.days * DAY],
    "Lists on the admin": [ROWS_LISTED, WON_GAMES_LISTED],
    "Remembered": [KeyPurpose.DEVICE.most, KeyPurpose.DEVICE.days * DAY],
    "Chat message |": [names.MAX_CHAT_CHARACTERS],
    "Chat queued": [Limits.queued_chat],
    "Ended hands": [past_hands.MOST_HANDS, past_hands.MOST_CHARACTERS],
    "Avatar |": [avatars.MIN_AVATAR_BYTES, avatars.MAX_AVATAR_BYTES],
    "All avatars": [Limits.avatar_bytes],
    "Bans": [Limits.bans],
    "A link to continue": [passes.PASS_SECONDS],
    "Tokens": [registry.REMEMBERED_SECONDS, registry.TOKEN_GRACE_SECONDS, Limits.departed_players],
    "Hands, standings": [archive.HANDS_PER_PAGE, archive.STANDINGS_SHOWN, archive.WINS_SHOWN],
    "Games, and hands": [history.GAMES_LISTED, history.HANDS_LISTED],
    "Tables and players": [listing.TABLES_LISTED, listing.PLAYERS_LISTED],
    "The page's address": [addresses.MAX_URL_CHARACTERS],
    "Configuration": [files.MAX_FILE_CHARACTERS, bounded_toml.MAX_KEY_PARTS],
}
DECLARED = CONNECTIONS | RATES | TABLES | TOURNAMENTS | LEAGUES | TEXT_AND_MEMORY


def figures(cells):
    found = _FIGURE.findall(" | ".join(cells))
    return [float(number.replace(",", "")) * _UNITS.get(unit, 1) for number, unit in found]


def as_figures(limit):
    return [limit.burst, limit.every] if isinstance(limit, Rate) else list(limit)


class LimitsTests(SynchronousTestCase):
    def test_each_row_has_its_declared_figures(self):
        unlisted = set(DECLARED)
        for row in rows("limits.md", "Limit", "What"):
            starts = [start for start in DECLARED if " | ".join(row).startswith(start)]
            declared = [as_figures(DECLARED[start]) for start in starts]
            self.assertEqual([figures(row[1:])], declared, row[0])
            unlisted.difference_update(starts)
        self.assertEqual(unlisted, set())
