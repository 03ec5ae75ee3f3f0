"""Reads a request: a command, then KEY=VALUE pairs."""

import re
from collections.abc import Callable, Mapping
from struct import Struct
from typing import TypeVar

from pokernet.protocols.text.errors import TextRefusal
from pokernet.rules.values import Value
from pokernet.typed.amounts import read_amount
from pokernet.typed.errors import Unreadable
from pokernet.typed.units import Unit, has_cents

MAX_REQUEST_BYTES = 4096
MAX_KEYS = 32
# A frame's payload length, then the id that its reply repeats.
HEADER = Struct(">Ii")

_T = TypeVar("_T")

_NEXT = r"(?=\s*(?:\w+\s*=|\Z))"
_PAIR = re.compile(
    rf"""
    \s* (\w+) \s* =
    (?: \s* '((?:\\'|[^'])*)' {_NEXT}
      | \s* "((?:\\"|[^"])*)" {_NEXT}
      # After a blank, a word with its own = is the next key and not this one's value.
      | (?:\s+ (?!\w+=))? ([^\s'"] \S*)
    )
    """,
    re.VERBOSE,
)
# Casono escapes nothing, so its chat may hold bare apostrophes.
_LAST_TEXT = re.compile(r"\s*(TEXT)\s*=\s*'(.*)'\Z", re.IGNORECASE)
_KEY = re.compile(r"\s*(\w+)\s*=\s*(['\"]?)")
_TRUTHS = {"TRUE": True, "FALSE": False, "YES": True, "NO": False}


class Request(Value, frozen=True):
    """The KEY=VALUE pairs of a request, with the keys in upper case."""

    values: dict[str, str]

    def number(
        self,
        key: str,
        default: _T,
        code: str = "PARSING_ERROR",
        read: Callable[[str], int] = read_amount,
        bits: int = 32,
    ) -> int | _T:
        if (text := self.values.get(key)) is None:
            return default
        try:
            number = read(text)
        except Unreadable as fault:
            raise TextRefusal(code, f"{key} must be a whole number: {fault}") from None
        if not -(2 ** (bits - 1)) <= number < 2 ** (bits - 1):
            raise TextRefusal(code, f"{key} must be a whole number of at most {bits} bits")
        return number

    def amount(self, unit: Unit, key: str) -> int | None:
        """The chips of a bet, a buy-in or a correction."""
        return self.amounts(unit, key, code="INVALID_AMOUNT")[0]

    def amounts(self, unit: Unit, *keys: str, code: str = "PARSING_ERROR") -> list[int | None]:
        """
        The chips that each key gives, or None. A plain whole number is of chips at any table.

        In cents, 70.50 will do for 7050, but not beside a plain number, which may then mean either.
        """
        is_written = any(has_cents(self.values.get(key, "")) for key in keys)

        def read(text: str) -> int:
            is_plain = text.lstrip("+-").isdecimal() and not is_written
            return read_amount(text) if is_plain else unit.read_explicit(text)

        return [self.number(key, None, code, read) for key in keys]

    def choice(self, key: str, choices: Mapping[str, _T], default: _T) -> _T:
        if (text := self.values.get(key)) is None:
            return default
        if text.upper() not in choices:
            raise TextRefusal("INVALID_PARAMETER", f"{key} must be one of {', '.join(choices)}")
        return choices[text.upper()]

    def flag(self, key: str, default: bool = False) -> bool:
        return self.choice(key, _TRUTHS, default)


def split_command(payload: bytes) -> tuple[str, str]:
    """The command word in upper case, and all that follows it."""
    try:
        words = payload.decode("utf-8-sig").strip().split(None, 1)
    except UnicodeDecodeError:
        raise _syntax_error("The request is not UTF-8") from None
    if not words or not words[0].isidentifier():
        raise _syntax_error("A request begins with a command, such as HELP")
    return words[0].upper(), words[1] if len(words) > 1 else ""


def parse_pairs(text: str) -> Request:
    values: dict[str, str] = {}
    position = 0
    while position < len(text):
        pair = _PAIR.match(text, position) or _LAST_TEXT.match(text, position)
        if pair is None:
            raise _syntax_error(_diagnose(text, position))
        key, form = pair[1].upper(), pair.lastindex or 0
        if key in values:
            raise _syntax_error(f"{key[:40]} is given twice")
        if len(values) == MAX_KEYS:
            raise _syntax_error(f"A request can have at most {MAX_KEYS} keys")
        quote = {2: "'", 3: '"'}.get(form)
        values[key] = pair[form].replace("\\" + quote, quote) if quote else pair[form]
        position = pair.end()
    return Request(values)


def _diagnose(text: str, position: int) -> str:
    if (key := _KEY.match(text, position)) is None:
        word = text[position:].split()[0][:40]
        return f"Expected KEY=VALUE at {word}; a value with spaces needs quotes"
    if key[2]:
        return f"The quoted value of {key[1].upper()[:40]} does not end properly"
    return f"{key[1].upper()[:40]} has no value"


def _syntax_error(message: str) -> TextRefusal:
    return TextRefusal("PARSING_ERROR", message)
