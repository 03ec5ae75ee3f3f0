"""The operator's commands, through the admin API, on the real room."""

import json
from argparse import ArgumentParser
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from pokernet.admin.api import AdminAPI
from pokernet.admin.client import AdminClient
from pokernet.cli.operate import add_commands, perform
from pokernet.errors import CommandError
from pokernet.room.basics.refusals import Reason
from pokernet.room.events import Announcement
from pokernet.room.lobby.tournament_plans import TournamentPlan
from pokernet.room.people.credentials import Password
from tests.admin.web import Browser
from tests.room.people import TURN_SECONDS, Person, RoomTestCase

DAY = 24 * 3600


class Client(AdminClient):
    """Reaches the API in memory. Each time that it sleeps, the next of ``meanwhile`` happens."""

    def __init__(self, browser, meanwhile):
        super().__init__(Path("club"))
        self.browser = browser
        self.meanwhile = meanwhile
        self.now = browser.server.clock.seconds

    def exchange(self, method, name, body):
        return self.browser.fetch(method, f"/{name}", data=body.encode())

    def sleep(self, seconds):
        self.meanwhile.pop(0)()
        self.browser.server.advance(seconds)


class OperatorTestCase(RoomTestCase):
    def setUp(self):
        super().setUp()
        self.stderr = self.enterContext(redirect_stderr(StringIO()))
        self.serve()

    def serve(self):
        api = AdminAPI(self.service, lambda: [("text", "127.0.0.1:7236")])
        self.browser = Browser(self.server, api.app.resource())

    def types(self, *words, meanwhile=()):
        parser = ArgumentParser()
        add_commands(parser.add_subparsers())
        client = Client(self.browser, list(meanwhile))
        said = perform(client, parser.parse_args(words))
        self.assertEqual(client.meanwhile, [], "The command did not wait")
        return said

    def complaint(self, *words, meanwhile=()):
        return str(self.assertRaises(CommandError, self.types, *words, meanwhile=meanwhile))

    def rows(self, command):
        return [line.split() for line in self.types(command).splitlines()[2:]]

    def wait(self, seconds):
        self.server.advance(seconds)
        self.browser.settle()


class ReportTests(OperatorTestCase):
    def test_status(self):
        self.seat(*self.people("ann bob"))
        self.wait(30)

        self.assertEqual(
            [" ".join(line.split()) for line in self.types("status").splitlines()],
            [
                "State running",
                f"Version {json.loads(self.types('status', '--json'))['version']}",
                "Up for 0:00:30",
                "Login open",
                "Players 2",
                "Connections 2 test",
                "Tables 1, with 1 game under way",
                "Tournaments 0 unfinished",
                "Listener text 127.0.0.1:7236",
            ],
        )

    def test_status_leads_with_failing_storage(self):
        self.server.set_disk_full(True)
        self.person("ann")

        self.assertIn("STORAGE IS FAILING", self.types("status").splitlines()[0])

    def test_players_include_one_who_has_dropped_but_still_has_a_seat(self):
        ann, bob, _ = self.people("ann bob 1e5")
        self.seat(ann, bob)
        bob.drops()

        self.assertEqual(
            self.rows("players"),
            [
                ["ann", "nick", "test", "192.0.2.1", "1"],
                ["bob", "nick", "(away)", "192.0.2.1", "1"],
                ["1e5", "nick", "test", "192.0.2.1"],
            ],
        )

    def test_tables_show_no_secret(self):
        self.seat(*self.people("ann bob"), name="Friday", password="hush")

        self.assertEqual(
            self.rows("tables"), [["1", "Friday", "running", "1", "2/2", "0", "ann,", "bob"]]
        )
        self.assertEqual(
            json.loads(self.types("tables", "--json")),
            [
                {"id": 1, "name": "Friday", "state": "running", "holds": [], "hand": 1}
                | {"seats": 2, "players": ["ann", "bob"], "spectators": 0, "admin": "ann"}
                | {"tournament": None}
            ],
        )

    def test_empty_lists_say_so(self):
        self.assertEqual(self.types("players"), "Nobody is here.")
        self.assertEqual(self.types("players", "--json"), "[]")


