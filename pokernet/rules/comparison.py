"""Whether the result that a history records is the one that the rules reached."""

from collections.abc import Sequence
from decimal import Decimal

from pokernet.rules.hand import Hand
from pokernet.rules.records import BadRecord, PhhRecord

# The most that a house is believed to keep of the pots: a tenth, and a drop for a jackpot.
MAX_RAKE = Decimal("0.15")


def compare(record: PhhRecord, hand: Hand) -> Decimal:
    """The rake, which is usually 0. Raise ``BadRecord`` if no rake explains a difference."""
    rake = None
    if (stacks := record.finishing_stacks) is not None:
        rake = _rake(stacks, hand.betting.stacks, record.chip, hand)
        if rake is None:
            raise _difference("finishing_stacks", stacks, hand.betting.stacks, record.chip, hand)
    if record.winnings is None:
        return rake or Decimal(0)

    won = hand.result.won if hand.result else (0,) * len(record.stacks)
    # Some rooms count an uncalled bet as winnings.
    gross = [chips + back for chips, back in zip(won, hand.middle.returned, strict=True)]
    readings = [_rake(record.winnings, chips, record.chip, hand) for chips in (won, gross)]
    rakes = [reading for reading in readings if reading is not None]
    if not rakes:
        raise _difference("winnings", record.winnings, won, record.chip, hand)
    if stacks is None or not all(stack.is_finite() for stack in stacks):
        return min(rakes)
    if rake is None or rake not in rakes:
        raise BadRecord(f"the rake is {rake:f} by finishing_stacks, but {min(rakes):f} by winnings")
    return rake


def _rake(
    recorded: Sequence[Decimal], reached: Sequence[int], chip: Decimal, hand: Hand
) -> Decimal | None:
    """What the winners are short by in the record, or None if it differs in any other way."""
    short = {
        seat: reached[seat] * chip - amount
        for seat, amount in enumerate(recorded)
        if amount.is_finite()
    }
    if not any(short.values()):
        return Decimal(0)
    if hand.result is None:
        return None
    # A record may split a pot exactly, where the rules give out whole chips.
    exactly_short = dict(short)
    slack = dict.fromkeys(short, Decimal(0))
    for award in hand.result.awards:
        for seat, share in zip(award.winners, award.shares, strict=True):
            if seat in short and award.chips % len(award.winners):
                exactly_short[seat] += (Decimal(award.chips) / len(award.winners) - share) * chip
                slack[seat] = chip / 10
    if all(abs(exactly_short[seat]) <= slack[seat] for seat in short):
        return Decimal(0)
    won, rake = hand.result.won, sum(short.values(), Decimal(0))
    only_winners_paid = all(
        max(short[seat], exactly_short[seat]) >= 0 and short[seat] <= won[seat] * chip
        for seat in short
    )
    return rake if only_winners_paid and 0 < rake <= MAX_RAKE * sum(won) * chip else None


def _difference(
    field: str, recorded: Sequence[Decimal], reached: Sequence[int], chip: Decimal, hand: Hand
) -> BadRecord:
    cause = "" if hand.result else "the actions do not decide the hand, and "
    verb = "wins" if field == "winnings" else "has"
    wrong = [
        f"p{seat + 1} {verb} {reached[seat] * chip:f}, not {amount:f}"
        for seat, amount in enumerate(recorded)
        if amount.is_finite() and amount != reached[seat] * chip
    ]
    return BadRecord(f"{cause}{field} differ: {'; '.join(wrong)}")
