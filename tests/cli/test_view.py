"""``pokernet view``, up to what it tells the page. tests/browser/test_view.py has the rest."""

import re
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import msgspec
from twisted.trial.unittest import SynchronousTestCase

from pokernet.cli.view import read
from pokernet.cli.viewed_hands import SortOrder
from pokernet.rules.phh import format_hand
from tests.storage.club import pokernet

DEAL = ["d dh p1 AsAd", "d dh p2 Kh4c"]
BOARD = ["d db 2c7d9h", "d db Js", "d db 3s"]
ALL_IN = ["p2 cbr 100", "p1 cc"]


def hand(*actions, **more):
    """Bob is on the button."""
    stakes = {"antes": [0, 0], "blinds_or_straddles": [1, 2], "min_bet": 2}
    table = {"variant": "NT", "starting_stacks": [100, 100], "players": ["ann", "bob"]}
    return stakes | table | {"actions": list(actions)} | more


def history(*hands):
    return "".join(format_hand(number, each) for number, each in enumerate(hands, 1))


class ViewTests(SynchronousTestCase):
    def setUp(self):
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "night.phhs"

    def read(self, *hands, then=""):
        self.file.write_text(history(*hands) + then)
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            return read(str(self.file))

    def told(self, fields):
        return msgspec.to_builtins(self.read(fields).retold(1))

    def test_a_players_hands_are_listed_by_what_they_lost(self):
        raked = hand(*DEAL, "p2 cbr 20", "p1 f", finishing_stacks=[98, 101.9])
        hands = self.read(hand(*DEAL, "p2 f"), hand(*DEAL, *ALL_IN, *BOARD), raked, hand(*DEAL))

        def listed(order):
            return [(row.number, row.net) for row in hands.listed("bob", order, 0).rows]

        self.assertEqual(listed(SortOrder.LOSSES), [(2, "-100"), (1, "-1"), (4, ""), (3, "+1.9")])
        self.assertEqual([listed(order)[0][0] for order in SortOrder], [2, 3, 1, 4])
        worst = hands.listed("bob", SortOrder.LOSSES, 0).rows[0]
        self.assertEqual((worst.cards, "".join(worst.board)), (["Kh", "4c"], "2c7d9hJs3s"))

    def test_every_known_card_is_shown_with_the_chances_of_an_all_in(self):
        told = self.told(hand(*DEAL, *ALL_IN, *BOARD))

        dealt = [event["cards"] for event in told["events"] if event["type"] == "cards"]
        self.assertEqual(dealt, [["As", "Ad"], ["Kh", "4c"]])
        self.assertEqual((told["events"][-1]["stacks"], told["facts"]), ((200, 0), "night.phhs"))
        self.assertEqual({each["percent"] for each in told["chances"][-1]["hands"]}, {0, 100})

    def test_no_card_is_made_up_for_one_that_is_unknown(self):
        hidden = ["d dh p1 AsAd", "d dh p2 ????", *ALL_IN]
        for actions in (
            [*hidden, "p1 sm AsAd", *BOARD],
            [*hidden, "p1 sm"],
            [*hidden, "d db ??????"],
        ):
            told = set(re.findall("'([2-9TJQKA][cdhs])'", str(self.told(hand(*actions)))))
            self.assertIn("As", told)
            self.assertEqual([card for card in told if card not in "".join(actions)], [])

    def test_a_hand_is_shown_as_far_as_it_can_be_played(self):
        for fields, remark in [
            (hand(*DEAL, "p2 cc", _forfeit="ann"), "ann forfeited in this hand"),
            (hand(*DEAL, "p2 cc"), "the file does not have the whole hand"),
            (hand(*DEAL, "p2 cc", "p2 f"), "action 4, 'p2 f': it is p1's turn"),
        ]:
            told = self.told(fields)
            self.assertEqual(told["facts"], f"night.phhs · {remark}")
            self.assertEqual(told["events"][-1]["type"], "acted")

    def test_a_straddle_is_told_from_the_big_blind(self):
        table = {"starting_stacks": [100] * 3, "antes": [0] * 3, "blinds_or_straddles": [1, 2, 4]}

        told = self.told(hand("p1 f", "p2 f", **table))

        kinds = [event["blind"] for event in told["events"] if event["type"] == "posted"]
        self.assertEqual(kinds, ["small blind", "big blind", "straddle"])
        self.assertEqual(told["events"][-1]["stacks"], (99, 98, 103))

    def test_tenths_are_shown_as_cents(self):
        told = self.told(hand(*DEAL, "p2 cbr 4.5", "p1 f"))
        self.assertEqual((told["cents"], told["events"][-1]["stacks"]), (True, (9800, 10200)))

    def test_bad_hands_are_passed_over_and_keep_their_numbers(self):
        good = hand(*DEAL, "p2 f", players=["ann", "ann"])
        hands = self.read(hand(variant="F7S"), good, then="[3]\nvariant = ")

        summary = hands.summary()
        self.assertEqual((summary.hands, summary.players), (1, ["ann", "ann p2"]))
        self.assertEqual(len(summary.warnings), 2)
        self.assertEqual(hands.retold(2).name, "Hand 2")
        for number in 0, 1, 3:
            self.assertRaises(LookupError, hands.retold, number)

    def test_a_file_with_nothing_to_show_is_refused(self):
        for content, cause in [
            (None, "No such file"),
            (b"", "it holds no hands"),
            (b"PokerStars Hand #1", "it is not valid TOML"),
            (b"\x1f\x8b\x08", "it is not UTF-8"),
        ]:
            if content is not None:
                self.file.write_bytes(content)
            outcome = pokernet("view", self.file)
            self.assertEqual(outcome.status, 1)
            self.assertRegex(outcome.errors, f"{cause}.*\n.*there is no hand to show")
