"""A flood of tiny messages waits for its turn to be parsed, and costs nobody else a move."""

from functools import partial

from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.trial.unittest import SynchronousTestCase

from pokernet.protocols.connection import URGENT_REQUESTS
from pokernet.protocols.fairness import ADDRESSES_PER_ROUND, UNITS_PER_ROUND, FairQueue
from pokernet.protocols.inbox import SHORT_READ_BYTES, SLICE_BYTES, URGENT_BYTES, Inbox
from tests.harness import Server
from tests.process.callers import CALLERS, FLOODS
from tests.protocols.text.clients import TextTestCase
from tests.test_limits import ELSEWHERE

FLOOD_BYTES = 64 * 1024
TURN_SECONDS = 60


class InboxTests(SynchronousTestCase):
    def setUp(self):
        self.transport, self.parsed, self.jobs = StringTransport(), [], []
        self.inbox = Inbox(self.transport, self.parse, self.submit)

    def submit(self, address, job):
        self.jobs.append(job)

    def parse(self, data):
        self.parsed.append(data)
        if data == b"fault":
            raise ZeroDivisionError

    def run_jobs(self):
        while self.jobs:
            self.jobs.pop()()

    def test_transport_is_not_read_until_every_slice_is_parsed(self):
        self.inbox.add(b"a" * SLICE_BYTES + b"b")
        self.jobs.pop()()
        self.assertEqual(self.transport.producerState, "paused")

        self.run_jobs()

        self.assertEqual(self.parsed, [b"a" * SLICE_BYTES, b"b"])
        self.assertEqual(self.transport.producerState, "producing")

    def test_short_read_needs_no_job_but_never_passes_what_came_before_it(self):
        inbox = Inbox(self.transport, self.parse, self.submit, is_cheap=True)
        short, longer = b"a" * SHORT_READ_BYTES, b"b" * (SHORT_READ_BYTES + 1)

        for data in short, longer, short:
            inbox.add(data)
        self.assertEqual(self.parsed, [short])
        self.run_jobs()

        self.assertEqual(self.parsed, [short, longer + short])

    def test_nothing_is_parsed_after_a_close(self):
        self.inbox.add(b"before")
        self.inbox.close()
        self.inbox.add(b"after")
        self.run_jobs()

        self.assertEqual(self.parsed, [])

    def test_nothing_is_parsed_during_a_pause(self):
        self.inbox.add(b"a")
        self.inbox.pause()
        self.run_jobs()
        self.assertEqual((self.parsed, self.transport.producerState), ([], "paused"))

        self.inbox.resume()
        self.run_jobs()

        self.assertEqual((self.parsed, self.transport.producerState), ([b"a"], "producing"))

    def test_catching_up_parses_only_so_much(self):
        self.inbox.add(bytes(FLOOD_BYTES))

        self.inbox.catch_up()

        self.assertEqual(b"".join(self.parsed), bytes(URGENT_BYTES))

    def test_fault_in_a_parser_is_logged_and_ends_that_connection(self):
        self.inbox.add(b"fault")
        self.run_jobs()

        self.assertEqual(len(self.flushLoggedErrors(ZeroDivisionError)), 1)
        self.assertTrue(self.transport.disconnected)


class RushTests(SynchronousTestCase):
    def test_rush_from_many_addresses_is_spread_over_turns_in_order(self):
        clock, served = Clock(), []
        queue, everyone = FairQueue(clock), list(range(3 * ADDRESSES_PER_ROUND))

        def serve(number):
            served.append(number)
            return UNITS_PER_ROUND

        for number in everyone:
            queue.submit(f"address {number}", partial(serve, number))
        self.assertEqual(len(served), ADDRESSES_PER_ROUND)
        clock.advance(0)

        self.assertEqual(served, everyone)


class FloodTests(SynchronousTestCase):
    def flood_and_ask(self, listener, message):
        """Whether the last flooder was being read when Ann was answered, and all of them."""
        server, caller = Server(), CALLERS[listener]
        factory = caller.factory(server.service)
        ann = server.connect(factory, ELSEWHERE)
        ann.send(caller.opening + caller.log_in("ann"))
        flooders = [server.connect(factory) for _ in range(10)]
        for eve in flooders:
            eve.send(caller.opening)
        states = []
        ann.transport.write = lambda data: states.append(flooders[-1].transport.producerState)

        for eve in flooders:
            eve.protocol.dataReceived(message * (FLOOD_BYTES // len(message)))
        ann.protocol.dataReceived(caller.harmless)
        server.settle()

        return states, flooders

    def test_flood_is_left_unparsed_while_an_honest_request_is_answered(self):
        for name, (listener, message) in FLOODS.items():
            with self.subTest(name):
                states, flooders = self.flood_and_ask(listener, message)

                # The first malformed frame ends its connection, which leaves nothing to parse.
                is_malformed = name in ("empty protobuf frames", "empty ASN.1 frames")
                self.assertEqual(states, ["producing" if is_malformed else "paused"])
                self.assertEqual({eve.is_closed for eve in flooders}, {name != "blank lines"})

    def test_bare_element_that_never_ends_waits_its_turn_however_short_its_reads(self):
        server = Server()
        factory = CALLERS["asn1-bare"].factory(server.service)
        flooders = [server.connect(factory) for _ in range(UNITS_PER_ROUND + 10)]

        for eve in flooders:
            eve.protocol.dataReceived(b"\x61\x80")

        self.assertEqual(flooders[-1].transport.producerState, "paused")


class MoveInTimeTests(TextTestCase):
    """Ann's move has arrived but has not been served, when her clock runs out."""

    def setUp(self):
        self.start()
        self.ann, self.bob = self.users("ann bob")
        self.seat(self.ann, self.bob)
        self.server.advance(TURN_SECONDS - 1)

    def stall_past_the_deadline(self):
        """A stalled reactor runs its timers first, ahead of the work that was queued."""
        clock = self.server.clock
        for call in clock.getDelayedCalls()[:]:
            if call.getTime() <= clock.seconds():
                call.delay(10)
        clock.advance(10)

    def assert_ann_called(self):
        self.assertTrue(self.ann.replies()[-1].ok)
        self.assertFields(self.bob.state, HAND=1, POT=40, ACTIVE_PLAYER=1)

    def test_move_behind_a_flood_from_the_same_address(self):
        for eve in [self.connect() for _ in range(5)]:
            eve.wire.protocol.dataReceived(b"a\n" * 1000)
        self.ann.wire.protocol.dataReceived(b"CALL\n")

        self.stall_past_the_deadline()

        self.assert_ann_called()

    def test_move_behind_the_players_own_polls(self):
        self.ann.wire.protocol.dataReceived(b"GET_GAME_STATE\n" * 25 + b"CALL\n")

        self.stall_past_the_deadline()

        self.assert_ann_called()

    def test_move_that_the_reactor_has_not_read(self):
        unread = [b"CALL\n"]
        self.ann.wire.transport.doRead = lambda: self.ann.wire.protocol.dataReceived(unread.pop())

        self.stall_past_the_deadline()

        self.assert_ann_called()

    def test_neither_a_refused_move_nor_a_long_queue_buys_time(self):
        self.ann.wire.protocol.dataReceived(b"CHECK\n" * 20 * URGENT_REQUESTS + b"CALL\n")

        self.stall_past_the_deadline()

        self.assertFields(self.bob.state, HAND=2)
