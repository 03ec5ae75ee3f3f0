"""Which player is behind each entry of a contest."""

from collections.abc import Iterable, Iterator, Mapping

from pokernet.room.contests.contest import AnyContest
from pokernet.room.contests.entries import Absence, Entry
from pokernet.room.people.players import Player
from pokernet.room.people.registry import Registry
from pokernet.room.play.seats import Entrant
from pokernet.room.tables.table import Table


def entrant(entry: int, player: Player) -> Entrant:
    account = player.account.id if player.account else None
    is_computer = not player.is_human
    return Entrant(entry, player.id, player.uuid, player.name, account, is_computer, player.level)


class Roster:
    """A game's players by entry, and its ``tables`` by number. Long-gone players are missing."""

    def __init__(self, registry: Registry, players: Mapping[int, Player]) -> None:
        self.players: dict[int, Player] = {}
        self.tables: dict[int, Table] = {}
        self._organiser: Player | None = None
        self._registry = registry
        self._entries: dict[Player, int] = {}
        for entry, player in players.items():
            self.add(entry, player)

    def add(self, entry: int, player: Player) -> None:
        self.players[entry] = player
        self._entries[player] = entry

    def keep_organiser(self, player: Player, game: int) -> None:
        """Keep a player's name and token alive until the game ends, with or without a stake."""
        self._organiser = player
        player.games += (game,)

    def remove(self, entry: int) -> None:
        """Forget who was behind a former entry. They may have entered again since."""
        player = self.players.pop(entry, None)
        if player is not None and self._entries.get(player) == entry:
            del self._entries[player]

    def entry_of(self, player: Player | None) -> int | None:
        return None if player is None else self._entries.get(player)

    def is_attending(self, entry: Entry) -> bool:
        """Connected, and at their own table as a player."""
        table, player = self.tables.get(entry.table or 0), self.players.get(entry.number)
        return table is not None and player in table.audience and player not in table.spectators

    def is_claimed(self, entry: Entry) -> bool:
        """Whether somebody is to have the seat as soon as the hand ends."""
        table = self.tables.get(entry.table or 0)
        asks = table.asks if table else ()
        return any(ask.agreed_by and ask.entry == entry.number for ask in asks)

    def people_playing(self, contest: AnyContest) -> Iterator[tuple[Entry, Player]]:
        """Those who still have a stake, apart from computers and the expelled."""
        for entry in contest.seated():
            player = self.players.get(entry.number)
            if player is not None and player.is_human and _has_stake(contest, entry):
                yield entry, player

    def keep_alive(self, contest: AnyContest, entries: Iterable[int]) -> None:
        """Keep ``Player.games`` true, since a stake keeps a player's name and token alive."""
        for number in entries:
            if (player := self.players.get(number)) is None:
                continue
            has_stake = _has_stake(contest, contest.entry(self._entries[player]))
            if has_stake and contest.number not in player.games:
                player.games += (contest.number,)
            elif not has_stake and player is not self._organiser:
                self._release(player, contest.number)

    def release_all(self, game: int) -> None:
        for player in self.players.values():
            self._release(player, game)
        if self._organiser is not None:
            self._release(self._organiser, game)

    def _release(self, player: Player, game: int) -> None:
        if game in player.games:
            player.games = tuple(number for number in player.games if number != game)
            self._registry.forget_if_unused(player)


def _has_stake(contest: AnyContest, entry: Entry) -> bool:
    return contest.is_playing(entry) and entry.absence is not Absence.EXPELLED
