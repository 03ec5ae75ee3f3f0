"""The real room and store on a fake clock, for tests of the room and of every protocol."""

import sqlite3
from dataclasses import dataclass
from functools import cache
from random import Random

from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, execute
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from pokernet.room.basics.config import Config
from pokernet.room.games import table_game
from pokernet.room.games.decks import Decks
from pokernet.room.outside.environment import Environment, Meter
from pokernet.room.people.passwords import make_verifier
from pokernet.rules.cards import DECK, parse_cards
from pokernet.service import PokerService
from pokernet.storage import accounts
from pokernet.storage.database import upgrade
from pokernet.storage.recovery import read_room
from pokernet.storage.store import Store

NOON = 1_767_268_800  # 2026-01-01 12:00 UTC


@cache
def _empty_database():
    """Copying this is ten times as quick as building the schema for each server."""
    database = sqlite3.connect(":memory:")
    upgrade(database)
    return database


def new_database():
    database = sqlite3.connect(":memory:")
    _empty_database().backup(database)
    return database


class Pool:
    """Stands in for adbapi's threads: runs each transaction at once. A slow one answers later."""

    def __init__(self, database):
        self.database = database
        self.is_slow = False
        self.unanswered = []

    def runInteraction(self, interaction, *args):
        def transact():
            with self.database:
                return interaction(self.database.cursor(), *args)

        outcome = execute(transact)
        if not self.is_slow:
            return outcome
        answer = Deferred()
        outcome.addBoth(lambda result: self.unanswered.append((answer, result)))
        return answer

    def answer(self):
        due, self.unanswered = self.unanswered, []
        for answer, result in due:
            answer.callback(result)


class Dice(Random):
    """Seeded, and the first button is always on the first seat."""

    def randrange(self, start, stop=None):
        return 0 if stop is None else super().randrange(start, stop)


@dataclass(frozen=True)
class HarnessEnvironment(Environment):
    draw: object = None


class StackedDecks(Decks):
    """No secret gives a chosen deck, so these hands have no proof."""

    def draw(self, order, entrants, players):
        if draw := getattr(self._env, "draw", None):
            return draw(order.setup.cards_needed), None
        return super().draw(order, entrants, players)


table_game.Decks = StackedDecks


class Server:
    """
    A started ``service``, by default at pace 0. Other keyword arguments are its ``Config``.

    With ``proofs`` it deals as a live server does, from seeded secrets, and cannot be stacked.
    """

    def __init__(self, *, seed=0, database=None, meter=None, proofs=False, **config):
        self.proofs = proofs
        self.clock = Clock()
        self.clock.advance(NOON)
        self.wall_offset = 0
        self.slow_threads = None
        self.config = Config(**{"pace": 0, **config})
        self.meter = meter or Meter()
        self.database = database or new_database()
        self.shuffler, self.dice = Random(seed), Dice(seed)
        self._stacked = []
        upgrade(self.database)
        self._start()

    def _start(self):
        self.writes, self.reads = Pool(self.database), Pool(self.database)
        store = Store(self.writes, self.reads, self.clock, self.meter)
        env = HarnessEnvironment(
            self.clock,
            store,
            self.in_thread,
            self.config,
            self.meter,
            self.dice,
            self.wall_time,
            lambda: self.shuffler.randbytes(32).hex(),
            draw=None if self.proofs else self.draw,
        )
        self.service = PokerService(env, read_room(self.database))
        self.service.startService()

    def in_thread(self, work, *args):
        """At once or, if ``slow_threads`` is a list, when the Deferred put there is fired."""
        if self.slow_threads is None:
            return execute(work, *args)
        self.slow_threads.append(Deferred())
        return self.slow_threads[-1].addCallback(lambda _: work(*args))

    def wall_time(self):
        """The system's date. Change ``wall_offset`` to step it while the clock runs on."""
        return self.clock.seconds() + self.wall_offset

    def stack(self, *holes, board=""):
        """Fix the next deck not yet fixed: two cards for each live seat in order, and the board."""
        self._stacked.append(parse_cards("".join(holes) + board))

    def draw(self, count):
        chosen = self._stacked.pop(0) if self._stacked else ()
        rest = [card for card in DECK if card not in chosen]
        return (*chosen, *self.shuffler.sample(rest, count - len(chosen)))

    def settle(self):
        """Let everything happen that takes no time: commits, writes and pace 0's pauses."""
        self.advance(0)

    def advance(self, seconds):
        """Move the clock on, stopping at each call so that the calls it makes are timed right."""
        end = self.clock.seconds() + seconds
        while (calls := self.clock.getDelayedCalls()) and calls[0].getTime() <= end:
            self.clock.advance(max(0, calls[0].getTime() - self.clock.seconds()))
        self.clock.advance(max(0, end - self.clock.seconds()))

    def skip(self, seconds):
        """Move the clock on in one jump, for spans of days. Calls that fall due all run late."""
        self.clock.advance(seconds)
        self.settle()

    def wait(self, awaitable):
        """The result of a coroutine or Deferred that needs no time to pass."""
        outcome = []
        Deferred.fromCoroutine(_awaiting(awaitable)).addBoth(outcome.append)
        self.settle()
        (result,) = outcome
        if isinstance(result, Failure):
            result.raiseException()
        return result

    def crash(self, downtime=0):
        """Lose all that is not committed, and start a new ``service``. Old clients hear nothing."""
        now, self.clock = self.clock.seconds(), Clock()
        self.clock.advance(now + downtime)
        self._start()
        self.settle()

    def set_disk_full(self, full):
        self.database.execute(f"PRAGMA query_only = {int(full)}")

    def add_account(self, name, password, *, admin=False):
        with self.database:
            account = accounts.add(self.database.cursor(), name, make_verifier(password))
            if admin:
                self.database.execute("UPDATE accounts SET admin = 1 WHERE id = ?", (account.id,))

    def connect(self, factory, address="192.0.2.1"):
        return Wire(self, factory, address)


async def _awaiting(awaitable):
    return await awaitable


class Wire:
    """A client's end of an in-memory connection to one of the server's factories."""

    def __init__(self, server, factory, address):
        self.server = server
        peer = IPv4Address("TCP", address, 50_000)
        self.transport = StringTransport(peerAddress=peer)
        self.protocol = factory.buildProtocol(peer)
        self.protocol.makeConnection(self.transport)
        server.settle()

    @property
    def is_closed(self):
        return self.transport.disconnecting

    def send(self, data):
        self.protocol.dataReceived(data)
        self.server.settle()

    def read(self):
        """All that has arrived since the last read."""
        self.server.settle()
        data = self.transport.value()
        self.transport.clear()
        return data

    def drop(self):
        self.protocol.connectionLost(Failure(ConnectionDone()))
        self.server.settle()
