"""A browser with no account comes back long after its game."""

from dataclasses import replace

from pokernet.room.basics.config import Limits
from pokernet.room.people.registry import REMEMBERED_SECONDS, TOKEN_GRACE_SECONDS
from tests.protocols.web.clients import WebTestCase

DAY = 24 * 60 * 60


class AnotherDayTests(WebTestCase):
    def gone(self, name, **credentials):
        client = self.player(name, **credentials)
        client.wire.drop()
        return client

    def is_let_in(self, client):
        reply = self.connect().ask("login", token=client.last("session")["token"])
        return reply["type"] == "ok"

    def test_it_has_its_own_hands_and_a_namesake_has_its_name_and_none_of_them(self):
        ann, bob = self.players("ann bob")
        self.server.stack("KsKh", "QsQh", board="2c7d9cTd3h")
        self.seat(ann, bob)
        ann.plays("raise", 500)
        bob.plays("call")
        self.server.advance(60)
        for player in ann, bob:
            player.must("leave")
            player.wire.drop()
        self.restart()
        self.server.skip(DAY)

        namesake = self.player("ann")
        self.assertEqual(namesake.must("my_games")["games"], [])
        (hand,) = self.returning(ann).must("my_hands", game=1)["hands"]
        self.assertEqual(hand["cards"], ["Ks", "Kh"])

    def test_a_login_lasts_thirty_days_from_its_last_visit(self):
        ann, bob = self.gone("ann"), self.gone("bob")
        self.server.skip(REMEMBERED_SECONDS - 60)
        self.returning(ann).wire.drop()
        self.restart()
        self.server.skip(DAY)
        self.assertEqual((self.is_let_in(ann), self.is_let_in(bob)), (True, False))

    def test_the_oldest_gives_way(self):
        self.start(limits=Limits(departed_players=2))
        clients = [self.gone(name) for name in ("ann", "bob", "cat")]
        self.server.skip(DAY)
        self.assertEqual([self.is_let_in(each) for each in clients], [False, True, True])

    def test_a_token_does_not_stand_in_for_a_password_for_long(self):
        self.server.add_account("ann", "top-secret")
        ann = self.gone("ann", password="top-secret")
        self.server.skip(TOKEN_GRACE_SECONDS)
        self.assertFalse(self.is_let_in(ann))

        self.start(server_password="club")
        bob = self.gone("bob", server_password="club")
        self.server.skip(TOKEN_GRACE_SECONDS)
        self.assertFalse(self.is_let_in(bob))

    def test_a_new_link_for_the_server_leaves_each_login_only_ten_minutes(self):
        self.start(share_key="old")
        ann, bob = self.gone("ann", key="old"), self.player("bob", key="old")
        for is_link_new in True, False:
            self.server.config = replace(
                self.server.config, share_key="new", is_link_new=is_link_new
            )
            self.restart()
        self.returning(bob).wire.drop()
        self.server.skip(TOKEN_GRACE_SECONDS)
        self.assertEqual((self.is_let_in(ann), self.is_let_in(bob)), (False, True))
