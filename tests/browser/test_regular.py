"""Two nights of a regular game in cents, with a restart between them."""

from tests.browser.browsers import PHONE, BrowserTestCase

# As a week does. The browser keeps all else.
FORGET_TOKEN = '[localStorage, sessionStorage].map((area) => area.removeItem("pokernet / token"))'
PASSWORD = "a long password"
# The server refuses a request of a type that it does not know.
SPOIL_THE_LIST = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text.replace("regular_games", "spoilt"));
  };
}"""


class RegularGameTests(BrowserTestCase):
    def answers(self, tab, verb, **fields):
        dialog = tab.page.locator("dialog")
        for name, text in fields.items():
            dialog.locator(f"[name={name}]").fill(text)
        dialog.get_by_role("button", name=verb).click()

    def sits(self, tab, chips):
        tab.clicks("Take a seat")
        self.answers(tab, "Sit down", amount=chips)
        tab.page.locator("dialog").wait_for(state="hidden")

    def last_hand(self, host, guest, loser, chips):
        """Both put in this much, and the loser folds on the flop."""
        host.clicks("Start")
        host.awaits(lambda: host.is_to_act or guest.is_to_act)
        host.chooses("End the game")
        host.clicks("End it for everyone")
        # Nothing can be typed behind a dialog.
        host.page.locator("dialog").wait_for(state="hidden")
        button, blind = (host, guest) if host.is_to_act else (guest, host)
        button.page.locator("#moves input[inputmode]").fill(chips)
        button.page.locator("#raise").click()
        blind.page.locator("#call").click()
        blind.page.locator("#call", has_text="Check").wait_for()
        if loser is blind:
            blind.page.locator("#call").click()
        (button if loser is blind else blind).goes_all_in()
        loser.page.locator("#fold").click()
        for tab in host, guest:
            tab.sees("Who pays whom", "dialog")

    def owed(self, tab):
        return [
            " ".join(each.removesuffix("Tick off").split())
            for each in tab.texts("#tab .payments li")
        ]

    def test_two_nights(self):
        self.serve("--pace", "0")
        ann = self.open(device=PHONE).comes_in("ann")
        ann.opens_table_form()
        ann.page.locator("dialog").get_by_label("Format").select_option("cash")
        ann.page.locator("dialog").get_by_label("regular game").select_option("Yes")
        self.answers(ann, "Make the table", name="Thursdays", small_blind="0.25", own_buy_in="40")
        ann.sees("Register your name first")
        self.answers(ann, "Save", password=PASSWORD)
        ann.sees("has made this a regular game")
        link = ann.page.get_by_role("textbox", name="Invite link", exact=True).input_value()
        bob = self.open(link, PHONE).comes_in("bob")
        self.sits(bob, "50")
        self.last_hand(ann, bob, loser=bob, chips="7.50")
        self.answers(bob, "Copy for the chat")
        heading, *lines = bob.page.locator("dialog textarea").input_value().splitlines()
        self.assertTrue(heading.startswith("Thursdays, "), heading)
        self.assertEqual(lines, ["ann +7.50", "bob -7.50", "", "bob pays ann 7.50"])
        self.assertEqual(bob.page.get_by_role("button", name="Merge").count(), 0)
        self.answers(ann, "Merge two people")
        ann.page.get_by_label("This row").select_option(label="bob")
        ann.page.get_by_label("Is the same person as").select_option(label="ann")
        ann.clicks("Merge them")
        ann.sees("Nobody owes anything", "dialog")
        self.answers(ann, "Undo")
        ann.sees("bob pays ann", "dialog")
        ann.clicks("Close")

        # Between nights. Somebody else comes as bob, or is it his new phone?
        bob.page.evaluate(FORGET_TOKEN)
        bob.page.goto("about:blank")
        self.daemon.kill()
        self.daemon.start()
        other = self.open(link, PHONE).comes_in("bob")
        other.sees("No night is open")
        self.assertNotIn("7.50", other.page.locator("body").inner_text())
        ann.page.reload()
        ann.forgives("ERR_CONNECTION_REFUSED")
        ann.sees("You would sit down with 40.00")
        ann.clicks("Open the next night")
        same = ann.page.get_by_role("textbox", name="Invite link", exact=True).input_value()
        self.assertEqual(same, link)
        other.context.clock.fast_forward(10_000)
        other.clicks("Go to the table")
        self.sits(other, "20")
        self.last_hand(ann, other, loser=ann, chips="2.25")
        ann.clicks("Close")
        ann.sees("2 nights")
        self.assertEqual(self.owed(ann), ["bob pays ann 5.25", "bob pays bob (2) 2.25"])

        ann.page.locator("#tab .banner").get_by_role("button", name="Merge").click()
        ann.clicks("Merge them")
        ann.sees("bob (2) was merged into bob")
        self.assertEqual(ann.texts(".nets tbody tr")[1], "bob-5.25+2.25-7.50")
        other.context.close()

        bob.page.goto(link)
        bob.comes_in("bob").sees("2 nights")
        self.assertEqual(bob.texts("#tab .payments li"), ["bob pays ann 5.25"])
        ann.clicks("Tick off")
        self.answers(ann, "It is paid", amount="5")
        ann.sees("bob paid ann 5.00")
        self.assertEqual(self.owed(ann), ["bob pays ann 0.25"])
        ann.page.locator("#tab .record li", has_text="bob (2)").get_by_role("button").click()
        ann.sees("bob pays bob (2)")
        self.assertEqual(self.owed(ann), ["bob pays bob (2) 2.25", "bob pays ann 0.25"])

        ann.page.evaluate(SPOIL_THE_LIST)
        ann.heard.clear()
        ann.clicks("Back")
        ann.awaits(lambda: any(each["type"] == "refused" for each in ann.heard))
        ann.clicks("The tab")
