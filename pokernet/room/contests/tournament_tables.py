"""Where a tournament's players sit: the draw, balancing and breaking tables, by TDA rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from msgspec import structs

from pokernet.room.contests.contest import Contest
from pokernet.room.contests.entries import Seating
from pokernet.room.contests.tournament_state import TournamentEntry, TournamentState
from pokernet.room.notices import Notice
from pokernet.room.refusals import Reason, Refusal
from pokernet.room.settings import Settings
from pokernet.rules.betting import replaced
from pokernet.rules.button import Positions, clockwise_from

TABLES_DRAWN_AT_ONCE = 10
# A table stops when another has this many more players.
SHORT_BY = 3


class TournamentTables(Contest[TournamentState, TournamentEntry]):
    """
    The part of a tournament that seats its players.

    A table gives up players only between its hands, but may be given them at any time.
    ``sizes`` counts the chairs taken at each open table, and ``hands_out`` the tables dealt.
    """

    def __init__(
        self,
        number: int,
        settings: Settings,
        state: TournamentState,
        entries: Mapping[int, TournamentEntry],
        seatings: Mapping[int, Seating],
    ) -> None:
        super().__init__(number, settings, state, entries, seatings)
        self.sizes: Mapping[int, int] = {
            number: _size(seating) for number, seating in seatings.items() if not seating.is_closed
        }
        self.hands_out = sum(seating.is_dealt for seating in seatings.values())

    def seated(self) -> Iterator[TournamentEntry]:
        for table in self.sizes:
            yield from self._entries_at(table)

    def _entries_at(self, table: int) -> list[TournamentEntry]:
        return [self.entries[chair] for chair in self.seatings[table].chairs if chair is not None]

    def _put_seating(self, seating: Seating) -> None:
        before = self.seatings.get(seating.number)
        self.hands_out += seating.is_dealt - bool(before and before.is_dealt)
        if seating.is_closed:
            sizes = dict(self.sizes)
            sizes.pop(seating.number, None)
            self.sizes = sizes
        elif self.sizes.get(seating.number) != _size(seating):
            self.sizes = {**self.sizes, seating.number: _size(seating)}
        super()._put_seating(seating)

    def _dice(self) -> Random:
        dice = Random(self.state.seed)
        self.state = structs.replace(self.state, seed=dice.getrandbits(128))
        return dice

    # Taking and giving up chairs

    def _open_table(self, dice: Random) -> int:
        number, seats = len(self.seatings) + 1, self.settings.seats
        button = dice.randrange(seats)
        self._put_seating(
            Seating(
                number=number,
                chairs=(None,) * seats,
                stacks=(0,) * seats,
                positions=Positions(button, button, button),
            )
        )
        return number

    def _sit(self, entry: int, table: int, seat: int, stack: int) -> None:
        self._set_chair(table, seat, entry, stack)
        self._put_entry(replace(self.entries[entry], table=table))

    def _stand(self, entry: TournamentEntry) -> int:
        """Free a player's chair, and return their stack."""
        stack, seat = self.stack_of(entry), self.seat_of(entry)
        assert entry.table is not None and seat is not None
        self._set_chair(entry.table, seat, None, 0)
        self._put_entry(replace(entry, table=None))
        return stack

    def _set_stack(self, entry: TournamentEntry, stack: int) -> None:
        seat = self.seat_of(entry)
        assert entry.table is not None and seat is not None
        self._set_chair(entry.table, seat, entry.number, stack)

    def _set_chair(self, table: int, seat: int, entry: int | None, stack: int) -> None:
        seating = self.seatings[table]
        chairs = replaced(seating.chairs, seat, entry)
        stacks = replaced(seating.stacks, seat, stack)
        self._put_seating(structs.replace(seating, chairs=chairs, stacks=stacks))

    def _draw_tables(self) -> bool:
        """Seat some more of the field at random, and say whether all of it is now seated."""
        dice, seats = self._dice(), self.settings.seats
        unseated = [number for number, entry in self.entries.items() if entry.table is None]
        left = len(unseated)
        drawn = iter(dice.sample(unseated, min(left, TABLES_DRAWN_AT_ONCE * seats)))
        for tables in range(_divided_up(left, seats), 0, -1)[:TABLES_DRAWN_AT_ONCE]:
            table = self._open_table(dice)
            for seat in dice.sample(range(seats), _divided_up(left, tables)):
                self._sit(next(drawn), table, seat, self.settings.chips)
                left -= 1
        return not left

    def _sit_anywhere(self, entry: int, stack: int, dice: Random) -> None:
        """Draw a seat at the smallest table, or at a new one if all are full."""
        table = self._smallest_table()
        if None not in self.seatings[table].chairs:
            if not self.settings.many_tables:
                raise Refusal(Reason.TABLE_FULL, "The table is full")
            table = self._open_table(dice)
        free = [seat for seat, chair in enumerate(self.seatings[table].chairs) if chair is None]
        self._sit(entry, table, dice.choice(free), stack)

    # Balancing

    def _smallest_table(self) -> int:
        return min(self.sizes, key=self.sizes.__getitem__)

    def _has_spare_table(self) -> bool:
        return sum(self.sizes.values()) <= (len(self.sizes) - 1) * self.settings.seats

    def _has_spare_player(self, table: int) -> bool:
        size, sizes = self.sizes[table], self.sizes.values()
        if size - min(sizes) < 2:
            return False
        return size == max(sizes) or size > _divided_up(sum(sizes), len(sizes))

    def _is_short(self, table: int) -> bool:
        return self.sizes[table] + SHORT_BY <= self.settings.seats and (
            self.sizes[table] + SHORT_BY <= max(self.sizes.values())
        )

    def _is_balanced(self) -> bool:
        sizes = self.sizes.values()
        return max(sizes) - min(sizes) < 2 and not self._has_spare_table()

    def _balance(self, table: int) -> None:
        """Break this table if its players fit at the others, or else send on any it can spare."""
        if self._has_spare_table():
            self._break_table(table)
            return
        while self._has_spare_player(table):
            seating = self.seatings[table]
            mover = seating.chairs[next_hand(seating)[0].big_blind]
            assert mover is not None
            target = self.seatings[self._smallest_table()]
            stack = self._stand(self.entries[mover])
            self._sit(mover, target.number, _seat_due_big_blind(target), stack)

    def _break_table(self, table: int) -> None:
        dice = self._dice()
        movers = [(entry.number, self._stand(entry)) for entry in self._entries_at(table)]
        self._put_seating(structs.replace(self.seatings[table], is_closed=True))
        dice.shuffle(movers)
        for entry, stack in movers:
            self._sit_anywhere(entry, stack, dice)
        if len(self.sizes) == 1:
            self._tell(None, Notice("This is the final table."))


