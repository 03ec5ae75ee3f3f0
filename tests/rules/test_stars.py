import re
from collections import Counter
from pathlib import Path
from random import Random

from msgspec.structs import replace
from pokerkit import HandHistory
from twisted.trial.unittest import SkipTest, SynchronousTestCase

from pokernet.room.basics.names import player_name
from pokernet.room.play.commitments import cards_in
from pokernet.rules.after_hand import show_cards
from pokernet.rules.button import Positions
from pokernet.rules.cards import format_cards, parse_cards
from pokernet.rules.events import OneCardShown
from pokernet.rules.hand import BlindPost
from pokernet.rules.phh import player_order
from pokernet.rules.ranking import strength
from pokernet.rules.stars import Heading, SeatFinish, TournamentHeading, format_hand
from pokernet.rules.stars_words import describe, harmless, roman, table_name
from pokernet.rules.variants import Variant
from tests.harness import NOON
from tests.rules.dealer import (
    NAMES,
    Table,
    random_hand,
    random_hands,
    random_house_hands,
    random_setup,
)

SAMPLE = Path(__file__).parents[3] / "shared/inputs/stars-hand.txt"
CASH = Heading(7, NOON, "The Snug")
TOURNAMENT = Heading(7, NOON, "", TournamentHeading(12, 4, 3))
FORGERIES = [
    "bob: folds",
    "Seat 9: x (9 in chips)",
    "Dealt to bob [As Ad]",
    "*** FLOP *** [2c 3c 4c]",
    "bob collected 9 from pot",
    "#1 is the button",
    "PokerStars Hand #1:",
    "x\nbob: raises 1 to 9",
    "ann",
    "ann",
]


def written(table, heading=CASH, seat=None, names=NAMES):
    history = table.history(names).seen_by(seat)
    return format_hand(heading, history, [] if seat is None else [seat])


def lines(*arguments, **more):
    return written(*arguments, **more).strip().split("\n")


def stacks_by_the_text(text):
    """Adds up the lines as a tracker does, and checks each all-in and the total."""
    stacks, bets, pot = Counter(), Counter(), 0
    big_blind = int(re.search(r"/(\d+)\)", text)[1]) // (
        2 if re.search("(em|Lo) Limit", text) else 1
    )
    for line in text.split("\n"):
        if found := re.fullmatch(r"Seat \d+: (.+) \((\d+) in chips\)", line):
            stacks[found[1]] = int(found[2])
        elif found := re.fullmatch(r"(.+): (posts \D+|calls|bets|raises \d+ to) (\d+)(.*)", line):
            name, verb, chips = found[1], found[2], int(found[3])
            chips -= bets[name] if verb.startswith("raises") else 0
            bets[name] += 0 if "ante" in verb else big_blind if "&" in verb else chips
            stacks[name] -= chips
            pot += chips
            assert found[4] == ("" if stacks[name] else " and is all-in"), text
        elif found := re.fullmatch(r"Uncalled bet \((\d+)\) returned to (.+)", line):
            stacks[found[2]] += int(found[1])
            pot -= int(found[1])
        elif found := re.fullmatch(r"(.+) collected (\d+) from .*pot(-\d)?", line):
            stacks[found[1]] += int(found[2])
        elif found := re.fullmatch(r"(.+) pays a seven-deuce bounty of (\d+) to (.+)", line):
            stacks[found[1]] -= int(found[2])
            stacks[found[3]] += int(found[2])
        elif line.startswith("***") and "HOLE" not in line:
            bets.clear()
    assert f"\nTotal pot {pot} " in text, text
    return list(stacks.values())


def stacks_by_pokerkit(text):
    (history,) = HandHistory.from_pokerstars(text, error_status=True)
    *_, final = history
    return [stack for _, stack in sorted(zip(history.seats, final.stacks, strict=True))]


def our_stacks(table):
    return [table.history().stacks[seat] for seat in sorted(player_order(table.setup))]


