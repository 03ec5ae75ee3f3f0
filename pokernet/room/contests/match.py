"""The match: a set number of hands, each from fresh stacks. The largest net wins."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Self

from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.contest import Contest, ContestResult, Deal, Order
from pokernet.room.contests.entries import Absence, Entry, Seating
from pokernet.room.play.events import Placed
from pokernet.room.play.scores import Score, Scores, ScoresChanged
from pokernet.room.play.seats import Entrant
from pokernet.rules.button import Positions
from pokernet.rules.hand import Setup
from pokernet.rules.values import Value


class MatchState(Value, frozen=True):
    """What each seat has won so far, less what it has lost."""

    nets: tuple[int, ...]


class Match(Contest[MatchState, Entry]):
    """A match at one table. It scores no standings points."""

    state_type = MatchState

    @classmethod
    def open(
        cls,
        number: int,
        settings: Settings,
        entrants: Sequence[Entrant],
        dice: Random,
        largest_small_blind: int | None = None,
    ) -> Self:
        """The last seat has the first button, so that the same cards make the same match."""
        stacks = (settings.chips,) * len(entrants)
        entries = {
            entrant.entry: Entry(entrant=entrant, table=1, time_bank=settings.time_bank)
            for entrant in entrants
        }
        positions = Positions.first(len(entrants) - 1, stacks)
        seating = Seating(number=1, chairs=tuple(entries), stacks=stacks, positions=positions)
        return cls(number, settings, MatchState((0,) * len(entrants)), entries, {1: seating})

    def next_at(self, table: int) -> Deal | Order:
        seating, settings = self.seatings[table], self.settings
        if seating.hands == settings.hands:
            return Order.CLOSE
        assert seating.positions is not None
        positions = seating.positions.next(seating.stacks) if seating.hands else seating.positions
        blinds = settings.small_blind, 2 * settings.small_blind
        setup = Setup(seating.stacks, positions, *blinds, deck=(), variant=settings.variant)
        return Deal(seating.hands + 1, setup)

    @property
    def result(self) -> ContestResult | None:
        if self.seatings[1].hands < self.settings.hands:
            return None
        firsts = [entry.entrant for entry in self.entries.values() if entry.place == 1]
        return ContestResult(firsts[0], {}, is_drawn=len(firsts) > 1)

    @property
    def minds_time(self) -> bool:
        return False

    def scores(self, table: int) -> Scores:
        hands, big_blind = self.seatings[table].hands, 2 * self.settings.small_blind
        return tuple([Score(net, hands, big_blind) for net in self.state.nets])

    def _pay(self, paid: inputs.HandPaid) -> None:
        super()._pay(paid.replace(gains=(0,) * len(paid.gains)))
        pairs = zip(self.state.nets, paid.gains, strict=True)
        self.state = MatchState(tuple([net + gain for net, gain in pairs]))
        self._tell(paid.table, ScoresChanged(self.scores(paid.table)))
        if self.seatings[paid.table].hands == self.settings.hands:
            self._award_places()

    def _award_places(self) -> None:
        """By net, with the expelled lowest. Those who tie share a place."""
        entries = [self.entries[number] for number in self.seatings[1].seated]
        merits = [
            (entry.absence is not Absence.EXPELLED, net)
            for entry, net in zip(entries, self.state.nets, strict=True)
        ]
        for seat in sorted(range(len(entries)), key=merits.__getitem__):
            entry, place = entries[seat], 1 + sum(other > merits[seat] for other in merits)
            self._put_entry(replace(entry, place=place))
            self._tell(1, Placed(seat, entry.entrant, place, merits.count(merits[seat]) > 1))
