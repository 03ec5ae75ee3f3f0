"""What every format has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from pokernet.room.basics.house_rules import Choices
from pokernet.room.basics.notices import Notice, What
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.room.basics.settings import Settings
from pokernet.room.contests import inputs
from pokernet.room.contests.entries import (
    Absence,
    Deed,
    Entry,
    Remark,
    Seating,
    key_of_earlier,
    key_of_name,
)
from pokernet.room.play.events import NextBlinds
from pokernet.room.play.scores import Scores
from pokernet.room.play.seats import Entrant
from pokernet.rules.hand import Setup
from pokernet.rules.values import Value
from pokernet.rules.variants import Variant

TIMEOUTS_TO_SIT_OUT = 2

StateT = TypeVar("StateT")
EntryT = TypeVar("EntryT", bound=Entry)


class Deal(Value, frozen=True):
    """
    An order to deal this hand, whose ``setup`` has no deck yet. Numbers are unique in a game.

    ``next_variant`` is the game that is due to follow it, where a rotation turns.
    """

    number: int
    setup: Setup
    next_variant: Variant | None = None


class Order(Enum):
    """What a table does when it is not to deal."""

    WAIT = auto()
    RESEAT = auto()
    CLOSE = auto()


@dataclass(slots=True)
class Changes:
    """
    What one input did to a contest.

    ``entries`` and ``seatings`` are the numbers of those that changed. Each of ``events`` is for
    the table with that number or, with None, for every table. ``moves`` has each entry whose
    ``whereabouts`` changed, with what they were.
    """

    entries: set[int] = field(default_factory=set)
    seatings: set[int] = field(default_factory=set)
    moves: dict[int, int | None] = field(default_factory=dict)
    events: list[tuple[int | None, object]] = field(default_factory=list)
    has_new_settings: bool = False


class ContestResult(Value, frozen=True):
    """
    How a contest that was played out ended.

    ``points`` for the standings are by entry, and so are ``finishes``: each a place and a prize.
    If it ``is_drawn``, ``winner`` is one of those who tied, for protocols that must name someone.
    A tournament is never drawn: after a deal between equal stacks, it has ``co_winners``.
    """

    winner: Entrant | None
    points: Mapping[int, int]
    finishes: Mapping[int, tuple[int, int]] = MappingProxyType({})
    is_drawn: bool = False
    co_winners: tuple[Entrant, ...] = ()

    @property
    def winners(self) -> tuple[Entrant, ...]:
        return (self.winner, *self.co_winners) if self.winner and not self.is_drawn else ()


class Contest(ABC, Generic[StateT, EntryT]):
    """
    A game between its hands: the entries, who sits where, and every stack.

    It is a value. ``after`` gives the contest that follows an input, and ``next_at`` says what a
    table does next. A format subclasses it, keeps whatever else it needs in ``state``, and takes
    inputs in ``_take``. That runs on a private copy, so it may assign to ``state`` and call the
    ``_put`` methods freely, and a ``Refusal`` at any point changes nothing.

    An entry whose part is over for good may move from ``entries`` to ``former``, where it adds
    nothing to the cost of a hand.
    """

    state_type: ClassVar[type]
    entry_type: ClassVar[type[Entry]] = Entry
    # With no result to reach, it is not adjourned, and a drain ends it after the hand.
    is_open_ended: ClassVar[bool] = False

    def __init__(
        self,
        number: int,
        settings: Settings,
        state: StateT,
        entries: Mapping[int, EntryT],
        seatings: Mapping[int, Seating],
    ) -> None:
        self.number = number
        self.settings = settings
        self.state = state
        self.entries = {n: entry for n, entry in entries.items() if not self._is_former(entry)}
        self.former: Mapping[int, EntryT] = {
            n: entry for n, entry in entries.items() if self._is_former(entry)
        }
        self.seatings = dict(seatings)
        # The Unix time of the input being taken, for dates that are stored.
        self._now = 0.0
        self._changes = Changes()

    @classmethod
    @abstractmethod
    def open(
        cls,
        number: int,
        settings: Settings,
        entrants: Sequence[Entrant],
        dice: Random,
        largest_small_blind: int | None = None,
    ) -> Self:
        """A new contest among these players, whose clients can show blinds up to a size."""

    @abstractmethod
    def next_at(self, table: int) -> Deal | Order:
        """What a table does next. Asked only when it has no hand dealt."""

    @property
    @abstractmethod
    def result(self) -> ContestResult | None:
        """None until the contest is decided. Its tables close a pause later."""

    @property
    def seconds_until_due(self) -> float | None:
        """The time of play after which the contest must be told of it, even with no hand dealt."""
        return None

    @property
    def minds_time(self) -> bool:
        """Whether time passing could change it. If not, it need not be told."""
        return True

    @property
    def allows_votes(self) -> bool:
        return False

    @property
    def needs_players(self) -> bool:
        """False while nobody has a reason to be at a table, so that the game is not deserted."""
        return True

    @property
    def awaits_leavers(self) -> bool:
        """Whether the game waits for its players even if they have all chosen to leave."""
        return False

    @property
    def is_ending(self) -> bool:
        """Whether it is to end, with no result, once no hand is out."""
        return False

    @property
    def is_over(self) -> bool:
        return bool(self.seatings) and all(table.is_closed for table in self.seatings.values())

    @property
    def next_entry(self) -> int:
        """The number for whoever enters next."""
        return len(self.entries) + len(self.former)

    def entry(self, number: int) -> EntryT:
        """An entry, present or former."""
        return self.entries.get(number) or self.former[number]

    def entry_by(self, *keys: str) -> EntryT | None:
        """The latest entry with one of these ``Entry.keys``, which are tried in order."""
        for key in keys:
            number = self._latest_by_key.get(key)
            if number is not None and key in self.entry(number).keys:
                return self.entry(number)
        return None

    def entry_named(self, name: str) -> EntryT | None:
        """Within a game, a name belongs to the first person who used it."""
        return self.entry_by(key_of_name(name))

    def seat_lost_by(self, uuid: str) -> EntryT | None:
        """The entry of a seat that was claimed from this login, if it is still in play."""
        entry = self.entry_by(key_of_earlier(uuid))
        return entry if entry and self.is_playing(entry) else None

    def check_may_take_over(self, who: Entrant, entry: EntryT) -> None:
        """Refuse a claimant who has a part of their own, or a seat with nothing to play for."""
        if entry.table is None or not self.is_playing(entry) or entry.absence is Absence.EXPELLED:
            raise Refusal(Reason.NO_SUCH_PLAYER, f"{entry.entrant.name} has no chips in play")
        if who.uuid in entry.earlier_logins:
            return
        entry.check_takes_remark()
        own = self.entry_by(who.identity, who.uuid, key_of_earlier(who.uuid))
        for known in own, self.entry_named(who.name):
            if known and (known.entrant.uuid == who.uuid == entry.entrant.uuid):
                raise Refusal(Reason.ALREADY_SEATED, "That seat is yours: join its table")
            if known and not known.is_same_person(entry):
                why = f"You have played in this game as {known.entrant.name}"
                raise Refusal(Reason.NOT_ALLOWED, why)

    def next_blinds(self, table: int) -> NextBlinds | None:
        """The blinds to come, if they are going to rise."""
        return None

    def scores(self, table: int) -> Scores:
        return ()

    def is_playing(self, entry: Entry) -> bool:
        """Whether this entry still has a stake in the game, at the table or not."""
        return entry.table is not None and entry.place is None

    def is_owed_chips(self, entry: int) -> bool:
        """Whether chips that were bought during a hand will save this entry from a knockout."""
        return False

    def seated(self) -> Iterable[EntryT]:
        """The entries that may have a chair."""
        return self.entries.values()

    def choices_of(self, entry: int) -> Choices:
        return Choices()

    def place_of(self, entry: Entry) -> int | None:
        return entry.place

    def stack_of(self, entry: Entry) -> int:
        if entry.table is None:
            return 0
        seating = self.seatings[entry.table]
        return seating.stacks[seating.chairs.index(entry.number)]

    def after(self, given: inputs.Input, now: float = 0) -> tuple[Self, Changes]:
        """The contest after an input and what changed, or a ``Refusal``."""
        draft = copy(self)
        draft._changes, draft._now = Changes(), now
        draft._take(given)
        changes, draft._changes = draft._changes, Changes()
        return draft, changes

    def _take(self, given: inputs.Input) -> None:
        """Apply an input to this copy. A format passes on those that it does not handle itself."""
        match given:
            case inputs.HandDealt(table):
                self._put_seating(self.seatings[table].replace(is_dealt=True))
            case inputs.HandPaid():
                self._pay(given)
            case inputs.HandVoided(table):
                self._put_seating(self.seatings[table].replace(is_dealt=False))
            case inputs.TableClosed(table):
                self._put_seating(self.seatings[table].replace(is_closed=True))
            case inputs.Cancelled():
                for seating in list(self.seatings.values()):
                    self._put_seating(seating.replace(is_dealt=False, is_closed=True))
            case inputs.TimePassed():
                pass
            case inputs.ChangeSettings(settings):
                self.settings, self._changes.has_new_settings = settings, True
            case inputs.TimeBankUsed(number, seconds):
                entry = self.entries[number]
                self._put_entry(replace(entry, time_bank=max(0, entry.time_bank - seconds)))
            case inputs.TurnMissed():
                self._miss_turn(given)
            case inputs.Absent(number):
                self._set_absence(number, self.entries[number].absence or Absence.DISCONNECTED)
            case inputs.SitOut(number):
                self._set_absence(number, Absence.SITTING_OUT)
            case inputs.SitIn(number):
                self._put_entry(replace(self.entries[number], timeouts=0))
                self._set_absence(number, None)
            case inputs.Return(number):
                if self.entries[number].absence is not Absence.SITTING_OUT:
                    self._set_absence(number, None)
            case inputs.AccountMade(number, account):
                self._put_entry(replace(self.entry(number), registered=account))
            case inputs.TakeOver():
                self._take_over(given)
            case inputs.Leave(number):
                self._set_absence(number, Absence.LEFT)
            case inputs.Expel(number):
                self._set_absence(number, Absence.EXPELLED)
            case _:
                raise Refusal(Reason.NOT_ALLOWED, "This kind of game does not allow that")

    def _take_over(self, order: inputs.TakeOver) -> None:
        entry = self.entries[order.entry]
        seating, stack = self.seatings[entry.table or 0], self.stack_of(entry)
        assert not seating.is_busy
        left, taken = entry.taken_over(order.entrant, order.by, stack, self._now)
        self._put_entry(left)
        self._put_entry(taken)
        seat = seating.chairs.index(entry.number)
        self._put_seating(seating.with_chair(seat, taken.number, stack))
        self._tell(seating.number, news_of_claim(taken.remarks[-1]))

    def _is_former(self, entry: EntryT) -> bool:
        return entry.is_withdrawn

    def _put_entry(self, entry: EntryT) -> None:
        if entry == (was := self.entries.get(entry.number)):
            return
        if (old_table := was.whereabouts if was else None) != entry.whereabouts:
            self._changes.moves.setdefault(entry.number, old_table)
        if not was or was.entrant is not entry.entrant or was.registered != entry.registered:
            self._index(entry)
        if not self._changes.entries:
            # Until now they were shared with the contest that this is a copy of.
            self.entries = dict(self.entries)
        self._changes.entries.add(entry.number)
        self.entries[entry.number] = entry
        if self._is_former(entry):
            self.former = {**self.former, entry.number: self.entries.pop(entry.number)}

    @cached_property
    def _latest_by_key(self) -> dict[str, int]:
        numbers = sorted([*self.entries, *self.former])
        return {key: number for number in numbers for key in self.entry(number).keys}

    def _index(self, entry: EntryT) -> None:
        self._latest_by_key = self._latest_by_key | {
            key: entry.number
            for key in entry.keys
            if (other := self.entry_by(key)) is None or other.number < entry.number
        }

    def _put_seating(self, seating: Seating) -> None:
        self.seatings = {**self.seatings, seating.number: seating}
        self._changes.seatings.add(seating.number)

    def _set_stack(self, entry: Entry, stack: int) -> None:
        seating = self.seatings[entry.table or 0]
        seat = seating.chairs.index(entry.number)
        self._put_seating(seating.with_chair(seat, entry.number, stack))

    def _tell(self, table: int | None, *events: object) -> None:
        self._changes.events += [(table, event) for event in events]

    def _pay(self, paid: inputs.HandPaid) -> None:
        seating = self.seatings[paid.table].with_gains(paid.gains)
        self._put_seating(
            seating.replace(
                positions=paid.positions,
                hands=seating.hands + 1,
                turns=paid.turns,
                is_dealt=False,
                is_settling=paid.is_settling,
            )
        )

    def _miss_turn(self, missed: inputs.TurnMissed) -> None:
        entry = self.entries[missed.entry]
        if entry.absence is not None:
            return
        if not missed.was_connected:
            self._set_absence(entry.number, Absence.DISCONNECTED)
        elif missed.can_sit_in:
            self._put_entry(replace(entry, timeouts=entry.timeouts + 1))
            if entry.timeouts + 1 >= TIMEOUTS_TO_SIT_OUT:
                self._set_absence(entry.number, Absence.SITTING_OUT)
                self._tell(entry.table, Notice(What.SITTING_OUT, entry.entrant.name))

    def _set_absence(self, number: int, absence: Absence | None) -> None:
        entry = self.entries[number]
        if entry.absence is not Absence.EXPELLED:
            self._put_entry(replace(entry, absence=absence))


def news_of_claim(remark: Remark) -> Notice:
    what = What.SEAT_CLAIMED if remark.deed is Deed.CLAIMED else What.SEAT_TAKEN_BACK
    return Notice(what, remark.holder, other=remark.by)


AnyContest: TypeAlias = Contest[Any, Any]
