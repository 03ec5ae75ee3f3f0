"""What a club's admin does on a phone when something goes wrong."""

from pathlib import Path

from tests.browser.browsers import PHONE, BrowserTestCase
from tests.storage.club import PASSWORD, pokernet
from tests.text_client import TextClient

# All before the reply can come.
SEND_AND_OPEN_ANOTHER = """(next) => {
  document.querySelector("dialog form").requestSubmit();
  document.querySelector("dialog").close();
  next.click();
}"""


class TroubleTests(BrowserTestCase):
    def setUp(self):
        super().setUp()
        self.serve("--login=members", "--pace=0")
        for name in "olga", "ann", "bob":
            self.command("account", "add", name)
        self.command("account", "promote", "olga")
        self.olga = self.logs_in("olga")

    def command(self, *words):
        outcome = pokernet(*words, "--data", self.daemon.data, stdin=PASSWORD.encode())
        self.assertEqual(outcome.status, 0, outcome.errors)
        return outcome.output

    def logs_in(self, name):
        tab = self.open(device=PHONE)
        tab.page.get_by_label("Your name").fill(name)
        tab.page.locator("#login [name=password]").fill(PASSWORD)
        tab.page.keyboard.press("Enter")
        tab.page.locator("#login").wait_for(state="hidden")
        return tab

    def on_text(self, name):
        client = TextClient(self.daemon.ports["text"])
        self.addCleanup(client.close)
        client.must(f"LOGIN USERNAME={name} PASSWORD='{PASSWORD}'")
        return client

    def taps(self, *names):
        for name in names:
            self.olga.page.get_by_role("button", name=name, exact=True).click()

    def types(self, label, text):
        self.olga.page.locator("dialog").get_by_label(label).fill(text)
        self.olga.page.keyboard.press("Enter")
        self.olga.page.locator("dialog").wait_for(state="hidden")

    def test_a_slow_reply_leaves_open_the_dialog_that_has_taken_its_forms_place(self):
        page = self.olga.page
        self.taps("Admin", "Online", "Announce")
        page.get_by_label("Everyone who is on").fill("Pizza is here")
        ban = page.get_by_role("button", name="Ban someone", include_hidden=True).element_handle()
        ban.evaluate(SEND_AND_OPEN_ANOTHER)
        self.olga.awaits(lambda: not ban.evaluate("(it) => it.isConnected"))
        self.assertTrue(page.get_by_label("Name or address").is_visible())

    def test_a_member_is_told_kicked_banned_renamed_reset_and_removed(self):
        olga, ann = self.olga, self.logs_in("ann")
        self.taps("Admin", "Online", "Announce")
        self.types("Everyone who is on", "Pizza is here")
        ann.sees("Pizza is here")
        self.taps("Kick ann", "Kick")
        ann.sees("You were kicked")

        self.taps("Ban someone")
        self.types("Name or address", "ann")
        self.taps("Unban ann")
        olga.sees("None.", "#admin")

        self.taps("Members", "Manage ann", "Rename")
        self.types("New name", "anna")
        self.taps("Manage anna", "Reset password", "Make the link")
        link = olga.page.get_by_label("Link for anna", exact=True).input_value()
        olga.page.keyboard.press("Escape")
        anna = self.open(f"{self.url}#{link.split('#')[1]}", PHONE)
        anna.sees("Choose a password")
        anna.page.keyboard.type("a new secret")
        anna.page.keyboard.press("Enter")
        anna.sees("Pull up a chair")

        self.taps("Manage anna", "Remove", "Remove for good")
        anna.sees("Your account has been removed")
        olga.sees("Members: 2", "#admin")

    def test_a_night_is_voided_and_restored_and_the_next_is_cancelled(self):
        olga, members = self.olga, [self.on_text(name) for name in ("ann", "bob")]
        members[0].must("CREATE_TOURNAMENT NAME=Friday BUY_IN=20 BOUNTY=5")
        for member in members:
            member.must("JOIN_TOURNAMENT ID=1")
        members[0].must("START_TOURNAMENT ID=1")

        def is_won():
            for member in members:
                member.ask("ALL_IN")
            return members[0].must("GET_TOURNAMENT ID=1")["STATUS"] == "FINISHED"

        olga.awaits(is_won)
        self.taps("Admin", "Results")
        with olga.page.expect_download() as download:
            self.taps("CSV Friday")
        self.assertRegex(Path(download.value.path()).read_text(), r"\n1,\w+,40,1,0,0,10\n")
        self.taps("Void Friday", "Void the game")
        olga.sees("Void · Game 1", "#admin")
        self.assertNotIn("ann", self.command("standings"))
        self.taps("Restore Friday")
        olga.page.get_by_role("button", name="Void Friday").wait_for()
        self.assertIn("ann", self.command("standings"))

        members[0].must("CREATE_TOURNAMENT NAME=Saturday")
        self.taps("Tables", "Cancel Saturday", "Cancel the tournament")
        olga.page.locator("#admin").get_by_text("Saturday").wait_for(state="hidden")
        self.assertEqual(members[0].must("GET_TOURNAMENT ID=2")["STATUS"], "CANCELLED")
