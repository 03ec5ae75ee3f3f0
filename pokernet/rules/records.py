"""A hand read from the fields of a PHH history, with its amounts as whole numbers of chips."""

import re
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from math import ceil
from typing import Any, TypeAlias

from pokernet.rules.cards import RANKS, SUITS, Card, parse_cards
from pokernet.rules.hand import MIN_SEATS
from pokernet.rules.phh import (
    DEAD_SMALL_BLIND,
    SECOND_BOARD,
    SECOND_RUN,
    SEVEN_DEUCE,
    SHOWN_AFTER,
)
from pokernet.rules.values import Value
from pokernet.rules.variants import Limit, Variant

MAX_DIGITS, MAX_DECIMALS = 15, 8

# Stands in for a stack recorded as inf. No bet within the limits above comes near it.
_BOTTOMLESS = Decimal(10) ** (MAX_DIGITS + 3)
# How far arithmetic in floats may leave an amount from the one meant: outright, and in proportion.
_FLOAT_ERROR, _RELATIVE_FLOAT_ERROR = Decimal("5e-10"), Decimal("1e-15")
_AMOUNT = re.compile(r"\d+(\.\d*)?|\.\d+")
_CARD = re.compile(f"(?:10|[{RANKS}?])[{SUITS}?]", re.IGNORECASE | re.ASCII)

# None is a card that the record does not know.
RecordedCards: TypeAlias = tuple[Card | None, ...]


class BadRecord(Exception):
    """A history is malformed, breaks the rules or has the wrong result. The message says how."""


class Verb(Enum):
    """The kinds of action in a history."""

    DEAL_HOLE = "dh"
    DEAL_BOARD = "db"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    SHOW = "sm"
    MUCK = "muck"


class Step(Value, frozen=True):
    """One action. ``text`` is as written, ``number`` counts from 1, and seat 0 is p1."""

    number: int
    text: str
    verb: Verb
    seat: int = 0
    cards: RecordedCards = ()
    amount: Decimal = Decimal(0)


@dataclass(frozen=True, slots=True)
class PhhRecord:
    """
    One hand of a history, checked for form but not yet played.

    ``chip`` is the worth of one chip: 1, or 0.01 for a hand played in cents.
    ``min_bets`` is the smallest bet before the turn, and from the turn on.
    A negative blind is a post, which does not change the order of play.
    ``finishing_stacks`` and ``winnings`` are as recorded, and may hold parts of a chip.
    ``second`` is the cards dealt to a second board: all of a bomb pot's or, if the hand
    ``is_run_twice``, those that it does not share with the first.
    """

    variant: Variant
    chip: Decimal
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    dead_antes: bool
    blinds: tuple[int, ...]
    dead_small_blind: int
    min_bets: tuple[int, int]
    steps: tuple[Step, ...]
    finishing_stacks: tuple[Decimal, ...] | None
    winnings: tuple[Decimal, ...] | None
    second: RecordedCards
    is_run_twice: bool
    seven_deuce: int
    shown_after: tuple[Step, ...]


