"""The ACPC protocol, in a private room on a fake clock."""

from pathlib import Path
from unittest import SkipTest

from twisted.internet.task import Clock
from twisted.trial.unittest import SynchronousTestCase

from pokernet.matches.pairings import Terms
from pokernet.matches.private_room import PrivateRoom
from pokernet.protocols.acpc.factory import GATHER_SECONDS, AcpcFactory
from pokernet.protocols.text.factory import TextFactory
from pokernet.rules.cards import DECK, parse_cards
from pokernet.rules.variants import Variant
from tests.harness import Wire
from tests.protocols.text.clients import LineClient

SHARED = Path(__file__).parents[4] / "shared" / "protocols" / "acpc"
BOARD = "2c7d9hJs3s"


class Dealer:
    """A private room that deals these decks, and keeps each seat's net."""

    def __init__(self, *decks, variant=Variant.NLHE):
        self.clock, self.nets = Clock(), [0, 0]
        self._decks = [parse_cards(deck) for deck in decks]
        terms = Terms(hands=2 * len(decks), variant=variant, budget=1, timeout=1, directory="")
        self.room = PrivateRoom(self.clock, terms, self._draw, self)
        self.factory = AcpcFactory(self.room.service, self.room.table.id, self.room.hole_cards)

    def _draw(self, count):
        known = self._decks.pop(0)
        return (*known, *(card for card in DECK if card not in known))[:count]

    def hand_moved(self, hand):
        pass

    def hand_paid(self, hand):
        self.nets = [net + gain for net, gain in zip(self.nets, hand.gains, strict=True)]

    def poll(self, *reads):
        for wire, data in reads:
            wire.protocol.dataReceived(data)
        self.settle()

    def settle(self):
        self.clock.pump([0, GATHER_SECONDS])

    def connect(self, factory, address="127.0.0.1"):
        return Wire(self, factory, address)

    def bot(self, greeting=b"VERSION:2.0.0\n"):
        bot = Bot(self.connect(self.factory))
        bot.wire.send(greeting)
        return bot


class Bot:
    def __init__(self, wire):
        self.wire, self.heard = wire, b""

    @property
    def lines(self):
        self.heard += self.wire.read()
        return self.heard.decode().splitlines()

    def plays(self, action):
        self.wire.send(f"{self.lines[-1]}:{action}\r\n".encode())


class DealerTests(SynchronousTestCase):
    def start(self, hands=1, variant=Variant.NLHE):
        self.dealer = Dealer(*[f"AsAd Kh4c {BOARD}"] * hands, variant=variant)
        return self.dealer.bot(), self.dealer.bot()

    def test_a_called_all_in_is_one_line_and_positions_then_swap(self):
        big, small = self.start(hands=2)
        small.plays("r20000")
        big.plays("c")

        self.assertEqual(
            big.lines,
            [
                "MATCHSTATE:0:0::AsAd|",
                "MATCHSTATE:0:0:r20000:AsAd|",
                "MATCHSTATE:0:0:r20000c///:AsAd|Kh4c/2c7d9h/Js/3s",
                "MATCHSTATE:1:1::|AsAd",
            ],
        )

    def test_a_fold_shows_nothing_and_the_last_hand_closes_the_connection(self):
        big, small = self.start()
        small.plays("f")

        self.assertEqual(big.wire.read(), b"MATCHSTATE:0:0::AsAd|\r\nMATCHSTATE:0:0:f:AsAd|\r\n")
        self.assertTrue(big.wire.is_closed and small.wire.is_closed)

    def test_illegal_moves_are_mended_and_a_raise_is_a_total_for_the_hand(self):
        big, small = self.start()
        for bot, action in zip(
            (small, big, big, small, big, small, big, small),
            ("r1", "nonsense", "f", "r500", "r-7", "r", "r99999", "r20000"),
            strict=True,
        ):
            bot.plays(action)

        self.assertEqual(big.lines[-1].split(":")[3], "r200c/cr500r800c/r20000c/")

    def test_limit_raises_have_no_size_and_stop_at_the_cap(self):
        big, small = self.start(variant=Variant.FLHE)
        for bot in small, big, small, big, big:
            bot.plays("r")
        small.plays("f")

        self.assertEqual(big.lines[-1], "MATCHSTATE:0:0:rrrc/rf:AsAd|/2c7d9h")
        self.assertEqual(self.dealer.nets, [40, -40])

    def test_comments_old_states_and_answers_out_of_turn_are_ignored(self):
        big, small = self.start()
        old = small.lines[-1]
        big.plays("f")
        small.plays("c")
        big.plays("r300")
        small.wire.send(f"# thinking\r\n; hard\r\n{old}:f\r\n".encode())

        self.assertEqual(big.lines[-1], "MATCHSTATE:0:0:cr300:AsAd|")

    def test_a_bot_that_does_not_give_the_version_is_told_so(self):
        bot = Dealer("AsAd").bot(b"LOGIN USERNAME=ann\n")

        self.assertEqual(bot.lines, ["# The first line must be VERSION:2.0.0"])
        self.assertTrue(bot.wire.is_closed)

    def check_down(self, deck):
        """An ACPC bot shows first, against a text bot. Returns all that each of them was sent."""
        dealer = Dealer(f"{deck} {BOARD}")
        old, new = dealer.bot(), LineClient(dealer, TextFactory(dealer.room.service))
        new.must("LOGIN")
        new.must("JOIN_LOBBY ID=1")
        new.must("CALL")
        old.plays("c")
        for _ in range(3):
            old.plays("c")
            new.must("CHECK")
        return old.lines, new.must("WAIT_TURN")

    def test_an_acpc_bot_sees_the_hand_that_a_text_bot_mucks(self):
        lines, reply = self.check_down("AsAd Kh4c")

        self.assertEqual(lines[-1], "MATCHSTATE:0:0:cc/cc/cc/cc:AsAd|Kh4c/2c7d9h/Js/3s")
        self.assertNotIn("Kh4c", "".join(lines[:-1]))
        self.assertEqual([shown[:6] for shown in reply["PAST"].all("PAST_SHOWN")], ["0 AsAd"])


class TranscriptTests(SynchronousTestCase):
    """Given the cards and the answers from the competition's own dealer, send what it sent."""

    def replay(self, name, variant):
        if not SHARED.is_dir():
            raise SkipTest("../shared has the transcripts, which are not ours to ship")
        *lines, score = (SHARED / name).read_text().splitlines()
        sent = {who: [line[4:] for line in lines if line[:3] == f"{who} <"] for who in "AB"}
        last_states = [{line.split(":")[2]: line.split(":") for line in sent[who]} for who in "AB"]
        decks = []
        for hand, (*_, cards) in last_states[0].items():
            states = [each[hand] for each in last_states]
            holes = [state[4].split("/")[0].split("|")[int(state[1])] for state in states]
            decks.append("".join(holes + cards.split("/")[1:]))
        dealer = Dealer(*decks, variant=variant)
        bots = {who: dealer.bot() for who in "AB"}

        for line in lines:
            if line[2] == ">":
                bots[line[0]].wire.send(f"{line[4:]}\r\n".encode())

        self.assertEqual(len(decks), 40)
        for who, bot in bots.items():
            self.assertEqual(bot.wire.read(), "".join(f"{line}\r\n" for line in sent[who]).encode())
        self.assertEqual(score, "# SCORE:{}|{}:A|B".format(*dealer.nets))

    def test_no_limit(self):
        self.replay("transcript-nolimit.txt", Variant.NLHE)

    def test_limit(self):
        self.replay("transcript-limit.txt", Variant.FLHE)
