"""What has gone is freed at once, so a full server need never stop to collect garbage."""

import gc
import weakref
from collections import Counter
from unittest.mock import Mock

from twisted.internet.ssl import CertificateOptions
from twisted.protocols.tls import TLSMemoryBIOFactory

from pokernet.daemon.tls import PacedTLSFactory, TLSScheduler
from pokernet.room.basics.settings import Format
from pokernet.room.lobby.formats.scheduled import ScheduledTournament
from tests.process.callers import CALLERS
from tests.protocols.text.clients import TextTestCase
from tests.room.people import RoomTestCase

WEEK = 7 * 24 * 3600


def left_in_cycles():
    """The kinds of pokernet's objects that only the collector would free."""
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect(0)
    gc.set_debug(0)
    kinds, gc.garbage[:] = Counter(map(type, gc.garbage)), []
    return sorted(kind.__name__ for kind in kinds if kind.__module__.startswith("pokernet"))


def hang_up(wire):
    wire.drop()
    # As a real transport does.
    wire.transport.producer = None


class Uncollected:
    """Runs a test with no collections, so that all it makes stays in the youngest generation."""

    def setUp(self):
        super().setUp()
        gc.disable()
        self.addCleanup(gc.enable)
        gc.collect(0)


class ConnectionTests(Uncollected, TextTestCase):
    def test_a_client_of_any_listener(self):
        listeners = [(caller, caller.factory(self.server.service)) for caller in CALLERS.values()]
        for number, (caller, factory) in enumerate(listeners):
            wire = self.server.connect(factory)
            for request in caller.opening, caller.log_in(f"ann{number}"), caller.chat("hello"):
                if request:
                    wire.send(request)
            self.assertEqual(len(self.server.service.directory.online), 1)
            hang_up(wire)
        del wire

        self.assertEqual(left_in_cycles(), [])

    def test_a_request_that_is_never_answered(self):
        factory = CALLERS["web"].factory(self.server.service)
        wire = self.server.connect(factory)
        wire.send(b"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n")
        self.assertIn(b"cannot have a body", wire.read())

        hang_up(wire)
        del wire

        self.assertEqual(left_in_cycles(), [])

    def test_an_encrypted_client(self):
        service = self.server.service
        plain = CALLERS["text"].factory(service)
        tls = TLSMemoryBIOFactory(CertificateOptions(), False, plain, service.clock)
        wire = self.server.connect(PacedTLSFactory(tls, TLSScheduler(service.clock)))
        layer = weakref.ref(wire.protocol.wrappedProtocol)
        gc.collect(0)

        hang_up(wire)
        del wire
        # The error that ends TLS is in a cycle of Twisted's, but it is new, so it goes in a second.
        gc.collect(0)

        self.assertIsNone(layer())

    def test_a_bot_that_drops_while_it_waits_for_its_turn(self):
        ann, bob = self.users("ann bob")
        self.seat(ann, bob, seats=3)
        bob.send("WAIT_TURN")

        hang_up(bob.wire)
        del bob

        self.assertEqual(left_in_cycles(), [])


class TableTests(Uncollected, RoomTestCase):
    def assertClosesCleanly(self, *people):
        for each in people:
            self.service.registry.log_out(each.player)
            each.heard.clear()
        for _ in range(6):
            self.server.skip(WEEK)
        self.assertEqual(self.service.directory.tables, {})
        self.assertEqual(left_in_cycles(), [])

    def test_a_game_that_is_played_out(self):
        ann, bob = self.people("ann bob")
        self.server.stack("AsAd", "7c2d", board="KhQd9s4c3h")
        self.seat(ann, bob)
        ann.goes_all_in()
        bob.calls()

        self.assertClosesCleanly(ann, bob)

    def test_a_cash_game(self):
        ann, bob = self.people("ann bob")
        self.seat(ann, bob, format=Format.CASH)
        self.assertTrue(ann.sees.own.cards)

        self.assertClosesCleanly(ann, bob)

    def test_a_game_with_computers_that_closes_while_one_thinks(self):
        self.seat(ann := self.person("ann"), seats=3, format=Format.CASH, chips=2000)
        for _ in range(2):
            ann.says("/computer hard")
        while ann.sees.hand < 4:
            ann.calls()
        threads = self.server.slow_threads = []
        while ann.sees.options:
            ann.calls()
        self.service.lobby.venue(ann.table).close("the test is over")
        threads.pop().callback(None)

        self.assertClosesCleanly(ann)

    def test_a_tournament_once_it_is_no_longer_listed(self):
        # Until logging begins, Twisted keeps each event, and with it the object that logged it.
        self.patch(ScheduledTournament, "_log", Mock())
        ann, bob = self.people("ann bob")
        tournaments = self.service.tournaments
        number = self.service.organising.create(ann.player, {})
        for each in ann, bob:
            tournaments.join(each.player, number)
        self.service.organising.start(ann.player, number)
        self.server.advance(60)
        self.assertTrue(bob.sees.own.cards)
        tournament = weakref.ref(self.service.lobby.tournaments.numbered(number))
        self.service.organising.cancel(ann.player, number)

        self.assertClosesCleanly(ann, bob)
        self.assertIsNone(tournament())