class WordingTests(SynchronousTestCase):
    def test_places_and_prizes_come_before_the_summary(self):
        finishes = (
            SeatFinish(0, 1, 70),
            SeatFinish(1, 2, 30),
            SeatFinish(2, 12, 0),
            SeatFinish(3, 23, 0),
        )
        heading = Heading(7, NOON, "", TournamentHeading(12, 4, 3, 25, finishes))
        table = Table(*[900] * 4, positions=Positions(0, 1, 2)).folds(3).folds(0).folds(1)
        written = lines(table, heading)
        end = written.index("*** SUMMARY ***")
        self.assertEqual(
            [line.split(" ", 1)[1] for line in written[end - 4 : end]],
            [
                "finished the tournament in 23rd place",
                "finished the tournament in 12th place",
                "finished the tournament in 2nd place and received 30.00.",
                "wins the tournament and receives 70.00 - congratulations!",
            ],
        )

    def test_a_bounty_is_in_the_price_and_follows_the_pots(self):
        heading = Heading(7, NOON, "", TournamentHeading(12, 4, 3, 25, bounty=5))
        table = Table(900, 900, positions=Positions(0, 0, 1))
        written = lines(table.raises(0, 900).calls(1), heading)
        self.assertIn("#12, 25+5+0 Hold'em", written[0])
        knockout = written[written.index("*** SUMMARY ***") - 1]
        self.assertRegex(knockout, r"^\S+ wins the 5 bounty for eliminating \S+$")

    def test_the_sample_hand_line_for_line(self):
        if not SAMPLE.exists():
            raise SkipTest(f"{SAMPLE} is absent")
        table = Table(
            *[3000] * 3,
            holes="AsKd",
            board="2c7dKh3s4s",
            blinds=(100, 200),
            antes=(25,) * 3,
            positions=Positions(0, 1, 2),
        )
        table.raises(0, 500).folds(1).calls(2).checks(2).raises(0, 600).folds(2)
        ours = lines(table, TOURNAMENT, 0, names=["ann", "bob", "cy"])
        self.assertEqual(ours[2:], SAMPLE.read_text().strip().split("\n")[2:])

    def test_headings(self):
        dates = "2026/01/01 12:00:00 UTC [2026/01/01 07:00:00 ET]"
        self.assertEqual(
            lines(Table(900, 900, variant=Variant.PLO).folds(1))[:2],
            [
                f"PokerStars Hand #7:  Omaha Pot Limit (50/100) - {dates}",
                "Table 'The Snug' 2-max (Play Money) Seat #2 is the button",
            ],
        )
        self.assertEqual(
            lines(Table(900, 900, variant=Variant.FLHE).folds(1), TOURNAMENT)[:2],
            [
                "PokerStars Hand #7: Tournament #12, Freeroll  Hold'em Limit"
                f" - Level IV (100/200) - {dates}",
                "Table '12 3' 2-max Seat #2 is the button",
            ],
        )

    def test_side_pots_and_an_uncalled_bet(self):
        table = Table(200, 400, 900, 600, holes="AsAh KsKh QsQh TsTh").all_in(2, 3, 0, 1)
        self.assertEqual(
            [
                line
                for line in lines(table)
                if re.search("pot|all-in|Uncalled|Seat 4: dan .b", line)
            ],
            [
                "cat: raises 800 to 900 and is all-in",
                "dan: calls 600 and is all-in",
                "ann: calls 150 and is all-in",
                "bob: calls 300 and is all-in",
                "Uncalled bet (300) returned to cat",
                "cat collected 400 from side pot-2",
                "bob collected 600 from side pot-1",
                "ann collected 800 from main pot",
                "Total pot 1800 Main pot 800. Side pot-1 600. Side pot-2 400. | Rake 0",
                "Seat 4: dan (button) showed [Ts Th] and lost with a pair of Tens",
            ],
        )

    def test_only_its_owner_reads_a_mucked_hand(self):
        table = Table(900, 900, holes="AsAh KsKh").calls(1).check_down()
        self.assertIn("bob: mucks hand", lines(table))
        self.assertEqual(lines(table)[-1], "Seat 2: bob (button) (small blind) mucked")
        self.assertTrue(lines(table, seat=1)[-1].endswith("mucked [Ks Kh]"))
        table.events += show_cards(table.setup, table.hand.result, 1)
        self.assertIn("bob: shows [Ks Kh]", lines(table))

    def test_posts(self):
        posts = BlindPost(), BlindPost(), BlindPost(live=100), BlindPost(live=100, dead=50)
        table = Table(*[900] * 4, posts=posts).folds(2, 3, 0)
        self.assertEqual(
            lines(table)[6:10],
            [
                "ann: posts small blind 50",
                "bob: posts big blind 100",
                "cat: posts big blind 100",
                "dan: posts small & big blinds 150",
            ],
        )

    def test_a_straddle_heads_up_takes_the_place_of_the_small_blind(self):
        table = Table(900, 900, house=lambda setup: setup.with_straddle([1])).folds(0)
        self.assertEqual(lines(table)[4:6], ["ann: posts big blind 100", "bob: posts straddle 200"])

    def test_a_hand_that_is_run_twice(self):
        table = Table(
            900, 900, holes="AsAh KsKh", board="2c7d9hJs3d 4c5c6cKd8s", may_run_twice=True
        )
        written = lines(table.calls(1).checks(0).all_in(0, 1))
        self.assertEqual(
            written[written.index("*** FLOP *** [2c 7d 9h]") + 3 : -1],
            [
                "*** FIRST TURN *** [2c 7d 9h] [Js]",
                "*** FIRST RIVER *** [2c 7d 9h Js] [3d]",
                "*** SECOND TURN *** [2c 7d 9h] [Kd]",
                "*** SECOND RIVER *** [2c 7d 9h Kd] [8s]",
                "*** FIRST SHOW DOWN ***",
                "ann: shows [As Ah] (a pair of Aces)",
                "bob: shows [Ks Kh] (a pair of Kings)",
                "ann collected 900 from pot",
                "*** SECOND SHOW DOWN ***",
                "ann: shows [As Ah] (a pair of Aces)",
                "bob: shows [Ks Kh] (three of a kind, Kings)",
                "bob collected 900 from pot",
                "*** SUMMARY ***",
                "Total pot 1800 | Rake 0",
                "Hand was run twice",
                "FIRST Board [2c 7d 9h Js 3d]",
                "SECOND Board [2c 7d 9h Kd 8s]",
                "Seat 1: ann (big blind) showed [As Ah] and won (900) with a pair of Aces,"
                " and lost with a pair of Aces",
            ],
        )

    def test_hi_lo(self):
        def showdown(board):
            table = Table(900, 900, holes="KhKdJdTd As3dQcQh", board=board, variant=Variant.PLO8)
            written = lines(table.calls(1).check_down())
            self.assertIn("  Omaha Hi/Lo Pot Limit (50/100)", written[0])
            return written[
                written.index("*** SHOW DOWN ***") + 1 : written.index("*** SUMMARY ***")
            ]

        self.assertEqual(
            showdown("4c5d7hKs9d")[1:],
            [
                "bob: shows [As 3d Qc Qh] (HI: a pair of Queens; LO: 7,5,4,3,A)",
                "ann collected 100 from pot",
                "bob collected 100 from pot",
            ],
        )
        self.assertEqual(showdown("4c5d9hKs9d")[-1], "No low hand qualified")

    def test_one_card(self):
        table = Table(900, 900, holes="AsKh").folds(1)
        table.events.append(OneCardShown(0, *parse_cards("As")))
        self.assertIn("ann: shows [As]", lines(table))
        self.assertNotIn("Kh", written(table))

    def test_hands_and_levels(self):
        for cards, words in {
            "As2d3c4h5s": "a straight, Ace to Five",
            "AsKsQsJsTs": "a Royal Flush",
            "6s6d6c2h2s": "a full house, Sixes full of Deuces",
            "Ks9d7c4h2s": "high card King",
        }.items():
            self.assertEqual(describe(strength(parse_cards(cards))), words)
        self.assertEqual(list(map(roman, (1, 19, 44))), ["I", "XIX", "XLIV"])


