"""How a table moves and sounds, and that none of it gets in a player's way."""

from pokernet.room.play.pacing import AFTER_SHOWDOWN
from pokernet.rules.variants import Variant
from tests.browser import scenes
from tests.browser.browsers import PHONE, BrowserTestCase
from tests.browser.scenes import boxes, overlaps

# What Safari's bars leave of the same phone.
SHORT_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
MOTION = "document.getAnimations().filter((each) => each.constructor === Animation && !each.id)"
SEEK = f"(ms) => {MOTION}.forEach((each) => (each.currentTime = ms))"
LASTS = f"""Math.max(0, ...{MOTION}.map(
  (each) => (each.effect.getComputedTiming().endTime - each.currentTime) / each.playbackRate
))"""
NEAR_EACH_END = """(all) => all.flatMap((each) => each.getAnimations()).forEach(
  (each) => (each.currentTime = each.effect.getComputedTiming().endTime - 1)
)"""
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const all = AudioScheduledSourceNode.prototype;
  all.stop = new Proxy(all.stop, {
    apply: (stop, self, given) => (sounds++, stop.apply(self, given)),
  });
}"""
UNARMED_MS = 500
CARDS = {"type": "cards", "seat": 0, "cards": ["As", "Ah"]}


def lasts(tab):
    """The milliseconds of motion that are left, once the next frame has set it going."""
    tab.page.clock.run_for(20)
    return tab.page.evaluate(LASTS)


class MotionTests(BrowserTestCase):
    def at_a_full_table(self, device=PHONE):
        """Its animations stand still until a test moves them."""
        self.serve()
        tab = self.open(device=device).comes_in("ann")
        tab.makes_table(10)
        tab.animates_at(0)
        return tab

    def deals(self, tab, *events, catch_up=False):
        tab.is_told("play", catch_up=True, events=scenes.dealt(tab, Variant.NLHE)[:1])
        hand = scenes.dealt(tab, Variant.NLHE)[1]
        tab.is_told("play", catch_up=catch_up, events=[hand, CARDS, *events])
        return lasts(tab)

    def test_deal_gives_way_to_your_turn_to_a_catch_up_and_to_a_wish_for_stillness(self):
        tab = self.at_a_full_table()
        turn = {"type": "turn", "turn": 1, "seconds": 45, "call": 0}
        self.assertGreater(self.deals(tab, turn | {"seat": 3}), UNARMED_MS)
        self.assertLess(self.deals(tab, turn | {"seat": 0}), UNARMED_MS)
        self.assertTrue(tab.is_to_act)
        self.assertEqual(self.deals(tab, catch_up=True), 0)

        tab.page.emulate_media(reduced_motion="reduce")
        self.assertEqual(self.deals(tab), 0)
        scenes.big_bets(tab)
        scenes.side_pots(tab)
        self.assertEqual((lasts(tab), tab.texts(".moving")), (0, []))

    def test_each_pot_slides_to_its_winner_once_the_hands_are_turned(self):
        tab = self.at_a_full_table()
        scenes.big_bets(tab)
        lasts(tab)
        scenes.side_pots(tab)
        self.assertLess(lasts(tab), 1000 * AFTER_SHOWDOWN)
        caption = tab.page.locator("#caption")
        self.assertEqual(caption.evaluate("(it) => getComputedStyle(it).opacity"), "0")
        ranks = tab.page.locator(".seat:not(.yours) [data-card] b")
        self.assertEqual(ranks.filter(visible=True).count(), 0)

        tab.page.locator(".winnings").evaluate_all(NEAR_EACH_END)
        reached = overlaps(boxes(tab, ".winnings"), boxes(tab, ".name"))
        self.assertEqual([name for _, name in reached], ["Bartholomew", "cat", "cat", "dan"])

        tab.page.evaluate(SEEK, 1000 * AFTER_SHOWDOWN)
        tab.awaits(lambda: not tab.texts(".moving"))
        self.assertEqual(caption.evaluate("(it) => getComputedStyle(it).opacity"), "1")
        self.assertTrue(ranks.first.is_visible())

    def test_bigger_bet_is_a_bigger_pile_and_an_all_in_says_what_comes_next(self):
        tab = self.at_a_full_table()
        bets = [
            {"type": "acted", "seat": seat, "action": "raise", "chips": to, "bet": to, "stack": 0}
            for seat, to in enumerate((40_000, 400_000, 1_600_000, 9_999_999))
        ]
        self.deals(tab, *bets, catch_up=True)
        piles = tab.page.locator(".bet .pile").all()
        self.assertEqual([pile.locator(".column").count() for pile in piles], [1, 2, 3, 4])

        hands = [{"seat": seat, "cards": [f"{r}s", f"{r}h"]} for seat, r in enumerate("AKQJ")]
        tab.is_told("play", events=[{"type": "tabled", "hands": hands, "pots": [160_000]}])
        self.assertEqual(tab.texts("#caption b, #status"), ["4-way all-in", "Here comes the flop…"])

    def test_chips_and_a_low_clock_are_heard_unless_muted(self):
        tab = self.at_a_full_table()
        tab.page.evaluate(COUNT_SOUNDS)

        def is_heard(event, after=0):
            self.deals(tab, catch_up=True)
            before = tab.page.evaluate("sounds")
            tab.is_told("play", events=[event])
            tab.page.clock.run_for(50)
            if after:
                before = tab.page.evaluate("sounds")
                tab.page.clock.fast_forward(after * 1000)
                tab.page.clock.run_for(500)
            return tab.page.evaluate("sounds") > before

        bet = {"type": "acted", "seat": 3, "action": "bet", "chips": 9, "bet": 9, "stack": 9}
        turn = {"type": "turn", "seat": 0, "turn": 1, "seconds": 9, "call": 0}
        self.assertTrue(is_heard(bet))
        self.assertTrue(is_heard(turn, after=4))
        self.assertFalse(is_heard(turn | {"seat": 3}, after=4))
        tab.animates_at(100)
        tab.chooses("Turn the sound off")
        self.assertFalse(is_heard(bet))

    def test_short_phone_shows_every_card_bet_and_avatar_and_a_notice_leaves_the_felt_be(self):
        tab = self.at_a_full_table(SHORT_PHONE)
        scenes.big_bets(tab, scenes.OMAHA)
        sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        self.assertGreaterEqual(min(tab.page.locator("#seats .bet").evaluate_all(sizes)), 12)
        self.assertEqual(overlaps(boxes(tab, ".bet")), [])
        self.assertEqual(len(boxes(tab, "#seats .avatar")), 10)

        scenes.omaha_showdown(tab)
        tab.page.evaluate(SEEK, lasts(tab))
        cards = boxes(tab, ".hole .card")
        self.assertEqual(overlaps(cards, boxes(tab, "#table button, #next-blinds span")), [])

        tab.is_told("notice", text="From the next hand, the game is pot-limit Omaha")
        tab.sees("From the next hand", "#toasts")
        self.assertEqual(boxes(tab, ".hole .card"), cards)
        self.assertEqual(overlaps(boxes(tab, ".toast"), boxes(tab, "#table button")), [])