def read_record(fields: Mapping[str, Any], largest_chip: Decimal = Decimal(1)) -> PhhRecord:
    """Check the fields of one hand, whose floats are ``Decimal``, or raise ``BadRecord``."""
    variant = _variant(_required(fields, "variant"))
    seats = len(_array(fields, "starting_stacks"))
    if not MIN_SEATS <= seats <= (most := variant.max_seats):
        raise BadRecord(f"a hand has {MIN_SEATS} to {most} starting_stacks, not {seats}")

    def amounts(name: str) -> list[Decimal]:
        values = _array(fields, name)
        if len(values) != seats:
            raise BadRecord(f"{name} has {len(values)} entries for {seats} players")
        return [_amount(name, value) for value in values]

    stacks = [min(stack, _BOTTOMLESS) for stack in amounts("starting_stacks")]
    antes, blinds = amounts("antes"), amounts("blinds_or_straddles")
    if not all(stacks):
        raise BadRecord("every one of starting_stacks must be more than 0")
    if variant.limit is Limit.FIXED_LIMIT:
        early, late = _bet_size(fields, "small_bet"), _bet_size(fields, "big_bet")
    else:
        early = late = _bet_size(fields, "min_bet")
    if seats == 2:
        # PHH lists the forced bets of a heads-up hand backwards.
        antes, blinds = antes[::-1], blinds[::-1]
    # Only our own histories give the size of a small blind that nobody posted.
    usual = max(blinds) / 2 if sum(blind > 0 for blind in blinds) == 1 else 0
    dead_small_blind = _amount(DEAD_SMALL_BLIND, fields.get(DEAD_SMALL_BLIND, usual))
    trimming = fields.get("ante_trimming_status", False)
    if not isinstance(trimming, bool):
        raise BadRecord("ante_trimming_status is not true or false")
    actions = enumerate(_array(fields, "actions"), 1)
    steps = tuple(step for number, text in actions if (step := _step(number, text, seats)))
    bounty = _amount(SEVEN_DEUCE, fields.get(SEVEN_DEUCE, 0))

    bets = [step.amount for step in steps]
    chip = _chip({largest_chip, *stacks, *antes, *blinds, early, late, bounty, *bets})
    return PhhRecord(
        variant,
        chip,
        stacks=tuple([int(stack / chip) for stack in stacks]),
        antes=tuple([int(ante / chip) for ante in antes]),
        dead_antes=not trimming,
        blinds=tuple([int(blind / chip) for blind in blinds]),
        dead_small_blind=ceil(dead_small_blind / chip),
        min_bets=(int(early / chip), int(late / chip)),
        steps=steps,
        finishing_stacks=tuple(amounts("finishing_stacks"))
        if "finishing_stacks" in fields
        else None,
        winnings=tuple(amounts("winnings")) if "winnings" in fields else None,
        second=_second_board(fields),
        is_run_twice=SECOND_RUN in fields,
        seven_deuce=int(bounty / chip),
        shown_after=_shown_after(fields, seats) if SHOWN_AFTER in fields else (),
    )


def refusal(number: int, text: str, cause: object) -> BadRecord:
    """The fault in an action, quoting no more of it than fits on a line."""
    return BadRecord(f"action {number}, {reprlib.repr(text)}: {cause}")


def _variant(code: object) -> Variant:
    if not isinstance(code, str):
        raise BadRecord("the variant is not a string")
    for variant in Variant:
        if code.strip().upper() == variant.phh_code:
            return variant
    supported = ", ".join(variant.phh_code for variant in Variant)
    raise BadRecord(f"the variant is {reprlib.repr(code)}; only {supported} are supported")


def _second_board(fields: Mapping[str, Any]) -> RecordedCards:
    if SECOND_BOARD in fields and SECOND_RUN in fields:
        raise BadRecord(f"a hand cannot have both {SECOND_BOARD} and {SECOND_RUN}")
    name = SECOND_RUN if SECOND_RUN in fields else SECOND_BOARD
    if name not in fields:
        return ()
    with suppress(BadRecord):
        if isinstance(text := fields[name], str) and 1 <= len(cards := _cards(text.split())) <= 5:
            return cards
    raise BadRecord(f"{name} is not one to five cards, written like AsTd")


def _shown_after(fields: Mapping[str, Any], seats: int) -> tuple[Step, ...]:
    """Each ``p3``, or ``p3 Kc`` for one card, as a show that follows the last action."""
    steps = []
    for number, text in enumerate(_array(fields, SHOWN_AFTER), len(fields["actions"]) + 1):
        try:
            player, *cards = text.lower().split()
            steps.append(Step(number, text, Verb.SHOW, _seat(player, seats), _cards(cards)))
        except (AttributeError, BadRecord, ValueError):
            raise BadRecord(f"{SHOWN_AFTER} must name players, like p1 or p1 Kc") from None
    return tuple(steps)


