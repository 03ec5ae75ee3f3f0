"""Who shows, who may muck, and who wins each pot."""

from collections.abc import Mapping, Sequence

from pokernet.rules.cards import Cards
from pokernet.rules.events import Award, ShownHand
from pokernet.rules.pots import Pot, share
from pokernet.rules.ranking import Strength
from pokernet.rules.variants import Variant


def show(seat: int, cards: Cards, board: Cards, variant: Variant = Variant.NLHE) -> ShownHand:
    """Turn up a player's cards on a board of three or more."""
    return ShownHand(seat, cards, variant.strength(cards, board), variant.best_five(cards, board))


def shown_hands(
    order: Sequence[int], holes: Sequence[Cards], board: Cards, variant: Variant, *, all_show: bool
) -> tuple[ShownHand, ...]:
    """Go round in order. Unless all must show, a hand that is already beaten is mucked."""
    shown: list[ShownHand] = []
    for seat in order:
        if all_show or not shown or variant.strength(holes[seat], board) >= shown[-1].strength:
            shown.append(show(seat, holes[seat], board, variant))
    return tuple(shown)


def award(
    number: int, pot: Pot, strengths: Mapping[int, Strength], mucked: Sequence[int] = ()
) -> Award:
    """Give a pot to the best of the hands shown for it, or else to the last to give it up."""
    winners = pot.contenders
    if shown := [strengths[seat] for seat in winners if seat in strengths]:
        best = max(shown)
        winners = tuple(seat for seat in winners if strengths.get(seat) == best)
    elif len(winners) > 1:
        winners = (max(winners, key=mucked.index),)
    return Award(pot.chips, winners, share(pot.chips, len(winners)), number)
