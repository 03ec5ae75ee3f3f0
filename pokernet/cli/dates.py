"""Options that take a day or a time. Both are local, unless a time ends in Z or an offset."""

from argparse import ArgumentTypeError
from datetime import date, datetime, time, timedelta

# Timestamps can overflow outside these days.
_FIRST_DAY, _LAST_DAY = date(1971, 1, 1), date(9999, 12, 28)


def start_of(text: str) -> float:
    return _moment(text, timedelta(0))


def end_of(text: str) -> float:
    return _moment(text, timedelta(days=1))


def _moment(text: str, into_day: timedelta) -> float:
    cleaned = text.strip().upper()
    try:
        if len(cleaned) > len("2026-03-14"):
            return datetime.fromisoformat(cleaned).timestamp()
        day = min(max(date.fromisoformat(cleaned), _FIRST_DAY), _LAST_DAY)
        return (datetime.combine(day, time()) + into_day).timestamp()
    except (ValueError, OverflowError):
        raise ArgumentTypeError(
            f"{text!r} is not a day such as 2026-03-14 or a time such as '2026-03-14 20:30'"
        ) from None