def next_hand(seating: Seating) -> tuple[Positions, tuple[int, ...]]:
    """The positions for a table's next hand, and the stacks of those who are dealt in."""
    last, stacks = seating.positions, seating.stacks
    assert last is not None
    if not seating.hands:
        seats = clockwise_from((last.button - 1) % len(stacks), len(stacks))
        return Positions.first(next(seat for seat in seats if stacks[seat]), stacks), stacks
    # A newcomer between the coming button and small blind waits for the button to pass.
    seats = clockwise_from(last.small_blind, len(stacks))
    passed = seats[: seats.index(last.big_blind)]
    dealt = tuple([0 if seat in passed else stack for seat, stack in enumerate(stacks)])
    if sum(map(bool, dealt)) < 2:
        dealt = stacks
    return last.next(dealt), dealt


def _seat_due_big_blind(seating: Seating) -> int:
    """The free seat that the big blind reaches soonest. The next small blind's comes last."""
    positions = seating.dealt_positions or seating.positions
    assert positions is not None
    seats = clockwise_from(positions.big_blind, len(seating.chairs))
    return next(seat for seat in seats if seating.chairs[seat] is None)


def _size(seating: Seating) -> int:
    return len(seating.chairs) - seating.chairs.count(None)


def _divided_up(number: int, divisor: int) -> int:
    return -(-number // divisor)
