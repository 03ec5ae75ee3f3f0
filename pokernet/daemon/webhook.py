"""
Tells the club's chat of each league's nights.

A post is stored with the change that it tells of. One loop sends them in order, and no game waits.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from math import isfinite
from types import SimpleNamespace
from typing import Any

from treq.client import HTTPClient
from twisted.application.service import Service
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.web.client import Agent, HTTPConnectionPool
from twisted.web.http_headers import Headers

from pokernet import __version__
from pokernet.daemon.webhook_forms import Receiver, WebhookForm, body_of, results_in
from pokernet.protocols.web.links import FindUrl, link_to
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from pokernet.room.lobby.tournament_views import Happening
from pokernet.room.records.leagues import LeagueTable
from pokernet.room.records.posts import Post, PostKind
from pokernet.service import PokerService
from pokernet.storage.store import Store
from pokernet.typed.times import DAY_SECONDS

SOON_SECONDS = 15 * 60
KEPT_SECONDS = 7 * DAY_SECONDS
ANSWER_SECONDS = 10
MAX_ANSWER_BYTES = 4096
# Slack takes one post a second.
GAP_SECONDS = 1
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 5, 600
LONGEST_WAIT_SECONDS = 3600

# These say that the post is at fault. Any other refusal, or a redirect, is about the address.
_BAD_POST = 400, 413, 422


def web_client(reactor: Any) -> HTTPClient:
    """It checks certificates, and keeps no connection between posts."""
    pool = _QuietPool(reactor, persistent=False)  # type: ignore[no-untyped-call]
    return HTTPClient(Agent(reactor, pool=pool))


class _QuietPool(HTTPConnectionPool):
    """Twisted would log each connection's host, which for some receivers is the secret."""

    def getConnection(self, key: object, endpoint: Any) -> Any:
        def connect(factory: Factory) -> object:
            factory.noisy = False
            return endpoint.connect(factory)

        quiet: Any = SimpleNamespace(connect=connect)
        return super().getConnection(key, quiet)


