"""What an organiser asks for beside the settings: a start, a repeat and a password."""

from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial

from pokernet.room.basics.refusals import Reason, Refusal, understood
from pokernet.room.records.timetable import Weekly, time_zone, wall_clock, zone_named
from pokernet.room.records.tournaments import TournamentRecord
from pokernet.room.tables.access import Access
from pokernet.typed.times import DAY_SECONDS, read_moment

# How far ahead one may be set to start, and how long one waits for its organiser to start it.
DAYS_AHEAD = 60
# A weekly tournament stops after so many nights running that never started.
MOST_UNPLAYED = 4


class Repeat(Enum):
    NEVER = "never"
    WEEKLY = "weekly"


@dataclass(frozen=True, slots=True)
class TournamentPlan:
    """
    As it was typed. None leaves a thing as it is, and "" takes a start or a password away.

    A new start moves only that night of a series, unless the ``repeat`` is given again.
    """

    password: str | None = field(default=None, repr=False)
    starts_at: str | None = None
    repeat: Repeat | None = None
    zone: str | None = None

    def applied_to(self, record: TournamentRecord, now: float) -> TournamentRecord:
        zone = zone_named(self.zone) if self.zone else record.zone
        starts_at, weekly, access = record.starts_at, record.weekly, record.access
        if self.starts_at is not None:
            starts_at = _read_start(self.starts_at, zone, now) if self.starts_at else None
        if self.repeat is Repeat.NEVER:
            weekly = None
        elif starts_at is None and (self.repeat or weekly):
            raise Refusal(Reason.INVALID_SETTINGS, "A weekly tournament needs a time to start")
        elif starts_at is not None and (self.repeat or (weekly and zone != record.zone)):
            weekly = Weekly(wall_clock(starts_at, zone))
        if self.password is not None:
            new = Access.new(self.password)
            access = replace(access, salt=new.salt, password_hash=new.password_hash)
        return replace(record, starts_at=starts_at, weekly=weekly, zone=zone, access=access)


def next_night(record: TournamentRecord, game: int, now: float) -> TournamentRecord | None:
    """What follows a tournament that has ended, with the same link and password."""
    if record.weekly is None:
        return None
    unplayed = 0 if record.started else record.weekly.unplayed + 1
    if unplayed >= MOST_UNPLAYED:
        return None
    slot, starts_at = next(record.weekly.later_nights(record.zone, max(now, record.starts_at or 0)))
    return TournamentRecord(
        game=game,
        organiser=record.organiser,
        organiser_uuid=record.organiser_uuid,
        organiser_name=record.organiser_name,
        address=record.address,
        # A removal is for one night: they may only have had to go home.
        access=replace(record.access, barred=()),
        created=now,
        starts_at=starts_at,
        zone=record.zone,
        weekly=Weekly(slot, unplayed),
        first=record.series,
        follows=record.game,
    )


def _read_start(text: str, zone: str | None, now: float) -> float:
    read = partial(read_moment, zone=time_zone(zone))
    when: float = understood(read, text, "The start", Reason.INVALID_SETTINGS)
    if when <= now:
        raise Refusal(Reason.INVALID_SETTINGS, "The start is in the past")
    if when - now > DAYS_AHEAD * DAY_SECONDS:
        raise Refusal(Reason.INVALID_SETTINGS, f"The start must be within {DAYS_AHEAD} days")
    return when
