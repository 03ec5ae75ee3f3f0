"""The room's store, on SQLite through adbapi."""

from collections.abc import Callable
from sqlite3 import Cursor
from sqlite3 import Error as DatabaseError
from typing import Concatenate, ParamSpec, TypeVar

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure
from zope.interface import implementer

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.outside.environment import Meter
from pokernet.room.outside.store import IStore
from pokernet.room.records.book import Person
from pokernet.room.records.people import Account, Avatar, Ban, Image, PlayerRecord
from pokernet.room.records.posts import Post
from pokernet.room.records.regulars import RegularGame
from pokernet.room.records.tables import TableRecord
from pokernet.storage import (
    accounts,
    avatars,
    books,
    hands,
    leagues,
    ledgers,
    posts,
    pruning,
    results,
    winnings,
)
from pokernet.storage.accounts import as_admin
from pokernet.storage.encoding import dump
from pokernet.storage.games import GameWrites

_P = ParamSpec("_P")
_T = TypeVar("_T")


def _query(
    query: Callable[Concatenate[Cursor, _P], _T], *, writes: bool = False
) -> Callable[Concatenate["Store", _P], Deferred[_T]]:
    """The method that runs a query at once, in a thread and a transaction of its own."""

    def run(store: "Store", /, *args: _P.args, **kwargs: _P.kwargs) -> Deferred[_T]:
        pool = store._writes if writes else store._reads
        done: Deferred[_T] = pool.runInteraction(query, *args, **kwargs).addErrback(_as_refusal)
        return done

    return run


def _as_refusal(failure: Failure) -> None:
    failure.trap(DatabaseError)
    why = failure.getErrorMessage()
    raise Refusal(Reason.STORAGE_FAILING, f"The server's database is failing: {why}")


