"""A tournament as an iCalendar file (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from itertools import islice

from pokernet.room.requests import Reason, Refusal
from pokernet.room.views import TournamentView, shortened

WEEKS_LISTED = 26
HOURS_BOOKED = 3
_LINE_BYTES = 75


def calendar_of(view: TournamentView, link: str | None, now: float) -> str:
    """
    Each night is an event of its own, in UTC, so no calendar has to know the zone's rules.

    A night keeps its UID when it is moved, so a newer file can replace an older one's events.
    """
    if view.planned_for is None:
        raise Refusal(Reason.NOT_ALLOWED, "This tournament has no time set")
    nights = [(view.weekly.slot if view.weekly else None, view.planned_for)]
    if view.weekly:
        nights += islice(view.weekly.later_nights(view.zone, view.planned_for), WEEKS_LISTED - 1)
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//pokernet//EN"]
    for slot, start in nights:
        uid = sha256(f"{view.series} {view.organiser} {slot and slot.date()}".encode())
        lines += ["BEGIN:VEVENT", f"UID:{uid.hexdigest()[:32]}@pokernet", f"DTSTAMP:{_utc(now)}"]
        lines += [f"DTSTART:{_utc(start)}", f"DURATION:PT{HOURS_BOOKED}H"]
        lines += [f"SUMMARY:{_text(view.name)}"]
        lines += [f"DESCRIPTION:{_text(link)}"] if link else []
        lines += ["END:VEVENT"]
    return "".join([f"{part}\r\n" for line in [*lines, "END:VCALENDAR"] for part in _folded(line)])


def _utc(when: float) -> str:
    return f"{datetime.fromtimestamp(when, UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    return re.sub(r"[\\;,]", r"\\\g<0>", " ".join(text.splitlines()))


def _folded(line: str) -> Iterator[str]:
    while len(line.encode()) > _LINE_BYTES:
        part = shortened(line, _LINE_BYTES)
        yield part
        line = f" {line[len(part) :]}"
    yield line