class PropertyTests(SynchronousTestCase):
    def test_the_lines_add_up_to_our_stacks_and_hold_only_cards_that_were_seen(self):
        for table in *random_hands(150), *random_house_hands(150):
            seat, result = player_order(table.setup)[0], table.hand.result
            text = written(table, seat=seat)
            self.assertEqual(stacks_by_the_text(text), our_stacks(table), text)
            seen = result.board + result.second_board + table.hand.cards.holes[seat]
            seen += tuple(cards_in(table.history().shown_after))
            seen += tuple(card for shown in result.shown for card in shown.cards)
            cards = set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text))
            self.assertEqual(cards, {format_cards([card]) for card in seen})

    def test_pokerkit_reaches_our_stacks_whatever_the_names(self):
        for table in hands_for_pokerkit(40):
            text = written(table, Heading(7, NOON, "' Seat #2 is the button"), names=FORGERIES)
            self.assertEqual(stacks_by_pokerkit(text), our_stacks(table), text)
            self.assertEqual(stacks_by_the_text(text), our_stacks(table), text)

    def test_a_table_keeps_its_ordinary_words_and_misleads_no_parser(self):
        for name in "Omaha night", "Table 2", "Tournament 3", "Friday is poker night":
            self.assertEqual(table_name(name), name)
        names = *FORGERIES, "Omaha Pot Limit", "PokerStars Hand 9", "x wins 5", "Seat 2 posts 9"
        for name, table in zip(names, hands_for_pokerkit(len(names)), strict=True):
            text = written(table, Heading(7, NOON, name))
            self.assertEqual(stacks_by_pokerkit(text), our_stacks(table), text)

    def test_ordinary_names_stay_and_changed_ones_are_nobody_s(self):
        for name in *NAMES, "Zoë O'Brien", "Boardman", "chris 2":
            self.assertEqual(harmless(name), name)
        for name in "bob: folds", "Board", "a (b)":
            self.assertNotEqual(player_name(harmless(name)), harmless(name))


def hands_for_pokerkit(count):
    """It reads only no-limit, with no ante or short big blind, and gives odd chips its own way."""
    dice = Random(2)
    while count:
        setup = replace(random_setup(dice), antes=(), dead_antes=False)
        table = random_hand(dice, setup)
        is_split = any(len(award.winners) > 1 for award in table.hand.result.awards)
        if setup.stacks[setup.positions.big_blind] >= setup.big_blind and not is_split:
            count -= 1
            yield table
