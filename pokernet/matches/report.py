"""A run's ranking in words, as text and as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from tabulate import tabulate

from pokernet.matches.outcomes import Outcome
from pokernet.matches.pairings import BotSpec, Terms, deck_key
from pokernet.matches.played import Forfeit
from pokernet.matches.ranking import BotStanding, Rates, Side, rank

RESULTS_CSV = (
    *("bot", "opponent", "hands", "mbb_per_hand", "ci95"),
    *("adjusted_mbb_per_hand", "adjusted_ci95", "forfeited_by"),
)
RANKING_CSV = (
    *("rank", "bot", "run_off", "run_off_ci95", "adjusted_run_off", "adjusted_run_off_ci95"),
    *("total", "total_ci95", "adjusted_total", "adjusted_total_ci95", "best_rank", "worst_rank"),
    *("played", "forfeits", "illegal_moves", "seconds", "submission"),
)
UNITS = (
    "Rates are in milli-big-blinds a hand, ± a 95% interval. "
    "An adjusted rate has all-in luck taken out."
)
# The terminal lists the pairings of so many bots. The page has any number.
_MOST_LISTED = 6


class Report:
    """All that a run has to say. ``seeds`` are those from which its cards may have come."""

    def __init__(
        self,
        bots: Sequence[BotSpec],
        terms: Terms,
        outcomes: Iterable[Outcome],
        seeds: Sequence[str],
        against: Collection[str] = (),
    ) -> None:
        self.terms = terms
        self._seeds = seeds
        self.against = against
        self._outcomes = sorted(outcomes, key=lambda each: each.pairing.names)
        self.ranking = rank(bots, against, self._outcomes)

    @property
    def title(self) -> str:
        terms = self.terms
        return (
            f"Heads-up {terms.variant.title} at {terms.small_blind}/{terms.big_blind}, "
            f"{terms.hands:,} hands a pairing, with each deal played from both seats."
        )

    @property
    def notes(self) -> Iterator[str]:
        """How to read the ranking."""
        if self._has_run_off:
            yield "The worst bot by adjusted rate is dropped, and the rest are scored again."
            yield "Run-off is a bot's mean against those still in, and Total is against all."
        elif self.against:
            yield f"Ranks go by the adjusted rate against {', '.join(sorted(self.against))}."
        if any(not each.rank and each.name not in self.against for each in self.ranking):
            yield "A bot has no rank until it has a score against every such opponent."
        sides = [side for each in self.ranking for _, side in self.opponents(each)]
        if missing := sides.count(Side()) // 2:
            yield f"These ranks are not final, as {missing} of the pairings could not be played."
        if any(len(set(each.places or ())) > 1 for each in self.ranking):
            yield "The hands played cannot tell apart the ranks under Could be."
        if any(each.forfeits for each in self.ranking):
            yield "Forfeits count before rates. A rate in brackets leaves them out, and is no mark."
        if old := sum(bool(each.rate and not each.adjusted) for each in self._outcomes):
            yield f"Version 0.2.0 played {old} of the pairings, whose luck is still in."

    @property
    def seed_note(self) -> str:
        """Pairings that were kept from an earlier run have that run's seed."""
        used = Counter(
            next((s for s in self._seeds if deck_key(s, each.names) == each.deck_key), "unknown")
            for each in (outcome.pairing for outcome in self._outcomes)
            if not any(bot.fault for bot in each.bots)
        )
        if len(used) < 2:
            return "".join(f"Seed: {seed}" for seed in used)
        return "Seeds: " + ", ".join(f"{seed} for {n} of the pairings" for seed, n in used.items())

    def opponents(self, standing: BotStanding) -> Iterator[tuple[BotStanding, Side]]:
        """Those that a bot was to play, in order of rank."""
        for other in self.ranking:
            is_across = (standing.name in self.against) != (other.name in self.against)
            if is_across if self.against else other is not standing:
                yield other, standing.sides.get(other.name, Side())

    def ranking_table(self) -> list[list[str]]:
        """The headings and then a row for each bot, without any column that would be empty."""
        columns = zip(*(self._ranking_cells(each) for each in self.ranking), strict=True)
        kept = [
            (column[0][0], *(cell for _, cell in column))
            for index, column in enumerate(columns)
            if index < 2 or any(cell for _, cell in column)
        ]
        return [list(row) for row in zip(*kept, strict=True)]

    def ranking_rows(self) -> Iterator[tuple[object, ...]]:
        """A bot could raise its mean by forfeiting when behind, so one that forfeits has none."""
        for each in self.ranking:
            scores = (None, None) if each.forfeits else (each.run_off, each.total)
            conduct = each.conduct
            yield (
                *(each.rank, each.name, *_figures(scores[0]), *_figures(scores[1])),
                *(each.places or (None, None)),
                *(each.played, len(each.forfeits)),
                *((conduct.illegal_moves, round(conduct.seconds, 2)) if conduct else (None, None)),
                printable(", ".join(path.rpartition("/")[2] for path in each.bot.submission)),
            )

    def result_rows(self) -> Iterator[tuple[object, ...]]:
        """A pairing that was not played to the end has no hands that count, and no rate."""
        for each in sorted(self.ranking, key=lambda each: each.name):
            for other, side in sorted(self.opponents(each), key=lambda pair: pair[0].name):
                hands = self.terms.hands if side.score else 0
                forfeited_by = side.forfeit.bot if side.forfeit else None
                yield each.name, other.name, hands, *_figures(side.score), forfeited_by

    def text(self) -> str:
        sections = [
            f"{self.title}\n{UNITS}",
            _table(self.ranking_table(), names=[1]),
            "\n".join(self.notes),
        ]
        if 2 < len(self.ranking) <= _MOST_LISTED:
            rows = [
                [first.name, second.name, *describe(first.name, first.sides[second.name])]
                for first, second in combinations(self.ranking, 2)
                if second.name in first.sides
            ]
            sections.append(_table([["Bot", "Opponent", "Rate", "Adjusted"], *rows], names=[0, 1]))
        for standing in self.ranking:
            for sentence, details in forfeit_notes(standing):
                lines = [sentence]
                for label, quoted in details:
                    lines += [f"  {label}", *(f"    | {line}" for line in quoted.splitlines())]
                sections.append("\n".join(lines))
        return "\n\n".join(filter(None, [*sections, self.seed_note]))

    @property
    def _has_run_off(self) -> bool:
        return len(self.ranking) > 2 and not self.against

    def _ranking_cells(self, each: BotStanding) -> list[tuple[str, str]]:
        def rates(heading: str, score: Rates | None) -> list[tuple[str, str]]:
            form = "({})" if each.forfeits else "{}"
            cells = map(form.format, (score.dealt, score.adjusted)) if score else ("", "")
            return list(zip((heading, "Adjusted"), cells, strict=True))

        best, worst = each.places or (0, 0)
        conduct = each.conduct
        return [
            ("Rank", str(each.rank or "")),
            ("Bot", each.name),
            ("Could be", f"{best}-{worst}" if best < worst else ""),
            *rates("Run-off", each.run_off if self._has_run_off else None),
            *rates("Total" if len(self.ranking) > 2 else "Rate", each.total),
            ("Forfeits", str(len(each.forfeits) or "")),
            ("Illegal", f"{conduct.illegal_moves:,}" if conduct and conduct.illegal_moves else ""),
            ("Seconds", f"{conduct.seconds:,.1f}" if conduct else ""),
        ]


