"""Finished hands in PokerStars' text form, which trackers import."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from pokernet.rules import lows
from pokernet.rules import stars_words as words
from pokernet.rules.cards import Cards
from pokernet.rules.events import (
    Acted,
    BetReturned,
    BoardDealt,
    BountyPaid,
    CardsShown,
    Forced,
    HandsTabled,
    Made,
    OneCardShown,
    Posted,
    Street,
)
from pokernet.rules.hand_history import HandHistory
from pokernet.rules.moves import Action
from pokernet.rules.phh import player_order
from pokernet.rules.stars_words import bracketed, describe
from pokernet.rules.values import Value
from pokernet.rules.variants import Limit, Way
from pokernet.typed.units import Unit

_FOLDED = "before Flop", "on the Flop", "on the Turn", "on the River"
_DATE = "%Y/%m/%d %H:%M:%S"


class SeatFinish(Value, frozen=True):
    """How a tournament ended for the player in a seat."""

    seat: int
    place: int
    prize: int


class TournamentHeading(Value, frozen=True):
    """
    Where a hand stands in a tournament. Levels and tables count from 1.

    ``finishes`` are those of the players whose last hand it is.
    """

    number: int
    level: int
    table: int
    buy_in: int = 0
    finishes: Collection[SeatFinish] = ()
    bounty: int = 0


class Heading(Value, frozen=True):
    """Where and when a hand was dealt. ``began`` is a Unix time."""

    number: int
    began: float
    table_name: str
    tournament: TournamentHeading | None = None
    unit: Unit = Unit.CHIPS


def format_hand(heading: Heading, hand: HandHistory, dealt_to: Collection[int] = ()) -> str:
    """One hand and the blank lines after it, with a "Dealt to" for each seat in ``dealt_to``."""
    writer = _Writer(hand, dealt_to, heading.unit)
    lines = [
        *writer.heading(heading),
        *writer.forced_bets(),
        *writer.play(),
        *writer.payout(),
        *writer.afterwards(),
        *writer.knockouts(heading.tournament.bounty if heading.tournament else 0),
        *writer.finishes(heading.tournament.finishes if heading.tournament else ()),
        *writer.summary(),
    ]
    return "\n".join(lines) + "\n\n\n\n"


class _Writer:
    """The lines of one hand, a part at a time."""

    def __init__(self, hand: HandHistory, dealt_to: Collection[int], unit: Unit) -> None:
        self._money = partial(words.money, unit=unit)
        self._hand = hand
        self._setup = hand.setup
        self._result = hand.result
        self._dealt_to = dealt_to
        self._names = words.player_names(hand.names)
        self._order = player_order(hand.setup)
        self._posted = [event for event in hand.events if isinstance(event, Posted) and event.chips]
        self._moves = [event for event in hand.events if isinstance(event, Acted)]
        self._shown = {shown.seat: shown for shown in self._result.shown}
        self._board_names = ["FIRST ", "SECOND "] if self._result.second_board else [""]
        # PokerStars has no dead button, so it goes to whoever acts last.
        self._button = self._order[-1]

    def heading(self, heading: Heading) -> Iterator[str]:
        setup, game = self._setup, self._setup.variant.stars_name
        sizes = setup.small_blind, setup.big_blind
        if setup.variant.limit is Limit.FIXED_LIMIT:
            sizes = setup.min_bet(Street.FLOP), setup.min_bet(Street.TURN)
        stakes, size = words.stakes(*sizes, heading.unit), f"{len(setup.stacks)}-max"
        if tournament := heading.tournament:
            level = f"Level {words.roman(tournament.level)}"
            # Play money has no currency sign. The last figure is the house's fee.
            price = f"{tournament.buy_in}+0" if tournament.buy_in else "Freeroll "
            if tournament.bounty:
                price = f"{tournament.buy_in}+{tournament.bounty}+0"
            what = f"Tournament #{tournament.number}, {price} {game} - {level} {stakes}"
            table = f"'{tournament.number} {tournament.table}' {size}"
        else:
            what = f" {game} {stakes}"
            table = f"'{words.table_name(heading.table_name)}' {size}"
            table += " (Play Money)" * (heading.unit is Unit.CHIPS)
        when = datetime.fromtimestamp(int(heading.began), UTC)
        # Trackers go by Eastern Time.
        eastern = when.astimezone(ZoneInfo("America/New_York"))
        dates = f"{when:{_DATE}} UTC [{eastern:{_DATE}} ET]"
        yield f"PokerStars Hand #{heading.number}: {what} - {dates}"
        yield f"Table {table} Seat #{self._button + 1} is the button"
        for seat in sorted(self._order):
            stack = self._money(setup.stacks[seat])
            yield f"Seat {seat + 1}: {self._names[seat]} ({stack} in chips)"

    def forced_bets(self) -> Iterator[str]:
        posts = self._posts()
        for at, (seat, words_for_it, chips) in enumerate(posts):
            so_far = sum(paid for poster, _, paid in posts[: at + 1] if poster == seat)
            all_in = _all_in(self._setup.stacks[seat] - so_far)
            yield f"{self._names[seat]}: posts {words_for_it} {self._money(chips)}{all_in}"

    def _posts(self) -> list[tuple[int, str, int]]:
        """Each (seat, wording, chips). Dead chips that the form has no words for are an ante."""
        paid: defaultdict[Forced, Counter[int]] = defaultdict(Counter)
        for posted in self._posted:
            paid[posted.kind][posted.seat] += posted.chips
        small, big = paid[Forced.SMALL_BLIND], paid[Forced.BIG_BLIND]
        live, dead = paid[Forced.LIVE_POST], paid[Forced.DEAD_POST]
        straddles = paid[Forced.STRADDLE]
        topped_up = live + straddles
        blinds = [(s, "small blind", chips) for s, chips in small.items() if not topped_up[s]]
        blinds += [(seat, "big blind", chips + live.pop(seat, 0)) for seat, chips in big.items()]
        for seat, chips in live.items():
            if (dead[seat], chips) == (self._setup.small_blind, self._setup.big_blind):
                blinds.append((seat, "small & big blinds", dead.pop(seat) + chips))
            else:
                blinds.append((seat, "big blind", small[seat] + chips))
        blinds += [(seat, "straddle", small[seat] + chips) for seat, chips in straddles.items()]
        antes = sorted((paid[Forced.ANTE] + dead).items())
        return [(seat, "the ante", chips) for seat, chips in antes] + blinds

    def play(self) -> Iterator[str]:
        yield "*** HOLE CARDS ***"
        for seat in sorted(self._dealt_to):
            yield f"Dealt to {self._names[seat]} {bracketed(self._hand.holes[seat])}"
        bets: Counter[int] = Counter()
        boards: list[Cards] = [()] * self._setup.boards
        for event in self._hand.events:
            match event:
                case Posted(seat, kind, chips) if kind.is_live:
                    bets[seat] += chips
                case Acted(seat):
                    move = self._move(event, max(bets.values(), default=0))
                    yield f"{self._names[seat]}: {move}"
                    bets[seat] = event.bet
                case BetReturned(seat, chips):
                    yield f"Uncalled bet ({self._money(chips)}) returned to {self._names[seat]}"
                case HandsTabled(runs=runs):
                    boards *= runs
                case BoardDealt(street, cards, board=number):
                    name = self._board_names[number] if len(boards) > 1 else ""
                    before = f"{bracketed(boards[number])} " if boards[number] else ""
                    yield f"*** {name}{street.name} *** {before}{bracketed(cards)}"
                    boards[number] += cards
                    bets.clear()

    def payout(self) -> Iterator[str]:
        showdown = self._result.showdown
        for board, name in enumerate(self._board_names):
            if showdown:
                yield f"*** {name}SHOW DOWN ***"
            for seat in showdown:
                if shown := self._shown.get(seat):
                    made = self._made(shown.made[board])
                    yield f"{self._names[seat]}: shows {bracketed(shown.cards)} ({made})"
                else:
                    yield f"{self._names[seat]}: mucks hand"
            awards = [award for award in self._result.awards if award.board == board]
            for award in sorted(awards, key=lambda award: -award.pot):
                for seat, chips in zip(award.winners, award.shares, strict=True):
                    pot = self._pot_name(award.pot)
                    yield f"{self._names[seat]} collected {self._money(chips)} from {pot}"
            has_low = any(shown.made[board].low for shown in self._shown.values())
            if showdown and Way.LOW in self._setup.variant.ways and not has_low:
                yield "No low hand qualified"

    def afterwards(self) -> Iterator[str]:
        for event in self._hand.events:
            match event:
                case CardsShown(seat, cards):
                    yield f"{self._names[seat]}: shows {bracketed(cards)}"
                case OneCardShown(seat, card):
                    yield f"{self._names[seat]}: shows {bracketed((card,))}"
                case BountyPaid(seat, paid):
                    # PokerStars has no such bounty, so these words are our own.
                    for payer in filter(paid.__getitem__, self._order):
                        bounty = f"a seven-deuce bounty of {self._money(paid[payer])}"
                        yield f"{self._names[payer]} pays {bounty} to {self._names[seat]}"

    def knockouts(self, bounty: int) -> Iterator[str]:
        for each in self._result.knockouts if bounty else ():
            winners = ", ".join([str(self._names[seat]) for seat in each.by])
            verb = "split" if len(each.by) > 1 else "wins"
            yield f"{winners} {verb} the {bounty} bounty for eliminating {self._names[each.seat]}"

    def finishes(self, finishes: Collection[SeatFinish]) -> Iterator[str]:
        for finish in sorted(finishes, key=lambda finish: -finish.place):
            name, place, prize = self._names[finish.seat], finish.place, finish.prize
            if place == 1:
                paid = f" and receives {prize}.00" if prize else ""
                yield f"{name} wins the tournament{paid} - congratulations!"
            else:
                paid = f" and received {prize}.00." if prize else ""
                yield f"{name} finished the tournament in {words.ordinal(place)} place{paid}"

    def summary(self) -> Iterator[str]:
        pots = Counter[str]()
        for award in self._result.awards:
            pots[self._pot_name(award.pot).capitalize()] += award.chips
        parts = "".join([f" {name} {self._money(chips)}." for name, chips in pots.items()])
        yield "*** SUMMARY ***"
        total = self._money(sum(self._result.won))
        yield f"Total pot {total}{parts if len(pots) > 1 else ''} | Rake {self._money(0)}"
        if len(self._result.boards) > self._setup.boards:
            yield "Hand was run twice"
        for name, board in zip(self._board_names, self._result.boards, strict=True):
            if board:
                yield f"{name}Board {bracketed(board)}"
        for seat in sorted(self._order):
            yield f"Seat {seat + 1}: {self._names[seat]}{self._position(seat)} {self._fate(seat)}"

    def _pot_name(self, number: int) -> str:
        pots = self._result.awards[-1].pot + 1
        if number == 0:
            return "main pot" if pots > 1 else "pot"
        return f"side pot-{number}" if pots > 2 else "side pot"

    def _position(self, seat: int) -> str:
        positions = self._setup.positions
        seats = {"button": self._button}
        if not self._setup.first_street:
            seats |= {"small blind": positions.small_blind, "big blind": positions.big_blind}
        return "".join([f" ({name})" for name, its_seat in seats.items() if its_seat == seat])

    def _fate(self, seat: int) -> str:
        if shown := self._shown.get(seat):
            outcomes = [self._outcome(seat, *each) for each in enumerate(shown.made)]
            return f"showed {bracketed(shown.cards)} and {', and '.join(outcomes)}"
        if seat in self._result.showdown:
            cards = self._hand.holes[seat]
            return f"mucked {bracketed(cards)}" if cards else "mucked"
        moves = [move for move in self._moves if move.seat == seat]
        if not moves or moves[-1].action is not Action.FOLD:
            return f"collected ({self._money(self._result.won[seat])})"
        has_bet = moves[-1].street or moves[-1].bet
        return f"folded {_FOLDED[moves[-1].street]}" + ("" if has_bet else " (didn't bet)")

    def _outcome(self, seat: int, board: int, made: Made) -> str:
        awards = [each for each in self._result.awards if each.board == board]
        won = sum(each.shares[each.winners.index(seat)] for each in awards if seat in each.winners)
        return f"{f'won ({self._money(won)})' if won else 'lost'} with {self._made(made)}"

    def _made(self, made: Made) -> str:
        if Way.LOW not in self._setup.variant.ways:
            return describe(made.strength)
        low = f"; LO: {lows.describe(made.low).replace('-', ',')}" if made.low else ""
        return f"HI: {describe(made.strength)}{low}"

    def _move(self, move: Acted, largest_bet: int) -> str:
        money, all_in = self._money, _all_in(move.stack)
        match move.action:
            case Action.FOLD | Action.CHECK:
                return f"{move.action.value}s"
            case Action.RAISE:
                return f"raises {money(move.bet - largest_bet)} to {money(move.bet)}{all_in}"
        return f"{move.action.value}s {money(move.chips)}{all_in}"


def _all_in(stack: int) -> str:
    return "" if stack else " and is all-in"