class Webhook(Service):
    """The service that sends the posts. It logs nothing that could have the address in it."""

    _log = Logger()

    def __init__(
        self, poker: PokerService, store: Store, to: Receiver, http: HTTPClient, find_url: FindUrl
    ) -> None:
        self._poker = poker
        self._store = store
        self._receiver = to
        self._http = http
        self._find_url = find_url
        self._retry_seconds = 0
        poker.lobby.tournaments.listeners.append(self._heard)

    def startService(self) -> None:
        Service.startService(self)
        self._loop = Deferred.fromCoroutine(self._run())

    def stopService(self) -> None:
        Service.stopService(self)
        self._loop.cancel()

    def _heard(self, happening: Happening, tournament: ScheduledTournament) -> None:
        if happening is Happening.OPENED:
            # Whoever opened it has yet to put it in its league.
            post = self._post(PostKind.OPEN, tournament)
            self._poker.clock.callLater(0, self._store.save_post, post)
        else:
            kind = PostKind.MOVED if happening is Happening.MOVED else _ending(tournament)
            self._store.save_post(self._post(kind, tournament))

    def _due(self) -> Iterator[Post]:
        """What should have been told by now. A command can put a night in a league at any time."""
        now = self._poker.env.wall_time()
        for tournament in self._poker.lobby.tournaments.listed.values():
            record = tournament.record
            if record.ended is not None:
                if now - record.ended < SOON_SECONDS:
                    yield self._post(_ending(tournament), tournament)
            elif record.started is None:
                yield self._post(PostKind.OPEN, tournament)
                if record.starts_at and record.created < record.starts_at - SOON_SECONDS <= now:
                    yield self._post(PostKind.SOON, tournament)

    def _post(self, kind: PostKind, tournament: ScheduledTournament) -> Post:
        record = tournament.record
        return Post(
            kind=kind,
            game=record.game,
            name=tournament.name,
            made=self._poker.env.wall_time(),
            series=record.series,
            link_key=tournament.access.link_key,
            starts_at=record.starts_at,
            zone=record.zone,
            why=record.why,
        )

    async def _run(self) -> None:
        wait: float | None = GAP_SECONDS
        with suppress(CancelledError):
            while self.running and wait is not None:
                await deferLater(self._poker.clock, wait)
                try:
                    wait = await self._send_next()
                except Exception as error:
                    # Its text and its traceback may have the address.
                    wait = self._failed(type(error).__name__)

    async def _send_next(self) -> float | None:
        """Returns the seconds to wait before the next, or None if there must be no more."""
        if due := list(self._due()):
            for post in await self._store.untold_posts(due):
                self._store.save_post(post)
        if not (oldest := await self._store.oldest_post()):
            return GAP_SECONDS
        post, table = oldest
        if table is not None and self._is_still_news(post, table):
            sending = Deferred.fromCoroutine(self._send(post, table))
            code, asked = await sending.addTimeout(ANSWER_SECONDS, self._poker.clock)
            if code == 429 and asked is not None:
                return min(max(asked, GAP_SECONDS), LONGEST_WAIT_SECONDS)
            if code in (408, 429) or code >= 500:
                return self._failed(f"HTTP {code}")
            if code in _BAD_POST:
                self._log.warn("The club's chat refused a post (HTTP {code})", code=code)
            elif code >= 300:
                why = "The club's chat refused the webhook's address (HTTP {code})"
                self._log.error(why + ". Posts wait for a restart with a good one", code=code)
                return None
            self._retry_seconds = 0
        self._store.finish_post(post)
        await self._store.commit()
        return GAP_SECONDS

    def _is_still_news(self, post: Post, table: LeagueTable) -> bool:
        now = self._poker.env.wall_time()
        if post.kind is PostKind.SOON and now > (post.starts_at or 0):
            return False
        if post.kind is PostKind.ENDED and not results_in(table, post.game):
            return False
        return now - post.made < KEPT_SECONDS

    async def _send(self, post: Post, table: LeagueTable) -> tuple[int, float | None]:
        """The answer's status, and any seconds that it asks us to wait."""
        page, form = self._poker.url or self._find_url(), self._receiver.form
        link = page and link_to(page, tournament=post.series, key=post.link_key)
        response = await self._http.post(
            self._receiver.url,
            json=body_of(post, table, link, form),
            # Or else Discord answers before it knows that the message is saved.
            params={"wait": "true"} if form is WebhookForm.DISCORD else None,
            headers=Headers({"User-Agent": [f"pokernet/{__version__}"]}),
            allow_redirects=False,
            unbuffered=True,
        )
        response.deliverBody(answer := _Answer(MAX_ANSWER_BYTES if response.code == 429 else 0))
        return response.code, _wait_asked(await answer.read, response.headers)

    def _failed(self, why: str) -> float:
        seconds = min(2 * self._retry_seconds or FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS)
        self._retry_seconds = seconds
        if self.running:
            said = "A post to the club's chat failed ({why}); trying again in {seconds} s"
            self._log.warn(said, why=why, seconds=seconds)
        return seconds


class _Answer(Protocol):
    """Reads the start of a response's body, and then hangs up."""

    transport: Any

    def __init__(self, most_bytes: int) -> None:
        self.read: Deferred[bytes] = Deferred(lambda _: self.transport.stopProducing())
        self._most_bytes = most_bytes
        self._body = b""

    def connectionMade(self) -> None:
        self.dataReceived(b"")

    def dataReceived(self, data: bytes) -> None:
        self._body += data
        if len(self._body) >= self._most_bytes:
            self.transport.stopProducing()

    def connectionLost(self, reason: object = None) -> None:
        if not self.read.called:
            self.read.callback(self._body)


def _ending(tournament: ScheduledTournament) -> PostKind:
    result = tournament.contest.result
    return PostKind.ENDED if result and result.winner else PostKind.CANCELLED


def _wait_asked(body: bytes, headers: Headers) -> float | None:
    """Discord says in its JSON, and Slack in a header."""
    asked = headers.getRawHeaders("Retry-After", [""])[0]
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        asked = json.loads(body)["retry_after"]
    with suppress(ValueError, TypeError, OverflowError):
        if isfinite(seconds := float(asked)):
            return seconds
    return None
