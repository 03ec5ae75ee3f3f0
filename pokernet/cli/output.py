"""The forms in which commands give their results: a table, JSON or CSV."""

import json
import sys
from argparse import _ActionsContainer
from collections.abc import Collection, Iterable, Sequence

from tabulate import tabulate

from pokernet.spreadsheets import csv_text


def add_json_option(parser: _ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for a program")


def as_json(value: object) -> str:
    return json.dumps(value, indent=2)


def rows_as_json(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return as_json([dict(zip(columns, row, strict=True)) for row in rows])


def as_table(
    rows: Sequence[Sequence[object]], columns: Sequence[str], *, names_in: Collection[str] = ()
) -> str:
    """
    A table in which a name such as 1e5 stays as it is.

    If it is told which columns have names, it aligns the others' numbers, any fraction as cents.
    """
    names = [at for at, column in enumerate(columns) if column in names_in]
    # tabulate fails if it is given columns' numbers and no rows.
    return tabulate(rows, columns, floatfmt=".2f", disable_numparse=(rows and names) or True)


def write_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    write_utf8(csv_text(columns, rows, always_marked=True))


def write_utf8(text: str) -> None:
    """Write text with its own line ends, whatever the locale."""
    sys.stdout.buffer.write(text.encode())
