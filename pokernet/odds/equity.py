"""Equity: a hand's mean share of the pot over the ways that the board can end."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike

from pokernet.odds.evaluator import lows, strengths
from pokernet.odds.tables import Array
from pokernet.rules.cards import DECK, Card, Cards, format_cards
from pokernet.rules.variants import Variant, Way

FULL_BOARD = 5
# More than the ways for a turn and a river to come, so that only a flop is ever sampled.
SAMPLES = 2000
# Boards ranked at once. More would be no quicker, and would keep other threads waiting longer.
_BATCH = 2000

# Where random choices come from: a generator, the seed for one, or None for fresh ones.
Dice: TypeAlias = Generator | int | None


def draw(seen: Iterable[Card], size: int, count: int, rng: Dice = None) -> Array:
    """``count`` rows, each of ``size`` different cards at random from those not ``seen``."""
    unseen = _unseen(seen)
    if size > len(unseen) or count < 1:
        raise ValueError(f"cannot draw {size} of {len(unseen)} cards {count} times")
    # The first steps of a shuffle, made in every deck at once. Each deck is a column.
    decks = unseen.astype(np.int8).repeat(count)
    rng, columns = default_rng(rng), np.arange(count)
    drawn = np.empty((size, count), np.intp)
    for top in range(size):
        chosen = rng.integers(top, len(unseen), count) * count + columns
        drawn[top] = decks[chosen]
        decks[chosen] = decks[top * count : (top + 1) * count]
    return drawn.T


def run_outs(
    board: Sequence[Card],
    dead: Iterable[Card] = (),
    samples: int = SAMPLES,
    rng: Dice = None,
) -> Array:
    """Full boards that begin with ``board``: all, or ``samples`` at random if there are more."""
    seen, size = [*board, *dead], _cards_to_come(board)
    unseen = _unseen(seen)
    if size > 2 or not 0 < comb(len(unseen), size) <= samples:
        return _after(board, draw(seen, size, samples, rng))
    if size == 2:
        return _after(board, unseen[np.transpose(np.triu_indices(len(unseen), 1))])
    return _after(board, unseen[:, None] if size else np.empty((1, 0), np.intp))


def shares(variant: Variant, holdings: ArrayLike, boards: ArrayLike) -> Array:
    """The part of one pot that each hand wins on each board. The shapes are as in ``strengths``."""
    high = winners(strengths(variant, holdings, boards))
    parts: Array = high / np.maximum(high.sum(axis=0), 1)
    if Way.LOW in variant.ways:
        low = winners(lows(variant, holdings, boards))
        tied = low.sum(axis=0)
        parts = np.where(tied, (parts + low / np.maximum(tied, 1)) / 2, parts)
    return parts.T


def winners(worths: Array) -> Array:
    """Whether each hand is best on each board, with a row for each hand."""
    by_hand = np.ascontiguousarray(worths.T)
    is_best: Array = by_hand == np.maximum(by_hand.max(axis=0), 1)
    return is_best


def equities(
    variant: Variant,
    hands: Sequence[Sequence[Card]],
    boards: Sequence[Sequence[Card]] = ((),),
    *,
    samples: int = SAMPLES,
    rng: Dice = None,
) -> tuple[float, ...]:
    """
    Each hand's equity, from 0 to 1, given the cards so far of one board or of two.

    Each board is for an equal part of the pot. Two runs may begin with the same cards.
    """
    if len(hands) < 2 or any(len(hand) != variant.hole_cards for hand in hands):
        raise ValueError(f"{variant.title} needs two or more hands of {variant.hole_cards} cards")

    @cache
    def on(board: Cards) -> Array:
        endings = run_outs(board, [*chain(*hands), *elsewhere(board, boards)], samples, rng)
        batches = np.split(endings, range(_BATCH, len(endings), _BATCH))
        won: Array = np.sum([shares(variant, hands, each).sum(axis=0) for each in batches], axis=0)
        return won / len(endings)

    return tuple(np.mean([on(tuple(board)) for board in boards], axis=0).tolist())


def equity_against_random(
    variant: Variant,
    hand: Sequence[Card],
    board: Sequence[Card] = (),
    opponents: int = 1,
    *,
    dead: Iterable[Card] = (),
    samples: int = SAMPLES,
    rng: Dice = None,
) -> float:
    """A hand's equity, from 0 to 1, against opponents who may hold any cards. It is sampled."""
    if not 1 <= opponents < variant.max_seats:
        raise ValueError(f"{variant.title} has 1 to {variant.max_seats - 1} opponents")
    if len(hand) != variant.hole_cards:
        raise ValueError(f"a hand of {variant.title} has {variant.hole_cards} cards")
    size = _cards_to_come(board)
    drawn = draw([*hand, *board, *dead], size + opponents * len(hand), samples, rng)
    holdings = _after(hand, drawn[:, size:]).reshape(samples, -1, len(hand))
    return float(shares(variant, holdings, _after(board, drawn[:, :size]))[:, 0].mean())


def elsewhere(board: Sequence[Card], boards: Sequence[Sequence[Card]]) -> set[Card]:
    """The cards that only the other boards have."""
    return set(chain(*boards)).difference(board)


def _cards_to_come(board: Sequence[Card]) -> int:
    if len(board) > FULL_BOARD:
        raise ValueError("a board has at most five cards")
    return FULL_BOARD - len(board)


def _unseen(seen: Iterable[Card]) -> Array:
    unseen = set(DECK)
    for card in seen:
        if card not in DECK:
            raise ValueError(f"{card!r} is not a card")
        if card not in unseen:
            raise ValueError(f"{format_cards([card])} is there twice")
        unseen.remove(card)
    return np.array(sorted(unseen), np.intp)


def _after(cards: Sequence[Card], rows: Array) -> Array:
    """The rows, with the same cards before each."""
    joined = np.empty((len(cards) + rows.shape[1], len(rows)), np.intp).T
    joined[:, : len(cards)] = cards
    joined[:, len(cards) :] = rows
    return joined
