"""Main and side pots, and how they are shared."""

from collections.abc import Sequence

from pokernet.rules.values import Value


class Pot(Value, frozen=True):
    """Chips in the middle, and the seats that can win them."""

    chips: int
    contenders: tuple[int, ...]


def build_pots(stakes: Sequence[int], contenders: Sequence[int], dead: int = 0) -> tuple[Pot, ...]:
    """
    Divide what each seat has staked into pots, the main pot first.

    Only a contender's stake caps a pot, so a fold never starts a side pot.
    ``dead`` money goes to the main pot. Contenders keep their order.
    """
    caps = sorted({stakes[seat] for seat in contenders})
    if len(caps) == 1:
        chips = dead + sum(stakes)
        return (Pot(chips, tuple(contenders)),) if chips else ()
    pots = []
    floor = 0
    for cap in caps:
        ceiling = max(stakes) if cap == caps[-1] else cap
        chips = dead + sum([min(stake, ceiling) - floor for stake in stakes if stake > floor])
        if chips:
            pots.append(Pot(chips, tuple([seat for seat in contenders if stakes[seat] >= cap])))
        floor, dead = cap, 0
    return tuple(pots)


def share(chips: int, winners: int) -> tuple[int, ...]:
    """Split a pot; the odd chips go one each to the first winners."""
    each, odd = divmod(chips, winners)
    return (each + 1,) * odd + (each,) * (winners - odd)
