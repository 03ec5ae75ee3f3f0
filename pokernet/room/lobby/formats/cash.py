"""A cash table: its game begins at the first buy-in, and people come and go while it runs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from twisted.internet.defer import Deferred

from pokernet.computer.levels import Level
from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.basics.stakes import Stakes
from pokernet.room.contests.cash import CashGame
from pokernet.room.contests.cash_state import BuyIn
from pokernet.room.contests.contest import AnyContest
from pokernet.room.contests.entries import Entry
from pokernet.room.contests.stays import BuyInRange, check_seat
from pokernet.room.games.roster import entrant
from pokernet.room.lobby.formats.cash_desk import CashDesk
from pokernet.room.lobby.formats.hosted import HostedTable
from pokernet.room.lobby.formats.venue import Venue, Wishes
from pokernet.room.lobby.hall import Hall
from pokernet.room.lobby.waiting_lists import Waiter
from pokernet.room.people.account_keys import new_key
from pokernet.room.people.players import Player
from pokernet.room.records.games import GameRecord
from pokernet.room.records.ledger import people_in
from pokernet.room.records.tables import TableRecord, TableSpec
from pokernet.room.tables.access import Access
from pokernet.room.tables.cash_events import CashStatus, Chair, NextGame, WaitEnded
from pokernet.room.tables.events import Departure
from pokernet.room.tables.table import Table, TableState


class CashTable(HostedTable):
    """Sells chairs, keeps a waiting list, and keeps the table told of how it stands."""

    def __init__(self, hall: Hall[Venue], spec: TableSpec, access: Access) -> None:
        super().__init__(hall, spec, access)
        self._told: CashStatus | None = None
        self._chairs: tuple[CashGame | None, tuple[Chair | None, ...]] = None, ()

    @classmethod
    def check_wishes(cls, settings: Settings, wishes: Wishes) -> None:
        BuyInRange.at(settings.stakes).choose(wishes.chips, settings.unit)

    @property
    def desk(self) -> CashDesk:
        return CashDesk(self._hall.registry, self, self.table)

    def desk_at(self, table: Table) -> CashDesk:
        return self.desk

    @property
    def contest(self) -> CashGame:
        return _cash_game(self.running().contest)

    @property
    def status(self) -> CashStatus:
        settings, waiting = self.table.settings, tuple([each.player for each in self._waiters])
        stakes = settings.stakes
        if self.game is None:
            return CashStatus(stakes, (None,) * settings.seats, waiting)
        game = _cash_game(self.game.published)

        # A text client reads this with every move, and it changes only with the contest.
        if self._chairs[0] is not game:
            owed_at, entries = game.settings.stakes, game.seating.chairs
            self._chairs = game, tuple([_chair(game, owed_at, each) for each in entries])
        chairs = self._chairs[1]
        awaits_start = game.state.awaits_start
        bomb_in = game.programme.hands_before_bomb(game.settings)
        return CashStatus(
            stakes, chairs, waiting, game.is_ending, awaits_start, _next_game(game), bomb_in
        )

    def choices_of(self, player: Player) -> Choices | None:
        game = self.game
        if game is None or (stay := game.find_entry(player)) is None:
            return None
        told = game.published if stay.number in game.published.entries else game.contest
        return told.choices_of(stay.number)

    def check_clients_can_play(self, settings: Settings) -> None:
        """Refuse a change, naming all those here whose clients could not follow it."""
        here = [*self.table.members, *self.table.spectators, *self.status.waiting]
        lacks = {each.name: lack for each in here if (lack := each.abilities.lack(settings))}
        if lacks:
            why = f"The client used by {' and '.join(lacks)} cannot {next(iter(lacks.values()))}"
            raise Refusal(Reason.CANNOT_PLAY_HERE, why)

    def buy_in_range(self, player: Player) -> BuyInRange:
        if self.game is None:
            return BuyInRange.at(self.table.settings.stakes)
        game = self.contest
        return game.buy_in_range(entrant(game.next_entry, player), self._env.wall_time())

    def check_takes_players(self) -> None:
        pass

    def admit(self, table: Table, player: Player, wishes: Wishes) -> None:
        self._hall.drain.check_is_off()
        self._hall.regulars.check_may_sit(table, player)
        check_seat(wishes.seat, table.settings)
        chips = self.buy_in_range(player).choose(wishes.chips, table.settings.unit)
        waiter = self._hall.waiting_lists.of(player, table.id)
        # What someone waits with has been approved already.
        if self.desk.needs_approval(player) and not (waiter and chips <= waiter.chips):
            self._hall.waiting_lists.check_may_add(player, table.id, chips)
            self.desk.ask_to_sit(player, chips, wishes.seat)
        else:
            self.sell_chair(player, Wishes(chips, wishes.seat))
            self.desk.withdraw(player)

    def sell_chair(self, player: Player, wishes: Wishes) -> None:
        """Sell one or, if the table is full, put the player on its waiting list."""
        table, lists = self.table, self._hall.waiting_lists
        line = [*[waiter.player for waiter in self._in_turn()], player]
        if player in line[: self._empty_chairs()]:
            self._buy_in(player, wishes)
            return
        assert wishes.chips is not None
        lists.check_may_add(player, table.id, wishes.chips)
        self.show_in(table, player)
        # So that taking a chair that is held needs no link or password again.
        table.access.admit(player)
        lists.add(player, self, wishes.chips)
        self.game_changed()

    def restore(
        self, record: TableRecord, game: GameRecord | None, players: Mapping[str, Player]
    ) -> None:
        super().restore(record, game, players)
        for place in record.waiting:
            if (player := players.get(place.uuid)) and player.can_return:
                self._hall.waiting_lists.add(player, self, place.chips)

    def add_computer(self, level: Level) -> None:
        if self._empty_chairs() <= len(self._in_turn()):
            raise Refusal(Reason.TABLE_FULL, "The table is full")
        computer = self._new_computer(level)
        try:
            self._buy_in(computer, Wishes())
        finally:
            self._hall.registry.forget_if_unused(computer)

    def seat_claimed(self, entry: Entry, claimant: Player, agreed_by: str) -> None:
        by = self._hall.registry.holder_of(agreed_by)
        self._hall.regulars.seat_claimed(self.table, entry, claimant, by)

    def expel(self, table: Table, player: Player) -> None:
        super().expel(table, player)
        self._hall.regulars.expelled(table, player)

    def close(self, why: str) -> None:
        if self.table.state is not TableState.CLOSED:
            self._hall.regulars.table_closing(self.table)
        super().close(why)

    def game_changed(self) -> None:
        super().game_changed()
        for waiter in self._in_turn()[: self._empty_chairs()]:
            try:
                self._serve(waiter)
            except Refusal as refusal:
                why = WaitEnded(What.TURNED_AWAY, why=refusal.message)
                self._hall.waiting_lists.withdraw(waiter.player, why)
        self._tell_status()

    def game_ended(self, why: str | None) -> None:
        assert self.runner is not None and why is not None
        game, players = _cash_game(self.runner.contest), list(self.runner.players.values())
        self._keep_link()
        self.desk.close()
        self.close(why)
        for waiter in self._waiters:
            self._hall.waiting_lists.withdraw(waiter.player, WaitEnded(What.WAITED_IN_VAIN))
        Deferred.fromCoroutine(self._tell_end(game.number, players))

    def renew_link(self, table: Table) -> None:
        self._keep_link()
        super().renew_link(table)
        self._keep_link()

    def _keep_link(self) -> None:
        if self.runner is not None:
            self._env.store.save_ledger_link(self.runner.number, self.table.access.link_key)

    def _arrived(self, player: Player) -> None:
        super()._arrived(player)
        if self.table.settings.cents and not player.abilities.shows_cents:
            player.tell(Notice(What.IN_CENTS), table=self.table)

    @property
    def _waiters(self) -> tuple[Waiter, ...]:
        return self._hall.waiting_lists.at(self.table.id)

    def _take_out(self, player: Player, why: Departure) -> None:
        owner = self.table.owner
        super()._take_out(player, why)
        # Whoever outstays a regular game's host is only standing in.
        if self.table.id in self._hall.regulars.games:
            self.table.owner = owner

    def _in_turn(self) -> list[Waiter]:
        """Those who wait for a chair, apart from any who have one and are not yet seated."""
        game, waiters = self.game, self._hall.waiting_lists.in_turn(self.table.id)
        return [each for each in waiters if game and game.find_entry(each.player) is None]

    def _empty_chairs(self) -> int:
        return self.contest.seating.chairs.count(None) if self.game else self.table.settings.seats

    def _serve(self, waiter: Waiter) -> None:
        """Buy in one who is there, for what they chose. Anyone else must say that they want it."""
        self.table.access.check_not_barred(waiter.player)
        offer = self.buy_in_range(waiter.player)
        if waiter.is_away or waiter.is_held or not offer.least <= waiter.chips <= offer.most:
            self._hall.waiting_lists.hold_chair(waiter)
        else:
            self._buy_in(waiter.player, Wishes(waiter.chips))

    def _buy_in(self, player: Player, wishes: Wishes) -> None:
        self._hall.regulars.check_may_sit(self.table, player)
        if self.game is None:
            self._begin_game([])
            self._env.store.save_ledger_key(self.contest.number, new_key())
            self._keep_link()
        player.abilities.check_can_play(self._next_rules())
        stored = self.running().enter(player, partial(BuyIn, chips=wishes.chips, seat=wishes.seat))
        game, number = self.contest, self.running().entry_of(player).number
        self._hall.regulars.sat_down(self.table, player, game.number, number)
        if game.entry(number).namesake == number and self.table.id not in self._hall.regulars.games:
            row = people_in([*game.former.values(), *game.entries.values()])[number].name
            if row != player.name:
                self.table.publish(Notice(What.NAMESAKE, player.name, other=row))
        if player not in self.table.spectators:
            self._leave_old_table(player)
        stored.addCallback(lambda _: self._welcome(player))

    def _next_rules(self) -> Settings:
        """Those of a newcomer's first hand, which with no posting may be a bomb pot."""
        settings = self.contest.settings
        is_bomb = self.contest.programme.is_bomb_called and not settings.posting
        return replace(settings, bomb_every=1) if is_bomb else settings

    def _welcome(self, player: Player) -> None:
        if player.is_human and not player.can_be_back:
            # They went for good while their buy-in was being stored.
            self.remove(self.table, player, Departure.DISCONNECTED)
            return
        if self.table.game is None or (seat := self.table.game.seat_of(player)) is None:
            return
        if (chair := self.status.chairs[seat]) and (due := chair.owes):
            player.tell(
                Notice(What.WAITING_FOR_BLIND, chips=due, is_routine=True), table=self.table
            )

    async def _tell_end(self, game: int, players: list[Player]) -> None:
        await self._env.store.commit()
        # If it cannot be read just now, they can ask for it later.
        with suppress(Refusal):
            if ledger := await self._env.store.ledger(game):
                self._hall.endings.tell(ledger, players)

    def _tell_status(self) -> None:
        if self.game and (status := self.status) != self._told:
            self._told = status
            self.table.publish(status)
        self._hall.waiting_lists.tell_changes(self.table.id)


def cash_table(venue: Venue) -> CashTable:
    if not isinstance(venue, CashTable):
        raise Refusal(Reason.NOT_ALLOWED, "This is not a cash table")
    return venue


def _chair(game: CashGame, stakes: Stakes, entry: int | None) -> Chair | None:
    if entry is None:
        return None
    stay = game.entries[entry]
    post = game.owed_by(stay).post(stakes.small_blind, stakes.big_blind)
    return Chair(post.live + post.dead, stay.will_post, stay.adding, not stay.is_at_table)


def _next_game(game: CashGame) -> NextGame | None:
    if game.programme.game_out not in (None, game.settings.variant):
        return NextGame(game.settings.variant, 0, None)
    if not game.settings.rotation:
        return None
    variant, orbit = game.programme.next_game(game.settings), game.programme.orbit
    if orbit is None:
        return NextGame(variant, None, None)
    chairs = game.seating.chairs
    is_seated = orbit.picker is not None and orbit.picker in chairs
    return NextGame(variant, orbit.hands_left, chairs.index(orbit.picker) if is_seated else None)


def _cash_game(contest: AnyContest) -> CashGame:
    assert isinstance(contest, CashGame)
    return contest
