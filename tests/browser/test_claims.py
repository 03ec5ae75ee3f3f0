"""A phone that dies in a tournament."""

from tests.browser.browsers import PHONE, BrowserTestCase


class ClaimTests(BrowserTestCase):
    def claims(self, link, name):
        phone = self.open(link, PHONE)
        phone.page.get_by_label("Your name").fill(name)
        phone.clicks("Come in")
        phone.page.get_by_role("button", name="That's me: claim my seat").dblclick()
        return phone

    def folds_until_seated(self, tab, bot):
        def is_seated():
            bot.ask("FOLD")
            return tab.page.locator(".yours .card[data-card]").count()

        tab.awaits(is_seated)

    def test_the_organiser_agrees_to_a_new_phone_and_the_old_one_takes_the_seat_back(self):
        self.serve("--pace=0")
        organiser = self.open().comes_in("olga")
        organiser.clicks("Plan a tournament")
        organiser.clicks("Open registration")
        link = organiser.page.get_by_label("Registration link", exact=True).input_value()
        old = self.open(link, PHONE).comes_in("ann")
        old.clicks("Register")
        bot = self.text_player("bob")
        bot.must(f"JOIN_TOURNAMENT ID=1 KEY={link.rpartition('key=')[2]}")
        old.sees("You are registered")
        organiser.clicks("Start now")
        self.assertEqual(len(old.cards), 2)
        # So that the hand is for the other player to end.
        if old.is_to_act:
            old.page.locator("#raise").click()
        bot.must("WAIT_TURN")
        old.page.goto("about:blank")

        new = self.claims(link, "ann")
        new.sees("You have asked for ann's seat")
        new.page.reload()
        new.sees("You have asked for ann's seat")
        organiser.sees("claims to be ann, on a new device")
        organiser.clicks("Approve")
        new.sees("You get the seat after this hand")
        self.assertEqual(new.events("cards"), [])
        self.folds_until_seated(new, bot)
        organiser.sees("claimed from ann, as olga agreed", "#counts")

        old.page.goto(link)
        old.sees("Your seat has moved to a new login, as olga agreed")
        old.clicks("Take it back")
        old.sees("You get the seat after this hand")
        if new.is_to_act:
            new.page.locator("#fold").click()
        self.folds_until_seated(old, bot)
        new.sees("seat has gone back")
