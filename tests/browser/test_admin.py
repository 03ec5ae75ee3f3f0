"""An admin with only a phone."""

from pathlib import Path

from tests.storage.club import pokernet

from .browsers import PHONE, BrowserTestCase

PASSWORD = "open sesame"
MARKUP = "<img src=x>"


class AdminTests(BrowserTestCase):
    def setUp(self):
        super().setUp()
        self.serve()
        for action in "add", "promote":
            pokernet(
                "account", action, "Ann", f"--data={self.daemon.data}", stdin=PASSWORD.encode()
            )
        self.ann = ann = self.open(device=PHONE)
        ann.page.get_by_label("Your name").fill("ann")
        ann.clicks("Come in")
        ann.sees("give its password")
        ann.page.keyboard.type(PASSWORD)
        ann.clicks("Log in")
        ann.clicks("Admin")

    def test_member_is_invited_from_a_file_and_takes_over(self):
        ann, listed = self.ann, f"No;Name\r\n1;Zoë\r\n2;{MARKUP}\r\n3;Ann\r\n".encode("utf-8-sig")
        ann.clicks("Invite members")
        chosen = {"name": "club.csv", "mimeType": "text/csv", "buffer": listed}
        typed = ann.page.get_by_label("A name, or a list")
        typed.fill("Kim")
        ann.page.get_by_label("Or a file").set_input_files(chosen | {"buffer": b"Zo\xeb"})
        ann.sees("not UTF-8", "dialog")
        self.assertEqual(typed.input_value(), "Kim")
        ann.page.get_by_label("Or a file").set_input_files(chosen)
        ann.clicks("Read the list")
        ann.sees("under 'Name' on line 1")
        self.assertEqual(ann.texts(".admin-names li"), ["Zoë", MARKUP, "Ann"])
        ann.clicks("Invite 3")
        ann.sees("Already members: Ann.")
        link = ann.page.get_by_label("Link for Zoë", exact=True).input_value()
        ann.page.keyboard.press("Escape")
        ann.page.get_by_label("Link for Zoë", exact=True).wait_for(state="detached")

        zoe = self.open(f"{self.url}#{link.split('#')[1]}", PHONE)
        zoe.sees("Choose a password")
        zoe.page.keyboard.type(PASSWORD)
        zoe.page.keyboard.press("Enter")
        zoe.sees("Pull up a chair")
        for step in "Manage Zoë", "Make an admin", "Promote":
            ann.clicks(step)
        for step in "Admin", "Manage Ann", "Demote":
            zoe.clicks(step)
        zoe.sees("Demote Ann?")
        zoe.clicks("Demote")
        ann.sees("You are no longer an admin")
        self.assertTrue(ann.page.locator("#admin").is_hidden())

    def test_table_is_paused_and_closed_and_a_player_banned(self):
        ann, bob = self.ann, self.open(device=PHONE)
        bob.comes_in("bob")
        bob.clicks("Play against computers")
        bob.awaits(lambda: bob.events("hand"))
        for step in "Tables", "Pause bob":
            ann.clicks(step)
        ann.sees("paused", "#admin")
        ann.clicks("Close bob")
        ann.clicks("Close the table")
        bob.sees("Pull up a chair")

        for step in "Online", "Ban bob":
            ann.clicks(step)
        ann.page.get_by_label("Reason").fill(MARKUP)
        ann.page.keyboard.press("Enter")
        bob.sees(f"banned: {MARKUP}")
        ann.sees(MARKUP, "#admin")

        ann.clicks("Results")
        with ann.page.expect_download() as download:
            ann.clicks("Download the standings")
        self.assertIn("rank,name,points", Path(download.value.path()).read_text())
