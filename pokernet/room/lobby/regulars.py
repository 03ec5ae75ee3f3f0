"""The regular games, and which of their people each player is."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import chain
from typing import Any

from pokernet.room.basics.choosing import (
    changed_in_play,
)
from pokernet.room.basics.names import skeleton
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.cash import CashGame
from pokernet.room.contests.entries import Deed, Entry
from pokernet.room.outside.environment import Environment
from pokernet.room.people.account_keys import is_key
from pokernet.room.people.players import Player
from pokernet.room.play.seats import identity_of
from pokernet.room.records.book import Book, Person, player_id, unlike
from pokernet.room.records.ledger import Ledger, people_in
from pokernet.room.records.people import Account
from pokernet.room.records.regulars import Member, RegularGame
from pokernet.room.tables.access import Access
from pokernet.room.tables.table import Table
from pokernet.typed.times import DAY_SECONDS

MOST_GAMES = 1000
MOST_PER_HOST = 10
MOST_PER_ADDRESS = 50
MOST_NIGHTS = 1000
MOST_PEOPLE = 200
# The latest logins, and the latest browsers, by which one person is known.
MOST_PROOFS = 8
KEPT_DAYS = 366


class Regulars:
    """
    The regular ``games``, by the id of their table. It checks no host's rights.

    A name proves nothing from night to night, or a debtor could come as their creditor. A player
    is known by an account, a login or a browser's key, and with none of those is a new person.
    """

    def __init__(self, env: Environment, tables: Mapping[int, Table]) -> None:
        self.games: dict[int, RegularGame] = {}
        self._env = env
        self._tables = tables

    def with_book(self, book: int) -> RegularGame | None:
        return next((game for game in self.games.values() if game.book == book), None)

    def settings_of(self, game: RegularGame) -> Settings:
        table = self._tables.get(game.table)
        return table.settings if table else game.settings

    def access_to(self, game: RegularGame) -> Access:
        table = self._tables.get(game.table)
        return table.access if table else Access.restored(game.access)

    def opens(self, key: str) -> bool:
        """Is this the link of a game between nights, or the key of one of any game's people?"""
        device = _hashed(key)
        is_own = any(_member_with(game, device) for game in self.games.values())
        return is_own or any(is_key(key, game.access.link_key) for game in self._between_nights())

    # Games

    def keep(self, table: Table, night: CashGame, host: Account) -> None:
        """Make a regular game of a table, with the game that it has as its first night."""
        self._make_room(host.id, table.spec.address)
        stays = sorted([*night.former.values(), *night.entries.values()], key=lambda s: s.number)
        people = people_in(stays)
        if len(people) > MOST_PEOPLE:
            raise _too_many_people()
        game = self.games[table.id] = RegularGame(
            table=table.id,
            book=night.number,
            host=host.id,
            buy_in=stays[0].bought,
            settings=table.settings,
            access=table.access.record(),
            last_opened=self._env.wall_time(),
            address=table.spec.address,
        )
        for stay in stays:
            person = people[stay.row]
            self._env.store.save_regular_stay(game.book, night.number, stay.number, person)
            # A later stay may be a claimant's, who is that person only on the host's word.
            if stay.number == stay.row:
                member = Member(person=person, account=stay.account, logins=[stay.entrant.uuid])
                member.is_removed = not set(_identities(member)).isdisjoint(game.access.barred)
                game.members.append(member)
            elif any(each.deed is Deed.CLAIMED and each.by == host.name for each in stay.remarks):
                member = next(each for each in game.members if each.person == person)
                member.account = member.account or stay.account
                member.logins = _with(stay.entrant.uuid, member.logins)
        game.members[0].account = host.id
        self._save(game)

    def delete(self, game: RegularGame) -> None:
        del self.games[game.table]
        self._env.store.delete_regular_game(game.table)

    def access_for_night(self, game: RegularGame) -> Access:
        """Its people may come by any link that it has had, and others only by the latest."""
        if game.nights >= MOST_NIGHTS:
            raise Refusal(Reason.NOT_ALLOWED, f"This game has had its {MOST_NIGHTS} nights")
        welcome = [member for member in game.members if not member.is_removed]
        admitted = [each for member in welcome for each in _identities(member)[-2:]]
        return Access.restored(replace(game.access, admitted=tuple(admitted), invited=()))

    def night_opened(self, game: RegularGame) -> None:
        game.nights, game.last_opened = game.nights + 1, self._env.wall_time()
        self._save(game)

    def note_change(
        self, table: Table, by: Player, values: Mapping[str, Any], tonight: Settings
    ) -> None:
        """
        Keep the host's change of settings for later nights. A stand-in's is for tonight only.

        If the host's makes sense only with a stand-in's, all of ``tonight`` is kept.
        """
        if (game := self.games.get(table.id)) and hosts(game, by):
            try:
                game.settings = changed_in_play(game.settings, values)
            except Refusal:
                game.settings = tonight
            self._save(game)

    def table_closing(self, table: Table) -> None:
        if game := self.games.get(table.id):
            self._keep_access(game, table.access)

    # People

    def recognise(self, player: Player, key: str | None = None) -> list[RegularGame]:
        """The games that know a player. Each learns their login, their account and this key."""
        device = _hashed(key) if key else None
        known = []
        for game in self.games.values():
            if member := member_of(game, player) or _member_with(game, device):
                known.append(game)
                self._learn(game, member, player, device)
        return known

    def may_read(self, player: Player, ledger: Ledger) -> bool:
        """A game's people may read any night, but one who is removed only their own."""
        game = self.with_book(ledger.book.number)
        if game is None or (member := member_of(game, player)) is None:
            return False
        own = ledger.book.counted_as(member.person.number) if member.is_removed else None
        return own is None or any(row.person == own.number for row in ledger.rows)

    def note_merges(self, book: Book) -> None:
        """So that to remove someone is to remove them on every device."""
        if game := self.with_book(book.number):
            for member in [each for each in game.members if each.person.number in book.people]:
                if (row := book.counted_as(member.person.number).number) != member.row:
                    member.counted_as = row
                    self._save(game)

    def check_may_sit(self, table: Table, player: Player) -> None:
        if (game := self.games.get(table.id)) is None:
            return
        member = member_of(game, player)
        if member is None and len(game.members) >= MOST_PEOPLE:
            raise _too_many_people()
        if member and member.is_removed:
            raise Refusal(Reason.BARRED, "The host has removed you from this game")

    def sat_down(self, table: Table, player: Player, night: int, stay: int) -> None:
        """Give a new stay to its person, for good."""
        if (game := self.games.get(table.id)) is None:
            return
        if (member := member_of(game, player)) is None:
            game.members.append(member := Member(person=_new_person(game, player)))
            if (row := member.person.name) != player.name:
                table.publish(Notice(What.NAMESAKE, player.name, other=row))
        self._learn(game, member, player, None)
        self._env.store.save_regular_stay(game.book, night, stay, member.person)
        self._save(game)
        if member.account == game.host:
            table.owner = player.identity

    def seat_claimed(
        self, table: Table, stay: Entry, claimant: Player, agreed_by: Player | None
    ) -> None:
        """On the host's own word, a newcomer is the person whose seat they have taken over."""
        if (game := self.games.get(table.id)) is None:
            return
        if claimant.uuid in stay.earlier_logins:
            self._forget_since(game, claimant)
        elif agreed_by and hosts(game, agreed_by) and member_of(game, claimant) is None:
            for member in [each for each in game.members if stay.entrant.uuid in each.logins]:
                self._learn(game, member, claimant, None)

    def expelled(self, table: Table, player: Player) -> None:
        game = self.games.get(table.id)
        if game and (member := member_of(game, player)) and member.account != game.host:
            self.set_removed(game, member, True)

    def set_removed(self, game: RegularGame, member: Member, is_removed: bool) -> None:
        """One who is removed keeps their row. Between nights this also changes the link."""
        merged = [m for m in game.members if m.row == member.row and m.account != game.host]
        for each in merged:
            each.is_removed = is_removed
        access, own = self.access_to(game), [i for each in merged for i in _identities(each)]
        if is_removed:
            access.turn_away(own)
            if game.table not in self._tables:
                access.renew_link()
        else:
            access.welcome_back(tuple(own))
        self._keep_access(game, access)

    def _learn(self, game: RegularGame, member: Member, player: Player, device: str | None) -> None:
        was = replace(member)
        if player.account:
            member.account, member.devices = player.account.id, []
        elif player.is_human:
            member.logins = _with(player.uuid, member.logins)
            if device and not _member_with(game, device):
                member.devices = _with(device, member.devices)
        if member != was:
            self._save(game)
        table = self._tables.get(game.table)
        is_welcome = player.is_human and not member.is_removed
        if table and is_welcome and player.identity not in table.access.admitted:
            table.access.admit(player)
            table.save()

    def _forget_since(self, game: RegularGame, player: Player) -> None:
        """Forget what has been learnt of the person since this login, as it may be another's."""
        member = member_of(game, player)
        if member and member.account != game.host and player.uuid in member.logins:
            del member.logins[member.logins.index(player.uuid) + 1 :]
            member.account, member.devices = player.account.id if player.account else None, []
            self._save(game)

    def _between_nights(self) -> list[RegularGame]:
        return [game for game in self.games.values() if game.table not in self._tables]

    def _make_room(self, account: int, address: str) -> None:
        if sum(game.host == account for game in self.games.values()) >= MOST_PER_HOST:
            why = f"You can keep {MOST_PER_HOST} regular games: delete one first"
            raise Refusal(Reason.TOO_MANY_TABLES, why)
        if sum(game.address == address for game in self.games.values()) >= MOST_PER_ADDRESS:
            why = f"This address has its {MOST_PER_ADDRESS} regular games"
            raise Refusal(Reason.TOO_MANY_TABLES, why)
        if len(self.games) >= MOST_GAMES:
            oldest = min(self._between_nights(), key=lambda game: game.last_opened, default=None)
            if not oldest or self._env.wall_time() - oldest.last_opened < KEPT_DAYS * DAY_SECONDS:
                why = f"The server has its {MOST_GAMES} regular games"
                raise Refusal(Reason.TOO_MANY_TABLES, why)
            self.delete(oldest)

    def _keep_access(self, game: RegularGame, access: Access) -> None:
        game.access = replace(access.record(), admitted=(), invited=())
        if table := self._tables.get(game.table):
            table.save()
        self._save(game)

    def _save(self, game: RegularGame) -> None:
        self._env.store.save_regular_game(game)


