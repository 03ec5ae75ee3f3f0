"""What a tournament's organiser does."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred

from pokernet.room.actions.operating import OperatorActions
from pokernet.room.basics.choosing import edited_before_start
from pokernet.room.basics.names import name_key
from pokernet.room.basics.receipts import check_can_save
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Format, Settings
from pokernet.room.contests.entries import Absence
from pokernet.room.contests.tournament_state import Phase
from pokernet.room.games.breaks import USUAL_BREAK_MINUTES
from pokernet.room.games.runner import Runner
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.manager import LobbyManager
from pokernet.room.lobby.tournament_plans import Repeat, TournamentPlan
from pokernet.room.lobby.tournaments import is_over
from pokernet.room.people.players import Player
from pokernet.room.tables.access import Access
from pokernet.room.tables.status import Hold

USUAL_SEATS, USUAL_LEVEL_MINUTES = 9, 10

_NO_PLAN = TournamentPlan()


class OrganiserActions:
    """Making and running a tournament that opens its own tables. An admin may run any."""

    def __init__(self, lobby: LobbyManager, operator: Callable[[Player], OperatorActions]) -> None:
        self._lobby = lobby
        self._tournaments = lobby.tournaments
        self._operator = operator

    def create(
        self,
        organiser: Player,
        chosen: Mapping[str, Any],
        plan: TournamentPlan = _NO_PLAN,
        password_of: int | None = None,
    ) -> int:
        """
        Open registration. ``chosen`` are the settings that differ from the usual.

        With no password of its own, it may have the ``password_of`` one that they have run.
        """
        check_can_save()
        usual = Settings(seats=USUAL_SEATS, level_minutes=USUAL_LEVEL_MINUTES, many_tables=True)
        access = Access.new(None)
        if password_of is not None:
            _check_runs(earlier := self._tournaments.numbered(password_of), organiser)
            access.salt, access.password_hash = earlier.access.salt, earlier.access.password_hash
        plan = replace(plan, password=plan.password or None)
        return self._tournaments.create(organiser, _edited(usual, chosen), plan, access).id

    def edit(
        self, organiser: Player, number: int, chosen: Mapping[str, Any], plan: TournamentPlan
    ) -> int:
        """Change whatever is given, until the start. The entries and the link stay."""
        tournament = self._run_by(organiser, number)
        tournament.contest.check_is_registering()
        settings = _edited(tournament.contest.settings, chosen)
        if settings.levels and "small_blind" in chosen and "levels" not in chosen:
            raise Refusal(Reason.INVALID_SETTINGS, "Its levels set the blinds, so change those")
        self._lobby.rates.count_change(organiser)
        self._tournaments.edit(organiser, tournament, settings, plan)
        return number

    async def create_in_league(
        self,
        league: str | None,
        organiser: Player,
        chosen: Mapping[str, Any],
        plan: TournamentPlan,
        password_of: int | None = None,
    ) -> int:
        """``create`` one, as a night of any league that is named, which takes an admin."""
        create = partial(self.create, organiser, chosen, plan, password_of)
        if not league:
            return create()
        return await self._operator(organiser).leagues.hold_night(league, create)

    async def edit_in_league(
        self,
        league: str | None,
        organiser: Player,
        number: int,
        chosen: Mapping[str, Any],
        plan: TournamentPlan,
    ) -> None:
        """``edit`` one. An admin may also move it to a league or, with "", to none."""
        edit = partial(self.edit, organiser, number, chosen, plan)
        if league is None:
            edit()
        else:
            await self._operator(organiser).leagues.move_night(league, edit)

    def link_key(self, organiser: Player, number: int) -> str:
        """The secret for a link that stands in for a password or an invitation."""
        tournament = self._tournaments.numbered(number)
        _check_runs(tournament, organiser)
        return tournament.access.link_key

    def start(self, organiser: Player, number: int) -> None:
        tournament = self._run_by(organiser, number)
        self._lobby.drain.check_is_off()
        tournament.start()

    def pause(self, organiser: Player, number: int) -> None:
        runner = self._under_way(organiser, number)
        self._lobby.rates.count_change(organiser)
        runner.set_hold(Hold.ORGANISER, True)

    def resume(self, organiser: Player, number: int) -> None:
        """End the organiser's pause or, if there is none, their break or an adjournment."""
        runner = self._under_way(organiser, number)
        if Hold.ORGANISER in runner.holds:
            runner.set_hold(Hold.ORGANISER, False)
        elif runner.called_break:
            runner.end_break()
        elif Hold.ADJOURNED in runner.holds:
            runner.end_adjournment()
        else:
            raise Refusal(Reason.NOT_ALLOWED, "You have not paused play or called a break")

    def call_break(
        self, organiser: Player, number: int, minutes: int = USUAL_BREAK_MINUTES
    ) -> None:
        self._under_way(organiser, number).call_break(organiser, minutes)

    def remove(self, organiser: Player, number: int, name: str) -> Deferred[None]:
        """Put an entrant out. After the start their chips leave play, and they keep a place."""
        tournament, key = self._run_by(organiser, number), name_key(name)
        self._lobby.rates.count_change(organiser)
        # An entrant may have been renamed, or have entered under a release that let names repeat.
        named = [e for e in tournament.contest.entries.values() if name_key(e.entrant.name) == key]
        named.sort(key=lambda entry: (entry.absence is Absence.EXPELLED, entry.place is not None))
        if named:
            return tournament.remove_entrant(named[0].number)
        raise Refusal(Reason.NO_SUCH_PLAYER, "Nobody of that name has entered")

    def cancel(self, organiser: Player, number: int, repeat: Repeat | None = None) -> None:
        """Next week's opens in its place, unless it is never to ``repeat``."""
        tournament = self._run_by(organiser, number)
        if repeat is Repeat.NEVER:
            tournament.save(weekly=None)
        tournament.runner.cancel("its organiser called it off")

    def _run_by(self, organiser: Player, number: int) -> ScheduledTournament:
        check_can_save()
        tournament = self._tournaments.numbered(number)
        if not tournament.runner.is_running:
            raise is_over()
        _check_runs(tournament, organiser)
        if tournament.contest.result is not None:
            raise is_over()
        return tournament

    def _under_way(self, organiser: Player, number: int) -> Runner:
        tournament = self._run_by(organiser, number)
        if tournament.contest.state.phase is not Phase.RUNNING:
            raise Refusal(Reason.NOT_STARTED, "The tournament has not started")
        return tournament.runner


def _edited(settings: Settings, chosen: Mapping[str, Any]) -> Settings:
    if chosen.get("format", Format.TOURNAMENT) is not Format.TOURNAMENT:
        raise Refusal(Reason.INVALID_SETTINGS, "A tournament cannot have another format")
    if not chosen.keys().isdisjoint({"raise_every", "interval"}):
        settings = replace(settings, level_minutes=None)
    return edited_before_start(settings, chosen)


def _check_runs(tournament: ScheduledTournament, player: Player) -> None:
    if not tournament.is_run_by(player):
        raise Refusal(Reason.NOT_ADMIN, "Only the tournament's organiser can do that")
