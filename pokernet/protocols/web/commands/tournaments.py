"""Organising, entering and following tournaments that open their own tables."""

from typing import Literal

from pokernet.protocols.web import wire
from pokernet.protocols.web.commands.request import Amount, Caller, Request, WithSettings
from pokernet.protocols.web.icalendar import calendar_of
from pokernet.protocols.web.links import link_to
from pokernet.protocols.web.tournaments import (
    Entered,
    PrizeDeal,
    TournamentDetails,
    deal,
    details,
    entered,
)
from pokernet.room.requests import USUAL_BREAK_MINUTES, Repeat, TournamentPlan
from pokernet.rules.chops import ChopKind

_LONGEST_KEY = 64


class AboutTournament(Request):
    tournament: int


class Ticket(AboutTournament, kw_only=True):
    password: str | None = None
    key: str | None = None


class WithPlan(WithSettings):
    password: str | None = None
    starts_at: str | None = None
    repeat: Repeat | None = None
    zone: str | None = None
    league: str | None = None

    def plan(self) -> TournamentPlan:
        return TournamentPlan(self.password, self.starts_at, self.repeat, self.zone)


class CreateTournament(WithPlan):
    """With no ``password``, it may have the ``password_of`` an earlier one of the organiser's."""

    password_of: int | None = None

    async def obey(self, caller: Caller) -> dict[Literal["tournament"], int]:
        terms = caller.player, self.chosen(), self.plan(), self.password_of
        number = await caller.service.organising.create_in_league(self.league, *terms)
        return {"tournament": number}


class EditTournament(WithPlan, kw_only=True):  # type: ignore[call-arg]
    """What is left out stays. An empty ``password``, ``starts_at`` or ``league`` is taken away."""

    tournament: int

    async def obey(self, caller: Caller) -> None:
        terms = caller.player, self.tournament, self.chosen(), self.plan()
        await caller.service.organising.edit_in_league(self.league, *terms)


class Tournament(Ticket):
    """How a tournament stands, or the ``latest`` of its series. The page asks every few seconds."""

    latest: bool = False

    def obey(self, caller: Caller) -> dict[Literal["tournament"], TournamentDetails]:
        actions, player = caller.service.tournaments, caller.player
        number = actions.latest(self.tournament) if self.latest else self.tournament
        view, board = actions.look(player.address, player, number, self.password, self.key)
        own = actions.own_part(player, number)
        return {"tournament": details(view, board.entries(), board.tables(), own)}


class TournamentLeague(Ticket):
    """Apart from how it stands, since this reads the database."""

    async def obey(self, caller: Caller) -> dict[Literal["league"], str | None]:
        actions, player = caller.service.tournaments, caller.player
        actions.look(player.address, player, self.tournament, self.password, self.key)
        return {"league": await caller.service.leagues.name_for(self.tournament)}


class TournamentCalendar(Ticket):
    """An iCalendar file. Its link to the ``page`` has no key but the one that was given."""

    page: str | None = None

    def obey(self, caller: Caller) -> dict[Literal["text"], str]:
        actions, player = caller.service.tournaments, caller.player
        view, _ = actions.look(player.address, player, self.tournament, self.password, self.key)
        page = caller.public_page(self.page)
        link = page and link_to(page, tournament=view.series, key=(self.key or "")[:_LONGEST_KEY])
        return {"text": calendar_of(view, link, caller.service.env.wall_time())}


class MyTournaments(Request):
    """Those that the asker has entered, and that are still listed."""

    def obey(self, caller: Caller) -> dict[Literal["entered"], list[Entered]]:
        own = caller.service.tournaments.entered(caller.player)
        return {"entered": [entered(*each) for each in own]}


class JoinTournament(Ticket):
    async def obey(self, caller: Caller) -> None:
        actions = caller.service.tournaments
        await actions.join(caller.player, self.tournament, self.password, self.key)


class WatchTournament(Ticket):
    table: int

    def obey(self, caller: Caller) -> None:
        actions = caller.service.tournaments
        actions.watch(caller.player, self.tournament, self.table, self.password, self.key)


class LeaveTournament(AboutTournament):
    async def obey(self, caller: Caller) -> None:
        await caller.service.tournaments.leave(caller.player, self.tournament)


class Offers(Request):
    """What the asker may buy in the tournament at their table, of whichever kind."""

    def obey(self, caller: Caller) -> dict[Literal["may_rebuy", "may_add_on"], bool]:
        may_rebuy, may_add_on = caller.service.tournaments.offers(caller.player)
        return {"may_rebuy": may_rebuy, "may_add_on": may_add_on}


class Rebuy(Request):
    tournament: int | None = None

    async def obey(self, caller: Caller) -> None:
        await caller.service.tournaments.rebuy(caller.player, self.tournament)


class AddOn(Request):
    tournament: int | None = None

    async def obey(self, caller: Caller) -> None:
        await caller.service.tournaments.add_on(caller.player, self.tournament)


class DealOnOffer(Request):
    """Any deal on the prizes of the tournament at the asker's table."""

    def obey(self, caller: Caller) -> dict[Literal["deal"], PrizeDeal | None]:
        return {"deal": deal(caller.service.tournaments.chop(caller.player))}


class ProposeDeal(Request):
    kind: ChopKind
    leave: Amount = 0

    async def obey(self, caller: Caller) -> None:
        left = caller.chips(self.leave, "The amount to play for")
        await caller.service.tournaments.propose_chop(caller.player, self.kind, left)


class AnswerDeal(Request):
    agree: bool
    number: int | None = None

    async def obey(self, caller: Caller) -> None:
        await caller.service.tournaments.answer_chop(caller.player, self.agree, self.number)


class TournamentLink(AboutTournament):
    """``page`` is the address at which the organiser has the page open."""

    page: str | None = None

    def obey(self, caller: Caller) -> wire.Link:
        service, player = caller.service, caller.player
        key = service.organising.link_key(player, self.tournament)
        view, _ = service.tournaments.look(player.address, player, self.tournament)
        page = caller.public_page(self.page)
        return wire.Link(key, page and link_to(page, tournament=view.series, key=key))


class StartTournament(AboutTournament):
    def obey(self, caller: Caller) -> None:
        caller.service.organising.start(caller.player, self.tournament)


class PauseTournament(AboutTournament):
    def obey(self, caller: Caller) -> None:
        caller.service.organising.pause(caller.player, self.tournament)


class BreakTournament(AboutTournament):
    minutes: int = USUAL_BREAK_MINUTES

    def obey(self, caller: Caller) -> None:
        caller.service.organising.call_break(caller.player, self.tournament, self.minutes)


class ResumeTournament(AboutTournament):
    def obey(self, caller: Caller) -> None:
        caller.service.organising.resume(caller.player, self.tournament)


class RemoveEntrant(AboutTournament):
    name: str

    async def obey(self, caller: Caller) -> None:
        await caller.service.organising.remove(caller.player, self.tournament, self.name)


class CancelTournament(AboutTournament):
    repeat: Repeat | None = None

    def obey(self, caller: Caller) -> None:
        caller.service.organising.cancel(caller.player, self.tournament, self.repeat)