def hosts(game: RegularGame, player: Player) -> bool:
    return player.account is not None and player.account.id == game.host


def member_of(game: RegularGame, player: Player) -> Member | None:
    if not player.is_human:
        own = player_id(player.name, None, True)
        return next((each for each in game.members if each.person.player_id == own), None)
    account = player.account.id if player.account else None
    by_account = (each for each in game.members if account and each.account == account)
    by_login = (each for each in game.members if player.uuid in each.logins)
    return next(chain(by_account, by_login), None)


def member_numbered(game: RegularGame, person: int) -> Member | None:
    return next((each for each in game.members if each.person.number == person), None)


def _member_with(game: RegularGame, device: str | None) -> Member | None:
    return next((each for each in game.members if device in each.devices), None)


def _new_person(game: RegularGame, player: Player) -> Person:
    """Under a name that nobody can take for another's in the tab."""
    name = unlike(player.name, {skeleton(each.person.name) for each in game.members})
    number = max(each.person.number for each in game.members) + 1
    account = player.account.id if player.account else None
    own = player_id(name if player.is_human else player.name, account, not player.is_human)
    return Person(number, name, own)


def _identities(member: Member) -> list[str]:
    """The oldest first."""
    return [*member.logins, *([identity_of("", member.account)] if member.account else [])]


def _hashed(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def _with(proof: str, proofs: list[str]) -> list[str]:
    return proofs if proof in proofs else [*proofs, proof][-MOST_PROOFS:]


def _too_many_people() -> Refusal:
    return Refusal(Reason.NOT_ALLOWED, f"A regular game can have {MOST_PEOPLE} people")
