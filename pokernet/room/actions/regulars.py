"""Keeping a cash table from night to night."""

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.receipts import check_can_save, without_receipt
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.stays import BuyInRange
from pokernet.room.lobby.formats.cash import cash_table
from pokernet.room.lobby.formats.venue import Wishes
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.lobby.regulars import hosts, member_numbered, member_of
from pokernet.room.people.players import Player
from pokernet.room.records.regulars import RegularGame
from pokernet.room.tables.table import Table
from pokernet.rules.values import Value

KEY_LENGTHS = range(22, 101)


class RegularView(Value, frozen=True, kw_only=True):
    """
    What one player may know of a regular game, apart from its tab.

    Only its people get the ``link_key``, and only its host the names of the ``removed``.
    """

    table: int
    settings: Settings
    host: str
    is_open: bool
    is_host: bool
    is_member: bool
    is_removed: bool
    buy_in: int
    link_key: str | None
    removed: dict[int, str]


class RegularActions:
    """What a regular game's host and people do, apart from playing and keeping its tab."""

    def __init__(self, lobby: LobbyManager) -> None:
        self._lobby = lobby
        self._regulars = lobby.regulars

    def keep(self, host: Player) -> None:
        """Make the host's cash table a regular game."""
        check_can_save()
        table = self._lobby.table_hosted_by(host)
        night = cash_table(self._lobby.venue(table)).contest
        if table.id in self._regulars.games:
            raise Refusal(Reason.NOT_ALLOWED, "This is already a regular game")
        if host.account is None:
            raise Refusal(Reason.ACCOUNT_REQUIRED, "Make an account to keep a regular game")
        if host.identities.isdisjoint(night.entry(0).keys):
            raise Refusal(Reason.NOT_ADMIN, "Only the host who opened the game can keep it")
        self._regulars.keep(table, night, host.account)
        table.publish(Notice(What.MADE_REGULAR, host.name))

    def games_of(self, player: Player, key: str | None = None) -> list[RegularView]:
        """
        The games that a player is one of the people of.

        ``key`` is a secret that their client keeps, by which those games know them next time.
        """
        if key is not None and len(key) not in KEY_LENGTHS:
            why = f"A key has from {KEY_LENGTHS[0]} to {KEY_LENGTHS[-1]} characters"
            raise Refusal(Reason.BAD_INPUT, why)
        self._lobby.rates.count_change(player)
        with without_receipt():
            return [self._view(game, player) for game in self._regulars.recognise(player, key)]

    def look(self, player: Player, table: int, link_key: str | None = None) -> RegularView:
        """For one of its people, or for anyone with its link."""
        game = self._regulars.games.get(table)
        if game is None or not (link_key or member_of(game, player)):
            raise _no_such_game()
        if member_of(game, player) is None:
            self._regulars.access_to(game).check(game.settings, None, None, link_key)
        return self._view(game, player)

    def open_night(self, host: Player, table: int) -> Table:
        """Open the table as the last night left it, and seat its host."""
        game = self._hosted_by(host, table)
        if table in self._lobby.tables:
            raise Refusal(Reason.ALREADY_STARTED, "A night is already open")
        if (own := self._lobby.table_of(host)) and host in own.members:
            raise Refusal(Reason.ALREADY_SEATED, f"You are already seated at table {own.id}")
        host.abilities.check_can_play(game.settings)
        access = self._regulars.access_for_night(game)
        access.invite(host)
        venue = self._lobby.reopen(host.address, table, game.settings, access)
        self._regulars.night_opened(game)
        venue.admit(venue.table, host, Wishes(_buy_in(game)))
        return venue.table

    def set_removed(self, host: Player, table: int, person: int, is_removed: bool) -> None:
        """Keep one of its people out of the nights to come, or let them back in."""
        game = self._hosted_by(host, table)
        member = member_numbered(game, person)
        if member is None or member.account == game.host:
            raise Refusal(Reason.NO_SUCH_PLAYER, "That is not another of this game's people")
        if member.is_removed == is_removed:
            state = "has already been" if is_removed else "has not been"
            raise Refusal(Reason.NOT_ALLOWED, f"{member.person.name} {state} removed")
        if is_removed and table in self._lobby.tables:
            raise Refusal(Reason.NOT_ALLOWED, "While a night is open, remove people at the table")
        self._lobby.rates.count_change(host)
        self._regulars.set_removed(game, member, is_removed)

    def _hosted_by(self, host: Player, table: int) -> RegularGame:
        check_can_save()
        game = own_game(self._lobby, host, table)
        check_hosts(game, host)
        return game

    def _view(self, game: RegularGame, player: Player) -> RegularView:
        member, is_host = member_of(game, player), hosts(game, player)
        is_welcome = member is not None and not member.is_removed
        gone = [each for each in game.members if each.is_removed and is_host]
        removed = {each.row: each.person for each in reversed(gone)}.values()
        return RegularView(
            table=game.table,
            settings=self._regulars.settings_of(game),
            host=game.members[0].person.name,
            is_open=game.table in self._lobby.tables,
            is_host=is_host,
            is_member=member is not None,
            is_removed=member is not None and member.is_removed,
            buy_in=_buy_in(game),
            link_key=self._regulars.access_to(game).link_key if is_welcome else None,
            removed={person.number: person.name for person in removed},
        )


def own_game(lobby: LobbyManager, player: Player, table: int) -> RegularGame:
    """A game is refused to all but its people just as if there were none."""
    game = lobby.regulars.games.get(table)
    if game is None or member_of(game, player) is None:
        raise _no_such_game()
    return game


def check_hosts(game: RegularGame, player: Player) -> None:
    if not hosts(game, player):
        raise Refusal(Reason.NOT_ADMIN, "Only the game's host can do that")


def _buy_in(game: RegularGame) -> int:
    span = BuyInRange.at(game.settings.stakes)
    return game.buy_in if span.least <= game.buy_in <= span.most else span.usual


def _no_such_game() -> Refusal:
    return Refusal(Reason.NO_SUCH_LEDGER, "You have no part in a regular game at that table")
