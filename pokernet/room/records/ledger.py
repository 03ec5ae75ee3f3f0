"""A cash game's ledger: what each player bought and took away, and who pays whom."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

from pokernet.room.basics.names import skeleton
from pokernet.room.contests.entries import Deed, Seating
from pokernet.room.contests.stays import Stay
from pokernet.room.play.seats import identity_of
from pokernet.room.records.book import Book, Line, NoteKind, Person, player_id, unlike
from pokernet.room.records.settling import settle
from pokernet.rules.values import Value
from pokernet.spreadsheets import csv_text
from pokernet.typed.units import Unit

# Those of Poker Now's ledger, which people's tools already read.
CSV_COLUMNS = (
    *("player_nickname", "player_id", "session_start_at", "session_end_at"),
    *("buy_in", "buy_out", "stack", "net"),
)


class Row(Value, frozen=True):
    """One stay. ``stack`` counts what they have in the pot, and is 0 once it has ``ended``."""

    name: str
    player_id: str
    began: float
    ended: float | None
    bought: int
    cashed_out: int
    stack: int
    net: int
    person: int


class Total(Value, frozen=True):
    """All of one player's stays."""

    name: str
    player_id: str
    bought: int
    cashed_out: int
    stack: int
    net: int
    person: int


class RemarkLine(Value, frozen=True):
    """A correction or a claim on the stay of the player with this ``name``."""

    name: str
    deed: Deed
    by: str
    chips: int
    when: float
    holder: str | None

    def in_words(self, unit: Unit) -> str:
        if self.deed is Deed.CLAIMED:
            net = unit.signed(self.chips)
            return f"{self.by} agreed to a claim on {self.holder}'s seat, whose net was then {net}"
        if self.deed is Deed.TAKEN_BACK:
            return f"{self.by} took their seat back, at a net of {unit.signed(self.chips)}"
        return f"{self.by} corrected {self.name}'s stack by {unit.signed(self.chips)}"


class Payment(Value, frozen=True):
    payer: str
    payee: str
    chips: int

    def in_words(self, unit: Unit) -> str:
        return f"{self.payer} pays {self.payee} {unit.write(self.chips)}"


@dataclass(frozen=True, slots=True)
class Ledger:
    """
    A cash game's accounts, with ``rows`` in order of arrival.

    Its ``readers`` are identities, and so are those of the ``host`` who opened the game.
    """

    game: int
    table: str
    is_final: bool
    rows: tuple[Row, ...]
    book: Book
    readers: frozenset[str]
    host: frozenset[str]
    unit: Unit = Unit.CHIPS
    remarks: tuple[RemarkLine, ...] = ()
    # What opens it again after its reader's login has ended.
    key: str | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        game: int,
        table: str,
        stays: Mapping[Stay, int],
        seating: Seating | None,
        book: Book,
        unit: Unit,
    ) -> Self:
        """Each stay comes with its person in the book. Only a live game has a ``seating``."""
        in_order = sorted(stays, key=lambda stay: stay.number)
        stacks = dict(zip(seating.chairs, seating.stacks, strict=True)) if seating else {}

        def row(stay: Stay) -> Row:
            who, stack = book.counted_as(stays[stay]), stacks.get(stay.number, 0)
            chips = stay.bought, stay.cashed_out, stack, stay.cashed_out + stack - stay.bought
            return Row(stay.entrant.name, who.player_id, stay.began, stay.ended, *chips, who.number)

        is_final = seating is None or seating.is_closed
        # A stay that is claimed goes on under a later entry, which has its date and all its chips.
        rows = tuple([row(stay) for stay in in_order if stay.bought])
        # The first to sit. A claim to their seat gives no such right, as anyone can agree to it.
        host = _identities(in_order[:1])
        lines = [RemarkLine(s.entrant.name, **r.as_dict()) for s in in_order for r in s.remarks]
        remarks = tuple(sorted(lines, key=lambda line: line.when))
        readers = _identities(in_order)
        return cls(game, table, is_final, rows, book, readers, host, unit, remarks)

    @property
    def totals(self) -> list[Total]:
        """The biggest winner first."""
        by_person: dict[Person, list[Row]] = {}
        for row in self.rows:
            by_person.setdefault(self.book.people[row.person], []).append(row)
        totals = [
            Total(
                person.name,
                person.player_id,
                sum(row.bought for row in rows),
                sum(row.cashed_out for row in rows),
                sum(row.stack for row in rows),
                sum(row.net for row in rows),
                person.number,
            )
            for person, rows in by_person.items()
        ]
        return sorted(totals, key=lambda total: -total.net)

    @property
    def payments(self) -> list[Payment]:
        return payments_for(self.totals)

    @property
    def merges(self) -> list[Line]:
        """Those that touch its people, with any that have been undone."""
        book, present = self.book, {row.person for row in self.rows}
        merges = [line for line in book.lines if line.kind is NoteKind.MERGE]
        return [line for line in merges if not present.isdisjoint(book.named_in(line))]

    def as_csv(self) -> str:
        return as_csv(self.rows)

    def as_dict(self) -> dict[str, object]:
        """All but who may read it, ready for JSON."""
        return {
            "game": self.game,
            "table": self.table,
            "final": self.is_final,
            "cents": self.unit is Unit.CENTS,
            "stays": [row.as_dict() for row in self.rows],
            "totals": [total.as_dict() for total in self.totals],
            "payments": [payment.as_dict() for payment in self.payments],
            "remarks": [line.as_dict() | {"deed": line.deed.value} for line in self.remarks],
            "merges": [line.as_dict() | {"kind": line.kind.value} for line in self.merges],
            "notes": len(self.book.notes),
            "regular": self.book.is_regular,
        }


def as_csv(rows: Iterable[Row]) -> str:
    """A stay that has not ended has no end, and no ``buy_out`` unless the host took chips."""
    return csv_text(
        CSV_COLUMNS,
        (
            (
                *(row.name, row.player_id, as_date(row.began), as_date(row.ended)),
                *(row.bought, row.cashed_out if row.ended or row.cashed_out else None),
                *(row.stack, row.net),
            )
            for row in rows
        ),
    )


def as_date(when: float | None) -> datetime | None:
    return None if when is None else datetime.fromtimestamp(when, UTC)


def people_in(stays: Iterable[Stay]) -> dict[int, Person]:
    """
    Each under their latest name, and known by their first account or else their first name.

    A claim changes neither, or it could hide a debt or take a win.
    """
    own: dict[int, list[Stay]] = {}
    for stay in sorted(stays, key=lambda stay: stay.number):
        if not stay.earlier_logins:
            own.setdefault(stay.row, []).append(stay)
    people, first_names, names = {}, set[str](), set[str]()
    for row, had in own.items():
        first, account = had[0].entrant, next(filter(None, (s.account for s in had)), None)
        first_names.add(skeleton(first_name := unlike(first.name, first_names)))
        names.add(skeleton(name := unlike(had[-1].entrant.name, names)))
        people[row] = Person(row, name, player_id(first_name, account, first.computer))
    return people


def payments_for(totals: list[Total]) -> list[Payment]:
    """What settles the nets: at most one payment fewer than there are people."""
    debts = settle(dict(enumerate(total.net for total in totals)))
    return [Payment(totals[each.payer].name, totals[each.payee].name, each.chips) for each in debts]


def _identities(stays: list[Stay]) -> frozenset[str]:
    logins = [(stay.entrant.uuid, stay.account) for stay in stays]
    return frozenset(each for login in logins for each in (login[0], identity_of(*login)))
