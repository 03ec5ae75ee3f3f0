"""Dishonest dealers, before the stranger's checker and before ``pokernet verify``."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from twisted.trial.unittest import SynchronousTestCase

from pokernet.room.play.commitments import NextDeck
from pokernet.rules.cards import parse_cards
from pokernet.rules.fair_deal import DealerDeck, card_hash, cut, hash_of
from pokernet.rules.phh import format_hand
from tests.fair_deal import stranger
from tests.fair_deal.clients import ContributorsTestCase
from tests.storage.club import pokernet

OTHER = "ab" * 32
MANUAL = Path(__file__).parents[2] / "docs" / "fair-deal.md"


class AtTheTableTests(ContributorsTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.both = self.contributors("ann bob")
        self.seat(*self.both)
        self.ann.contributes()

    def rig_the_shuffle(self, **changes):
        honest = NextDeck.closed
        self.patch(NextDeck, "closed", lambda deck: replace(honest(deck), **changes))

    def assertCaught(self, at):
        self.play_hand(self.both, "fold")
        self.assertEqual(str(self.assertRaises(stranger.Caught, self.ann.checks)), at)

    def test_dealer_that_swaps_a_card(self):
        honest = DealerDeck.deal

        def swapped(*arguments):
            first, *middle, last = honest(*arguments)
            return last, *middle, first

        self.patch(DealerDeck, "deal", swapped)
        self.assertCaught("card")

    def test_dealer_that_changes_its_commitment(self):
        self.rig_the_shuffle(secret=OTHER)
        self.assertCaught("changed")

    def test_dealer_that_drops_a_value(self):
        self.rig_the_shuffle(values=("", ""), late=(0, 1))
        self.assertCaught("dropped")

    def test_dealer_that_does_not_name_a_late_seat(self):
        self.rig_the_shuffle(late=())
        self.assertCaught("not named")

    def test_dealer_that_adds_a_value(self):
        self.rig_the_shuffle(values=(*self.ann.counted, OTHER))
        self.assertCaught("unpromised")


class VerifyTests(ContributorsTestCase):
    def setUp(self):
        super().setUp()
        both = self.contributors("ann bob")
        self.seat(*both)
        for client in both:
            client.contributes()
        self.play_hand(both, "fold")
        self.play_hand(both, "call")
        self.download, self.hand = both[0].download(), both[0].histories()[1]
        self.file = Path(self.enterContext(TemporaryDirectory()), "mine.phhs")

    def verify(self, text, encoding="utf-8"):
        self.file.write_bytes(text.encode(encoding))
        status, output, _ = pokernet("verify", self.file)
        return status, output.replace(str(self.file), "FILE").splitlines()

    def assertFails(self, why, **changes):
        forged = {key: each for key, each in (self.hand | changes).items() if each is not None}
        status, (line, summary) = self.verify(self.download + format_hand(7, forged))
        self.assertRegex(line, rf"^FILE \[7\]: .*{why}")
        self.assertEqual((status, summary), (1, "2 of 3 proofs hold; 0 of 3 hands have no proof"))

    def test_download_holds_however_it_was_saved_and_replays_too(self):
        holds = 0, ["2 of 2 proofs hold; 0 of 2 hands have no proof"]
        shouted = re.sub("[0-9a-f]{32,}", lambda hex: hex[0].upper(), self.download)
        self.assertEqual(self.verify(self.download), holds)
        self.assertEqual(self.verify(shouted.replace("\n", "\r\n"), "utf-8-sig"), holds)
        self.assertEqual(pokernet("replay", self.file).output, "2 of 2 hands agree\n")

    def test_deals_that_left_out_a_value_are_counted(self):
        status, (summary,) = self.verify(
            self.download + format_hand(7, self.hand | {"_deal_late": [2]})
        )
        self.assertEqual(status, 0)
        self.assertTrue(summary.endswith("; 1 of the deals left out a value as late"), summary)

    def test_hands_with_no_proof_are_counted_and_do_not_fail(self):
        bare = {key: each for key, each in self.hand.items() if not key.startswith("_deal")}
        self.assertEqual(
            self.verify(self.download + format_hand(7, bare)),
            (0, ["2 of 2 proofs hold; 1 of 3 hands have no proof"]),
        )

    def test_file_that_cannot_be_read_fails(self):
        status, (summary,) = self.verify(self.download + "[3]\nnot TOML")
        self.assertEqual(status, 1)
        self.assertIn("1 of 1 files could not be read", summary)

    def test_swapped_cards(self):
        actions = self.hand["actions"]
        turn, river = [action for action in actions if action.startswith("d db")][1:]
        swapped = [{turn: river, river: turn}.get(action, action) for action in actions]
        self.assertFails(f"{river[-2:]} is not the card", actions=swapped)
        self.assertFails("is not the card", seats=self.hand["seats"][::-1])

    def test_shown_cards_are_checked_as_well_as_dealt_ones(self):
        flop = next(action for action in self.hand["actions"] if action.startswith("d db"))
        self.assertFails("is not the card", actions=[*self.hand["actions"], f"p1 sm {flop[-4:]}"])

    def test_changed_commitment(self):
        self.assertFails("not those of the commitment", _deal_commitment=OTHER)

    def test_dropped_or_reordered_values(self):
        first, second = self.hand["_deal_values"]
        for values in [first, ""], ["", ""], [second, first]:
            self.assertFails("is not the card", _deal_values=values)

    def test_deck_that_holds_a_card_twice(self):
        salt = "00" * 16
        hashes = stranger.hash_of_card("As", salt) * 52
        self.assertFails(
            "As is dealt twice",
            actions=["d dh p1 AsAs"],
            _deal_hashes=hashes,
            _deal_commitment=hash_of(hashes),
            _deal_salts=[f"As {salt}"],
        )

    def test_part_of_a_proof_is_no_proof(self):
        self.assertFails("has no salt", _deal_salts=self.hand["_deal_salts"][1:])
        self.assertFails("too many cards", actions=[*self.hand["actions"], "d db As"])
        for name in "_deal_commitment", "_deal_hashes", "_deal_values", "_deal_salts", "seats":
            for nonsense in None, 1, "zz", ["zz"], [1, 99]:
                self.assertFails(name, **{name: nonsense})


class ManualTests(SynchronousTestCase):
    def test_its_examples_are_right(self):
        commitment, values, salt = "11" * 32, ["22" * 32, "", "33" * 32], "00" * 16
        self.assertEqual(cut(commitment, values), stranger.cut(commitment, values))
        places = " ".join(map(str, cut(commitment, values)[:9]))
        for result in hash_of(values[0]), card_hash(salt, *parse_cards("As")), places:
            self.assertIn(f"| `{result}` |", MANUAL.read_text())
