"""All that a protocol reads of the room, starting from ``service.directory``."""

from pokernet.computer.levels import Level
from pokernet.room.actions.regulars import RegularView
from pokernet.room.basics.config import Config, Limits, LoginPolicy
from pokernet.room.basics.house_rules import RunTwice
from pokernet.room.basics.names import MAX_TABLE_NAME_BYTES, name_key, shortened, stands_for
from pokernet.room.basics.settings import (
    CHANGEABLE,
    MAX_FIRST_SMALL_BLIND,
    MAX_TURN_SECONDS,
    OFFERED,
    Format,
    GameKind,
    Setting,
    Settings,
)
from pokernet.room.basics.stakes import Stakes
from pokernet.room.contests.entries import Remark
from pokernet.room.lobby.directory import Directory
from pokernet.room.lobby.tournament_views import (
    ChopView,
    ClockView,
    EntryView,
    OwnPart,
    Status,
    TableSize,
    TournamentView,
    format_start,
)
from pokernet.room.outside.environment import Environment
from pokernet.room.people.member_lists import MemberList
from pokernet.room.people.players import Player
from pokernet.room.play.chances import Chances
from pokernet.room.play.scores import Score
from pokernet.room.play.seats import Entrant, Entrants, Presence, with_level
from pokernet.room.play.view import SeatView, TableView
from pokernet.room.records import hands
from pokernet.room.records.asks import Ask
from pokernet.room.records.book import Line
from pokernet.room.records.exports import Replay
from pokernet.room.records.games import Standing, WonGame
from pokernet.room.records.leagues import (
    Adjustment,
    League,
    LeagueNight,
    LeagueRow,
    LeagueTable,
    Placing,
)
from pokernet.room.records.ledger import Ledger, Payment, RemarkLine, Row, Total, as_date
from pokernet.room.records.members import Invitee
from pokernet.room.records.people import Avatar, BanKind, Image, ImageKind, PlayerKind
from pokernet.room.records.settling import Debt
from pokernet.room.records.tab import Balance
from pokernet.room.tables.table import GameAtTable, Table, TableState
