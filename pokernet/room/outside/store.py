"""What the room needs of storage."""

from collections.abc import Callable, Mapping, Sequence

from twisted.internet.defer import Deferred
from zope.interface import Attribute, Interface

from pokernet.room.contests.contest import AnyContest, Changes
from pokernet.room.play.commitments import NextDeck
from pokernet.room.play.hand_in_play import HandInPlay, Input
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.snapshot import HandSnapshot
from pokernet.room.records.book import Note, Person
from pokernet.room.records.games import Pauses, Period, Standing, Win, WonGame
from pokernet.room.records.hands import Owner, OwnGame, PlayedHand, Results
from pokernet.room.records.leagues import Adjustment, League, LeagueNight, LeagueTable
from pokernet.room.records.ledger import Ledger
from pokernet.room.records.members import Invitee, ListedName
from pokernet.room.records.people import (
    Account,
    Avatar,
    Ban,
    Image,
    KeyHash,
    PlayerRecord,
    Verifier,
)
from pokernet.room.records.regulars import RegularGame
from pokernet.room.records.tab import Tab
from pokernet.room.records.tables import TableRecord
from pokernet.room.records.tournaments import TournamentRecord


class IStore(Interface):
    """
    The room's durable memory.

    A method that returns nothing queues a write. Queued writes are stored soon,
    in order, and those of one reactor turn either all together or not at all.
    """

    is_failing: bool = Attribute("True from a failed write until one works.")
    is_behind: bool = Attribute("True while the room shows a change that is not yet stored.")

    def watch_health(observer: Callable[[], None]) -> None:
        """Call the observer whenever ``is_failing`` changes."""

    def watch_faults(observer: Callable[[int], None]) -> None:
        """Call the observer with the number of a game whose writes can never succeed."""

    def commit() -> Deferred[None]:
        """Fire once every write queued so far is durable, however long that takes."""

    def catch_up() -> Deferred[bool]:
        """Fire with True once the changes that the room now shows are stored."""

    def close() -> Deferred[None]:
        """Store what is queued, if that is possible, and nothing after."""

    def save_player(record: PlayerRecord) -> None: ...

    def delete_player(uuid: str) -> None: ...

    def save_table(record: TableRecord) -> None: ...

    def delete_table(table_id: int) -> None: ...

    def save_ban(ban: Ban) -> None: ...

    def delete_ban(ban: Ban) -> None: ...

    def save_image(image: Image, quota: int) -> None:
        """Keep an avatar, dropping the oldest to stay within ``quota`` bytes."""

    def save_avatar_of(account: Account, avatar: Avatar | None) -> None: ...

    def save_last_player(player_id: int) -> None: ...

    def save_last_table(table_id: int) -> None: ...

    def save_is_paused(paused: bool) -> None:
        """Keep whether the operator has paused every game."""

    def record_start(contest: AnyContest, when: float) -> None: ...

    def record_changes(
        before: AnyContest, contest: AnyContest, changes: Changes, when: float
    ) -> None:
        """Keep what an input changed in a contest, and its result if that decided it."""

    def save_tournament(record: TournamentRecord) -> None:
        """This also gives its game the dates on which it started and ended."""

    def save_pauses(game: int, pauses: Pauses) -> None: ...

    def save_next_deck(game: int, table: int, deck: NextDeck | None) -> None:
        """Keep the deck that a table is committed to, or that it is committed to none."""

    def record_deal(snapshot: HandSnapshot, sequence: int) -> None:
        """Begin a table's hand, which makes its earlier records needless."""

    def record_inputs(hand: HandInPlay, sequence: int, inputs: Sequence[Input]) -> None:
        """Keep the inputs that led to this state of a hand."""

    def record_payout(hand: PaidHand, sequence: int) -> None:
        """Keep a paid hand and its history, or keep them again with more cards shown."""

    def retire_game(game: int, when: float) -> None:
        """Stop keeping a game that is over or abandoned live. Its hands and places stay."""

    def clear_wins(when: float) -> Deferred[None]: ...

    def add_account(name: str, verifier: Verifier) -> Deferred[Account]:
        """Fail with a ``Refusal`` if the name is taken."""

    def set_password(account: Account, verifier: Verifier) -> Deferred[Account]:
        """Fail with a ``Refusal`` if the password has changed since ``account`` was read."""

    def account_name_like(name: str) -> Deferred[str | None]:
        """The name of an account that has this name, or one that looks like it."""

    def add_account_key(account: Account, key: KeyHash, now: float) -> Deferred[None]: ...

    def delete_account_key(key: KeyHash) -> Deferred[None]: ...

    def account_by_key(key: KeyHash, now: float) -> Deferred[tuple[Account, bool] | None]:
        """Whose key this is, and whether an admin made it."""

    def account(name: str) -> Deferred[tuple[Account, Verifier] | None]: ...

    def accounts_by_id(ids: Sequence[int]) -> Deferred[dict[int, Account]]: ...

    def all_accounts() -> Deferred[list[tuple[Account, bool]]]:
        """Each account, and whether it has a password yet."""

    # Each of these is refused unless ``by`` is an admin as it runs, or is None for the console.

    def invite(
        by: Account | None, names: Sequence[ListedName], now: float
    ) -> Deferred[list[Invitee]]: ...

    def add_link(by: Account | None, account: Account, now: float) -> Deferred[str]: ...

    def rename_account(by: Account | None, account: Account, name: str) -> Deferred[None]: ...

    def set_admin(by: Account | None, account: Account, admin: bool) -> Deferred[None]: ...

    def remove_account(by: Account | None, account: Account) -> Deferred[None]: ...

    def set_void(by: Account | None, game: int, is_void: bool) -> Deferred[None]: ...

    def has_admin() -> Deferred[bool]: ...

    def make_first_admin(account: Account) -> Deferred[Account | None]:
        """The account as an admin, unless there is one already."""

    def accounts_revision() -> Deferred[int]:
        """A number that changes whenever any process changes or removes an account."""

    def avatar_of(account: Account) -> Deferred[Avatar | None]:
        """The one that the account chose, unless its image has since made way for others."""

    def image(md5: bytes) -> Deferred[Image | None]: ...

    def hands_of(
        owner: Owner, before: int | None, most: int, game: int | None = None
    ) -> Deferred[list[PlayedHand]]:
        """The latest hands dealt to this player or account, newest first."""

    def hand(reader: Owner, hand_id: int) -> Deferred[PlayedHand | None]: ...

    def last_hand(reader: Owner, game: int, table: int) -> Deferred[PlayedHand | None]: ...

    def share_hand(hand: PlayedHand, with_cards: bool, new_key: str) -> Deferred[str]:
        """The key of its reader's link to a hand, which is ``new_key`` unless they had one."""

    def shared_hand(key: str) -> Deferred[PlayedHand | None]:
        """A link's hand. It has an ``own`` only if the sharer chose to show their cards."""

    def games_of(owner: Owner, before: int | None, most: int) -> Deferred[list[OwnGame]]: ...

    def results_of(owner: Owner, game: int | None) -> Deferred[Results]: ...

    def checkpoint() -> Deferred[None]:
        """Empty the log into the database's file, which then has only the size that it needs."""

    def ledger(game: int) -> Deferred[Ledger | None]:
        """None unless there is a cash game with this number."""

    def save_ledger_key(game: int, key: str) -> None: ...

    def save_ledger_link(game: int, link_key: str) -> None:
        """Let a link of a cash game's table open its ledger for good."""

    def ledger_key(game: int) -> Deferred[str | None]: ...

    def game_opened_by(key: str) -> Deferred[int | None]:
        """The cash game that has this as its ledger's key, or as a link's."""

    def last_cash_game(owner: Owner) -> Deferred[int | None]: ...

    def save_regular_game(game: RegularGame) -> None: ...

    def delete_regular_game(table_id: int) -> None: ...

    def save_regular_stay(book: int, game: int, entry: int, person: Person) -> None: ...

    def add_note(book: int, number: int, note: Note) -> Deferred[bool]:
        """False if the book already has a note with that number."""

    def tab(book: int) -> Deferred[Tab]: ...

    def standings(most: int, period: Period) -> Deferred[list[Standing]]: ...

    def won_games(before: int | None, most: int) -> Deferred[list[WonGame]]: ...

    def finishers(game: int) -> Deferred[list[tuple[object, ...]]]:
        """A game's entries, as rows of ``PLACE_COLUMNS``."""

    def wins(most: int) -> Deferred[list[Win]]: ...

    def all_leagues() -> Deferred[dict[int, League]]: ...

    def league_table(name: str) -> Deferred[LeagueTable]:
        """Like each method that takes a league's name, this may fail with a ``Refusal``."""

    def league_with_room(name: str) -> Deferred[tuple[int, League]]: ...

    def league_of(game: int) -> Deferred[tuple[int, League] | None]: ...

    def unplaced_nights(most: int) -> Deferred[list[LeagueNight]]: ...

    def save_league(name: str | None, typed: Mapping[str, str]) -> Deferred[League]: ...

    def remove_league(name: str) -> Deferred[League]: ...

    def put_in_league(name: str, game: int) -> Deferred[League]: ...

    def take_out_of_league(name: str, game: int) -> Deferred[League]: ...

    def adjust_points(
        name: str, member: str, typed: str, reason: str, by: str, when: float
    ) -> Deferred[Adjustment]: ...

    def give_row_back(name: str, member: str, undo: bool) -> Deferred[str]: ...

    def save_league_night(game: int, league: int) -> None: ...

    def drop_league_night(game: int) -> None: ...

    def save_league_repeat(game: int, follows: int, starts_at: float | None) -> None:
        """Put a game in the league of the one that it follows, unless that is over by then."""
