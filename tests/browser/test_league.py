"""An admin with only a phone makes a league, holds a night and puts its points right."""

from tests.browser.browsers import PHONE, BrowserTestCase
from tests.storage.club import PASSWORD, pokernet
from tests.text_client import TextClient


class LeagueTests(BrowserTestCase):
    def member(self, name):
        client = TextClient(self.daemon.ports["text"])
        self.addCleanup(client.close)
        client.must(f"REGISTER USERNAME='{name}' PASSWORD='{PASSWORD}'")
        return client

    def logs_in(self, name):
        tab = self.open(device=PHONE)
        tab.page.get_by_label("Your name").fill(name)
        tab.clicks("Come in")
        tab.sees("give its password")
        tab.page.keyboard.type(PASSWORD)
        tab.clicks("Log in")
        tab.page.locator("#login").wait_for(state="hidden")
        return tab

    def answers(self, tab, verb, **fields):
        dialog = tab.page.locator("dialog")
        for name, text in fields.items():
            control = dialog.locator(f"[name={name}]")
            is_menu = control.evaluate("element => element.tagName") == "SELECT"
            (control.select_option if is_menu else control.fill)(text)
        dialog.get_by_role("button", name=verb, exact=True).click()
        dialog.wait_for(state="hidden")

    def play_out(self, tab, members, number):
        """Gives the winner's name."""

        def winner():
            for member in members:
                member.ask("ALL_IN")
            seen = members[0].must(f"GET_TOURNAMENT ID={number}")
            return seen["STATUS"] == "FINISHED" and seen["WINNER_NAME"]

        tab.awaits(winner)
        return winner()

    def copied(self, tab, within):
        tab.page.locator(within).get_by_role("button", name="Copy for the chat").click()
        return tab.page.locator(f"{within} textarea").input_value().splitlines()

    def test_a_season(self):
        self.serve("--pace=0")
        self.member("olga").close()
        self.assertEqual(pokernet("account", "promote", "olga", "--data", self.daemon.data)[0], 0)
        members = [self.member(name) for name in ("ann", "<b>bob</b>")]
        olga = self.logs_in("olga")
        olga.clicks("Make a league")
        terms = {"points": "listed", "list": "100, 70", "until": "2099-05-31"}
        self.answers(olga, "Make it", name="Spring", **terms)
        olga.sees("Until 31 May 2099 · By place: 100, 70", "#league")

        olga.clicks("Plan a night")
        olga.page.locator("dialog").get_by_text("Late entry, rebuys").click()
        self.answers(olga, "Open registration", name="Friday", late_levels="0", private="false")
        olga.sees("League: Spring", "#tournament-facts")
        for league in "", "Spring":
            olga.clicks("Change it")
            self.answers(olga, "Save, and tell the entrants", league=league)
            self.assertEqual("League" in olga.texts("#tournament-facts")[0], bool(league))
        for member in members:
            member.must("JOIN_TOURNAMENT ID=1")
        olga.clicks("Start now")
        winner = self.play_out(olga, members, 1)
        (loser,) = {"ann", "<b>bob</b>"} - {winner}
        self.assertEqual(self.copied(olga, "#tournament")[:2], ["Friday", f"1st {winner} wins 40"])
        olga.page.locator("#close-tournament").click()
        olga.clicks("Results: Friday")
        self.assertEqual(self.copied(olga, "dialog")[1:], [f"1st {winner} 100", f"2nd {loser} 70"])
        olga.clicks("Close")

        olga.clicks("Change the league")
        self.answers(olga, "Save and rescore", name="Summer", points="sqrt", knockout="0.5")
        olga.clicks("Adjust points")
        self.answers(olga, "Adjust", name=winner, sign="-", points="1", reason="Came late")
        olga.sees("Came late (olga,", "#league-adjustments")
        table = ["Summer: the table", f"1st {loser} 1.00", f"2nd {winner} 0.91"]
        self.assertEqual(self.copied(olga, "#league-table"), table)
        self.assertEqual(olga.page.locator("#league .chart path:not(.zero)").count(), 2)
        with olga.page.expect_download() as download:
            olga.clicks("Download the table")
        self.assertIn(f"{winner},0.91,1,1,1", download.value.path().read_text())

        olga.clicks("Take a night out")
        self.answers(olga, "Take it out")
        olga.page.locator("#league-nights").wait_for(state="hidden")
        olga.clicks("Put a tournament in")
        self.answers(olga, "Put it in")
        olga.page.reload()
        olga.sees(f"Won by {winner}", "#league-nights")

        members[0].close()
        ann = self.logs_in("ann")
        ann.clicks("Open Summer")
        ann.sees("Came late", "#league")
        self.assertFalse(ann.page.locator("#league-running").is_visible())

        self.assertEqual(
            pokernet("account", "remove", "--yes", "ann", "--data", self.daemon.data)[0], 0
        )
        ann.sees("Your account has been removed")
        self.member("Ann")
        olga.clicks("Give a row back")
        self.answers(olga, "Save", name="ann")
        olga.page.locator("#league-table").get_by_text("Ann", exact=True).wait_for()
