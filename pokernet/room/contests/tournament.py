"""The tournament: everyone starts level, the blinds rise, and the last with chips wins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Self

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.contest import Contest, ContestResult, Deal, Order
from pokernet.room.contests.entries import Absence, Entry, Seating, key_of_earlier
from pokernet.room.contests.field import (
    Field,
    busts_at,
    in_order_of_chips,
    in_order_of_exit,
    news_of_prizes,
)
from pokernet.room.contests.floor import Floor, next_hand, only_table
from pokernet.room.contests.tournament_blinds import (
    ceiling_for,
    coming_blinds,
    news_of_level,
    time_until_due,
)
from pokernet.room.contests.tournament_bounties import after_knockout, with_last_bounties
from pokernet.room.contests.tournament_chops import AnswerChop, FinalTable, ProposeChop, Talks
from pokernet.room.contests.tournament_director import Director
from pokernet.room.contests.tournament_sales import Sales
from pokernet.room.contests.tournament_state import (
    AddOn,
    Draw,
    Phase,
    Rebuy,
    Register,
    TournamentEntry,
    TournamentState,
    Update,
    Withdraw,
)
from pokernet.room.play.events import NextBlinds, Placed
from pokernet.room.play.seats import Entrant
from pokernet.rules.betting import replaced
from pokernet.rules.blinds import LevelProgress
from pokernet.rules.events import Knockout
from pokernet.rules.hand import MIN_SEATS
from pokernet.rules.levels import Blinds
from pokernet.rules.prizes import prizes

LAST_CALL_SECONDS = 30


class Tournament(Contest[TournamentState, TournamentEntry]):
    """
    A tournament at one table or at many: its entries, its clock, and what each table does next.

    With ``many_tables`` it opens with no table, takes registrations, and starts on a ``Draw``.
    At the only or the final table, a player who is out keeps their chair, with no chips.
    """

    state_type = TournamentState
    entry_type = TournamentEntry

    def __init__(
        self,
        number: int,
        settings: Settings,
        state: TournamentState,
        entries: Mapping[int, TournamentEntry],
        seatings: Mapping[int, Seating],
    ) -> None:
        super().__init__(number, settings, state, entries, seatings)
        self.floor = Floor.of(settings.seats, self.seatings)
        self.field = Field.of(self.entries.values())
        self._result = self._final_result()

    @classmethod
    def open(
        cls,
        number: int,
        settings: Settings,
        entrants: Sequence[Entrant],
        dice: Random,
        largest_small_blind: int | None = None,
    ) -> Self:
        ceiling = ceiling_for(settings, settings.chips * len(entrants), largest_small_blind)
        state = TournamentState(ceiling, LevelProgress(), largest_small_blind=largest_small_blind)
        if settings.many_tables or settings.late_levels:
            state = state.replace(seed=dice.getrandbits(128))
        if settings.many_tables:
            return cls(number, settings, state.replace(phase=Phase.REGISTERING), {}, {})
        entries = {
            each.entry: TournamentEntry(entrant=each, table=1, time_bank=settings.time_bank)
            for each in entrants
        }
        spare = settings.seats - len(entrants) if settings.late_levels else 0
        seating = only_table(list(entries), spare, settings.chips, dice)
        return cls(number, settings, state, entries, {1: seating})

    @property
    def result(self) -> ContestResult | None:
        return self._result

    @property
    def allows_votes(self) -> bool:
        return not self.settings.many_tables

    @property
    def is_over(self) -> bool:
        return self.state.phase is Phase.CANCELLED or bool(self.seatings and not self.floor.sizes)

    @property
    def needs_players(self) -> bool:
        state = self.state
        return state.phase is Phase.RUNNING and not (state.level.break_left or state.last_call)

    @property
    def awaits_leavers(self) -> bool:
        return self.settings.many_tables

    @property
    def minds_time(self) -> bool:
        state = self.state
        is_waiting = state.last_call or state.level.break_left or state.talks.open
        return bool(is_waiting or self.settings.blinds.is_timed)

    @property
    def seconds_until_due(self) -> float | None:
        return None if self.result is not None else time_until_due(self.settings, self.state)

    @property
    def chips_bought(self) -> int:
        return self.field.chips_bought(self.settings)

    @property
    def pool(self) -> int:
        return self.field.pool(self.settings)

    @property
    def prizes(self) -> tuple[int, ...]:
        return prizes(self.pool, self.settings.payouts, self.field.players)

    @property
    def is_hand_for_hand(self) -> bool:
        return self._director.is_hand_for_hand

    @property
    def sales(self) -> Sales:
        state = self.state
        return Sales(self.settings, state.phase, state.level.number, self._result is not None)

    @property
    def _director(self) -> Director:
        return Director(self.sales, self.state, self.floor, self.field, self.entries)

    def offers(self, entry: int | None) -> tuple[bool, bool]:
        """Whether an entry may rebuy, and whether it may add on."""
        if entry is None or (own := self.entries.get(entry)) is None:
            return False, False
        return self.sales.may_rebuy(own), self.sales.may_add_on(own, self.stack_of(own))

    def check_is_registering(self) -> None:
        if self.state.phase is not Phase.REGISTERING:
            raise Refusal(Reason.ALREADY_STARTED, "The tournament has already started")

    def check_may_take_over(self, who: Entrant, entry: TournamentEntry) -> None:
        if self.state.phase is not Phase.RUNNING:
            raise Refusal(Reason.NOT_STARTED, "A seat can be claimed once the tournament starts")
        super().check_may_take_over(who, entry)
        # In a round of hand-for-hand, they wait for their place.
        if not self.stack_of(entry):
            raise Refusal(Reason.NO_SUCH_PLAYER, f"{entry.entrant.name} has no chips in play")

    def seated(self) -> Iterator[TournamentEntry]:
        for table in self.floor.sizes:
            yield from self._entries_at(table)

    def is_playing(self, entry: Entry) -> bool:
        return entry.place is None and entry.number in self.entries

    def is_owed_chips(self, entry: int) -> bool:
        return self.entries[entry].owed > 0

    def place_of(self, entry: Entry) -> int | None:
        exit = self.entry(entry.number).exit
        return None if exit is None else self.field.place(exit)

    def prize_of(self, entry: TournamentEntry) -> int | None:
        if entry.exit is None or self.state.phase is Phase.CANCELLED:
            return None
        usual = self.field.prize(entry.exit, entry.number, self.prizes)
        return self.state.talks.prize(entry.number, self.field.place(entry.exit), usual)

    def blinds_at(self, level: int) -> Blinds:
        return self.settings.blinds.blinds(level, self.state.ceiling)

    def next_at(self, table: int) -> Deal | Order:
        return self._director.next_at(table)

    def next_blinds(self, table: int) -> NextBlinds | None:
        return coming_blinds(self.settings, self.state, len(self.floor.sizes))

    def _take(self, given: inputs.Input) -> None:
        was_hand_for_hand = self.is_hand_for_hand
        match given:
            case Register(entrant):
                self._register(entrant)
            case Update(entrant):
                self._put_entry(replace(self.entries[entrant.entry], entrant=entrant))
            case Withdraw(number):
                self._withdraw(self.entries[number])
            case Draw():
                self._draw()
            case Rebuy(entrant):
                self._rebuy(entrant)
            case AddOn(number):
                self._add_on(self.entries[number])
            case inputs.ChangeSettings():
                self._change_settings(given)
            case ProposeChop():
                self._director.check_may_chop()
                self._talk(*self.state.talks.proposed(given, self._final_table()))
            case AnswerChop():
                self._talk(*self.state.talks.answered(given, self._final_table()))
            case inputs.Reseat(table):
                self._reseat(table)
            case inputs.HandDealt(table):
                self._deal(table)
            case inputs.HandPaid(table) | inputs.HandVoided(table):
                self._end_hand(table, given)
            case inputs.TimePassed(seconds):
                self._pass_time(seconds)
            case inputs.Expel(number):
                self._expel(number)
            case inputs.Cancelled():
                super()._take(given)
                if self.result is None:
                    self.state = self.state.replace(phase=Phase.CANCELLED)
            case _:
                super()._take(given)
        self._review_places()
        if self.state.talks.open:
            self._talk(*self.state.talks.reviewed(self._final_table()))
        if self.is_hand_for_hand and not was_hand_for_hand:
            self._tell(None, Notice(What.HAND_FOR_HAND))

    def _take_over(self, order: inputs.TakeOver) -> None:
        field = self.field
        super()._take_over(order)
        self.field = field
        self._talk(*self.state.talks.after_claim(order.entry, order.entrant.entry))

    def _put_entry(self, entry: TournamentEntry) -> None:
        self.field = self.field.after(self.entries.get(entry.number), entry)
        super()._put_entry(entry)

    def _put_seating(self, seating: Seating) -> None:
        self.floor = self.floor.with_seating(seating)
        super()._put_seating(seating)

    def _put_floor(self, floor: Floor) -> None:
        """Take new seatings, and give each entry in them its table."""
        changed = [new for n, new in floor.seatings.items() if new is not self.seatings.get(n)]
        tables = self.floor.tables_after(changed)
        for seating in changed:
            self._put_seating(seating)
        for number, table in tables.items():
            self._put_entry(replace(self.entries[number], table=table))

    def _entries_at(self, table: int) -> list[TournamentEntry]:
        return [self.entries[number] for number in self.seatings[table].seated]

    def _dice(self) -> Random:
        dice = Random(self.state.seed)
        self.state = self.state.replace(seed=dice.getrandbits(128))
        return dice

    # Entering and buying chips

    def _change_settings(self, given: inputs.ChangeSettings) -> None:
        self.check_is_registering()
        super()._take(given)
        self.floor = Floor.of(self.settings.seats, self.seatings)
        for entry in list(self.entries.values()):
            self._put_entry(replace(entry, time_bank=self.settings.time_bank))
        self._raise_ceiling()

    def _register(self, entrant: Entrant) -> None:
        if not self.sales.is_entry_open:
            raise Refusal(Reason.ALREADY_STARTED, "Entry to this tournament has closed")
        if self.entry_by(entrant.identity, entrant.uuid, key_of_earlier(entrant.uuid)):
            raise Refusal(Reason.ALREADY_ENTERED, "You have already played in this game")
        if namesake := self.entry_named(entrant.name):
            why = f"Someone called {namesake.entrant.name} has already entered this tournament"
            raise Refusal(Reason.ALREADY_ENTERED, why)
        self._put_entry(TournamentEntry(entrant=entrant, time_bank=self.settings.time_bank))
        if self.state.phase is Phase.RUNNING:
            self._sit_down(entrant.entry)
        self._raise_ceiling()

    def _sit_down(self, entry: int) -> None:
        floor = self.floor.with_entry(entry, self.settings.chips, self._dice())
        if len(floor.sizes) > 1 and not self.settings.many_tables:
            raise Refusal(Reason.TABLE_FULL, "The table is full")
        self._put_floor(floor)

    def _withdraw(self, entry: TournamentEntry) -> None:
        self.check_is_registering()
        self._put_entry(replace(entry, is_withdrawn=True))

    def _draw(self) -> None:
        if self.state.phase is not Phase.DRAWING:
            self.check_is_registering()
        if self.field.players < MIN_SEATS:
            raise Refusal(Reason.NOT_ENOUGH_PLAYERS, f"A tournament needs {MIN_SEATS} players")
        unseated = [number for number, entry in self.entries.items() if entry.table is None]
        self._put_floor(self.floor.with_draw(unseated, self.settings.chips, self._dice()))
        is_done = sum(self.floor.sizes.values()) == self.field.players
        phase = Phase.RUNNING if is_done else Phase.DRAWING
        self.state = self.state.replace(phase=phase)
        self._tell(None, *self.sales.add_on_offer)

    def _rebuy(self, entrant: Entrant) -> None:
        entry = self.entries[entrant.entry]
        self.sales.check_rebuy(entry)
        if entry.table is not None and not entry.is_at_table:
            self._put_floor(self.floor.without(entry.number, entry.table))
        self._put_entry(entry := self.entries[entry.number].after_rebuy(entrant))
        if entry.table is None:
            self._sit_down(entry.number)
        else:
            self._set_stack(entry, self.settings.chips)
        self._raise_ceiling()

    def _add_on(self, entry: TournamentEntry) -> None:
        self.sales.check_add_on(entry, self.stack_of(entry))
        chips, is_in_hand = self.settings.add_on, self.seatings[entry.table or 0].is_dealt
        self._put_entry(replace(entry, has_add_on=True, owed=chips if is_in_hand else 0))
        if not is_in_hand:
            self._set_stack(entry, self.stack_of(entry) + chips)
        self._raise_ceiling()

    def _raise_ceiling(self) -> None:
        ceiling = ceiling_for(self.settings, self.chips_bought, self.state.largest_small_blind)
        self.state = self.state.replace(ceiling=ceiling)

    def _expel(self, number: int) -> None:
        entry = self.entries[number]
        if self.state.phase is Phase.REGISTERING:
            self._withdraw(entry)
            return
        if self.state.phase is Phase.DRAWING:
            raise Refusal(Reason.NOT_ALLOWED, "The seats are being drawn. Try again in a moment")
        self._set_absence(number, Absence.EXPELLED)
        if entry.table is not None and not (seating := self.seatings[entry.table]).is_dealt:
            self._award_places(entry.table, seating.stacks)

    # Hands

    def _deal(self, table: int) -> None:
        seating, state = self.seatings[table], self.state
        if not self.settings.many_tables:
            self._put_seating(seating.replace(is_dealt=True))
            return
        self._put_seating(seating.replace(is_dealt=True, dealt_positions=next_hand(seating)[0]))
        to_deal = tuple([number for number in state.to_deal if number != table])
        self.state = state.replace(hands=state.hands + 1, to_deal=to_deal)

    def _end_hand(self, table: int, given: inputs.Input) -> None:
        before = self.seatings[table].stacks
        super()._take(given)
        if (seating := self.seatings[table]).dealt_positions is not None:
            self._put_seating(seating.replace(dealt_positions=None))
        for entry in self._entries_at(table):
            if entry.owed:
                self._set_stack(entry, self.stack_of(entry) + entry.owed)
                self._put_entry(replace(entry, owed=0))
        for knockout in given.knockouts if isinstance(given, inputs.HandPaid) else ():
            self._knock_out(self.seatings[table], knockout)
        self._award_places(table, before)
        if isinstance(given, inputs.HandPaid):
            self._set_level(
                self.settings.blinds.after_hand(self.state.level, len(self.floor.sizes))
            )

    def _knock_out(self, seating: Seating, knockout: Knockout) -> None:
        seats = knockout.seat, *knockout.by
        loser, *winners = [self.entries[seating.chairs[seat] or 0] for seat in seats]
        paid, notice = after_knockout(loser, winners, self.settings.bounty)
        for entry in paid:
            self._put_entry(entry)
        if self.settings.bounty:
            self._tell(seating.number, notice)

    def _reseat(self, table: int) -> None:
        tables = len(self.floor.sizes)
        self._put_floor(self._director.reseated(table, self._dice))
        if tables > len(self.floor.sizes) == 1:
            self._tell(None, Notice(What.FINAL_TABLE))

    # Places

    def _award_places(self, table: int, before: tuple[int, ...]) -> None:
        """Place those who began with these stacks and are now out. The expelled come lowest."""
        chairs, stacks = self.seatings[table].chairs, self.seatings[table].stacks
        broke = {seat for seat, stack in enumerate(stacks) if before[seat] and not stack}
        for seat, chair in enumerate(chairs):
            if chair is None or not before[seat]:
                continue
            # An expelled player who has just beaten everyone else still wins.
            others = self.field.left - len(self.state.busts) - len(broke | {seat})
            if self.entries[chair].absence is Absence.EXPELLED and others:
                before, broke = replaced(before, seat, 0), broke - {seat}
                self._forfeit(self.entries[chair])
        if not (busts := busts_at(self.seatings[table], before)):
            return
        if self.is_hand_for_hand:
            self.state = self.state.replace(busts=(*self.state.busts, *busts))
            return
        self._place(*in_order_of_exit(busts))
        if self.field.left == 1 and any(self.sales.may_rebuy(self.entries[b.entry]) for b in busts):
            self.state = self.state.replace(last_call=LAST_CALL_SECONDS)
            self._tell(None, Notice(What.LAST_CALL, number=LAST_CALL_SECONDS))

    def _review_places(self) -> None:
        """Call after every input, to move hand-for-hand on and to find the winner."""
        state = self.state
        if state.phase is not Phase.RUNNING or self._result is not None:
            return
        if not (self.floor.hands_out or state.to_deal):
            self._begin_round()
        if state.last_call is not None and not (self.field.left == 1 and self.sales.is_entry_open):
            self.state = self.state.replace(last_call=None)
        is_chopped = state.talks.agreed and not state.talks.agreed.for_winner
        if is_chopped or (self.field.left == 1 and self.state.last_call is None):
            self._place_survivors()
        self._result = self._final_result()
        # At many tables, each entrant is told their own.
        if self._result and self.pool and not self.settings.many_tables:
            self._tell(None, news_of_prizes(self._result, self.entries))

    def _stacks_left(self) -> dict[int, int]:
        return {each.number: self.stack_of(each) for each in self.seated() if each.place is None}

    def _place_survivors(self) -> None:
        """End play, with one player left or by a deal. Places go by chips."""
        stacks = self._stacks_left()
        for entry in with_last_bounties(stacks, self.entries, self.settings.bounty):
            self._put_entry(entry)
        self._place(*in_order_of_chips(stacks))

    def _begin_round(self) -> None:
        """Place the last round's busts and, once any moves are made, have each table deal once."""
        if busts := self.state.busts:
            self.state = self.state.replace(busts=())
            self._place(*in_order_of_exit(busts))
        if tables := self._director.tables_for_round():
            self.state = self.state.replace(to_deal=tables)

    def _place(self, *ties: Sequence[int]) -> None:
        for tied in ties:
            exit, place = self.field.next_exit, self.field.left - len(tied) + 1
            for number in tied:
                entry = replace(self.entries[number], exit=exit, place=place)
                self._put_entry(entry)
                seat = self.seatings[entry.table or 0].chairs.index(number)
                self._tell(entry.table, Placed(seat, entry.entrant, place))

    def _forfeit(self, entry: TournamentEntry) -> None:
        chips, name = self.stack_of(entry), entry.entrant.name
        self._set_stack(entry, 0)
        self._put_entry(replace(entry, forfeited=chips))
        fate = What.VOTED_OUT if self.allows_votes else What.EXPELLED
        self._tell(entry.table, Notice(fate, name, chips))
        if sum(map(bool, self.seatings[entry.table or 0].stacks)) < 2:
            to_deal = tuple([table for table in self.state.to_deal if table != entry.table])
            self.state = self.state.replace(to_deal=to_deal)
        self._place([entry.number])

    def _final_result(self) -> ContestResult | None:
        if self.field.left or not self.field.exits:
            return None
        result, prize = self.field.result(self.entries, self.prizes), self.state.talks.prize
        finishes = {n: (end[0], prize(n, *end)) for n, end in result.finishes.items()}
        return result.replace(finishes=finishes)

    # Deals

    def _final_table(self) -> FinalTable:
        stacks = self._stacks_left()
        entrants = {number: self.entries[number].entrant for number in stacks}
        return FinalTable(entrants, stacks, self.prizes, bool(self.floor.hands_out))

    def _talk(self, talks: Talks, notices: Sequence[Notice] = ()) -> None:
        if talks != self.state.talks:
            self.state = self.state.replace(talks=talks)
        self._tell(None, *notices)

    # The clock

    def _pass_time(self, seconds: float) -> None:
        state = self.state
        if state.phase is not Phase.RUNNING or self.result is not None:
            return
        if state.last_call is not None:
            left = state.last_call - seconds
            self.state = state.replace(last_call=left if left > 0 else None)
        self._talk(*state.talks.after_time(seconds))
        self._set_level(self.settings.blinds.after_time(state.level, seconds))

    def _set_level(self, level: LevelProgress) -> None:
        before = self.state.level
        if level == before:
            return
        self.state = self.state.replace(level=level)
        if level.number == before.number:
            return
        self._talk(self.state.talks.replace(proposers=()))
        self._tell(
            None, *news_of_level(self.settings, self.state, before.number), *self.sales.add_on_offer
        )
