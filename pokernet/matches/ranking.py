"""A run's outcomes from each bot's side, and the ranking that they make."""

from collections.abc import Collection, Iterable, Sequence

from pokernet.bots.win_rates import WinRate, mean_rate
from pokernet.matches.outcomes import Outcome
from pokernet.matches.pairings import BotSpec
from pokernet.matches.played import Conduct, Forfeit
from pokernet.matches.run_off import rank_ranges, run_off
from pokernet.rules.values import Value


class Rates(Value, frozen=True):
    """A rate as the cards were ``dealt``, and with all-in luck taken out."""

    dealt: WinRate
    adjusted: WinRate


class Side(Value, frozen=True):
    """One bot's side of a pairing. A pairing that was not played out has no ``score``."""

    score: Rates | None = None
    winnings: tuple[tuple[int, float], ...] = ()
    forfeit: Forfeit | None = None
    conduct: Conduct | None = None


class BotStanding(Value, frozen=True, kw_only=True):
    """
    A bot's line in the ranking, with its ``sides`` by opponent.

    ``places`` are the best and worst ranks that the data allow. ``total`` is its mean over all
    its opponents, and ``run_off`` over those that were still in when it left.
    """

    bot: BotSpec
    sides: dict[str, Side]
    rank: int | None
    places: tuple[int, int] | None
    run_off: Rates | None
    total: Rates | None

    @property
    def name(self) -> str:
        return self.bot.name

    @property
    def played(self) -> int:
        return sum(side.score is not None for side in self.sides.values())

    @property
    def forfeits(self) -> dict[str, Forfeit]:
        return _forfeits(self.name, self.sides)

    @property
    def conduct(self) -> Conduct | None:
        """Over all the pairings that recorded it."""
        if not (each := [side.conduct for side in self.sides.values() if side.conduct]):
            return None
        return Conduct(sum(c.seconds for c in each), sum(c.illegal_moves for c in each))


def rank(
    bots: Sequence[BotSpec], against: Collection[str], outcomes: Iterable[Outcome]
) -> list[BotStanding]:
    """
    The best first.

    Only bots that met the same opponents can be compared. So those ``against`` the rest come last
    with no rank, as does a bot that lacks a score against one of them through no fault of its own.
    """
    sides: dict[str, dict[str, Side]] = {bot.name: {} for bot in bots}
    rates = {}
    for outcome in outcomes:
        first, second = outcome.pairing.names
        sides[first][second], sides[second][first] = _sides(outcome)
        if score := sides[first][second].score:
            rates[first, second] = score.adjusted
    forfeited = {
        name: _forfeited(name, own)
        for name, own in sides.items()
        if name not in against
        and (_forfeits(name, own) or all(own.get(each, Side()).score for each in against))
    }
    ranks = run_off(forfeited, {pair: rate.mbb_per_hand for pair, rate in rates.items()})
    ranges = rank_ranges(forfeited, rates)
    # The winner is scored in the last round, against the runner-up.
    final = min((each for each in ranks.values() if each > 1), default=1)

    def standing(bot: BotSpec) -> BotStanding:
        own, place = sides[bot.name], ranks.get(bot.name)
        places = None
        if place:
            best, worst = ranges[bot.name]
            places = min(best, place), max(worst, place)
        last_in = max(place or len(bots), final)
        return BotStanding(
            bot=bot,
            sides=own,
            rank=place,
            places=places,
            run_off=_mean(side for name, side in own.items() if ranks.get(name, 0) <= last_in),
            total=_mean(own.values()),
        )

    return sorted(map(standing, bots), key=lambda each: (each.rank or len(bots), each.name))


def _sides(outcome: Outcome) -> tuple[Side, Side]:
    first, second = outcome.conduct or (None, None)
    if outcome.rate is None:
        return Side(None, (), outcome.forfeit, first), Side(None, (), outcome.forfeit, second)
    # A rate from 0.2.0 has only the luck in. It measures the same thing, less exactly.
    dealt, adjusted = outcome.rate, outcome.adjusted or outcome.rate
    losses = tuple((hands, -won) for hands, won in outcome.winnings)
    return (
        Side(Rates(dealt, adjusted), outcome.winnings, None, first),
        Side(Rates(-dealt, -adjusted), losses, None, second),
    )


def _forfeits(name: str, sides: dict[str, Side]) -> dict[str, Forfeit]:
    return {
        opponent: side.forfeit
        for opponent, side in sorted(sides.items())
        if side.forfeit and side.forfeit.bot == name
    }


def _forfeited(name: str, sides: dict[str, Side]) -> float:
    """A share, which leaves out its opponents' forfeits: two bots that never start must tie."""
    forfeits = len(_forfeits(name, sides))
    return forfeits and forfeits / (forfeits + sum(bool(side.score) for side in sides.values()))


def _mean(sides: Iterable[Side]) -> Rates | None:
    if not (scores := [side.score for side in sides if side.score]):
        return None
    return Rates(mean_rate([s.dealt for s in scores]), mean_rate([s.adjusted for s in scores]))
