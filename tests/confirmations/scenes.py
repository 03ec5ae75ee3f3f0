"""Rooms in which Ann can use a command, and Ann herself on each protocol."""

import json
from unittest import mock

from twisted.internet.defer import Deferred
from wsproto.events import TextMessage

from pokernet.admin.api import AdminAPI
from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.factory import ProtobufFactory
from pokernet.protocols.text.factory import TextFactory
from pokernet.protocols.web.factory import WebFactory
from pokernet.room.basics.choosing import (
    new_settings,
)
from pokernet.room.basics.house_rules import RunTwice
from pokernet.room.basics.refusals import Reason
from pokernet.room.basics.settings import Format
from pokernet.room.lobby.tournament_plans import TournamentPlan
from pokernet.room.outside.environment import Meter
from pokernet.room.people.account_keys import hash_key
from pokernet.room.people.credentials import Nick
from pokernet.room.people.players import Abilities
from pokernet.room.records.people import Avatar, BanKind, ImageKind, KeyPurpose
from pokernet.room.views import format_start
from pokernet.rules.chops import ChopKind
from pokernet.rules.moves import CALL, FOLD
from tests.admin.web import Browser
from tests.confirmations.examples import VALUE
from tests.fair_deal.stranger import promise_of
from tests.harness import Server
from tests.protocols.pokerth.clients import Client as PokerTHClient
from tests.protocols.text.clients import BLANK, LineClient
from tests.protocols.web.clients import Client as WebClient
from tests.room.people import ADMIN, Person


class OnText:
    """Like each class below, it can ``send`` a command, and give the ``answers`` since then."""

    def __init__(self, server):
        self.client = LineClient(server, TextFactory(server.service))

    def log_in(self):
        self.send("LOGIN USERNAME=ann")

    def send(self, line):
        self.client.send(line)

    def answers(self):
        return self.client.replies()


class OnWeb:
    def __init__(self, server):
        self.client = WebClient(server.connect(WebFactory(server.service)))

    def log_in(self, name="ann"):
        self.send(("login", {"name": name}))

    def send(self, request):
        kind, fields = request
        self.client.emit(TextMessage(json.dumps({"type": kind, "id": 1, **fields})))

    def answers(self):
        self.client.listen()
        heard, self.client.heard = self.client.heard, []
        # That the server cannot save, and so play is held, confirms nothing.
        return [each for each in heard if each["type"] not in ("announcement", "holds")]


class OnPokerTH:
    def __init__(self, server):
        self.server, self.exercised = server, set()
        self.client = PokerTHClient(self, ProtobufFactory(server.service), "192.0.2.1")

    def settle(self):
        while self.client.listen():
            pass

    def log_in(self):
        self.client.inits(nick="ann")

    def send(self, message):
        self.client.sends(message)

    def answers(self):
        news = self.client.news()
        return [each for each in news if getattr(each, "type", None) is not c.ChatType.BROADCAST]


class InChat(OnPokerTH):
    def send(self, line):
        super().send(m.ChatRequest(line))


class AsOperator:
    """Ann is a bystander here."""

    def __init__(self, server):
        self.server = server
        self.browser = Browser(server, AdminAPI(server.service, list).app.resource())
        self.replies = []

    def log_in(self):
        Person(self.server).logs_in(Nick("ann"))

    def send(self, request):
        path, body = request
        asking = self.browser.begin("GET" if body is None else "POST", path, json=body or {})
        asking.addCallback(self.replies.append)

    def answers(self):
        self.browser.settle()
        replies, self.replies[:] = list(self.replies), []
        assert all(code in (200, 503) for code, _ in replies), replies
        return [text for code, text in replies if code == 200]


class Refusals(Meter):
    """Why requests were refused. Bob's being put out is no refusal of Ann's."""

    def __init__(self):
        self.reasons = []

    def refused(self, reason):
        if reason not in (Reason.KICKED, Reason.BANNED):
            self.reasons.append(reason)