@implementer(IStore)
class Store(GameWrites):
    """The database as the room uses it. Reads have their own pool, so as to hold up no move."""

    def __init__(
        self, writes: ConnectionPool, reads: ConnectionPool, clock: IReactorTime, meter: Meter
    ) -> None:
        super().__init__(writes, clock, meter)
        self._reads = reads

    def save_player(self, record: PlayerRecord) -> None:
        row = record.uuid, dump(record)
        self.queue(("player", record.uuid), "REPLACE INTO players VALUES (?, ?)", row)

    def delete_player(self, uuid: str) -> None:
        self.queue(("player", uuid), "DELETE FROM players WHERE uuid = ?", (uuid,))

    def save_table(self, record: TableRecord) -> None:
        row = record.spec.id, dump(record)
        self.queue(("table", record.spec.id), "REPLACE INTO tables VALUES (?, ?)", row)

    def delete_table(self, table_id: int) -> None:
        self.queue(("table", table_id), "DELETE FROM tables WHERE id = ?", (table_id,))

    def save_ban(self, ban: Ban) -> None:
        key = ban.kind.value, ban.target
        self.queue(("ban", key), "REPLACE INTO bans VALUES (?, ?, ?)", (*key, dump(ban)))

    def delete_ban(self, ban: Ban) -> None:
        key = ban.kind.value, ban.target
        self.queue(("ban", key), "DELETE FROM bans WHERE kind = ? AND target = ?", key)

    def save_image(self, image: Image, quota: int) -> None:
        row = image.avatar.md5, image.avatar.kind.value, image.data
        self.queue(("avatar", image.avatar.md5), avatars.SAVE, row)
        self.queue("avatar quota", avatars.KEEP_WITHIN_QUOTA, (quota,))

    def save_avatar_of(self, account: Account, avatar: Avatar | None) -> None:
        row = avatar.md5 if avatar else None, account.id
        self.queue(("avatar of", account.id), avatars.CHOOSE, row)

    def save_last_player(self, player_id: int) -> None:
        self.queue("last player", "UPDATE facts SET last_player = ?", (player_id,))

    def save_last_table(self, table_id: int) -> None:
        self.queue("last table", "UPDATE facts SET last_table = ?", (table_id,))

    def save_is_paused(self, paused: bool) -> None:
        self.queue("paused", "UPDATE facts SET is_paused = ?", (paused,))

    def save_page_url(self, url: str | None) -> None:
        """Note where players open the page, for ``pokernet account invite``."""
        self.queue("url", "UPDATE facts SET url = ?", (url,))

    def save_ledger_key(self, game: int, key: str) -> None:
        statement = "UPDATE games SET ledger_key = ? WHERE key = ?"
        self.queue(("ledger key", game), statement, (key, game), game)

    def save_ledger_link(self, game: int, link_key: str) -> None:
        statement = "INSERT OR REPLACE INTO ledger_links VALUES (?, ?)"
        self.queue(("ledger link", link_key), statement, (link_key, game), game)

    def save_regular_game(self, game: RegularGame) -> None:
        row = game.table, dump(game)
        self.queue(("regular", game.table), "REPLACE INTO regular_games VALUES (?, ?)", row)

    def delete_regular_game(self, table_id: int) -> None:
        self.queue(("regular", table_id), "DELETE FROM regular_games WHERE id = ?", (table_id,))

    def save_regular_stay(self, book: int, game: int, entry: int, person: Person) -> None:
        row = book, game, entry, person.number, person.name, person.player_id
        self.queue(("regular stay", game, entry), books.SAVE_STAY, row, game)

    def save_league_night(self, game: int, league: int) -> None:
        self.queue(("league night", game), leagues.SAVE_NIGHT, (game, league))

    def drop_league_night(self, game: int) -> None:
        self.queue(("league night", game), leagues.DROP_NIGHT, (game,))

    def save_league_repeat(self, game: int, follows: int, starts_at: float | None) -> None:
        self.queue(("league night", game), leagues.SAVE_REPEAT, (game, follows, starts_at))

    def save_post(self, post: Post) -> None:
        """Keep a post for the club's chat, if it is new and is about a league's night."""
        self.queue(("post", post.key), posts.SAVE, (post.key, dump(post), post.game))

    def finish_post(self, post: Post) -> None:
        self.queue(("post done", post.key), posts.FINISH, (post.key,))

    save_league = _query(leagues.save, writes=True)
    remove_league = _query(leagues.remove, writes=True)
    put_in_league = _query(leagues.put, writes=True)
    take_out_of_league = _query(leagues.take_out, writes=True)
    adjust_points = _query(leagues.adjust, writes=True)
    give_row_back = _query(leagues.give_row_back, writes=True)
    add_note = _query(books.add_note, writes=True)
    clear_wins = _query(results.clear_wins, writes=True)
    add_account = _query(accounts.add, writes=True)
    set_password = _query(accounts.set_password, writes=True)
    make_first_admin = _query(accounts.make_first_admin, writes=True)
    add_account_key = _query(accounts.add_key, writes=True)
    delete_account_key = _query(accounts.delete_key, writes=True)
    invite = _query(accounts.invite, writes=True)
    add_link = _query(accounts.add_link, writes=True)
    rename_account = _query(as_admin(accounts.rename), writes=True)
    set_admin = _query(as_admin(accounts.set_admin), writes=True)
    remove_account = _query(as_admin(accounts.remove), writes=True)
    set_void = _query(as_admin(results.set_void), writes=True)
    share_hand = _query(hands.share, writes=True)
    checkpoint = _query(pruning.checkpoint, writes=True)

    account_name_like = _query(accounts.name_like)
    account_by_key = _query(accounts.by_key)
    account = _query(accounts.find)
    accounts_by_id = _query(accounts.by_id)
    all_accounts = _query(accounts.everyone)
    has_admin = _query(accounts.has_admin)
    accounts_revision = _query(accounts.revision)
    avatar_of = _query(avatars.chosen_by)
    image = _query(avatars.find)
    hands_of = _query(hands.hands_of)
    hand = _query(hands.by_id)
    last_hand = _query(hands.last_at)
    shared_hand = _query(hands.shared)
    games_of = _query(winnings.games_of)
    results_of = _query(winnings.results_of)
    ledger = _query(ledgers.ledger)
    ledger_key = _query(ledgers.key_of)
    game_opened_by = _query(ledgers.opened_by)
    last_cash_game = _query(ledgers.last_cash_game)
    tab = _query(books.tab)
    standings = _query(results.standings)
    won_games = _query(results.won_games)
    finishers = _query(results.finishers)
    wins = _query(results.wins)
    league_with_room = _query(leagues.with_room)
    league_of = _query(leagues.holder_of)
    league_table = _query(leagues.table)
    unplaced_nights = _query(leagues.unplaced)
    all_leagues = _query(leagues.listed)
    untold_posts = _query(posts.untold)
    oldest_post = _query(posts.oldest)
