"""A host who has a say, and friends who change phones."""

from tests.browser.browsers import PHONE, BrowserTestCase
from tests.browser.scenes import boxes, overlaps


class SayTests(BrowserTestCase):
    def submits(self, tab, verb, **typed):
        form = tab.page.locator("dialog")
        for name, text in typed.items():
            control = form.locator(f"[name={name}]")
            is_menu = control.evaluate("(control) => control.tagName") == "SELECT"
            control.select_option(label=text) if is_menu else control.fill(text)
        form.get_by_role("button", name=verb).click()
        form.wait_for(state="hidden")

    def test_an_evening(self):
        self.serve("--pace", "0")
        ann = self.open(device=PHONE).comes_in("ann")
        ann.opens_table_form()
        typed = {"small_blind": "0.25", "approval": "Yes", "turn_seconds": "600"}
        self.submits(ann, "Make the table", format="Cash", **typed)
        link = ann.page.get_by_role("textbox", name="Invite link", exact=True).input_value()
        self.assertNotIn("ann", self.text_player("eve").must("GET_LOBBY_LIST").text)

        bob = self.open(link, PHONE).comes_in("bob")
        bob.clicks("Take a seat")
        self.submits(bob, "Sit down", amount="40")
        # A dialog that closes steps back in the history, which would abort a reload.
        bob.awaits(lambda: "(dialog)" not in bob.page.evaluate("history.state.entries"))
        bob.page.reload()
        bob.sees("You have asked the host to sit down with 40.00")
        ann.sees("bob asks to sit down with 40.00")
        ann.clicks("Approve")
        bob.sees("Waiting for the host to start")
        ann.chooses("Correct a stack")
        self.submits(ann, "Correct it", player="bob", sign="Take away", amount="10")
        bob.sees("ann takes 10.00 from bob's stack")
        ann.clicks("Start")
        cards = bob.cards

        bob.chooses("Continue on another device")
        moving = bob.page.get_by_role("textbox", name="Your link", exact=True).input_value()
        tablet = self.open(moving, PHONE)
        tablet.clicks("Continue here")
        self.assertEqual(tablet.cards, cards)
        bob.sees("on another device")

        # The request stands above the table, whoever's turn it is.
        ann.awaits(lambda: ann.is_to_act or tablet.is_to_act)
        if tablet.is_to_act:
            tablet.page.locator("#raise").click()
        ann.awaits_turn()
        tablet.page.goto("about:blank")
        ann.sees("Offline", "#seats")
        phone = self.open(link, PHONE)
        phone.page.get_by_label("Your name").fill("bob")
        phone.clicks("Come in")
        phone.clicks("That's me: claim my seat")
        ann.sees("claims to be bob, on a new device")
        self.assertEqual(overlaps(boxes(ann, ".request"), boxes(ann, "#moves, .pod, .card")), [])
        ann.clicks("Approve")
        phone.sees("You get the seat after this hand")
        self.assertEqual(phone.events("cards"), [])
        ann.page.locator("#fold").click()
        self.assertEqual(len(phone.cards), 2)

        phone.clicks("Ledger")
        phone.sees("bob's seat was claimed", "dialog")
        phone.sees("bob's stack was corrected by -10.00", "dialog")
        self.assertEqual(sorted(phone.texts("dialog details tbody bdi")), ["ann", "bob"])

        tablet.page.goto(link)
        tablet.sees("Your seat has moved to a new login, as ann agreed")
        tablet.clicks("Take it back")
        tablet.sees("You get the seat after this hand")
        phone.clicks("Close")
        folder = ann if ann.is_to_act else phone
        folder.awaits_turn()
        folder.page.locator("#fold").click()
        self.assertEqual(len(tablet.cards), 2)

        ann.page.locator("#open-people").click()
        ann.clicks("Remove bob")
        ann.sees("The invite link changes", "dialog")
        ann.clicks("Remove and change the link")
        ann.awaits(lambda: any(each["type"] == "link_renewed" for each in ann.heard))
