"""The proof of a deal in the user-defined fields of a PHH history: writing it, and checking it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pokernet.rules.cards import DECK, Card, format_cards, parse_cards
from pokernet.rules.fair_deal import (
    BOARD_POSITIONS,
    HASH_BYTES,
    SALT_BYTES,
    VALUE_BYTES,
    DealerDeck,
    Shuffle,
    card_hash,
    cut,
    hash_of,
    seat_positions,
)
from pokernet.rules.phh import SECOND_BOARD, SECOND_RUN
from pokernet.rules.records import BadRecord, PhhRecord, Verb, read_record
from pokernet.rules.replay import replay
from pokernet.rules.values import Value

_PREFIX = "_deal_"
_HASH_DIGITS = 2 * HASH_BYTES
_COMMITMENT = re.compile(f"[0-9a-f]{{{_HASH_DIGITS}}}")
_HASHES = re.compile(f"[0-9a-f]{{{_HASH_DIGITS * len(DECK)}}}")
_VALUE = re.compile(f"([0-9a-f]{{{2 * VALUE_BYTES}}})?")
_SALT = re.compile(f"[2-9tjqka][cdhs] [0-9a-f]{{{2 * SALT_BYTES}}}")


class Proved(Value, frozen=True):
    """
    What a hand's proof says of its deck, for the player whose history it is.

    ``own_values`` is empty unless that player's value cut the deck. A deal ``is_as_announced`` if
    it has no late value, newcomer or change of game. ``next_commitment`` is that of the deck for
    which the player was asked for a value, or "".
    """

    commitment: str
    own_values: frozenset[str]
    is_as_announced: bool
    next_commitment: str


def with_proof(
    history: Mapping[str, Any], shuffle: Shuffle | None, reader: int | None = None
) -> dict[str, Any]:
    """
    A history with the proof of just the cards that it shows, so hide the others first.

    ``reader`` is the seat of the player whose history it is.
    """
    if shuffle is None:
        return dict(history)
    deck = DealerDeck(shuffle.secret)
    dealt = [action.split()[-1] for action in history["actions"] if action.startswith("d ")]
    dealt += [history.get(name, "") for name in (SECOND_BOARD, SECOND_RUN)]
    seen = parse_cards("".join(dealt).replace("?", ""))
    newcomers = [seat + 1 for seat in shuffle.newcomers]
    return {
        **history,
        "_deal_commitment": deck.commitment,
        "_deal_values": list(shuffle.values),
        "_deal_late": [seat + 1 for seat in shuffle.late],
        **({"_deal_newcomers": newcomers} if newcomers else {}),
        **({"_deal_new_game": True} if shuffle.is_new_game else {}),
        **({} if reader is None else {"_deal_reader": reader + 1}),
        **({"_deal_next": shuffle.next_commitment} if reader in shuffle.promised else {}),
        "_deal_salts": [f"{card} {salt}" for card, salt in deck.salts(seen).items()],
        "_deal_hashes": deck.hashes,
    }


def has_proof(fields: Mapping[str, Any]) -> bool:
    """Whether a hand has any part of a proof."""
    return any(name.startswith(_PREFIX) for name in fields)


def check_proof(fields: Mapping[str, Any]) -> Proved:
    """Raise ``BadRecord`` unless a hand has the cards that were committed to, and paid by them."""
    commitment = _text("_deal_commitment", fields.get("_deal_commitment"), _COMMITMENT)
    hashes = _text("_deal_hashes", fields.get("_deal_hashes"), _HASHES)
    if hash_of(hashes) != commitment:
        raise BadRecord("the hashes are not those of the commitment")
    values = _texts(fields, "_deal_values", _VALUE)
    places = cut(commitment, values)
    salts = {parse_cards(text[:2])[0]: text[3:] for text in _texts(fields, "_deal_salts", _SALT)}
    record = read_record(fields)
    seats = _seats(fields, len(record.stacks), record.variant.max_seats)
    if max(seats) >= len(values):
        raise BadRecord("_deal_values must have an entry for each seat")
    positions: dict[Card, int] = {}
    starts = [place * _HASH_DIGITS for place in places]
    by_position = [hashes[start : start + _HASH_DIGITS] for start in starts]
    for possible, card in _seen_cards(record, seats):
        name = format_cards([card])
        if card not in salts:
            raise BadRecord(f"{name} has no salt")
        its_hash = card_hash(salts[card], card)
        if (position := next((at for at in possible if by_position[at] == its_hash), None)) is None:
            raise BadRecord(f"{name} is not the card that the commitment and the values give")
        if positions.setdefault(card, position) != position:
            raise BadRecord(f"{name} is dealt twice")
    _check_payout(record)
    own = [values[seat] for seat in _possible_readers(fields, record, seats)]
    return Proved(
        commitment,
        frozenset(own if all(own) else ()),
        not any(fields.get(_PREFIX + doubt) for doubt in ("late", "newcomers", "new_game")),
        _text("_deal_next", fields["_deal_next"], _COMMITMENT) if "_deal_next" in fields else "",
    )


def _check_payout(record: PhhRecord) -> None:
    """Stricter than a replay, which allows for other rooms' rakes and for mucking a winner."""
    if record.finishing_stacks is None:
        raise BadRecord("the field finishing_stacks is missing")
    if rake := replay(record):
        raise BadRecord(f"the winners were paid {rake:f} too little")
    known = _known_hands(record)
    steps = [
        step.replace(verb=Verb.SHOW) if step.verb is Verb.MUCK and step.seat in known else step
        for step in record.steps
    ]
    try:
        if steps != list(record.steps):
            replay(replace(record, steps=tuple(steps)))
    except BadRecord:
        raise BadRecord("a hand that wins was mucked") from None


