"""A table, and what can be read of the game at it."""

from enum import Enum
from typing import Protocol

from twisted.internet.defer import Deferred

from pokernet.room.basics.news import News
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.outside.store import IStore
from pokernet.room.people.players import IConnection, Player
from pokernet.room.play.commitments import DealCommitted
from pokernet.room.play.events import GameEvent, NextBlinds
from pokernet.room.play.question import QuestionAsked
from pokernet.room.play.scores import Scores
from pokernet.room.play.seats import Occupants
from pokernet.room.play.view import TableView
from pokernet.room.records.asks import Ask
from pokernet.room.records.tables import TableRecord, TableSpec, WaiterRecord
from pokernet.room.tables.access import Access
from pokernet.room.tables.status import Break, Hold, Tally


class TableState(Enum):
    WAITING = "waiting"
    STARTING = "starting"
    RUNNING = "running"
    CLOSED = "closed"


class GameAtTable(Protocol):
    """What anyone may read of the game at a table. All of it has been stored."""

    @property
    def number(self) -> int:
        """The game's permanent number."""

    @property
    def table_number(self) -> int:
        """Which of the game's tables this is."""

    @property
    def settings(self) -> Settings: ...

    @property
    def occupants(self) -> Occupants: ...

    @property
    def is_dealt(self) -> bool:
        """False until the table's first hand. Until then its view is of hand 0, with no cards."""

    @property
    def is_awaiting_first_hand(self) -> bool:
        """Whether that hand has been ordered, and is being stored."""

    @property
    def is_over(self) -> bool: ...

    @property
    def is_settling(self) -> bool:
        """Whether the last hand, though paid, may still move chips."""

    @property
    def holds(self) -> frozenset[Hold]: ...

    @property
    def to_act(self) -> Player | None: ...

    @property
    def question(self) -> QuestionAsked | None:
        """The one that is open, with the seats that are yet to answer."""

    @property
    def seconds_left(self) -> float | None:
        """What the clock of the open turn shows, time bank included, if it is running."""

    @property
    def next_blinds(self) -> NextBlinds | None: ...

    @property
    def called_break(self) -> Break | None: ...

    @property
    def tally(self) -> Tally | None: ...

    @property
    def scores(self) -> Scores: ...

    def seat_of(self, player: Player | None) -> int | None: ...

    def dealt_at(self, player: Player) -> float | None:
        """The Unix time of the latest deal, if it gave cards to a player who has a chair still."""

    def view(self, player: Player | None) -> TableView:
        """The table as this player may see it. Whether they may look at all is for the room."""

    def undecided_view(self, player: Player | None) -> TableView:
        """The same, as the hand last stood undecided."""

    def commitment(self) -> DealCommitted | None:
        """The public part of the latest hand's proof, if it has one."""

    def salts_for(self, player: Player) -> dict[str, str]:
        """The rest of that proof, for the cards in this player's view."""

    def hand_log(self, player: Player | None) -> tuple[GameEvent, ...]:
        """The latest hand's events since its start, as this player heard them."""


class Table:
    """
    A place where people gather to play and watch.

    ``members`` are seated, in order of arrival, connected or not. ``audience`` is the members
    and spectators who hear its news. ``host`` runs it, and ``owner`` is the identity of whoever
    has the right to. A tournament's tables have neither. It ``is_occupied`` from just before its
    first player sits until its last person leaves. ``game`` is the running game or, until the next
    one starts, the last. ``asks`` are the requests that wait for an answer, and ``waiting`` is what
    is stored of its waiting list.
    """

    def __init__(self, store: IStore, spec: TableSpec, access: Access) -> None:
        self.id = spec.id
        self.name = spec.settings.name or ""
        self.spec = spec
        self.access = access
        self.state = TableState.WAITING
        self.members: list[Player] = []
        self.spectators: list[Player] = []
        self.audience: dict[Player, IConnection] = {}
        self.is_occupied = False
        self.host: Player | None = None
        self.owner: str | None = None
        self.game: GameAtTable | None = None
        self.start_is_due = False
        self.empty_since: float | None = None
        self.asks: tuple[Ask, ...] = ()
        self.waiting: tuple[WaiterRecord, ...] = ()
        self._store = store
        self._start_watchers: list[Deferred[None]] = []

    @property
    def settings(self) -> Settings:
        """Those of its game or, until it has had one, those that it was opened with."""
        return self.game.settings if self.game else self.spec.settings

    @property
    def running_game(self) -> GameAtTable | None:
        return self.game if self.state is TableState.RUNNING else None

    @property
    def is_adjourned(self) -> bool:
        return (game := self.running_game) is not None and Hold.ADJOURNED in game.holds

    @property
    def tournament(self) -> int | None:
        """The number of the tournament that opened this table, if one did."""
        return self.game.number if self.game and self.settings.many_tables else None

    @property
    def humans(self) -> list[Player]:
        return [player for player in self.members if player.is_human]

    @property
    def has_password(self) -> bool:
        return self.access.password_hash is not None

    def check_member(self, player: Player) -> None:
        if player not in self.members:
            raise Refusal(Reason.NOT_AT_TABLE, "You are not seated at this table")

    def check_host(self, player: Player) -> None:
        self.check_member(player)
        self.check_has_host()
        if player is not self.host:
            raise Refusal(Reason.NOT_ADMIN, "Only the table's host can do that")

    def check_has_host(self) -> None:
        if self.host is None:
            raise Refusal(Reason.NOT_ADMIN, "This table is run by its tournament's organiser")

    def check_waiting(self) -> None:
        if self.state is not TableState.WAITING:
            raise Refusal(Reason.ALREADY_STARTED, "The game has already started")

    def check_has_room(self) -> None:
        if len(self.members) >= self.settings.seats:
            raise Refusal(Reason.TABLE_FULL, "The table is full")

    def when_started(self) -> Deferred[None]:
        """Fire once no start is under way: the first hand is published, or the start failed."""
        self._start_watchers.append(started := Deferred[None]())
        self.review_start()
        return started

    def review_start(self) -> None:
        """Call when a start may have ended, well or badly."""
        game = self.running_game
        if self.state is TableState.STARTING or (game and game.is_awaiting_first_hand):
            return
        watchers, self._start_watchers = self._start_watchers, []
        for watcher in watchers:
            watcher.callback(None)

    def publish(self, *events: object) -> None:
        News(events, self).deliver(self.audience.values())

    def save(self) -> None:
        if self.state is not TableState.CLOSED:
            self._store.save_table(
                TableRecord(
                    spec=self.spec,
                    access=self.access.record(),
                    members=tuple(player.uuid for player in self.members),
                    host=self.host.uuid if self.host else None,
                    owner=self.owner,
                    game=self.game.number if self.game else None,
                    game_table=self.game.table_number if self.game else 1,
                    is_starting=self.start_is_due,
                    empty_since=self.empty_since,
                    asks=self.asks,
                    waiting=self.waiting,
                )
            )