class Scene:
    """
    A new room, which the method with this ``name`` then sets. Ann is player 1, and Bob player 2.

    Bob is in a browser, and hears all that there is to hear wherever he is.
    """

    def __init__(self, protocol, name):
        self.server = Server(
            meter=Refusals(), pace=int(name.startswith("hand_")), proofs=name == "promised"
        )
        self.service = self.server.service
        self.client, self.witness = protocol(self.server), OnWeb(self.server)
        if name != "logged_out":
            self.client.log_in()
        self.witness.log_in("bob")
        self.ann, self.bob = map(self.service.registry.holder_of, ("ann", "bob"))
        self.stalled = []
        getattr(self, name)()
        # The lobby's lists go out a moment after they change.
        self.server.advance(1)
        self._settle()

    def stall(self):
        """Keep each transaction in ``stalled``, and run none until ``end_stall``."""
        run = self.server.writes.runInteraction

        def run_later(*args):
            self.stalled.append(Deferred())
            return self.stalled[-1].addCallback(lambda _: run(*args))

        self.server.writes.runInteraction = run_later

    def end_stall(self):
        del self.server.writes.runInteraction
        for transaction in self.stalled:
            transaction.callback(None)
        self.server.settle()

    def fill_disk(self):
        """Fill it, and have the server find that out."""
        self.server.set_disk_full(True)
        self.service.env.store.save_is_paused(False)
        self._settle()

    def queued_writes(self):
        return dict(self.service.env.store._queued)

    # The scenes.

    def logged_out(self):
        pass

    def lobby(self):
        """Bob has table 1, and has invited Ann."""
        self._seat(self.bob, seats=3)
        self.service.invitations.invite(self.bob, self.ann)

    def admin(self):
        self.lobby()
        self._make_admin()
        self.bob.avatar = Avatar(bytes(16), ImageKind.PNG)
        self.server.wait(self.service.operator(ADMIN).ban(BanKind.NAME, "eve"))

    def admin_of_club(self):
        """Dan has account 2, and Bob has won game 1 and then made tournament 2."""
        self.server.stack("7c2h", "AsAd", board=BLANK)
        self._seat(self.ann, self.bob)
        self._play(self.ann, self.service.play.view_of(self.ann).options.all_in)
        self._play(self.bob, CALL)
        self.service.organising.create(self.bob, {})
        self._make_admin()
        self.server.add_account("dan", "top-secret")
        self.server.wait(self.service.operator(ADMIN).ban(BanKind.NAME, "fay"))

    def hosting(self):
        self._seat(self.ann, self.bob, seats=4)
        self._person("cat")

    def playing(self, **settings):
        """Ann has the button, and is to act."""
        self._seat(self.ann, self.bob, self._person("cat"), **settings)

    def on_the_flop(self):
        self._seat(self.bob, self.ann)
        self._play(self.bob, CALL)
        self._play(self.ann, CALL)

    def hand_paid(self):
        self._seat(self.ann, self.bob)
        while self.service.play.view_of(self.ann).options is None:
            self.server.advance(1)
        self._play(self.ann, FOLD)

    def promised(self):
        self.service.deals.offer(self.ann, None, promise_of(VALUE))
        self.playing()

    def hand_shared(self):
        self.hand_paid()
        self.server.wait(self.service.history.share(self.ann, 1, with_cards=False))
        self.server.database.execute("UPDATE shared_hands SET link_key = 'key'")

    def in_league(self):
        """Ann is an admin, and has won game 1."""
        self.server.stack("AsAd", "7c2h", board=BLANK)
        self._seat(self.ann, self.bob)
        self._play(self.ann, self.service.play.view_of(self.ann).options.all_in)
        self._play(self.bob, CALL)
        self.server.add_account("ann", "top-secret", admin=True)
        account, _ = self.server.wait(self.service.env.store.account("ann"))
        self.service.registry.set_account(self.ann, account)
        leagues = self.service.operator(self.ann).leagues
        for name in "Spring", "Autumn":
            self.server.wait(leagues.save(None, {"name": name}))
        self.server.wait(leagues.put("Spring", 1))
        self.server.wait(leagues.adjust("Spring", "ann", "1", "To an account that has gone"))
        with self.server.database:
            self.server.database.execute("UPDATE league_adjustments SET member = 99")

    def offered_admin(self):
        self.admin()
        with self.server.database:
            self.server.database.execute("UPDATE accounts SET admin = 0")
        with mock.patch("pokernet.room.people.first_admin.new_key", return_value="key"):
            self.server.wait(self.service.logins.first_admin.offer())

    def invited_by_link(self):
        self.admin()
        key, now = hash_key(KeyPurpose.LINK, "key"), self.server.wall_time()
        self.server.wait(self.service.env.store.add_account_key(self.ann.account, key, now))

    def starting(self):
        self.client.client.acknowledges = False
        self._seat(self.ann, self.bob)

    def left(self):
        self.playing()
        self.service.seating.leave(self.ann)

    def sitting_out(self):
        self._seat(self.bob, self._person("cat"), self.ann)
        self.service.play.sit_out(self.ann)

    def break_called(self):
        self.playing()
        self.service.hosting.call_break(self.ann)

    def voting(self):
        self.playing()
        self.service.play.propose_kick(self.bob, self.service.registry.named("cat"))

    def cash(self, **settings):
        self._seat(self.ann, self.bob, seats=4, format=Format.CASH, buy_in=1000, **settings)

    def house_rules(self):
        """Ann's client is taken to play anything, as chat commands are tried from PokerTH's."""
        self.ann.abilities = Abilities()
        self.cash(straddle=True, run_twice=RunTwice.ASK, rotation="NLHE,PLO", dealers_choice=True)
        self.ann.abilities = Abilities()

    def all_in(self):
        self.cash(run_twice=RunTwice.ASK)
        self._play(self.ann, self.service.play.view_of(self.ann).options.all_in)
        self._play(self.bob, CALL)

    def hand_with_rabbit(self):
        self.cash(rabbit=True)
        self._play(self.ann, FOLD)

    def cash_sitting_out(self):
        self.cash()
        self.service.play.sit_out(self.ann)

    def cash_unstarted(self):
        self._seat(self.ann, self.bob, seats=4, format=Format.CASH, auto_start=False)

    def asked(self):
        self._seat(self.ann, self.bob, seats=4, format=Format.CASH, approval=True)

    def seat_absent(self):
        self._seat(self.bob, cat := self._person("cat"), seats=4, format=Format.CASH)
        self.service.registry.detach(cat)
        self.service.seating.watch(self.ann, 1)

    def cash_with_account(self):
        self.cash()
        self.server.add_account("ann", "top-secret")
        account, _ = self.server.wait(self.service.env.store.account("ann"))
        self.service.registry.set_account(self.ann, account)

    def between_nights(self):
        self.cash_with_account()
        self.service.regulars.keep(self.ann)
        self.service.operator(ADMIN).close_table(self.service.lobby.table(1))

    def merged(self):
        self.between_nights()
        self.server.wait(self.service.books.merge(self.ann, 1, 1, 0, seen=0))

    def watching_cash(self):
        self._seat(self.bob, seats=4, format=Format.CASH)
        self.service.seating.watch(self.ann, 1)

    def waiting_for_chair(self):
        self._seat(self.bob, self._person("cat"), seats=2, format=Format.CASH)
        self.service.seating.join(self.ann, 1)

    def planned(self):
        self.service.organising.create(self.ann, {})
        self.service.tournaments.join(self.bob, 1)

    def scheduled(self):
        tomorrow = format_start(self.service.env.wall_time() + 24 * 3600)
        self.service.organising.create(self.ann, {}, TournamentPlan(starts_at=tomorrow))
        self.service.tournaments.join(self.bob, 1)

    def final_table(self):
        self.service.organising.create(self.ann, {"buy_in": 10})
        for player in self.ann, self.bob:
            self.service.tournaments.join(player, 1)
        self.service.organising.start(self.ann, 1)

    def deal_proposed(self):
        self.final_table()
        self._settle()
        self.service.tournaments.propose_chop(self.ann, ChopKind.ICM)
        self._play(self.service.lobby.table_of(self.ann).game.to_act, FOLD)

    def entered(self):
        self.planned()
        self.service.tournaments.join(self.ann, 1)

    def started(self):
        """Ann runs it, but does not play."""
        self.planned()
        self.service.tournaments.join(self._person("cat"), 1)
        self.service.organising.start(self.ann, 1)

    def paused(self):
        self.started()
        self._settle()
        self.service.organising.pause(self.ann, 1)

    def busted(self):
        self.server.stack("7c2h", "AsAd", "KsKd", board=BLANK)
        self.playing(level_minutes=1, late_levels=1, rebuys=1, add_on=100, turn_seconds=600)
        self._play(self.ann, self.service.play.view_of(self.ann).options.all_in)
        self._play(self.bob, CALL)
        self._play(self.service.registry.named("cat"), FOLD)

    def entry_closed(self):
        self.playing(level_minutes=1, late_levels=1, add_on=100, turn_seconds=600)
        self.server.advance(60)

    def _make_admin(self):
        self.server.add_account("ann", "top-secret", admin=True)
        account, _ = self.server.wait(self.service.env.store.account("ann"))
        self.service.registry.set_account(self.ann, account)

    def _person(self, name):
        return Person(self.server).logs_in(Nick(name)).player

    def _seat(self, host, *others, buy_in=None, **chosen):
        usual = {"seats": 1 + len(others), "small_blind": 10}
        if "format" not in chosen:
            usual["chips"] = 500
        settings = new_settings(usual | chosen)
        table = self.service.seating.create(host, settings, buy_in=buy_in)
        for other in others:
            self.service.seating.join(other, table.id)
        self._settle()

    def _play(self, player, move):
        self.server.wait(self.service.play.take_turn(player, lambda turn: move))

    def _settle(self):
        self.server.settle()
        self.client.answers()
        self.witness.answers()
