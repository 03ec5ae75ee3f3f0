"""A tournament director's rulings: which tables deal, who moves, and when a deal may be made."""

from collections.abc import Callable, Mapping
from random import Random

from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.contests.contest import Deal, Order
from pokernet.room.contests.field import Field
from pokernet.room.contests.floor import Floor
from pokernet.room.contests.tournament_blinds import next_setup
from pokernet.room.contests.tournament_sales import Sales
from pokernet.room.contests.tournament_state import Phase, TournamentEntry, TournamentState
from pokernet.rules.hand import MIN_SEATS
from pokernet.rules.prizes import places_paid
from pokernet.rules.values import Value


class Director(Value, frozen=True):
    """The rulings on a tournament as it stands at one moment."""

    sales: Sales
    state: TournamentState
    floor: Floor
    field: Field
    entries: Mapping[int, TournamentEntry]

    @property
    def is_hand_for_hand(self) -> bool:
        return bool(self.state.to_deal or self.state.busts) or self._is_on_bubble()

    def next_at(self, table: int) -> Deal | Order:
        state, seating, settings = self.state, self.floor.seatings[table], self.sales.settings
        if self.sales.is_decided:
            return Order.CLOSE
        if state.phase is not Phase.RUNNING or state.talks.open:
            return Order.WAIT
        is_hand_for_hand = self.is_hand_for_hand
        is_mid_round = is_hand_for_hand and (self.floor.hands_out or state.to_deal)
        if not is_mid_round and self._needs_reseating(table):
            return Order.RESEAT
        if state.level.break_left or sum(map(bool, seating.stacks)) < MIN_SEATS:
            return Order.WAIT
        if table not in state.to_deal if is_hand_for_hand else self.floor.is_short(table):
            return Order.WAIT
        number = state.hands if settings.many_tables else seating.hands
        return Deal(number + 1, next_setup(settings, state, seating))

    def tables_for_round(self) -> tuple[int, ...]:
        """Those that each deal once, if a round of hand-for-hand can begin."""
        if not (self._is_on_bubble() and self.floor.is_ready_for_round(self.field.left)):
            return ()
        return tuple([table for table, size in self.floor.sizes.items() if size > 1])

    def reseated(self, table: int, dice: Callable[[], Random]) -> Floor:
        """The floor once this table has given up those who are out, and any others that it must."""
        floor = self.floor
        for entry in self._to_stand(table):
            floor = floor.without(entry, table)
        if floor.has_spare_table:
            return floor.with_table_broken(table, dice())
        return floor.balanced_from(table)

    def check_may_chop(self) -> None:
        if not self.field.pool(self.sales.settings):
            raise Refusal(Reason.NOT_ALLOWED, "This tournament has no prizes to share")
        if self.sales.is_entry_open or self.sales.is_add_on_open:
            why = "A deal must wait until entry, rebuys and add-ons have closed"
            raise Refusal(Reason.NOT_ALLOWED, why)
        if len(self.floor.sizes) != 1 or self.state.busts:
            raise Refusal(Reason.NOT_ALLOWED, "A deal can be made only at the final table")

    def _is_on_bubble(self) -> bool:
        sales, field = self.sales, self.field
        if len(self.floor.sizes) < 2 or sales.phase is not Phase.RUNNING or sales.is_entry_open:
            return False
        return field.left == places_paid(sales.settings.payouts, field.players) + 1

    def _needs_reseating(self, table: int) -> bool:
        floor = self.floor
        return bool(self._to_stand(table)) or floor.has_spare_table or floor.has_spare_player(table)

    def _to_stand(self, table: int) -> list[int]:
        """The entries at a table that are out, and whose chairs may be needed."""
        may_grow = self.sales.settings.many_tables and self.sales.is_entry_open
        if len(self.floor.sizes) == 1 and not may_grow:
            return []
        return [n for n in self.floor.seatings[table].seated if self.entries[n].place is not None]
