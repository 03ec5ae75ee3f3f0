"""
The shape of each message that the server sends, and of their parts.

``make docs`` writes the page's types and docs/web-protocol.md from these, from a game's events in
wire_events.py, and from the requests in commands/ and their replies.
"""

import re
from collections.abc import Sequence
from typing import Generic, Literal, TypeAlias, TypeVar

from msgspec import UNSET, Struct, UnsetType, field

from pokernet.room.events import Chair, Departure, Hold, PetitionEnd, Reaction, Scope, What
from pokernet.room.views import (
    Ask,
    Format,
    GameKind,
    Level,
    Line,
    LoginPolicy,
    Payment,
    PlayerKind,
    RemarkLine,
    Row,
    RunTwice,
    Stakes,
    Status,
    TableState,
    Total,
)
from pokernet.rules.variants import Variant

_Row = TypeVar("_Row")
SettingValue: TypeAlias = str | int | bool | None


def snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Shape(Struct, omit_defaults=True):
    """A JSON object. A field is left out while it has its default."""


class Message(Shape, tag=snake_case):
    """A whole message, whose ``type`` is its class's name unless it has a ``tag``."""


class PlayEvent(Shape, tag=snake_case):
    """One of the ``events`` of a game, with a ``type`` as a message has."""


# People and tables.


class Named(Shape):
    id: int
    name: str


class Person(Named):
    kind: PlayerKind
    avatar: str | None = None
    level: Level | None = None


class Summary(Named):
    kind: GameKind
    variant: Variant
    variant_title: str
    state: TableState
    seats: int
    seated: int
    chips: int
    blinds: tuple[int, int]
    buy_in_range: tuple[int, int] | None
    cents: bool
    turn_seconds: int
    password: bool
    watchable: bool


class Table(Summary):
    admin: int | None
    tournament: int | None
    anyone_starts: bool
    settings: dict[str, SettingValue]
    game: int | None
    members: list[Person]
    spectators: list[Person]


class Choice(Shape):
    value: str
    title: str
    allowed: bool


class Setting(Shape):
    name: str
    label: str
    help: str
    default: SettingValue
    formats: Sequence[Format]
    type: Literal["text", "number", "switch", "choice"]
    bounds: tuple[int, int] | UnsetType | None = UNSET
    choices: list[Choice] | None = None
    chips: bool = False
    changeable: bool = False


class Link(Shape):
    key: str
    link: str | None


class CalledBreak(Shape):
    minutes: int
    seconds: float | None


class Chance(Shape):
    seat: int
    percent: float


class Chances(Shape):
    boards: list[list[str]]
    hands: list[Chance]


# Cash tables and tournaments.


class NextGame(Shape):
    variant: Variant
    title: str
    hands: int | None
    picker: int | None


class Ledger(Shape):
    game: int
    table: str
    final: bool
    cents: bool
    stays: list[Row]
    totals: list[Total]
    payments: list[Payment]
    remarks: list[RemarkLine]
    merges: list[Line]
    notes: int
    regular: bool


class TournamentSummary(Named):
    status: Status
    organiser: str
    starts_at: float | None
    password: bool
    entry_open: bool
    players: int
    left: int
    buy_in: int
    winner: str | None
    bounty: int
    weekly: bool
    why: str | None


# Messages.


class Hello(Message):
    protocol: int
    version: str
    login: LoginPolicy
    server_password: bool
    needs_link: bool


class Ok(Message):
    id: int | None


class Refused(Message):
    id: int | None
    reason: str
    message: str


class Session(Message):
    you: Person
    token: str
    at_table: bool
    stacks_at: list[int]
    waiting_at: int | None
    admin: bool
    aside: bool = False


class Changes(Shape, Generic[_Row]):
    set: list[_Row]
    gone: list[int]


class Lists(Message):
    tables: Changes[Summary]
    players: Changes[Person]
    tournaments: Changes[TournamentSummary]
    totals: dict[Literal["tables", "players"], int]
    whole: bool = False


class Admitted(Message):
    table: Table
    spectator: bool


class Removed(Message):
    why: Departure
    stacks_at: list[int]


class TableNews(Message, tag="table"):
    table: Table
    joined: Person | None = None
    left: Person | None = None
    why: Departure | None = None


class LinkRenewed(Message):
    pass


class NextDeal(Shape):
    commitment: str
    promises: Sequence[str]
    variant: Variant
    hole_cards: int


class Deal(Message):
    game: int
    table: int
    hand: int
    players: list[Named | None]
    commitment: str
    hashes: str
    values: Sequence[str]
    late: Sequence[int]
    next: NextDeal | None


class Play(Message):
    events: list[PlayEvent]
    salts: dict[str, str] = {}
    catch_up: bool = False


class Holds(Message):
    holds: list[Hold]
    seconds: float | None


class Break(Message):
    called: CalledBreak | None


class CashStatus(Message, tag="cash"):
    stakes: Stakes
    chairs: Sequence[Chair | None]
    waiting: list[Named]
    ending: bool
    awaits_start: bool
    next_game: NextGame | None = None
    bomb_in: int | None = None


class Asks(Message):
    asks: Sequence[Ask]


class Choices(Message):
    straddle: bool
    run_twice: RunTwice


class Waiting(Message):
    table: Summary | None
    place: int
    chips: int
    held: bool
    passed: bool


class FinalLedger(Message, tag="ledger"):
    ledger: Ledger


class Petition(Message):
    petition: int
    proposer: Person
    target: Person
    in_favour: int
    against: int
    needed: int
    voted: bool | None = None
    end: PetitionEnd | None = None


class Invited(Message):
    table: Summary
    guest: Person
    by: Person


class Declined(Message):
    guest: Person


class Chat(Message):
    scope: Scope
    sender: Person = field(name="from")
    text: str
    to: Person | None = None
    reaction: Reaction | None = None


class Notice(Message):
    text: str
    routine: bool = False
    kind: What | None = None


class Announcement(Message):
    text: str
    urgent: bool


class Idle(Message):
    seconds: int


class Goodbye(Message):
    reason: str
    message: str
