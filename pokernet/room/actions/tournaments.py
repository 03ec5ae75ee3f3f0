"""Looking at a tournament, and playing in one."""

from twisted.internet.defer import Deferred, succeed

from pokernet.room.actions.seating import SeatingActions
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.tournament import Tournament
from pokernet.room.contests.tournament_chops import AnswerChop, ProposeChop
from pokernet.room.contests.tournament_state import AddOn, Phase, Rebuy
from pokernet.room.games.runner import Runner
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.lobby.tournament_board import TournamentBoard, chop_in
from pokernet.room.lobby.tournament_views import ChopView, OwnPart, TournamentView
from pokernet.room.lobby.tournaments import is_over
from pokernet.room.people.players import Player
from pokernet.room.tables.access import check_may_play
from pokernet.rules.chops import ChopKind


class TournamentActions:
    """
    Tournaments that open their own tables. A Deferred fires once the action is stored and told.

    Where a tournament's number may be None, it is the player's own.
    """

    def __init__(self, lobby: LobbyManager, seating: SeatingActions) -> None:
        self._lobby = lobby
        self._tournaments = lobby.tournaments
        self._seating = seating

    # Reading

    def listed(self, player: Player | None) -> list[TournamentView]:
        """The newest first, but for others' private ones and any that the client cannot play."""
        views = [
            each.view
            for each in reversed(self._tournaments.listed.values())
            if not each.contest.settings.private or _has_part(each, player)
        ]
        return [view for view in views if not player or player.abilities.can_play(view.settings)]

    def look(
        self,
        address: str,
        player: Player | None,
        number: int | None,
        password: str | None = None,
        link_key: str | None = None,
    ) -> tuple[TournamentView, TournamentBoard]:
        """A tournament and its players, for those who could enter it."""
        tournament = self._meant(player, number)
        self._check_access(tournament, address, player, password, link_key)
        return tournament.view, tournament.board

    def latest(self, number: int) -> int:
        """The tournament that a link to this one leads to, which differs if it repeats."""
        return self._tournaments.latest(number)

    def entered(self, player: Player) -> list[tuple[TournamentView, OwnPart]]:
        listed = self._tournaments.listed.values()
        own = [each for each in listed if each.entry_of(player) is not None]
        return [(each.view, self.own_part(player, each.id)) for each in own]

    def chop(self, player: Player) -> ChopView | None:
        """Any deal in the tournament at the player's table."""
        runner = self._lobby.running(self._lobby.own_table(player)).runner
        if not isinstance(contest := runner.published, Tournament):
            return None
        return chop_in(contest, runner.uncounted_seconds)

    def own_part(self, player: Player | None, number: int) -> OwnPart:
        tournament = self._tournaments.numbered(number)
        board, own = tournament.board, tournament.entry_of(player)
        runs_it = tournament.is_run_by(player)
        games = tournament.runner.tables.values() if runs_it else ()
        asks = tuple([ask for game in games for ask in game.table.asks])
        return OwnPart(board.entry(own), *board.contest.offers(own), runs_it, asks)

    def awaits_news(self, player: Player) -> bool:
        """Whether the player has entered a tournament, and has yet to be told of its end."""
        return any(each.has_news_for(player) for each in self._tournaments.listed.values())

    def offers(self, player: Player) -> tuple[bool, bool]:
        """Whether the player may rebuy, and add on, in the tournament at their table."""
        runner = self._lobby.running(self._lobby.own_table(player)).runner
        contest, own = runner.published, runner.find_entry(player)
        if own is None or not isinstance(contest, Tournament):
            return False, False
        return contest.offers(own.number)

    # Entrants

    def join(
        self, player: Player, number: int, password: str | None = None, link_key: str | None = None
    ) -> Deferred[None]:
        """Enter a tournament, or go back to one's seat in it."""
        tournament = self._unfinished(player, self.latest(number))
        contest = tournament.contest
        player.abilities.check_can_play(contest.settings)
        tournament.access.check_not_barred(player, "tournament")
        if (entry := tournament.entry_of(player)) is not None:
            self._return_to_seat(tournament, player, entry)
            return succeed(None)
        check_can_save()
        check_may_play(contest.settings.kind, player)
        self._check_access(tournament, player.address, player, password, link_key)
        self._tournaments.check_has_place(tournament, player.address)
        self._lobby.rates.count_change(player)
        return tournament.register(player)

    def leave(self, player: Player, number: int | None = None) -> Deferred[None]:
        """Take back an entry, before the start."""
        check_can_save()
        tournament = self._unfinished(player, number)
        return tournament.withdraw(_own_entry(tournament, player))

    def rebuy(self, player: Player, number: int | None = None) -> Deferred[None]:
        check_can_save()
        runner, entry = self._game_entered(player, number)
        return runner.enter(player, Rebuy, entry)

    def add_on(self, player: Player, number: int | None = None) -> Deferred[None]:
        check_can_save()
        runner, entry = self._game_entered(player, number)
        return runner.submit(AddOn(entry))

    def propose_chop(
        self, player: Player, kind: ChopKind, for_winner: int = 0, number: int | None = None
    ) -> Deferred[None]:
        check_can_save()
        runner, entry = self._game_entered(player, number)
        # Even one that is refused may take a while to work out.
        self._lobby.rates.count_change(player)
        return runner.submit(ProposeChop(entry, kind, for_winner))

    def answer_chop(
        self, player: Player, agrees: bool, proposal: int | None = None, number: int | None = None
    ) -> Deferred[None]:
        check_can_save()
        runner, entry = self._game_entered(player, number)
        return runner.submit(AnswerChop(entry, agrees, proposal))

    def watch(
        self,
        player: Player,
        number: int,
        table_id: int,
        password: str | None = None,
        link_key: str | None = None,
    ) -> None:
        """Whoever may see a tournament needs nothing more to watch its tables."""
        tournament, table = self._unfinished(player, number), self._lobby.table(table_id)
        self._check_access(tournament, player.address, player, password, link_key)
        if table.game is None or table.game.number != number:
            raise Refusal(Reason.NO_SUCH_TABLE, f"Table {table_id} is not in this tournament")
        self._seating.watch(player, table_id, link_key=table.access.link_key)

    def _meant(self, player: Player | None, number: int | None) -> ScheduledTournament:
        if number is not None:
            return self._tournaments.numbered(number)
        own = [each for each in self._tournaments.unfinished() if each.entry_of(player) is not None]
        if len(own) > 1:
            own = [each for each in own if each.contest.state.phase is not Phase.REGISTERING] or own
        if not own:
            raise _not_entered()
        if len(own) > 1:
            numbers = " and ".join(str(each.id) for each in own)
            raise Refusal(Reason.BAD_INPUT, f"You are in tournaments {numbers}: say which")
        return own[0]

    def _unfinished(self, player: Player, number: int | None) -> ScheduledTournament:
        tournament = self._meant(player, number)
        if not tournament.runner.is_running:
            raise is_over()
        return tournament

    def _game_entered(self, player: Player, number: int | None) -> tuple[Runner, int]:
        """A tournament of either kind, with the player's entry in it."""
        table = self._lobby.table_of(player)
        game = table.game if table and player in table.members else None
        runner = self._lobby.games.running.get(game.number) if game else None
        is_tournament = runner and isinstance(runner.contest, Tournament)
        if runner and is_tournament and number in (None, runner.number):
            return runner, runner.entry_of(player).number
        tournament = self._unfinished(player, number)
        return tournament.runner, _own_entry(tournament, player)

    def _return_to_seat(self, tournament: ScheduledTournament, player: Player, number: int) -> None:
        entry = tournament.contest.entries[number]
        if entry.place is not None:
            advice = ", but can rebuy" if tournament.contest.sales.may_rebuy(entry) else ""
            raise Refusal(Reason.ALREADY_ENTERED, f"You are out of this tournament{advice}")
        table = tournament.runner.table_of(entry)
        if table is None or player in table.audience:
            raise Refusal(Reason.ALREADY_ENTERED, "You have already entered this tournament")
        self._seating.join(player, table.id)

    def _check_access(
        self,
        tournament: ScheduledTournament,
        address: str,
        player: Player | None,
        password: str | None,
        link_key: str | None,
    ) -> None:
        if not _has_part(tournament, player):
            settings = tournament.contest.settings
            with self._lobby.rates.guessing((address, "tournament", tournament.id), password):
                tournament.access.check(settings, player, password, link_key, "tournament")


def _has_part(tournament: ScheduledTournament, player: Player | None) -> bool:
    return tournament.entry_of(player) is not None or tournament.is_run_by(player)


def _own_entry(tournament: ScheduledTournament, player: Player) -> int:
    if (entry := tournament.entry_of(player)) is None:
        raise _not_entered()
    return entry


def _not_entered() -> Refusal:
    return Refusal(Reason.NOT_ENTERED, "You have not entered a tournament that is on")
