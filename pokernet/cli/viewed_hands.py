"""The hands of a file, as ``pokernet view`` lists them and tells them to the page's replayer."""

import pickle
import zlib
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import Enum
from typing import Any

from pokernet.cli.phh_files import BrokenFile, Place
from pokernet.protocols.web import play, wire
from pokernet.room.play.chances import chances, run_out
from pokernet.room.play.events import HoleCardsDealt
from pokernet.room.records.exports import started_among
from pokernet.rules.events import BoardDealt, HandEnded, HandsTabled, final_stacks
from pokernet.rules.records import BadRecord, PhhRecord, read_record
from pokernet.rules.replay import RetoldHand, retell

MAX_HANDS = 1_000_000
MAX_NAME_CHARACTERS = 64
PLAYERS_LISTED, HANDS_LISTED = 500, 50

_CENT = Decimal("0.01")


class SortOrder(Enum):
    """How a player's hands are listed."""

    LOSSES = "losses"
    WINS = "wins"
    FIRST = "first"
    LAST = "last"


class Summary(wire.Shape):
    name: str
    hands: int
    players: list[str]
    warnings: list[str]


class Row(wire.Shape):
    """One player's part in a hand. ``net`` is as it is written, and empty if it is not known."""

    number: int
    cards: list[str]
    board: list[str]
    net: str


class Rows(wire.Shape):
    rows: list[Row]
    more: bool


class Retold(wire.Shape):
    """What the replayer needs of a hand, with ``facts`` in place of its game and time."""

    name: str
    facts: str
    cents: bool
    events: list[wire.PlayEvent]
    chances: list[wire.Chances]


class ViewedHands:
    """Hands by their place in the file, from 1. Each is played through only when it is shown."""

    def __init__(self, name: str) -> None:
        self.warnings: list[str] = []
        self._name = name
        # Packed, as a hand's fields take ten times the memory. A hand that is refused is None.
        self._hands: list[bytes | None] = []
        self._count = 0
        self._numbers = defaultdict[str, "array[int]"](lambda: array("I"))
        self._nets = defaultdict[str, "array[float]"](lambda: array("d"))

    def __len__(self) -> int:
        return self._count

    def add(self, fields: dict[str, Any], place: Place) -> None:
        """Take the file's next hand, or raise ``BadRecord``."""
        if len(self._hands) == MAX_HANDS:
            raise BrokenFile(f"only its first {MAX_HANDS:,} hands can be shown")
        self._hands.append(None)
        record = _record(fields)
        for name, net in zip(_names(fields, record), _nets(fields, record), strict=True):
            self._numbers[name].append(len(self._hands))
            self._nets[name].append(float(net or 0))
        self._hands[-1] = zlib.compress(pickle.dumps(fields), 1)
        self._count += 1

    def summary(self) -> Summary:
        """The players come by their number of hands, so that the owner of a history is first."""
        players = sorted(self._numbers, key=lambda name: (-len(self._numbers[name]), name))
        return Summary(self._name, len(self), players[:PLAYERS_LISTED], self.warnings)

    def listed(self, player: str, order: SortOrder, skip: int) -> Rows:
        numbers, nets = self._numbers.get(player, ()), self._nets.get(player, ())
        places = list(range(len(numbers)))
        if order in (SortOrder.LOSSES, SortOrder.WINS):
            places.sort(key=nets.__getitem__, reverse=order is SortOrder.WINS)
        elif order is SortOrder.LAST:
            places.reverse()
        end = skip + HANDS_LISTED
        return Rows([self._row(numbers[at], player) for at in places[skip:end]], end < len(places))

    def retold(self, number: int) -> Retold | str:
        """The hand, or else why it cannot be dealt."""
        fields = self._fields(number)
        record = _record(fields)
        try:
            told = retell(record)
        except BadRecord as fault:
            return f"Hand {number:,} cannot be dealt: {fault}"
        started = started_among(_names(fields, record), number, told.setup)
        dealt = [HoleCardsDealt(seat, cards) for seat, cards in enumerate(told.holes) if cards]
        moments = run_out(started, told.events) if _has_every_hand(told) else []
        return Retold(
            f"Hand {number:,}",
            " · ".join([self._name, *_remarks(fields, record, told)]),
            record.chip == _CENT or _is_in_cents(fields, record),
            play.retold(started, [*dealt, *told.events]),
            [play.chances(chances(each)) for each in moments],
        )

    def _fields(self, number: int) -> dict[str, Any]:
        if number < 1 or (packed := self._hands[number - 1]) is None:
            raise LookupError(number)
        fields: dict[str, Any] = pickle.loads(zlib.decompress(packed))
        return fields

    def _row(self, number: int, player: str) -> Row:
        fields = self._fields(number)
        record = _record(fields)
        seat = _names(fields, record).index(player)
        net = _nets(fields, record)[seat]
        written = "" if net is None else f"{net:+,f}" if net else "0"
        try:
            told = retell(record)
        except BadRecord:
            return Row(number, [], [], written)
        deals = [each for each in told.events if isinstance(each, BoardDealt) and not each.board]
        board = tuple([card for each in deals for card in each.cards])
        return Row(number, play.card_names(told.holes[seat]), play.card_names(board), written)


def _record(fields: Mapping[str, Any]) -> PhhRecord:
    """The page writes chips or cents, so a hand that is played in tenths is read in cents."""
    record = read_record(fields)
    return read_record(fields, _CENT) if _CENT < record.chip < 1 else record


def _is_in_cents(fields: Mapping[str, Any], record: PhhRecord) -> bool:
    """Our own histories of a game in cents are written in chips."""
    return fields.get("_cents") is True and record.chip == 1


def _names(fields: Mapping[str, Any], record: PhhRecord) -> list[str]:
    given, seats = fields.get("players"), len(record.stacks)
    if not isinstance(given, list) or len(given) != seats:
        given = [""] * seats
    names: list[str] = []
    for seat, each in enumerate(given, 1):
        name = str(each).strip()[:MAX_NAME_CHARACTERS]
        names.append(f"{name} p{seat}".strip() if not name or name in names else name)
    return names


def _nets(fields: Mapping[str, Any], record: PhhRecord) -> Sequence[Decimal | None]:
    """As they are recorded, which allows for a rake and saves playing the hand."""
    ends: Sequence[Decimal] | None = record.finishing_stacks
    if ends is None or not all(stack.is_finite() for stack in ends):
        events = retell(record).events
        if not any(isinstance(event, HandEnded) for event in events):
            return [None] * len(record.stacks)
        ends = [stack * record.chip for stack in final_stacks(events)]
    unit = _CENT if _is_in_cents(fields, record) else 1
    pairs = zip(record.stacks, ends, strict=True)
    return [(end - start * record.chip) * unit for start, end in pairs]


def _has_every_hand(told: RetoldHand) -> bool:
    """Whether the chances in an all-in can be worked out."""
    return all(
        {seat for pot in event.pots for seat in pot.contenders} == dict(event.hands).keys()
        for event in told.events
        if isinstance(event, HandsTabled)
    )


def _remarks(fields: Mapping[str, Any], record: PhhRecord, told: RetoldHand) -> list[str]:
    remarks = [f"amounts count chips of {record.chip:f}"] if record.chip < _CENT else []
    if isinstance(forfeiter := fields.get("_forfeit"), str):
        return [*remarks, f"{forfeiter[:MAX_NAME_CHARACTERS]} forfeited in this hand"]
    if told.fault:
        return [*remarks, told.fault]
    if not any(isinstance(event, HandEnded) for event in told.events):
        return [*remarks, "the file does not have the whole hand"]
    return remarks
