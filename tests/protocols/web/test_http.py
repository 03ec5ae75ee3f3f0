"""The page's files, the limits on HTTP sockets, and who may open the WebSocket."""

import re
from base64 import b64encode
from hashlib import sha256
from http.client import HTTPResponse
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import urljoin

from twisted.internet.interfaces import ISSLTransport
from twisted.internet.testing import StringTransport
from twisted.logger import capturedLogs
from zope.interface import implementer

from pokernet.protocols.web.http import (
    GRACE_SECONDS,
    MAX_HEAD_BYTES,
    NEXT_REQUEST_SECONDS,
    REQUEST_SECONDS,
    REQUESTS_PER_SOCKET,
    TLS_GRACE_SECONDS,
)
from pokernet.room.basics.config import Limits
from tests import harness
from tests.protocols.web.clients import WebTestCase


def request(path, *headers, method="GET"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def response_on(wire):
    data = wire.read()
    response = HTTPResponse(SimpleNamespace(makefile=lambda mode: BytesIO(data)))
    response.begin()
    return response


class HttpTestCase(WebTestCase):
    def fetch(self, path, *headers, address="192.0.2.1", **method):
        wire = self.wire(address)
        wire.send(request(path, "Connection: close", *headers, **method))
        self.assertTrue(wire.is_closed)
        return response_on(wire)

    def path_of(self, name):
        return "/" + re.search(rf'"(\w+/{name})"', self.fetch("/").read().decode())[1]


class PageTests(HttpTestCase):
    def test_all_that_the_page_refers_to_is_served_from_here(self):
        types = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
        types |= {"json": "application/manifest+json", "png": "image/png"}
        wanted, fetched = ["/"], set()
        while wanted:
            fetched.add(path := wanted.pop())
            response = self.fetch(path)
            self.assertEqual(response.status, 200, path)
            kind = types.get(path.rpartition(".")[2], "text/html")
            self.assertEqual(response.headers.get_content_type(), kind)
            references = re.findall(
                r'(?m)(?:<link.* href=|<script.* src=|^import (?:[^;]*from )?)"([^"]+)"',
                response.read().decode("latin-1"),
            )
            wanted += {urljoin(path, reference) for reference in references} - fetched
        self.assertIn(self.path_of("js/views/cards.js"), fetched)

    def test_policy_allows_nothing_foreign_and_one_inline_script(self):
        (inline,) = re.findall(rb"(?s)<script>(.*?)</script>", self.fetch("/").read())
        digest = b64encode(sha256(inline).digest()).decode()
        policy = self.fetch("/").headers["Content-Security-Policy"]

        sources = {word for rule in policy.split("; ") for word in rule.split()[1:]}
        self.assertEqual(sources, {"'none'", "'self'", "'script'", "data:", f"'sha256-{digest}'"})
        self.assertEqual(re.findall(r"([\w-]+)[^;]* data:", policy), ["img-src"])
        self.assertIn("default-src 'none'", policy)
        self.assertIn("frame-ancestors 'none'", policy)

    def test_unchanged_file_is_not_sent_again(self):
        main, link = self.path_of("js/main.js"), self.path_of("js/link.js")
        tag = self.fetch(main).headers["ETag"]

        self.assertEqual(self.fetch(main, f"If-None-Match: {tag}").status, 304)
        self.assertEqual(self.fetch(link, f"If-None-Match: {tag}").status, 200)

    def test_browser_may_keep_every_file_but_the_page(self):
        self.assertEqual(self.fetch("/").headers["Cache-Control"], "no-cache")
        self.assertIn("immutable", self.fetch(self.path_of("page.css")).headers["Cache-Control"])

    def test_query_that_a_chat_app_added_is_ignored(self):
        self.assertEqual(self.fetch("/?from=chat").status, 200)

    def test_nothing_else_is_served(self):
        for path in ["/js/", "/../site.py", "/%2e%2e/site.py", "//etc/passwd", "/<b>"]:
            response = self.fetch(path)
            self.assertEqual((response.status, response.read()), (404, b"There is no such page\n"))
        self.assertEqual(self.fetch("/", method="DELETE").status, 405)

    def test_request_may_come_a_byte_at_a_time(self):
        wire = self.wire()
        for byte in request("/"):
            wire.send(bytes([byte]))

        self.assertEqual(response_on(wire).status, 200)


class SocketLimitTests(HttpTestCase):
    def test_body_is_refused_before_it_is_sent(self):
        for header in ["Content-Length: 999999999", "Transfer-Encoding: chunked"]:
            self.assertEqual(self.fetch("/", header, method="POST").status, 400)

    def test_endless_head_is_refused(self):
        wire = self.wire()
        wire.send(b"GET /" + b"a" * MAX_HEAD_BYTES)

        self.assertIn(b"at most 16384 bytes", response_on(wire).read())
        self.assertTrue(wire.is_closed)

    def test_pipelined_requests_get_one_response(self):
        wire = self.wire()
        wire.send(request("/") * 100)

        self.assertEqual(wire.read().count(b"HTTP/1.1 200"), 1)

    def test_socket_serves_a_bounded_number_of_requests(self):
        wire, closings = self.wire(), []
        for _ in range(REQUESTS_PER_SOCKET):
            wire.send(request("/"))
            closings.append((response_on(wire).headers["Connection"], wire.is_closed))

        self.assertEqual(closings, [(None, False)] * (REQUESTS_PER_SOCKET - 1) + [("close", True)])

    def test_socket_that_asks_for_no_more_is_closed_without_a_word(self):
        wire = self.wire()
        wire.send(request("/"))
        wire.read()
        self.server.advance(NEXT_REQUEST_SECONDS)

        self.assertEqual((wire.is_closed, wire.read()), (True, b""))

    def test_dripping_request_runs_out_of_time(self):
        wire = self.wire()
        for _ in range(REQUEST_SECONDS):
            self.assertFalse(wire.is_closed)
            wire.send(b"G")
            self.server.advance(1)

        self.assertEqual(response_on(wire).status, 408)
        self.assertEqual(self.server.service.gate.connections, {})

    def test_tls_sockets_have_longer_before_they_count(self):
        @implementer(ISSLTransport)
        class TLSTransport(StringTransport):
            pass

        self.patch(harness, "StringTransport", TLSTransport)
        self.start(limits=Limits(per_address=3))
        silent = [self.wire() for _ in range(4)]

        self.server.advance(TLS_GRACE_SECONDS - 1)
        self.assertEqual([wire.is_closed for wire in silent], [False] * 4)
        self.server.advance(1)
        self.assertEqual([wire.is_closed for wire in silent], [False, False, False, True])

    def test_silent_sockets_use_up_their_own_address_only(self):
        self.start(limits=Limits(per_address=3))
        silent = [self.wire() for _ in range(4)]
        self.server.advance(GRACE_SECONDS)

        self.assertEqual([wire.is_closed for wire in silent], [False, False, False, True])
        self.assertEqual(self.fetch("/").status, 429)
        self.assertEqual(self.connect().rejection, 429)
        self.assertEqual(self.fetch("/", address="192.0.2.2").status, 200)

        silent[0].drop()
        self.assertEqual(self.fetch("/").status, 200)

    def test_grace_is_for_a_bounded_number_of_sockets(self):
        self.start(limits=Limits(per_address=2))
        for _ in range(2):
            silent = [self.wire() for _ in range(2 * 6 + 2 + 1)]

            self.assertEqual([wire.is_closed for wire in silent], [False] * 14 + [True])
            for wire in silent:
                wire.drop()

    def test_websockets_count_against_the_same_cap(self):
        self.start(limits=Limits(per_address=2))

        self.assertEqual([self.connect().rejection for _ in range(3)], [None, None, 429])

    def test_club_behind_one_router_loads_the_page_at_once(self):
        sockets = [self.wire() for _ in range(100 * 6)]
        for wire in sockets:
            wire.protocol.dataReceived(request("/"))

        self.assertEqual({response_on(wire).status for wire in sockets}, {200})
        self.assertEqual(len({self.player().id for _ in range(100)}), 100)

    def test_request_is_answered_before_its_read_can_end_the_tls_stream(self):
        wire = self.wire()

        wire.protocol.dataReceived(request("/"))

        self.assertTrue(wire.transport.value().startswith(b"HTTP/1.1 200"))

    def test_bad_handshakes_do_not_reach_the_log(self):
        upgrade = ["Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Key: a2V5"]
        with capturedLogs() as events:
            for headers in [[], upgrade, [*upgrade, "Sec-WebSocket-Version: é"]]:
                self.assertEqual(self.fetch("/socket", *headers).status, 400)

        self.assertEqual(events, [])


class OriginTests(WebTestCase):
    def rejection(self, origin, host, *headers, address="127.0.0.1"):
        headers = [(b"Origin", origin.encode()), *headers]
        return self.connect(address, host=host, headers=headers).rejection

    def test_own_page_gets_in(self):
        for host in [
            "localhost:7280",
            "127.0.0.1:7280",
            "laptop:7280",
            "laptop.local",
            "LOCALHOST",
        ]:
            self.assertIsNone(self.rejection(f"http://{host}", host), host)

    def test_other_pages_do_not(self):
        for origin in ["http://example.com", "http://localhost:8000", "http://localhost", "null"]:
            self.assertEqual(self.rejection(origin, "localhost:7280"), 403, origin)

    def test_public_name_rebound_to_loopback_is_refused(self):
        for host in ["example.com:7280", "localhost.example.com", "127.0.0.1.example.com"]:
            self.assertEqual(self.rejection(f"http://{host}", host), 403, host)

    def test_public_name_rebound_to_the_local_network_is_refused_unless_it_is_the_url(self):
        self.start(url="http://poker.example.org/")

        for peer in ["192.168.1.20", "172.17.0.1", "100.64.0.9", "fd00::9"]:
            self.assertEqual(self.rejection("http://example.com", "example.com", address=peer), 403)
            for own in ["poker.example.org", "192.168.1.2:7280", "laptop", "laptop.local"]:
                self.assertIsNone(self.rejection(f"http://{own}", own, address=peer), own)

    def test_the_urls_name_on_another_port_and_an_offices_names_are_not_rebound(self):
        self.start(url="https://poker.example.org/")

        for own in ["poker.example.org:7280", "poker.corp", "poker.intranet", "laptop.local.:7280"]:
            self.assertIsNone(self.rejection(f"http://{own}", own, address="10.0.0.9"), own)

    def test_public_name_works_from_elsewhere_and_through_a_proxy(self):
        name, forwarded = "poker.example.org", (b"X-Forwarded-For", b"192.0.2.9")

        self.assertIsNone(self.rejection(f"http://{name}", name, address="1.2.3.4"))
        self.assertIsNone(self.rejection(f"https://{name}", name))
        self.assertIsNone(self.rejection(f"http://{name}", name, forwarded))

    def test_page_at_the_operators_url_gets_in_whatever_a_proxy_does_to_the_host(self):
        self.start(url="http://poker.example.org/club/")

        self.assertIsNone(self.rejection("http://poker.example.org", "localhost:7280"))
        for origin in ["http://poker.example", "http://poker.example.org:81", "http:"]:
            self.assertEqual(self.rejection(origin, "localhost:7280"), 403, origin)