def _bet_size(fields: Mapping[str, Any], name: str) -> Decimal:
    if not (size := _amount(name, _required(fields, name))):
        raise BadRecord(f"{name} must be more than 0")
    return size


def _required(fields: Mapping[str, Any], name: str) -> Any:
    if name not in fields:
        raise BadRecord(f"the field {name} is missing")
    return fields[name]


def _array(fields: Mapping[str, Any], name: str) -> list[Any]:
    value = _required(fields, name)
    if not isinstance(value, list):
        raise BadRecord(f"{name} is not an array")
    return value


def _amount(name: str, value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise BadRecord(f"{name} holds something that is not a number")
    if isinstance(value, Decimal) and value.is_nan():
        raise BadRecord(f"{name} cannot hold NaN")
    if isinstance(value, Decimal) and value == Decimal("inf") and name.endswith("_stacks"):
        return value
    if not -(10**MAX_DIGITS) < value < 10**MAX_DIGITS:
        raise BadRecord(f"{name} holds an amount of more than {MAX_DIGITS} digits")
    amount = Decimal(value) if isinstance(value, int) else _as_meant(value)
    if amount < 0 and name != "blinds_or_straddles":
        raise BadRecord(f"{name} cannot hold {amount:f}")
    return amount


def _as_meant(amount: Decimal) -> Decimal:
    """Undo the error of a float, which writes 0.1 + 0.2 as 0.30000000000000004."""
    error = max(_FLOAT_ERROR, abs(amount) * _RELATIVE_FLOAT_ERROR)
    for decimals in range(MAX_DECIMALS + 1):
        if abs(round(amount, decimals) - amount) <= error:
            # Adding turns -0 into 0.
            return round(amount, decimals) + 0
    return round(amount, MAX_DECIMALS + 2)


def _chip(amounts: set[Decimal]) -> Decimal:
    for decimals in range(MAX_DECIMALS + 1):
        if all(round(amount, decimals) == amount for amount in amounts):
            return Decimal(10) ** -decimals
    raise BadRecord(f"an amount has more than {MAX_DECIMALS} decimal places")


def _step(number: int, text: object, seats: int) -> Step | None:
    """Read one action; None if it is blank or only commentary."""
    if not isinstance(text, str):
        raise BadRecord(f"action {number} is not a string")
    try:
        match text.partition("#")[0].lower().split():
            case []:
                return None
            case ["d", "dh", player, *cards] if cards:
                return Step(number, text, Verb.DEAL_HOLE, _seat(player, seats), _cards(cards))
            case ["d", "db", *cards] if cards:
                return Step(number, text, Verb.DEAL_BOARD, cards=_cards(cards))
            case [player, "f" | "cc" as verb]:
                return Step(number, text, Verb(verb), _seat(player, seats))
            case [player, "cbr", amount]:
                if not _AMOUNT.fullmatch(amount):
                    raise BadRecord("the bet is not an amount such as 1200 or 2.50")
                total = _amount("the bet", Decimal(amount))
                return Step(number, text, Verb.BET_OR_RAISE, _seat(player, seats), amount=total)
            case [player, "sm"]:
                return Step(number, text, Verb.MUCK, _seat(player, seats))
            case [player, "sm", *cards]:
                shown = () if cards == ["-"] else _cards(cards)
                return Step(number, text, Verb.SHOW, _seat(player, seats), shown)
        raise BadRecord("not an action of hold'em or Omaha")
    except BadRecord as error:
        raise refusal(number, text, error) from None


def _seat(player: str, seats: int) -> int:
    try:
        return ("p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10").index(player, 0, seats)
    except ValueError:
        raise BadRecord(f"the players are p1 to p{seats}") from None


def _cards(words: list[str]) -> RecordedCards:
    text = "".join(words)
    names = _CARD.findall(text)
    if "".join(names) != text:
        raise BadRecord("cards are written like AsTd, or ?? if unknown")
    return tuple(
        [None if "?" in name else parse_cards(name.replace("10", "t"))[0] for name in names]
    )
