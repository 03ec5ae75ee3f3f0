"""WebKit, which is the engine of Safari and so of the page on an iPhone."""

from tests.browser.browsers import BrowserTestCase
from tests.browser.webkit import ENTER, WebKit, until

FELT_IN_EM = """() => {
  const stage = document.getElementById("stage");
  return stage.clientWidth / parseFloat(getComputedStyle(stage).fontSize);
}"""


class WebKitTests(BrowserTestCase):
    def test_game_is_played_by_keyboard_through_a_reload_and_replayed_by_mouse(self):
        self.serve("--pace=0")
        ann, bob = self.enterContext(WebKit()), self.text_player("bob")
        table = bob.must("CREATE_LOBBY SEATS=2")["LOBBY_ID"]
        bob.must(f"JOIN_LOBBY ID={table}")
        ann.visits(self.url)
        ann.awaits("[name=name]:focus")
        ann.presses(*"ann", ENTER)
        ann.tabs_to("Join")
        ann.presses(ENTER)

        def plays_until(selector, key):
            def has_come():
                bob.ask("ALL_IN")
                if ann.find("#call"):
                    ann.presses(key)
                return ann.find(selector)

            until(has_come)

        ann.awaits(".acting .pod")
        cards = ann.texts(".yours [data-card]")
        self.assertEqual((len(cards), ann.errors), (2, []))
        ann.reloads()
        ann.awaits(".acting .pod")
        self.assertEqual(ann.texts(".yours [data-card]"), cards)

        # This has the same fault as the browser's own zoom, which WebDriver cannot set.
        ann.evaluate("() => (document.body.style.zoom = 1.25)")
        until(lambda: ann.evaluate(FELT_IN_EM) > 67)
        ann.evaluate("() => (document.body.style.zoom = 1)")

        plays_until("#deal-mark[data-verdict=yours]", "f")
        plays_until(".places", "c")
        self.assertEqual(sorted(ann.texts(".places bdi")), ["ann", "bob"])
        ann.clicks("Last hand")
        ann.clicks("", "#replay-last")
        ann.awaits("#replay-words", "wins")
        self.assertEqual(len(ann.texts("#replay-board [data-card]")), 5)
        self.assertEqual(ann.errors, [])
