"""A tournament's counts and places, kept up as entries change so that no hand reads them all."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence

from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.settings import Settings
from pokernet.room.contests.contest import ContestResult
from pokernet.room.contests.entries import Absence, Seating
from pokernet.room.contests.tournament_state import Bust, TournamentEntry
from pokernet.rules.places import places_decided
from pokernet.rules.prizes import tied_prize
from pokernet.rules.values import Value


class Field(Value, frozen=True):
    """The totals of all entries. ``exits`` has the exit and number of each that has a place."""

    players: int = 0
    rebuys: int = 0
    add_ons: int = 0
    forfeited: int = 0
    exits: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, entries: Iterable[TournamentEntry]) -> "Field":
        entries = list(entries)
        return cls(
            len(entries),
            sum(entry.rebuys for entry in entries),
            sum(entry.has_add_on for entry in entries),
            sum(entry.forfeited for entry in entries),
            tuple(sorted((each.exit, each.number) for each in entries if each.exit is not None)),
        )

    @property
    def left(self) -> int:
        return self.players - len(self.exits)

    @property
    def next_exit(self) -> int:
        return self.exits[-1][0] + 1 if self.exits else 0

    def chips_bought(self, settings: Settings) -> int:
        return settings.chips * (self.players + self.rebuys) + settings.add_on * self.add_ons

    def pool(self, settings: Settings) -> int:
        return settings.buy_in * (self.players + self.rebuys + self.add_ons)

    def after(self, was: TournamentEntry | None, now: TournamentEntry) -> "Field":
        """The totals once an entry has been made or changed."""
        if was is None:
            return self.replace(players=self.players + 1)
        exits = self.exits
        if was.exit != now.exit:
            changed = list(exits)
            if was.exit is not None:
                del changed[bisect_left(exits, (was.exit, was.number))]
            if now.exit is not None:
                insort(changed, (now.exit, now.number))
            exits = tuple(changed)
        return Field(
            self.players - now.is_withdrawn,
            self.rebuys + now.rebuys - was.rebuys,
            self.add_ons + now.has_add_on - was.has_add_on,
            self.forfeited + now.forfeited - was.forfeited,
            exits,
        )

    def place(self, exit: int) -> int:
        """Everyone is ahead but those who went out at this exit or sooner."""
        return self.players - bisect_left(self.exits, (exit + 1,)) + 1

    def prize(self, exit: int, entry: int, by_place: tuple[int, ...]) -> int:
        if (place := self.place(exit)) > len(by_place):
            return 0
        first, end = bisect_left(self.exits, (exit,)), bisect_left(self.exits, (exit + 1,))
        index = bisect_left(self.exits, (exit, entry)) - first
        return tied_prize(by_place, place, end - first, index)

    def result(
        self, entries: Mapping[int, TournamentEntry], by_place: tuple[int, ...]
    ) -> ContestResult:
        """Once everyone has a place."""
        finishes = {
            entry: (self.place(exit), self.prize(exit, entry, by_place))
            for exit, entry in self.exits
        }
        winner, *others = [entries[n].entrant for n, (place, _) in finishes.items() if place == 1]
        return ContestResult(winner, _points(entries.values()), finishes, co_winners=tuple(others))


def busts_at(seating: Seating, before: tuple[int, ...]) -> list[Bust]:
    """Those at a table who had these stacks, and now have none."""
    after = seating.stacks
    decided, best = places_decided(before, after), sum(map(bool, after)) + 1
    return [
        Bust(chair, decided[seat] - best)
        for seat, chair in enumerate(seating.chairs)
        if chair is not None and before[seat] and not after[seat]
    ]


def in_order_of_exit(busts: Sequence[Bust]) -> list[list[int]]:
    """Their entries, in groups that tie, the lowest place first."""
    ranks = sorted({bust.rank for bust in busts}, reverse=True)
    return [[bust.entry for bust in busts if bust.rank == rank] for rank in ranks]


def in_order_of_chips(stacks: Mapping[int, int]) -> list[list[int]]:
    """The same for those who are left, with these stacks, when play ends."""
    return [[n for n in stacks if stacks[n] == size] for size in sorted(set(stacks.values()))]


def news_of_prizes(result: ContestResult, entries: Mapping[int, TournamentEntry]) -> Notice:
    """Who has won what, from first place down."""
    finishes = reversed(list(result.finishes.items()))
    won = [(entries[entry].entrant.name, prize) for entry, (_, prize) in finishes if prize]
    return Notice(What.PRIZES, prizes=tuple(won))


def _points(entries: Iterable[TournamentEntry]) -> dict[int, int]:
    """
    What each account holder scores: one for every other account holder who placed lower.

    Computers, guests and players with no account count for nothing, and nor does beating
    someone who was expelled. Nor does a claimed seat, which another login played in part.
    A game with a single account holder does not count at all.
    """
    ranked = [
        (entry, entry.exit)
        for entry in entries
        if entry.entrant.account is not None and entry.exit is not None and not entry.earlier_logins
    ]
    if len(ranked) < 2:
        return {}
    beatable = sorted(exit for entry, exit in ranked if entry.absence is not Absence.EXPELLED)
    return {entry.number: bisect_left(beatable, exit) for entry, exit in ranked}
