"""The club's chat, with a real receiver on loopback. The server's own clock is a fake one."""

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from twisted.internet import reactor, tcp
from twisted.internet.defer import DeferredQueue
from twisted.internet.task import deferLater
from twisted.logger import eventAsText, globalLogPublisher
from twisted.trial.unittest import SynchronousTestCase, TestCase
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from pokernet.daemon.options import Options
from pokernet.daemon.webhook import Webhook, web_client
from pokernet.daemon.webhook_forms import WebhookForm, body_of, read_receiver
from pokernet.room.records.leagues import League, LeagueNight, LeagueTable, Placing
from pokernet.room.records.posts import Post, PostKind
from tests.league.club import LeagueTestCase

SECRET = "s3cr3t-t0ken"


class Receiver(Resource):
    isLeaf = True

    def __init__(self):
        super().__init__()
        self.requests = DeferredQueue()

    def render_POST(self, request):
        request.body = json.loads(request.content.read())
        self.requests.put(request)
        return NOT_DONE_YET


class DeliveryTests(LeagueTestCase, TestCase):
    timeout = 30

    def setUp(self):
        super().setUp()
        self.logged, self.tries, self.receiver = [], 0, Receiver()
        globalLogPublisher.addObserver(self.logged.append)
        self.addCleanup(globalLogPublisher.removeObserver, self.logged.append)
        site = Site(self.receiver, timeout=None)
        site.log = lambda request: None
        self.port = reactor.listenTCP(0, site, interface="127.0.0.1")
        self.addCleanup(self.port.stopListening)
        self.url = f"http://127.0.0.1:{self.port.getHost().port}/hook/{SECRET}"
        self.hook_up()

    async def tearDown(self):
        self.webhook.stopService()
        await self.hang_ups()
        log = "".join(eventAsText(event) + repr(event) for event in self.logged)
        for part in SECRET, self.url.split("/")[2]:
            self.assertNotIn(part, log)

    def hook_up(self, form=WebhookForm.JSON):
        http = web_client(reactor)
        post = http.post

        def counted(*arguments, **keywords):
            self.tries += 1
            return post(*arguments, **keywords)

        http.post = counted
        to, store = replace(read_receiver(self.url), form=form), self.service.env.store
        self.webhook = Webhook(self.service, store, to, http, lambda: "https://club.example/")
        self.webhook.startService()

    async def hang_ups(self):
        while any(isinstance(each, tcp.Connection) for each in reactor.getReaders()):
            await deferLater(reactor, 0.001)

    def stays_quiet(self, seconds):
        tries = self.tries
        self.server.advance(seconds)
        self.assertEqual(self.tries, tries)

    async def arrives(self, within=2):
        self.server.advance(within)
        return await self.receiver.requests.get()

    async def answers(self, code=200, body=b"", within=2, **headers):
        request = await self.arrives(within)
        request.setResponseCode(code)
        for name, value in headers.items():
            request.setHeader(name.replace("_", "-"), value)
        request.write(body)
        request.finish()
        await self.hang_ups()
        self.server.settle()
        return request.body

    async def test_a_night_is_told_from_its_opening_to_its_results_and_other_games_are_not(self):
        self.play_night(self.plan(""), self.bob, self.ann)
        number = self.plan("LEAGUE=Spring NAME=Friday STARTS_AT=2026-01-01T12:30Z ZONE=UTC")
        key = self.service.lobby.tournaments.numbered(number).access.link_key
        self.assertEqual(
            (await self.answers())["text"],
            "League Spring: Friday is open. It starts on Thursday 1 January at 12:30 UTC.\n"
            f"Register: https://club.example/#tournament=2&key={key}",
        )
        self.olga.must("EDIT_TOURNAMENT ID=2 STARTS_AT=2026-01-01T12:16Z")
        self.assertIn("has moved. It now starts", (await self.answers())["text"])
        self.stays_quiet(50)
        self.assertEqual((await self.answers(within=9))["event"], "soon")
        self.play_night(number, self.ann, self.bob)
        ended = await self.answers()
        self.assertEqual(
            ended["text"],
            "League Spring: Friday has ended.\n1: ann 1\n2: bob 0\n\n"
            "The table of Spring:\n1: ann 1\n2: bob 0",
        )
        self.assertEqual(ended["standings"][0], {"rank": 1, "name": "ann", "points": 1})
        self.stays_quiet(30)

    async def test_a_series_is_told_from_the_edit_that_puts_it_in_to_the_leagues_last_day(self):
        self.succeeds("league", "change", "Spring", "--until", "2026-01-12")
        self.plan("REPEAT=WEEKLY STARTS_AT=2026-01-02T19:00Z")
        self.stays_quiet(5)
        self.olga.must("EDIT_TOURNAMENT ID=1 LEAGUE=Spring STARTS_AT=2026-01-02T20:00Z")
        keys = [(await self.answers(within=3))["key"]]
        self.play_night(1, self.ann, self.bob)
        keys += [(await self.answers())["key"] for _ in range(2)]
        self.olga.must("CANCEL_TOURNAMENT ID=2")
        keys += [(await self.answers())["key"]]
        self.assertEqual(keys, ["1 open", "1 ended", "2 open", "2 cancelled"])
        self.assertIn(3, self.service.lobby.tournaments.listed)
        self.stays_quiet(10)

    async def test_a_429_is_waited_out_as_discord_or_slack_asks(self):
        self.plan()
        first = await self.answers(429, b'{"retry_after": 20.5}', Retry_After="3")
        self.stays_quiet(20)
        await self.answers(429, b"rate_limited", Retry_After="30")
        self.stays_quiet(29)
        self.assertEqual(await self.answers(204), first)
        self.stays_quiet(10)

    async def test_a_silent_receiver_holds_up_no_game_and_a_crash_loses_no_post(self):
        number = self.plan()
        await self.arrives()
        self.play_night(number, self.ann, self.bob)
        self.stays_quiet(10)
        await self.hang_ups()
        await self.answers(503, within=5)
        self.stays_quiet(9)
        self.server.crash(downtime=3600)
        self.hook_up()
        self.assertEqual([(await self.answers())["event"] for _ in range(2)], ["open", "ended"])
        self.server.crash()
        self.hook_up()
        self.stays_quiet(10)

    async def test_a_dead_receiver_is_logged_without_its_address(self):
        await self.port.stopListening()
        self.plan()
        self.server.advance(1)
        while not (failed := [e for e in self.logged if "chat failed" in eventAsText(e)]):
            await deferLater(reactor, 0.001)
        self.assertIn("(ConnectionRefusedError); trying again in 5 s", eventAsText(failed[0]))

    async def test_a_bad_post_is_dropped_and_a_gone_address_is_not_used_again(self):
        number = self.plan("")
        self.succeeds("league", "put", "Spring", number)
        await self.answers(400, within=3)
        self.olga.must(f"CANCEL_TOURNAMENT ID={number}")
        self.assertEqual((await self.answers(404))["event"], "cancelled")
        self.stays_quiet(30)
        self.server.crash()
        self.hook_up(WebhookForm.DISCORD)
        request = await self.arrives()
        self.assertEqual(request.args, {b"wait": [b"true"]})
        self.assertIn("is cancelled, because", request.body["content"])


