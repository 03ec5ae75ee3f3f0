"""A cash game's entries, and the chips and the chair with which one may begin."""

from dataclasses import dataclass, field, replace
from typing import Self

from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import MAX_BUY_IN, Settings
from pokernet.room.basics.stakes import Stakes
from pokernet.room.contests.entries import Deed, Entry, Remark, Seating
from pokernet.rules.missed_blinds import Owed, Sitter
from pokernet.rules.values import Value
from pokernet.typed.units import Unit

USUAL_BUY_IN_BIG_BLINDS = 100
RETURN_SECONDS = 3600


@dataclass(frozen=True, slots=True, kw_only=True)
class Stay(Entry):
    """
    One player's time in a chair, from buying in to cashing out. Its dates are Unix times.

    It belongs for good to one ``person``, who is known by the number of their first stay. A login
    that is theirs by name alone is a ``namesake``, known by the number of its own first stay.
    ``adding`` chips have been asked for and wait for the hand to end, and ``added`` is the last
    top-up since a deal. ``seconds_away`` is the time of play since they were last in. One who
    ``is_removed`` by the host goes when the hand ends, and that is also when the correction that
    is ``adjusting`` their stack is made. One who ``is_undealt`` has yet to have a hand.
    """

    person: int
    began: float
    bought: int
    ended: float | None = None
    cashed_out: int = 0
    adding: int = 0
    added: int = 0
    owes: Owed = Owed.BIG
    will_post: bool = False
    seconds_away: float = 0
    is_removed: bool = False
    choices: Choices = field(default_factory=Choices)
    is_undealt: bool = False
    adjusting: Remark | None = None
    namesake: int | None = None

    @property
    def row(self) -> int:
        """Whose debt it is. A name binds a login to the table's rules, but proves nothing."""
        return self.person if self.namesake is None else self.namesake

    @property
    def keys(self) -> tuple[str, ...]:
        return *super(Stay, self).keys, key_of_person(self.person)

    @property
    def left_with(self) -> int:
        """What they cashed out at the end, apart from what the host took off before."""
        taken = [min(0, each.chips) for each in self.remarks if each.deed is Deed.ADJUSTED]
        return self.cashed_out + sum(taken)

    def as_sitter(self, stack: int) -> Sitter:
        return Sitter(stack > 0 and self.absence is None, self.owes, self.will_post)

    def check_sitting_in_changes(self, *, will_post: bool, owes_blinds: bool) -> None:
        """Refuse a request to sit in that would leave them as they are."""
        if self.absence is None and will_post == self.will_post:
            doing = "waiting for the big blind" if owes_blinds else "in, and owe no blinds"
            doing = "down to post in the next hand" if will_post else doing
            raise Refusal(Reason.NOT_ALLOWED, f"You are already {doing}")

    def check_may_add(self, chips: int, span: tuple[int, int], stakes: Stakes) -> None:
        (least, most), unit = span, stakes.unit
        if self.adding:
            adding = unit.with_noun(self.adding)
            raise Refusal(Reason.NOT_ALLOWED, f"You are already adding {adding}")
        if self.added and chips == self.added:
            advice = "To add more before the next hand, give another amount"
            raise Refusal(Reason.NOT_ALLOWED, f"You have just added {unit.write(chips)}. {advice}")
        if most < least:
            limit = unit.write(stakes.max_buy_in)
            raise Refusal(Reason.BAD_AMOUNT, f"You already have the maximum buy-in of {limit}")
        if not least <= chips <= most:
            allowed = f"from {unit.write(least)} to {unit.with_noun(most)}"
            raise Refusal(Reason.BAD_AMOUNT, f"You can add {allowed}")

    def check_may_adjust(self, chips: int, stack: int, unit: Unit) -> None:
        if self.adjusting:
            why = f"A correction for {self.entrant.name} already waits for the hand to end"
            raise Refusal(Reason.NOT_ALLOWED, why)
        if not (chips and -stack <= chips <= MAX_BUY_IN):
            allowed = f"take up to {unit.write(stack)}, or add up to {unit.write(MAX_BUY_IN)}"
            raise Refusal(Reason.BAD_AMOUNT, f"You can {allowed}")
        self.check_takes_remark()

    def is_same_person(self, other: Self) -> bool:
        return self.person == other.person

    def adjusted(self, remark: Remark) -> "Stay":
        """Chips that are added count as bought, and those taken as cashed out, so no net moves."""
        return replace(
            self,
            bought=self.bought + max(0, remark.chips),
            cashed_out=self.cashed_out - min(0, remark.chips),
            remarks=(*self.remarks, remark),
        )

    def _net(self, stack: int) -> int:
        return self.cashed_out + stack - self.bought

    def _left_behind(self, now: float) -> Self:
        """A claimant may have been a stranger, so one who loses the seat has no part in its row."""
        left = replace(self, table=None, ended=now, bought=0, cashed_out=0, remarks=())
        return replace(left, is_withdrawn=bool(self.earlier_logins))


def key_of_person(person: int) -> str:
    return f"person {person}"


class BuyInRange(Value, frozen=True):
    """What one player may sit down with. ``taken_away`` is what they have just left with."""

    least: int
    usual: int
    most: int
    taken_away: int = 0

    @classmethod
    def at(cls, stakes: Stakes, taken_away: int = 0) -> "BuyInRange":
        least, most = max(stakes.min_buy_in, taken_away), max(stakes.max_buy_in, taken_away)
        usual = min(max(USUAL_BUY_IN_BIG_BLINDS * stakes.big_blind, least), most)
        return cls(least, usual, most, taken_away)

    def choose(self, chips: int | None, unit: Unit) -> int:
        """This amount if it is in range, or the usual one for None."""
        if chips is None:
            return self.usual
        if not self.least <= chips <= self.most:
            least, most = unit.write(self.least), unit.write(self.most)
            span = f"from {least} to {most}" if self.least < self.most else most
            why = f", as you left with {least} within the hour"
            because = why if self.taken_away == self.least else ""
            raise Refusal(Reason.BAD_AMOUNT, f"The buy-in must be {span}{because}")
        return chips


def check_seat(seat: int | None, settings: Settings) -> None:
    if seat is not None and not 0 <= seat < settings.seats:
        raise Refusal(Reason.BAD_INPUT, f"The seats are numbered from 0 to {settings.seats - 1}")


def empty_seat(seating: Seating, wanted: int | None, settings: Settings) -> int:
    """The seat that is wanted or, with None, the first that is free. Or else a ``Refusal``."""
    if None not in seating.chairs:
        raise Refusal(Reason.TABLE_FULL, "The table is full")
    if wanted is None:
        return seating.chairs.index(None)
    check_seat(wanted, settings)
    if seating.chairs[wanted] is not None:
        raise Refusal(Reason.TABLE_FULL, "That chair is taken")
    return wanted
