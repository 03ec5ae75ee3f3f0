"""Tournaments on the wire. No part of a message grows with the field past a stated size."""

from collections.abc import Sequence

from msgspec.structs import asdict

from pokernet.protocols.web import wire
from pokernet.protocols.web.messages import called_break, in_order
from pokernet.protocols.web.play import clock
from pokernet.protocols.web.settings import values
from pokernet.room.events import Hold
from pokernet.room.views import (
    Ask,
    ChopView,
    ClockView,
    EntryView,
    OwnPart,
    Remark,
    TableSize,
    TournamentView,
)
from pokernet.rules.chops import ChopKind

ENTRIES_SHOWN, PRIZES_SHOWN, TABLES_SHOWN = 100, 100, 50


class Entry(wire.Shape):
    name: str
    chips: int
    table: int | None
    place: int | None
    prize: int | None
    bounties: int = 0
    claims: Sequence[Remark] = ()


class Entered(wire.Shape):
    tournament: wire.TournamentSummary
    you: Entry | None


class DealShare(wire.Shape):
    name: str
    amount: int
    accepts: bool


class PrizeDeal(wire.Shape):
    number: int
    kind: ChopKind
    leave: int
    shares: list[DealShare]
    agreed: bool
    seconds: float | None


class Clock(wire.Shape):
    level: int
    blinds: tuple[int, int, int]
    coming: tuple[int, int, int]
    break_next: int
    on_break: bool
    seconds: float | None
    hands: int | None
    holds: list[Hold]
    called_break: wire.CalledBreak | None


class TournamentDetails(wire.TournamentSummary):
    settings: dict[str, wire.SettingValue]
    clock: Clock
    rebuys: int
    add_ons: int
    add_on_open: bool
    hand_for_hand: bool
    average: int
    pool: int
    paid: int
    prizes: Sequence[int]
    entries: list[Entry]
    table_count: int
    tables: list[TableSize]
    you: Entry | None
    may_rebuy: bool
    may_add_on: bool
    runs_it: bool
    planned_for: float | None
    series: int
    deal: PrizeDeal | None
    asks: Sequence[Ask] = ()


def summary(view: TournamentView) -> wire.TournamentSummary:
    """What the lobby shows of a tournament."""
    return wire.TournamentSummary(
        id=view.id,
        name=view.name,
        status=view.status,
        organiser=view.organiser,
        starts_at=view.starts_at,
        password=view.has_password,
        entry_open=view.is_entry_open,
        players=view.players,
        left=view.left,
        buy_in=view.settings.buy_in,
        winner=" and ".join(each.name for each in view.winners) or None,
        bounty=view.settings.bounty,
        weekly=view.weekly is not None,
        why=view.why,
    )


def details(
    view: TournamentView, entries: tuple[EntryView, ...], tables: list[TableSize], own: OwnPart
) -> TournamentDetails:
    return TournamentDetails(
        **asdict(summary(view)),
        settings=values(view.settings),
        clock=_clock(view.clock),
        rebuys=view.rebuys,
        add_ons=view.add_ons,
        add_on_open=view.is_add_on_open,
        hand_for_hand=view.is_hand_for_hand,
        average=view.average_stack,
        pool=view.pool,
        paid=len(view.prizes),
        prizes=view.prizes[:PRIZES_SHOWN],
        entries=[_entry(entry) for entry in entries[:ENTRIES_SHOWN]],
        table_count=view.tables,
        tables=tables[:TABLES_SHOWN],
        you=_entry(own.entry) if own.entry else None,
        may_rebuy=own.may_rebuy,
        may_add_on=own.may_add_on,
        runs_it=own.runs_it,
        planned_for=view.planned_for,
        series=view.series,
        deal=deal(view.chop),
        asks=own.asks[:ENTRIES_SHOWN],
    )


def entered(view: TournamentView, own: OwnPart) -> Entered:
    return Entered(summary(view), _entry(own.entry) if own.entry else None)


def deal(chop: ChopView | None) -> PrizeDeal | None:
    if chop is None:
        return None
    shares = [DealShare(each.entrant.name, each.amount, each.accepts) for each in chop.shares]
    seconds = clock(chop.seconds_left)
    return PrizeDeal(chop.number, chop.kind, chop.for_winner, shares, chop.is_agreed, seconds)


def _clock(view: ClockView) -> Clock:
    return Clock(
        level=view.level,
        blinds=view.blinds.amounts,
        coming=view.coming.amounts,
        break_next=view.coming.break_before,
        on_break=view.is_on_break,
        seconds=clock(view.seconds_left),
        hands=view.hands_left,
        holds=in_order(view.holds),
        called_break=called_break(view.called_break),
    )


def _entry(entry: EntryView) -> Entry:
    won = entry.place, entry.prize, entry.bounties
    return Entry(entry.entrant.name, entry.chips, entry.table_id, *won, entry.claims)
