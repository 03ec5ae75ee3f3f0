"""The sum of several cash games' ledgers."""

from collections import Counter
from collections.abc import Container, Hashable, Sequence

from pokernet.room.records.ledger import Ledger, Total
from pokernet.typed.units import Unit


def unit_of(ledgers: Sequence[Ledger]) -> Unit:
    """Any cents make all so."""
    return Unit.of(any(ledger.unit is Unit.CENTS for ledger in ledgers))


def season(
    ledgers: Sequence[Ledger], *, by_name: bool, settled: Container[int] = ()
) -> list[Total]:
    """
    Each person under their latest name, the biggest winner first.

    A name alone proves nothing, so one with no account is known only within a book, unless the
    sum is ``by_name``. Two with one name are told apart by their first games. The games that are
    ``settled`` elsewhere add no chips, but still decide what each person is called.
    """
    sums: dict[Hashable, Total] = {}
    unit, first_games = unit_of(ledgers), []
    for ledger in ledgers:
        scale = 0 if ledger.game in settled else ledger.unit.hundredths(1) // unit.hundredths(1)
        for total in ledger.totals:
            is_known = by_name or not total.player_id.startswith("name-")
            who = total.player_id if is_known else (ledger.book.number, total.person)
            if who not in sums:
                sums[who] = Total("", total.player_id, 0, 0, 0, 0, len(sums))
                first_games.append(ledger.game)
            was = sums[who]
            sums[who] = was.replace(
                name=total.name,
                bought=was.bought + scale * total.bought,
                cashed_out=was.cashed_out + scale * total.cashed_out,
                stack=was.stack + scale * total.stack,
                net=was.net + scale * total.net,
            )
    names = Counter(total.name for total in sums.values())
    totals = [
        total.replace(name=f"{total.name} (game {game})") if names[total.name] > 1 else total
        for total, game in zip(sums.values(), first_games, strict=True)
    ]
    return sorted(totals, key=lambda total: -total.net)
