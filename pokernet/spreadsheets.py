"""CSV that a spreadsheet opens with every name still a piece of text."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import UTC, datetime

# Without this at its start, Excel does not read a file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"

# Where a spreadsheet would begin to read a formula, a number, a date or a truth value.
# Some split a line at semicolons, quoted or not.
_NOT_TEXT = re.compile(
    r"""
    ^(?= [\W\d] | (true|false)$ | (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d )
    | (?<=;)(?= [\s"]*[-+=@] )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def iso_date(when: datetime) -> str:
    return when.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def csv_text(
    columns: Iterable[str], rows: Iterable[Iterable[object]], *, always_marked: bool = False
) -> str:
    """A byte order mark confuses some programs, so by default it has one only if Excel needs it."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    text = file.getvalue()
    return text if text.isascii() and not always_marked else BYTE_ORDER_MARK + text


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return iso_date(value)
    return _NOT_TEXT.sub("'", value) if isinstance(value, str) else value