class ModerationTests(OperatorTestCase):
    def test_kick_finds_a_name_in_any_case(self):
        zoe = self.person("Zoë K")

        self.assertEqual(self.types("kick", "ZOË k"), "Kicked Zoë K, who was at 192.0.2.1.")
        self.assertIs(zoe.dismissed, Reason.KICKED)
        self.assertEqual(self.complaint("kick", "Zoë K"), "Nobody here has that name")

    def test_ban_of_a_range_puts_players_out_and_outlasts_a_crash_until_its_end(self):
        eve, ann = self.person("eve", "198.51.100.7"), self.person("ann")

        said = self.types("ban", "address", "198.51.100.0/24", "--for=2 Days", "--reason=spam")

        self.assertIn("put out 1 player.", said)
        self.assertEqual((eve.dismissed, ann.dismissed), (Reason.BANNED, None))
        self.server.crash(downtime=2 * DAY - 1)
        with self.refused(Reason.BANNED):
            self.person("eve", "198.51.100.8")
        self.server.advance(1)
        self.person("eve", "198.51.100.8")

    def test_ban_may_end_on_a_date_but_not_a_past_one(self):
        self.types("ban", "name", "eve", "--until=2026-03-01T00:00Z")

        (ban,) = json.loads(self.types("bans", "--json"))
        self.assertEqual(ban["until"], "2026-03-01T00:00:00+00:00")
        self.assertIn("future", self.complaint("ban", "name", "eve", "--until=2025-03-01"))

    def test_time_that_is_unclear_is_refused(self):
        for unclear in ("--for=7", "--for=1 month", "--for=-1d", "--until=1/2/2030"):
            with self.assertRaises(SystemExit):
                self.types("ban", "name", "eve", unclear)
            self.assertIn(repr(unclear.partition("=")[2]), self.stderr.getvalue())

    def test_unban_lets_an_account_back(self):
        self.server.add_account("eve", "secret")
        self.types("ban", "account", "Eve")
        self.assertEqual(self.rows("bans"), [["account", "eve", "for", "good"]])
        with self.refused(Reason.BANNED):
            Person(self.server).logs_in(Password("eve", "secret"))

        self.types("unban", "account", "EVE")

        Person(self.server).logs_in(Password("eve", "secret"))
        self.assertEqual(self.types("bans"), "Nobody is banned.")

    def test_ban_of_a_misspelt_account_is_refused(self):
        self.assertEqual(self.complaint("ban", "account", "evr"), "There is no account 'evr'")

    def test_ban_that_cannot_be_saved_says_so(self):
        self.server.set_disk_full(True)
        self.person("ann")

        self.assertIn("a restart now would undo this", self.complaint("ban", "name", "eve"))

    def test_announcement_reaches_everyone(self):
        ann, _ = self.people("ann bob")

        self.assertEqual(self.types("announce", "--urgent", "Last", "hand"), "Told 2 players.")
        self.assertEqual(ann.hears(Announcement), [Announcement("Last hand", True)])

    def test_close_ends_a_game(self):
        ann, bob = self.people("ann bob")
        self.seat(ann, bob)

        self.assertEqual(self.types("close", "1"), "Closed table 1, Room 1.")
        self.assertIsNone(ann.table)


