"""Account holders at the login form, and members who come by a one-time link."""

import json

from tests.storage.club import pokernet

from .browsers import PHONE, BrowserTestCase

PASSWORD = "open sesame"


class AccountTests(BrowserTestCase):
    def account(self, *arguments):
        data = f"--data={self.daemon.data}"
        outcome = pokernet("account", *arguments, data, stdin=PASSWORD.encode())
        self.assertEqual(outcome.status, 0, outcome.errors)
        return outcome.output

    def test_account_holder_is_asked_for_the_password_and_may_stay_logged_in(self):
        self.serve()
        self.account("add", "Ann")
        tab = self.open()
        tab.page.get_by_label("Your name").fill("ann")
        tab.clicks("Come in")
        tab.sees("give its password")
        tab.page.keyboard.type(PASSWORD)
        tab.page.get_by_label("Stay logged in for 30 days").check()
        tab.clicks("Log in")
        tab.sees("Pull up a chair")
        tab.awaits(lambda: any("device" in message for message in tab.heard))
        (device,) = [message["device"] for message in tab.heard if "device" in message]

        # A login from elsewhere revokes the tab's token, as ten minutes away would.
        self.text_player(f"ann PASSWORD='{PASSWORD}'")
        tab.page.reload()
        tab.sees("Pull up a chair")

        tab.clicks("Your account")
        tab.clicks("Log out")
        tab.sees("Just play")
        self.assertEqual(tab.sent[-1]["device"], device)
        tab.page.reload()
        tab.sees("Just play")

    def test_a_browser_that_was_left_asks_who_is_there_and_the_same_name_is_the_same_player(self):
        def later(tab):
            tab.page.close()
            tab.context.clock.fast_forward("11:00")
            return self.open(beside=tab)

        def login_of(tab):
            tab.awaits(lambda: any(each["type"] == "session" for each in tab.heard))
            return next(each["token"] for each in tab.heard if each["type"] == "session")

        self.serve()
        ann = self.open().comes_in("ann")
        token = login_of(ann)
        again = later(ann).comes_in("Ann")
        self.assertEqual(login_of(again), token)
        self.assertNotEqual(login_of(later(again).comes_in("bob")), token)

    def test_member_sets_a_password_at_a_link_that_then_is_spent(self):
        self.serve("--login=members")
        (invited,) = json.loads(self.account("invite", "Zoë", "--json", f"--url={self.url}"))
        tab = self.open(invited["link"], PHONE)
        tab.sees("Choose a password")
        self.assertEqual(tab.page.get_by_label("Your name").input_value(), "Zoë")
        for password, outcome in ("short", "needs at least 8"), ("₹upee1234", "cannot send"):
            tab.page.get_by_label("Password", exact=True).fill(password)
            tab.clicks("Set my password")
            tab.sees(outcome)
        tab.sees("Pull up a chair")
        self.assertEqual(tab.page.url, self.url)

        tab.page.goto(invited["link"])
        tab.sees("has been used or has expired")
