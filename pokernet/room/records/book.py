"""The people of a cash game, or of all a regular game's nights, and what is on their record."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from hashlib import sha256
from itertools import chain, count

from pokernet.room.basics.names import name_key, skeleton
from pokernet.room.basics.refusals import Reason, Refusal
from pokernet.rules.values import Value

MOST_NOTES = 10_000


class Person(Value, frozen=True):
    """Someone in a book. ``player_id`` is what a spreadsheet knows them by."""

    number: int
    name: str
    player_id: str


def player_id(name: str, account: int | None, is_computer: bool) -> str:
    """The same from game to game, so that a spreadsheet can add up a season."""
    if account is not None:
        return f"account-{account}"
    kind = "computer" if is_computer else "name"
    return f"{kind}-{sha256(name_key(name).encode()).hexdigest()[:12]}"


def unlike(name: str, skeletons: Container[str]) -> str:
    """The name, with a number if it could be taken for one of those."""
    names = chain([name], (f"{name} ({nth})" for nth in count(2)))
    return next(each for each in names if skeleton(each) not in skeletons)


class NoteKind(Enum):
    MERGE = "merge"
    PAYMENT = "payment"
    UNDO = "undo"


class Note(Value, frozen=True, kw_only=True):
    """
    One thing that somebody put on the record. Notes are only ever added.

    The person ``source`` was merged into ``target``, or paid them ``chips`` when the tab had
    this many ``nights``. A note that ``undoes`` another gives that one's place in the book.
    """

    kind: NoteKind
    by: str
    when: float
    source: int = 0
    target: int = 0
    chips: int = 0
    nights: int = 0
    undoes: int | None = None


class Line(Value, frozen=True):
    """A merge or a payment as people read it, with any undoing of it."""

    number: int
    kind: NoteKind
    source: str
    target: str
    chips: int
    by: str
    when: float
    undone_by: str | None
    undone_when: float | None


@dataclass(frozen=True)
class Book:
    """Its ``number`` is that of its game or, if it ``is_regular``, of its first night."""

    number: int
    people: Mapping[int, Person]
    notes: tuple[Note, ...] = ()
    is_regular: bool = False

    def standing(self, kind: NoteKind) -> list[Note]:
        """The notes of this kind that have not been undone."""
        notes = enumerate(self.notes)
        return [note for at, note in notes if note.kind is kind and at not in self._undoings]

    def counted_as(self, person: int) -> Person:
        """Whose row has this person's chips: their own, unless they have been merged."""
        return self.people[self._merged_into.get(person, person)]

    def named_in(self, line: Line) -> set[int]:
        """Whose rows a line is about."""
        note = self.notes[line.number]
        return {self.counted_as(person).number for person in (note.source, note.target)}

    @property
    def lines(self) -> list[Line]:
        def line(at: int, note: Note) -> Line:
            names = self.people[note.source].name, self.people[note.target].name
            undoing = self._undoings.get(at)
            undone = (undoing.by, undoing.when) if undoing else (None, None)
            return Line(at, note.kind, *names, note.chips, note.by, note.when, *undone)

        return [
            line(at, note) for at, note in enumerate(self.notes) if note.kind is not NoteKind.UNDO
        ]

    def check(self, note: Note) -> None:
        """Refuse a note that cannot come next."""
        if len(self.notes) >= MOST_NOTES:
            raise Refusal(Reason.NOT_ALLOWED, f"The record is full, at {MOST_NOTES} notes")
        if note.kind is NoteKind.UNDO:
            if note.undoes not in {line.number for line in self.lines if not line.undone_by}:
                raise Refusal(Reason.NOT_ALLOWED, "There is no such merge or payment to undo")
            return
        for person in note.source, note.target:
            if person not in self.people or person in self._merged_into:
                raise Refusal(Reason.NO_SUCH_PLAYER, f"Nobody has a row as person {person}")
        if note.source == note.target:
            raise Refusal(Reason.BAD_INPUT, "Choose two different people")

    @cached_property
    def _undoings(self) -> dict[int, Note]:
        return {note.undoes: note for note in self.notes if note.undoes is not None}

    @cached_property
    def _merged_into(self) -> dict[int, int]:
        into: dict[int, int] = {}
        # The latest first, since only a later merge can have moved a merge's target.
        for note in reversed(self.standing(NoteKind.MERGE)):
            into[note.source] = into.get(note.target, note.target)
        return into