class TournamentTests(OperatorTestCase):
    def setUp(self):
        super().setUp()
        self.ann, *others = self.people("ann bob cat dan")
        tournaments = self.service.tournaments
        self.service.organising.create(self.ann.player, {"name": "Friday", "seats": 2})
        self.service.organising.create(
            self.ann.player, {"name": "Later"}, TournamentPlan(starts_at="2026-02-01T19:00Z")
        )
        for person in self.ann, *others:
            tournaments.join(person.player, 1)
        self.server.settle()
        self.service.organising.start(self.ann.player, 1)
        self.server.settle()

    def test_status_and_tables_show_those_with_no_table_too(self):
        self.assertRegex(self.types("status"), "Tournaments +2 unfinished")
        self.assertRegex(self.types("tables"), r"\n1 +Friday +running .* 4 +ann +192.0.2.1 +1, 2\n")
        self.assertRegex(self.types("tables"), r"\n2 +Later +registering +2026-02-0")
        self.assertEqual(
            json.loads(self.types("tournaments", "--json"))[1],
            {"id": 2, "name": "Later", "state": "registering", "starts_at": "2026-02-01T19:00:00Z"}
            | {"entrants": 0, "tables": [], "organiser": "ann", "address": "192.0.2.1"},
        )
        tables = json.loads(self.types("tables", "--json"))
        self.assertEqual([table["tournament"] for table in tables], [1, 1])

    def test_one_of_its_tables_cannot_be_closed_alone(self):
        self.assertIn("part of tournament 1", self.complaint("close", "2"))
        self.assertEqual(len(self.service.lobby.tables), 2)

    def test_close_cancels_a_whole_one_for_good_and_tells_its_organiser(self):
        self.assertEqual(
            self.types("close", "--tournament=1"),
            "Cancelled tournament 1, Friday, which had 4 entrants and 2 tables.",
        )
        self.types("close", "--tournament=2")

        told = "Later is cancelled because the server's admin closed it."
        self.assertIn(told, self.ann.reads())
        self.assertEqual(self.complaint("close", "--tournament=2"), "That tournament is over")
        self.server.crash()
        self.serve()
        self.assertEqual(self.types("tables"), "No table is open.")


class PauseTests(OperatorTestCase):
    def test_pause_stops_the_turn_clock_until_resume(self):
        ann, bob = self.people("ann bob")
        self.seat(ann, bob)

        self.types("pause")
        self.wait(5 * TURN_SECONDS)
        self.assertEqual(ann.sees.hand, 1)
        self.assertIn("held (operator)", self.types("tables"))

        self.types("resume")
        self.wait(TURN_SECONDS)
        self.assertEqual(ann.sees.hand, 2)

    def test_one_table_can_be_paused_alone(self):
        ann, bob, cat, dan = self.people("ann bob cat dan")
        self.seat(ann, bob)
        self.seat(cat, dan)

        self.assertEqual(self.types("pause", "2"), "Paused table 2.")
        self.wait(TURN_SECONDS)

        self.assertEqual((ann.sees.hand, cat.sees.hand), (2, 1))


class DrainTests(OperatorTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cat, self.dan = self.people("ann bob cat dan")
        self.server.stack("AsAh", "7c2d", board="KdQs9h4c3d")
        self.seat(self.ann, self.bob)

    def test_drain_refuses_new_games_and_reports_when_the_last_has_ended(self):
        def others_try_to_start():
            with self.refused(Reason.DRAINING):
                self.seat(self.cat, self.dan)

        said = self.types(
            "drain", meanwhile=[others_try_to_start, self.ann.goes_all_in, self.bob.calls]
        )

        self.assertIn("No game is running", said)
        self.assertEqual(self.stderr.getvalue(), "Draining: 1 game still under way.\n")

    def test_cancel_starts_a_table_that_filled_meanwhile_and_fails_the_wait(self):
        table = self.seat(self.cat, seats=2)

        def fills_and_cancels():
            self.dan.joins(table)
            self.assertEqual(self.types("drain", "--cancel"), "New games may start again.")

        self.assertIn("cancelled", self.complaint("drain", meanwhile=[fills_and_cancels]))
        self.assertEqual(self.cat.sees.hand, 1)
        self.assertEqual(self.complaint("drain", "--cancel"), "The server is not draining")

    def test_drain_warns_that_paused_games_will_not_end(self):
        self.types("pause")

        self.assertIn("Play is paused", self.types("drain", "--no-wait"))
