"""A weekly night with bounties and a deal, on phones."""

from pathlib import Path

from tests.browser.browsers import PHONE, BrowserTestCase

IN_TOKYO = PHONE | {"timezone_id": "Asia/Tokyo"}
IN_THREE_DAYS = "new Date(Date.now() + (72 + 9) * 3600e3).toISOString().slice(0, 10)"


class ClubNightTests(BrowserTestCase):
    def test_a_weekly_night_is_moved_played_to_a_deal_and_comes_round_again(self):
        self.serve("--pace=0")
        olga = self.open(device=IN_TOKYO).comes_in("olga")
        day, form = olga.page.evaluate(IN_THREE_DAYS), olga.page.locator("dialog")
        olga.clicks("Plan a tournament")
        form.get_by_label("Starts at").fill(f"{day}T19:30")
        form.get_by_label("Repeat").select_option("weekly")
        form.get_by_label("Bounty").fill("5")
        form.get_by_label("Starting chips").fill("3000")
        form.get_by_label("Start from").select_option("turbo")
        form.get_by_text("Late entry, rebuys").click()
        form.get_by_label("Levels of late entry").fill("0")
        form.get_by_label("Password", exact=True).fill("sesame")
        olga.clicks("Open registration")
        link = olga.page.get_by_label("Registration link", exact=True).input_value()
        olga.clicks("Register")
        ann = self.open(link, IN_TOKYO).comes_in("ann")
        ann.sees("You get 3,000 chips for 25")
        ann.clicks("Register")
        ann.sees("You are registered")
        ann.page.goto("about:blank")

        olga.clicks("Change it")
        form.get_by_label("Starts at").fill(f"{day}T20:00")
        olga.clicks("Save, and tell")
        olga.sees("20:00", "#clock-blinds")
        olga.clicks("OK")
        ann.page.go_back()
        ann.animates_at(100)
        ann.sees("has changed: the start. It starts on", "#toasts")
        ann.clicks("OK")
        with ann.page.expect_download() as download:
            ann.clicks("Add to calendar")
        self.assertIn(
            f"DTSTART:{day.replace('-', '')}T110000Z", Path(download.value.path()).read_text()
        )

        ann.clicks("Lobby")
        ann.sees("You are registered", "#tournaments")
        row = ann.page.locator("#tournaments button").element_handle()
        ann.says("Good luck", "lobby")
        ann.sees("Good luck")
        self.assertTrue(row.evaluate("(it) => it.isConnected"))
        ann.makes_table(2)
        self.text_player("bob").must("JOIN_LOBBY ID=1")
        self.assertEqual(len(ann.cards), 2)
        olga.clicks("Start early")
        olga.clicks("Start now")
        ann.sees("is dealing you in", ".seat-waiting")
        ann.clicks("Go to my seat")
        ann.clicks("Leave the game")
        ann.sees("olga", "#seats")
        ann.page.locator(".seat-waiting").wait_for(state="hidden")

        olga.awaits_turn()
        olga.chooses("Tournament clock")
        olga.sees("Entry has closed", "#clock-next")
        olga.clicks("Go to your seat")
        olga.chooses("Propose a deal")
        form.get_by_role("button", name="Propose").click()
        olga.awaits(lambda: self.folds_if_asked(olga, ann) or form.get_by_text("It needs").count())
        ann.page.get_by_role("button", name="Accept").focus()
        olga.clicks("Accept")
        ann.sees("accepts", "dialog")
        self.assertIn("Accept", ann.texts(":focus")[0])
        ann.clicks("Accept")
        olga.sees("After a deal")
        olga.sees("5 in bounties", "#tournament-own")

        olga.clicks("Plan another like it")
        self.assertEqual(form.get_by_label("Keep its password").input_value(), "yes")
        self.assertTrue(form.get_by_label("Starts at").input_value().endswith("T20:00"))
        olga.clicks("Open registration")
        olga.sees("Starts in")
        locked = self.text_player("dan").must("GET_TOURNAMENT ID=4 PASSWORD=sesame")
        self.assertEqual(locked["HAS_PASSWORD"], "true")
        cat = self.open(link, IN_TOKYO).comes_in("cat")
        cat.sees("19:30", "#clock-blinds")

    def folds_if_asked(self, *tabs):
        for tab in tabs:
            if tab.is_to_act:
                tab.page.evaluate("document.querySelector('#fold').click()")