def _known_hands(record: PhhRecord) -> set[int]:
    deals = [step for step in record.steps if step.verb is Verb.DEAL_HOLE]
    return {step.seat for step in deals if None not in step.cards}


def _possible_readers(fields: Mapping[str, Any], record: PhhRecord, seats: list[int]) -> list[int]:
    """A history from 0.2.0 does not name its reader, but has their cards even if unshown."""
    if "_deal_reader" in fields:
        if type(reader := fields["_deal_reader"]) is not int or reader - 1 not in seats:
            raise BadRecord("_deal_reader is not one of the seats")
        return [reader - 1]
    known = _known_hands(record)
    unshown = known - {step.seat for step in record.steps if step.verb is Verb.SHOW}
    return [seats[player] for player in unshown or known]


def _seen_cards(record: PhhRecord, seats: list[int]) -> Iterator[tuple[Sequence[int], Card]]:
    """Each card that a record names, after its position. Part of a hand may be any of a seat's."""
    board, each = iter(BOARD_POSITIONS[0]), record.variant.hole_cards
    for step in record.steps + record.shown_after:
        own = seat_positions(seats[step.seat], each)
        positions = board if step.verb is Verb.DEAL_BOARD else iter(own)
        is_part = positions is not board and (len(step.cards) < each or None in step.cards)
        for card in step.cards:
            if (position := next(positions, None)) is None:
                raise BadRecord(f"action {step.number} has too many cards")
            if card is not None:
                yield own if is_part else [position], card
    second = BOARD_POSITIONS[1][-len(record.second) if record.is_run_twice else 0 :]
    pairs = zip(second, record.second, strict=False)
    yield from (([position], card) for position, card in pairs if card is not None)


def _seats(fields: Mapping[str, Any], players: int, most: int) -> list[int]:
    seats = fields.get("seats")
    if not (
        isinstance(seats, list)
        and all(type(seat) is int and 1 <= seat <= most for seat in seats)
        and len(seats) == len(set(seats)) == players
    ):
        raise BadRecord(f"seats must give each player a seat of their own, from 1 to {most}")
    return [seat - 1 for seat in seats]


def _texts(fields: Mapping[str, Any], name: str, form: re.Pattern[str]) -> list[str]:
    if not isinstance(texts := fields.get(name), list):
        raise BadRecord(f"{name} is missing or malformed")
    return [_text(name, text, form) for text in texts]


def _text(name: str, text: object, form: re.Pattern[str]) -> str:
    if not isinstance(text, str) or not form.fullmatch(text.lower()):
        raise BadRecord(f"{name} is missing or malformed")
    return text.lower()
