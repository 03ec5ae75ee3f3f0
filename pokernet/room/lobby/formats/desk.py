"""The requests at a table that wait for an answer, and the rules for claiming an absent seat."""

import secrets
from typing import Any, Protocol

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.entries import Entry
from pokernet.room.contests.inputs import TakeOver
from pokernet.room.games.roster import entrant
from pokernet.room.games.runner import Runner
from pokernet.room.people.players import Player
from pokernet.room.people.registry import Registry
from pokernet.room.records.asks import Ask, Wanted
from pokernet.room.records.people import LostSeat, PlayerKind
from pokernet.room.tables.cash_events import WaitEnded
from pokernet.room.tables.table import Table

# By people with no seat. Each seated player can always make one.
MOST_ASKS = 20

_TOLD_AS = {
    Wanted.BUY_IN: What.ASKS_TO_SIT,
    Wanted.TOP_UP: What.ASKS_TO_ADD,
    Wanted.CLAIM: What.CLAIMS_SEAT,
}


class DeskOwner(Protocol):
    """The venue that a desk stands in."""

    def running(self) -> Runner: ...

    def is_run_by(self, player: Player) -> bool: ...

    def desk_at(self, table: Table) -> "Desk": ...

    def show_in(self, table: Table, player: Player) -> None: ...

    def announce(self, table: Table, notice: Notice) -> None: ...

    def asks_changed(self, table: Table) -> None: ...

    def seat_claimed(self, entry: Entry, claimant: Player, agreed_by: str) -> None: ...


