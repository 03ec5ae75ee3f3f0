"""How a tournament's players go out: places, prizes, and hand-for-hand on the bubble."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from pokernet.room.contests.contest import Result
from pokernet.room.contests.entries import Absence, Entry, Seating
from pokernet.room.contests.tournament_field import Field, points
from pokernet.room.contests.tournament_state import Bust, Phase, TournamentEntry, TournamentState
from pokernet.room.contests.tournament_tables import TournamentTables
from pokernet.room.notices import Notice
from pokernet.room.play.events import Placed
from pokernet.room.settings import Settings
from pokernet.rules.betting import replaced
from pokernet.rules.places import places_decided
from pokernet.rules.prizes import places_paid, prizes

LAST_CALL_SECONDS = 30


class TournamentPlaces(TournamentTables):
    """The part of a tournament that places its players and pays them."""

    def __init__(
        self,
        number: int,
        settings: Settings,
        state: TournamentState,
        entries: Mapping[int, TournamentEntry],
        seatings: Mapping[int, Seating],
    ) -> None:
        super().__init__(number, settings, state, entries, seatings)
        self.field = Field.of(self.entries.values())
        self._result = self._final_result()

    @property
    def result(self) -> Result | None:
        return self._result

    @property
    def is_entry_open(self) -> bool:
        if self.state.phase in (Phase.REGISTERING, Phase.CANCELLED):
            return self.state.phase is Phase.REGISTERING
        return self.state.level.number < self.settings.late_levels and self._result is None

    @property
    def pool(self) -> int:
        field = self.field
        return self.settings.buy_in * (field.players + field.rebuys + field.add_ons)

    @property
    def prizes(self) -> tuple[int, ...]:
        return prizes(self.pool, self.settings.payouts, self.field.players)

    @property
    def is_hand_for_hand(self) -> bool:
        return bool(self.state.to_deal or self.state.busts) or self._is_on_bubble()

    def is_playing(self, entry: Entry) -> bool:
        return entry.place is None and entry.number in self.entries

    def place_of(self, entry: Entry) -> int | None:
        exit = self.entry(entry.number).exit
        return None if exit is None else self.field.place(exit)

    def prize_of(self, entry: TournamentEntry) -> int | None:
        if entry.exit is None or self.state.phase is Phase.CANCELLED:
            return None
        return self.field.prize(entry.exit, entry.number, self.prizes)

    def may_rebuy(self, entry: TournamentEntry) -> bool:
        is_out = entry.place is not None and entry.absence is not Absence.EXPELLED
        return is_out and self.is_entry_open and entry.rebuys < self.settings.rebuys

    def _is_former(self, entry: TournamentEntry) -> bool:
        return entry.is_withdrawn

    def _put_entry(self, entry: TournamentEntry) -> None:
        self.field = self.field.after(self.entries.get(entry.number), entry)
        super()._put_entry(entry)

    def _award_places(self, table: int, before: tuple[int, ...]) -> None:
        """Place those who began with these stacks and are now out. The expelled come lowest."""
        chairs, stacks = self.seatings[table].chairs, self.seatings[table].stacks
        broke = {seat for seat, stack in enumerate(stacks) if before[seat] and not stack}
        for seat, chair in enumerate(chairs):
            if chair is None or not before[seat]:
                continue
            # An expulsion cannot save those who have all just lost their chips to its target.
            others = self.field.left - len(self.state.busts) - len(broke | {seat})
            if self.entries[chair].absence is Absence.EXPELLED and others:
                before, broke = replaced(before, seat, 0), broke - {seat}
                self._forfeit(self.entries[chair])
                self._place([chair])
        after = self.seatings[table].stacks
        decided, best = places_decided(before, after), sum(map(bool, after)) + 1
        busts = [
            Bust(chair, decided[seat] - best)
            for seat, chair in enumerate(chairs)
            if chair is not None and before[seat] and not after[seat]
        ]
        if not busts:
            return
        if self.is_hand_for_hand:
            self.state = structs.replace(self.state, busts=(*self.state.busts, *busts))
            return
        self._place_busts(busts)
        if self.field.left == 1 and any(self.may_rebuy(self.entries[b.entry]) for b in busts):
            self.state = structs.replace(self.state, last_call=LAST_CALL_SECONDS)
            self._tell(None, Notice(f"The game ends in {LAST_CALL_SECONDS} s without a rebuy."))

    def _review_places(self) -> None:
        """Call after every input, to move hand-for-hand on and to find the winner."""
        state = self.state
        if state.phase is not Phase.RUNNING or self._result is not None:
            return
        if not (self.hands_out or state.to_deal):
            self._begin_round()
        if state.last_call is not None and not (self.field.left == 1 and self.is_entry_open):
            self.state = structs.replace(self.state, last_call=None)
        if self.field.left == 1 and self.state.last_call is None:
            self._place([entry.number for entry in self.seated() if entry.place is None])
        self._result = self._final_result()
        # At many tables, each entrant is told their own.
        if self._result and self.pool and not self.settings.many_tables:
            won = [
                f"{self.entries[entry].entrant.name} {prize}"
                for entry, (_, prize) in reversed(list(self._result.finishes.items()))
                if prize
            ]
            self._tell(None, Notice(f"Prizes: {', '.join(won)}."))

    def _is_on_bubble(self) -> bool:
        if len(self.sizes) < 2 or self.state.phase is not Phase.RUNNING or self.is_entry_open:
            return False
        return self.field.left == places_paid(self.settings.payouts, self.field.players) + 1

    def _begin_round(self) -> None:
        """Place the last round's busts and, once any moves are made, have each table deal once."""
        if busts := self.state.busts:
            self.state = structs.replace(self.state, busts=())
            self._place_busts(busts)
        if not (self._is_on_bubble() and self._is_balanced()):
            return
        if sum(self.sizes.values()) == self.field.left:
            tables = tuple([table for table, size in self.sizes.items() if size > 1])
            self.state = structs.replace(self.state, to_deal=tables)

    def _place_busts(self, busts: Sequence[Bust]) -> None:
        for rank in sorted({bust.rank for bust in busts}, reverse=True):
            self._place([bust.entry for bust in busts if bust.rank == rank])

    def _place(self, tied: Sequence[int]) -> None:
        exit, place = self.field.next_exit, self.field.left - len(tied) + 1
        for number in tied:
            entry = replace(self.entries[number], exit=exit, place=place)
            self._put_entry(entry)
            seat = self.seat_of(entry)
            assert seat is not None
            self._tell(entry.table, Placed(seat, entry.entrant, place))

    def _forfeit(self, entry: TournamentEntry) -> None:
        chips, name = self.stack_of(entry), entry.entrant.name
        self._set_stack(entry, 0)
        self._put_entry(replace(entry, forfeited=chips))
        fate = "voted out" if self.allows_votes else "removed"
        self._tell(entry.table, Notice(f"{name} is {fate}, and {chips} chips leave play."))
        if sum(map(bool, self.seatings[entry.table or 0].stacks)) < 2:
            to_deal = tuple([table for table in self.state.to_deal if table != entry.table])
            self.state = structs.replace(self.state, to_deal=to_deal)

    def _final_result(self) -> Result | None:
        field = self.field
        if field.left or not field.exits:
            return None
        by_place = self.prizes
        finishes = {
            entry: (field.place(exit), field.prize(exit, entry, by_place))
            for exit, entry in field.exits
        }
        winner = min(entry for entry, (place, _) in finishes.items() if place == 1)
        return Result(self.entries[winner].entrant, points(self.entries.values()), finishes)