def describe(bot: str, side: Side) -> tuple[str, str]:
    """A bot's rate in a pairing, as dealt and adjusted, or else why it has none."""
    if side.score:
        return str(side.score.dealt), str(side.score.adjusted)
    if side.forfeit:
        return "forfeited" if side.forfeit.bot == bot else "won by forfeit", ""
    return "not played", ""


def explain(forfeit: Forfeit, opponents: Sequence[str]) -> str:
    whom = ", ".join(opponents) if len(opponents) < _MOST_LISTED else f"{len(opponents)} bots"
    return f"{forfeit.bot} forfeited to {whom}: it {printable(forfeit.cause)}."


def forfeit_notes(standing: BotStanding) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """A sentence for each way that a bot forfeited, with labelled details of the first time."""
    forfeits = standing.forfeits
    by_cause: dict[str, list[str]] = {}
    for opponent, forfeit in forfeits.items():
        by_cause.setdefault(forfeit.cause, []).append(opponent)
    for opponents in by_cause.values():
        forfeit = forfeits[opponents[0]]
        details = [
            (f"In hand {forfeit.hand} against {opponents[0]}:", forfeit.state),
            ("Its last refusal:", forfeit.refusal),
            ("Its last output:", forfeit.last_output),
        ]
        yield explain(forfeit, opponents), [(k, printable(text)) for k, text in details if text]


def printable(text: str) -> str:
    """A bot's output may hold codes that a terminal would obey."""
    return "".join(each if each.isprintable() or each in "\n\t" else "\ufffd" for each in text)


def _figures(score: Rates | None) -> list[float | None]:
    if score is None:
        return [None] * 4
    figures = [x for rate in (score.dealt, score.adjusted) for x in (rate.mbb_per_hand, rate.ci95)]
    return [None if figure is None else round(figure, 3) for figure in figures]


def _table(rows: Sequence[Sequence[str]], *, names: Collection[int]) -> str:
    aligned = ["left" if column in names else "right" for column in range(len(rows[0]))]
    if len(rows) < 2:
        return ""
    return tabulate(rows[1:], rows[0], disable_numparse=True, colalign=aligned)