class FormTests(SynchronousTestCase):
    def body(self, form, *names):
        placings = tuple(Placing(place, name, place) for place, name in enumerate(names, 1))
        night = LeagueNight(1, "Night", 0, 1, False, 0, placings)
        table = LeagueTable.of(League(name="Spring"), [night], [])
        post = Post(kind=PostKind.ENDED, game=1, name="Night", made=0, series=1, link_key="")
        return body_of(post, table, None, form)

    def test_discord_mentions_nobody_and_shows_markup_as_text(self):
        body = self.body(WebhookForm.DISCORD, "@everyone", "**[a](b)**")
        self.assertEqual((body["allowed_mentions"], body["flags"]), ({"parse": []}, 4))
        self.assertIn("1: \\@everyone 1\n2: \\*\\*\\[a\\](b)\\*\\* 0", body["content"])

    def test_slack_is_disarmed_too(self):
        body = self.body(WebhookForm.SLACK, "<!channel>", "a&b")
        self.assertEqual((list(body), body["mrkdwn"]), (["text", "mrkdwn"], False))
        self.assertIn("1: &lt;!channel&gt; 1\n2: a&amp;b 0", body["text"])

    def test_only_a_night_that_can_be_entered_has_its_link(self):
        table = LeagueTable.of(League(name="Spring"), [], [])
        for form in WebhookForm:
            linked = set()
            for kind in PostKind:
                post = Post(kind=kind, game=1, name="Night", made=0, series=1, link_key=SECRET)
                if SECRET in json.dumps(body_of(post, table, f"#key={SECRET}", form)):
                    linked.add(kind.value)
            self.assertEqual(linked, {"open", "moved", "soon"})

    def test_a_large_field_is_cut_to_fit(self):
        for form, field, most in (
            (WebhookForm.DISCORD, "content", 2000),
            (WebhookForm.SLACK, "text", 4000),
        ):
            text = self.body(form, *["*&" * 16] * 90)[field]
            self.assertTrue(most * 0.8 < len(text) <= most, len(text))
            self.assertRegex(text, r"and \d+ more\n\nThe table of Spring")

    def test_the_form_follows_the_address_unless_it_is_given(self):
        for path, form in {"api/webhooks/1/x": "discord", "services/T/B/x": "slack"}.items():
            self.assertEqual(read_receiver(f"http://127.0.0.1/{path}").form.value, form)
        options = Options()
        options.parseOptions([f"--webhook=http://127.0.0.1/{SECRET}", "--webhook-form=Slack"])
        self.assertEqual(options["webhook"].form, WebhookForm.SLACK)
        self.assertNotIn(SECRET, repr(dict(options)))

    def test_a_bad_address_is_refused_without_being_repeated(self):
        for url in "127.0.0.1/", "ftp://127.0.0.1/", "http://127.0.0.1:", "http://127.0.0.1/ ":
            stop = self.assertRaises(
                SystemExit, Options().parseOptions, [f"--webhook={url}{SECRET}"]
            )
            self.assertIn("--webhook: it must be", stop.code)
            self.assertNotIn(SECRET, stop.code)

    def test_the_address_may_be_in_a_file(self):
        path = Path(self.enterContext(TemporaryDirectory()), "webhook.txt")
        path.write_text(f"http://127.0.0.1/{SECRET}\r\n", "utf-8-sig")
        options = Options()
        options.parseOptions([f"--webhook-file={path}"])
        self.assertEqual(options["webhook"].url, f"http://127.0.0.1/{SECRET}")
        mixed_up = [f"--webhook-file=http://127.0.0.1/{SECRET}"]
        self.assertNotIn(
            SECRET, self.assertRaises(SystemExit, Options().parseOptions, mixed_up).code
        )
