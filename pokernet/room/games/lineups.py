"""Reads from a contest who sits at one of its tables, and whether they are there."""

from collections.abc import Container

from pokernet.room.contests.contest import AnyContest
from pokernet.room.contests.entries import Absence, Entry
from pokernet.room.games.roster import Roster
from pokernet.room.play.hand_in_play import HandInPlay
from pokernet.room.play.paid_hand import PaidHand
from pokernet.room.play.seats import Occupant, Presence
from pokernet.room.play.view import Lineup


def presence_of(entry: Entry | None, roster: Roster) -> Presence:
    """An entry's presence. An empty chair counts as away."""
    if entry is None or entry.absence is not None:
        return Presence.AWAY
    if entry.entrant.computer or roster.is_attending(entry):
        return Presence.PRESENT
    return Presence.DROPPED


def read_lineup(
    contest: AnyContest, table: int, roster: Roster, arriving: Container[int] = ()
) -> Lineup:
    """The entries that are ``arriving`` count as present, as they are about to be."""
    seating, result = contest.seatings[table], contest.result

    def occupant(chair: int, stack: int) -> Occupant:
        entry = contest.entries[chair]
        sitting_out = entry.absence is Absence.SITTING_OUT
        is_due = chair in arriving and entry.absence is None
        presence = Presence.PRESENT if is_due else presence_of(entry, roster)
        return Occupant(
            entry.entrant, stack, presence, sitting_out, contest.place_of(entry), entry.time_bank
        )

    occupants = [
        None if chair is None else occupant(chair, stack)
        for chair, stack in zip(seating.chairs, seating.stacks, strict=True)
    ]
    winner = result.winner.entry if result and result.winner else -1
    seat = seating.chairs.index(winner) if winner in seating.chairs else None
    return Lineup(tuple(occupants), seating.is_dealt, seat, contest.is_over)


def chairs_differ(before: Lineup, after: Lineup, hand: HandInPlay | PaidHand | None) -> bool:
    """Whether the people or the stacks have changed in a way that no hand's events tell."""
    if any(
        (was and was.entrant) != (now and now.entrant)
        for was, now in zip(before.occupants, after.occupants, strict=True)
    ):
        return True
    known = [occupant.stack if occupant else 0 for occupant in before.occupants]
    if before.has_hand_out and not after.has_hand_out and isinstance(hand, PaidHand):
        known = [stack + gain for stack, gain in zip(known, hand.gains, strict=True)]
    return known != [occupant.stack if occupant else 0 for occupant in after.occupants]