class Desk:
    """
    Keeps a table's ``asks``, says who may answer each, and carries out those that are agreed.

    A player has one request at a time. It lasts through a dropped line and a restart.
    """

    def __init__(self, registry: Registry, venue: DeskOwner, table: Table) -> None:
        self._registry = registry
        self._venue = venue
        self._table = table

    def claim(self, player: Player, name: str) -> None:
        """Ask for a seat at any of the game's tables. One that was lost needs no name."""
        runner = self._venue.running()
        lost = runner.contest.seat_lost_by(player.uuid)
        named = lost or runner.contest.entry_named(name)
        entry = self._claimable(player, named.number if named else None)
        table = runner.table_of(entry) or self._table
        desk = self._venue.desk_at(table)
        desk._file(
            player,
            Wanted.CLAIM,
            entry=entry.number,
            holder=entry.entrant.name,
            is_for_anyone=not table.settings.is_cash or entry.entrant.uuid == table.owner,
            agreed_by=player.name if lost else None,
        )
        desk.review()
        runner.attendance_changed(entry.number)

    def answer(self, by: Player, ask: Ask, *, agree: bool) -> None:
        """Whoever asked may also say no, and so may the holder of a seat that is claimed."""
        asker = self._asker(ask)
        if ask.takes_back and by is not asker:
            raise Refusal(Reason.NOT_ALLOWED, f"{ask.name} had that seat, and is taking it back")
        if agree or by not in (asker, self._holder(ask.entry)):
            self._check_may_answer(by, ask)
        if agree:
            self._agree(by, asker, ask)
        else:
            self._end(ask, None if by is asker else What.REFUSED, other=by.name)

    def withdraw(self, player: Player) -> None:
        for ask in self._table.asks:
            if ask.player == player.id:
                self._end(ask)

    def review(self) -> None:
        """Drop what can no longer be granted, and hand over agreed seats between hands."""
        for ask in sorted(self._table.asks, key=lambda ask: not ask.takes_back):
            try:
                self._follow_up(self._asker(ask), ask)
            except Refusal as refusal:
                self._end(ask, What.LAPSED, why=refusal.message)

    def welcome_back(self, player: Player) -> None:
        """Someone with no seat has a request waiting, and a new connection."""
        self.review()
        if player.asks_at == self._table.id:
            self._venue.show_in(self._table, player)
            self._tell_if_outside(player)

    def restore(self, asks: tuple[Ask, ...]) -> None:
        self._table.asks = asks
        for ask in asks:
            if player := self._registry.by_id(ask.player):
                player.asks_at = self._table.id
        self._venue.asks_changed(self._table)

    def close(self) -> None:
        for ask in self._table.asks:
            self._end(ask, What.LAPSED, why="The game is over")

    def _file(self, player: Player, wanted: Wanted, **terms: Any) -> None:
        self.review()
        table = self._table
        ask = Ask(key="", wanted=wanted, player=player.id, name=player.name, **terms)
        if earlier := next((each for each in table.asks if each.player == player.id), None):
            # Asking again does no harm, but the terms must not change under whoever is answering.
            if (earlier.wanted, earlier.chips, earlier.entry) != (wanted, ask.chips, ask.entry):
                raise Refusal(Reason.NOT_ALLOWED, "You have a request waiting: withdraw it first")
            return
        if player not in table.members:
            waiting = sum(each.wanted is not Wanted.TOP_UP for each in table.asks)
            if waiting >= MOST_ASKS and not ask.takes_back:
                raise Refusal(Reason.TABLE_FULL, f"{MOST_ASKS} requests are already waiting here")
            self._venue.show_in(self._table, player)
        player.asks_at = table.id
        self._keep(*table.asks, ask.replace(key=secrets.token_hex(4)))
        if not ask.agreed_by:
            told = Notice(_TOLD_AS[wanted], ask.name, ask.chips, other=ask.holder, is_routine=True)
            self._venue.announce(table, told)
        self._tell_if_outside(player)

    def _tell_if_outside(self, player: Player) -> None:
        if player not in self._table.audience:
            player.tell(Notice(What.ASKED, is_routine=True))

    def _end(self, ask: Ask, what: What | None = None, **facts: Any) -> None:
        self._keep(*[each for each in self._table.asks if each.key != ask.key])
        player = self._registry.by_id(ask.player)
        if player is None or player.asks_at != self._table.id:
            return
        player.asks_at = None
        if what is not None:
            player.tell((Notice if ask.wanted is Wanted.TOP_UP else WaitEnded)(what, **facts))

    def _keep(self, *asks: Ask) -> None:
        self._table.asks = asks
        self._table.save()
        self._venue.asks_changed(self._table)

    def _asker(self, ask: Ask) -> Player:
        """The player who made a request, unless they are no longer placed to have it."""
        table, player = self._table, self._registry.by_id(ask.player)
        if (
            player is None
            or not player.can_be_back
            or player.name != ask.name
            or self._registry.holder_of(ask.name) not in (None, player)
            or player.asks_at != table.id
            or player.table_id not in (None, table.id)
            or (player in table.members) is not (ask.wanted is Wanted.TOP_UP)
        ):
            raise Refusal(Reason.NO_SUCH_PLAYER, f"{ask.name} has moved on since asking")
        if not ask.takes_back:
            table.access.check_not_barred(player)
        player.abilities.check_can_play(table.settings)
        return player

    def _check_may_answer(self, by: Player, ask: Ask) -> None:
        table = self._table
        table.access.check_not_barred(by)
        is_organiser = table.host is None and self._venue.is_run_by(by)
        if not is_organiser or by.id == ask.player:
            (table.check_member if ask.is_for_anyone or ask.backed_by else table.check_host)(by)

    # Claims

    def _holder(self, entry: int | None) -> Player | None:
        return None if entry is None else self._venue.running().players.get(entry)

    def _claimable(self, claimant: Player, number: int | None) -> Entry:
        game = self._venue.running().contest
        entry: Entry | None = None if number is None else game.entries.get(number)
        if entry is None or entry.entrant.computer:
            advice = ". If you have been cashed out, log in under your old name and buy in again"
            why = f"No such seat is there to claim{advice if game.settings.is_cash else ''}"
            raise Refusal(Reason.NO_SUCH_PLAYER, why)
        game.check_may_take_over(entrant(game.next_entry, claimant), entry)
        table, playing = self._table, []
        if claimant.uuid not in entry.earlier_logins:
            self._check_is_left(entry)
            playing = [each for each in table.members if each in table.audience]
        for player in claimant, *playing:
            if not player.abilities.follows_changes:
                raise _cannot_follow(player)
        return entry

    def _check_is_left(self, entry: Entry) -> None:
        name, holder = entry.entrant.name, self._holder(entry.number)
        if entry.account is not None:
            why = f"{name} has an account: log in to it, and the seat is yours"
            raise Refusal(Reason.NOT_ALLOWED, why)
        # Behind a proxy a dead phone can seem connected, so a missed turn counts as absence.
        if holder and holder.connection and not entry.timeouts:
            where = "at the table" if holder in self._table.audience else "still connected"
            raise Refusal(Reason.NOT_ALLOWED, f"{name} is {where}")

    def _agree(self, by: Player, asker: Player, ask: Ask) -> None:
        entry = self._claimable(asker, ask.entry)
        # Anyone can become a stand-in host by waiting, and then claim from a second device.
        if not (ask.is_for_anyone or ask.backed_by or self._venue.is_run_by(by)):
            why = "You are only standing in: a claim waits for the table's own host"
            raise Refusal(Reason.NOT_ADMIN, why)
        if any(each.entry == ask.entry and each.agreed_by for each in self._table.asks):
            raise Refusal(Reason.NOT_ALLOWED, "A claim to that seat has already been agreed")
        if ask.backed_by not in (None, by.name) or not self._needs_second(by, ask):
            self._amend(ask.replace(agreed_by=ask.backed_by or by.name))
            self.review()
            self._venue.running().attendance_changed(entry.number)
        elif ask.backed_by is None:
            self._amend(ask.replace(backed_by=by.name))
            told = Notice(What.CLAIM_BACKED, ask.name, other=by.name, is_routine=True)
            self._venue.announce(self._table, told)
        else:
            raise Refusal(Reason.NOT_ALLOWED, "You have agreed, and another player must too")

    def _needs_second(self, backer: Player, ask: Ask) -> bool:
        """The claimant may be the backer's own device, so a second must agree if any is there."""
        table, runner = self._table, self._venue.running()
        # Or the first to look in on an adjourned game could take every seat, and win it.
        if table.is_adjourned and not self._venue.is_run_by(backer):
            return True
        others = [each for each in table.members if each in table.audience and each is not backer]
        entries = [runner.find_entry(each) for each in others if not each.abilities.may_be_bot]
        playing = [entry for entry in entries if entry and runner.contest.is_playing(entry)]
        return any(entry.number != ask.entry and not entry.timeouts for entry in playing)

    def _amend(self, ask: Ask) -> None:
        self._keep(*[ask if each.key == ask.key else each for each in self._table.asks])

    def _follow_up(self, asker: Player, ask: Ask) -> None:
        """Refuse a request that can no longer be granted. A claim goes wherever its seat does."""
        runner, entry = self._venue.running(), self._claimable(asker, ask.entry)
        if ask.agreed_by and not runner.contest.seatings[entry.table or 0].is_busy:
            self._hand_over(entry, asker, ask.agreed_by)
            self._end(ask)
            # They give way, or anyone could keep a seat from its player just by looking on.
            for player in list(self._table.audience):
                if not player.abilities.follows_changes:
                    self._registry.dismiss(player, _cannot_follow(player))
        elif (table := runner.table_of(entry)) and table is not self._table:
            self._venue.show_in(table, asker)
            asker.asks_at = table.id
            self._venue.desk_at(table)._keep(*table.asks, ask)
            self._end(ask)

    def _hand_over(self, entry: Entry, claimant: Player, agreed_by: str) -> None:
        """The seat's name and any right to host go with it. Its old login keeps only its hands."""
        runner, table, holder = self._venue.running(), self._table, self._holder(entry.number)
        name, takes_back = claimant.name, claimant.uuid in entry.earlier_logins
        claimant.lost_seat = None
        if holder:
            holder.lost_seat = LostSeat(runner.number, agreed_by)
            self._registry.save(holder)
            if holder.kind is claimant.kind is PlayerKind.NICK and len(holder.games) == 1:
                name = holder.name
                self._registry.rename(holder, claimant.name)
        if table.owner and table.owner in (entry.entrant.uuid, holder and holder.identity):
            table.owner = claimant.identity
        runner.enter(
            claimant, lambda who: TakeOver(who.replace(name=name), entry.number, agreed_by)
        )
        self._venue.seat_claimed(entry, claimant, agreed_by)
        if name != claimant.name:
            self._registry.rename(claimant, name)
        self._registry.save(claimant)
        if holder and not takes_back:
            holder.tell(Notice(What.YOUR_SEAT_CLAIMED, name, number=table.id, other=agreed_by))


def _cannot_follow(player: Player) -> Refusal:
    why = f"The client used by {player.name} cannot show a seat changing hands"
    return Refusal(Reason.CANNOT_PLAY_HERE, why)
