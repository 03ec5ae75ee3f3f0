"""Games whose people and stacks change between hands, which the protocol was not made for."""

from random import Random

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.cards import encrypt_cards
from pokernet.protocols.pokerth.codes import GameState, SeatState
from pokernet.protocols.pokerth.factory import Asn1Factory
from pokernet.room.basics.settings import Format, Settings
from pokernet.room.contests.contest import ContestResult
from pokernet.room.contests.match import Match
from tests.sweeps import seeds

from .clients import ALL_IN, CALL, CHECK, FOLD, RAISE, PokerTHTestCase
from .test_play import BOARD

PUT_BACK = [m.RemovedFromGame, m.JoinGameAck, m.StartEvent, m.GameStartRejoin, m.HandStart]


def kinds_heard(client):
    return [type(message) for message in client.hears(*PUT_BACK, m.EndOfGame)]


class ChangingTestCase(PokerTHTestCase):
    def open(self, format, *clients, **settings):
        chosen = Settings(**{"format": format, "seats": 6, "small_blind": 10, **settings})
        self.table = self.service.seating.open_empty("192.0.2.1", None, chosen)
        for client in clients:
            client.joins(self.table.id)

    def to_act(self):
        self.settle()
        player = self.table.game.to_act
        return next((each for each in self.clients if player and each.id == player.id), None)

    def folds_round(self):
        hand = self.table.game.view(None).hand
        while self.table.game.view(None).hand == hand and (client := self.to_act()):
            client.plays(FOLD)

    def assertDrawnTruly(self, client):
        """Everyone dealt in has their true stack, and nobody else has any."""
        self.settle()
        seats = [each for each in self.table.game.view(None).seats if each and each.dealt_in]
        drawn = {key: stack for key, stack in client.felt.stacks.items() if stack}
        self.assertEqual(drawn, {each.entrant.id: each.stack for each in seats if each.stack})


class CashTests(ChangingTestCase):
    """Everyone buys 2,000 chips."""

    def test_a_lone_player_waits_where_they_can_still_leave(self):
        ann = self.player("Ann")
        self.open(Format.CASH, ann)
        self.assertEqual(kinds_heard(ann), [m.JoinGameAck])

        self.player("Bob").joins(1)

        self.assertEqual(kinds_heard(ann), [m.StartEvent, m.GameStartRejoin, m.HandStart])
        self.assertDrawnTruly(ann)

    def test_the_table_is_listed_as_open_with_the_blinds_of_the_day(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob)
        self.assertEqual(self.player("Dan").last(m.GameListNew).mode, c.GameMode.CREATED)
        cat.news()

        ann.sends(m.ChatRequest("/blinds 25", 1))

        gone, listing = cat.news()
        self.assertEqual((gone.mode, listing.info.first_small_blind), (c.GameMode.CLOSED, 25))

    def test_in_cents_the_client_has_whole_chips_and_is_told_so(self):
        ann, bob = self.players("Ann Bob")
        self.open(Format.CASH, ann, bob, cents=True, max_buy_in=10_000)
        self.assertDrawnTruly(ann)
        self.assertIn("70.50 in its chat", " ".join(chat.text for chat in bob.hears(m.Chat)))

        bob.sends(m.ChatRequest("/add 50", 1))

        self.assertIn("could mean 50.00 or 0.50", bob.last(m.Chat).text)

    def test_one_who_waits_for_a_chair_watches_and_then_plays(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob, cat, seats=2)
        self.assertTrue(cat.last(m.JoinGameAck).spectate)
        cat.news()

        self.to_act().sends(m.LeaveGame(1))

        self.assertEqual(kinds_heard(cat), PUT_BACK)
        self.assertIn(cat.id, cat.felt.stacks)

    def test_a_newcomer_is_drawn_by_taking_each_client_out_and_putting_it_back(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob)
        cat.joins(1).sends(m.ChatRequest("/post", 1))
        self.assertEqual(kinds_heard(cat), [m.JoinGameAck])
        ann.news()

        self.folds_round()

        self.assertEqual(kinds_heard(ann), PUT_BACK)
        self.assertEqual(list(ann.felt.stacks), [ann.id, bob.id, cat.id])
        for client in ann, bob, cat:
            self.assertDrawnTruly(client)

    def test_the_latest_notices_are_repeated_once_the_start_has_wiped_the_chat_box(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob, cat)
        self.assertIn("/post", cat.last(m.Chat).text)
        cat.news()

        self.folds_round()

        start, *chat = cat.hears(m.GameStartRejoin, m.Chat)
        self.assertIsInstance(start, m.GameStartRejoin)
        self.assertIn("/post", chat[-1].text)

    def test_the_last_result_is_left_on_show_for_four_seconds(self):
        self.start(pace=1)
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob)
        cat.joins(1).sends(m.ChatRequest("/post", 1))
        self.to_act().plays(FOLD)
        ann.news()

        self.wait(3.9)
        self.assertEqual((kinds_heard(ann), self.table.game.view(None).hand), ([], 2))
        self.wait(0.2)
        self.assertEqual(kinds_heard(ann), PUT_BACK)
        self.assertDrawnTruly(ann)

    def test_a_top_up_and_a_departure_need_no_new_start(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.CASH, ann, bob, cat)
        cat.sends(m.ChatRequest("/post", 1))
        self.folds_round()
        ann.sends(m.ChatRequest("/add 500", 1)).news()
        cat.sends(m.LeaveGame(1))

        self.folds_round()

        self.assertEqual(kinds_heard(ann), [m.HandStart])
        self.assertEqual(ann.last(m.HandStart).seat_states[2], SeatState.BROKE)
        self.assertEqual(ann.felt.known, {ann.id, bob.id})
        self.assertGreater(ann.felt.stacks[ann.id], 2400)
        self.assertDrawnTruly(ann)

    def test_a_rebuy_from_nothing_is_a_new_start(self):
        ann, bob = self.players("Ann Bob")
        self.server.stack("AsAd", "KsKd", board=BOARD)
        self.open(Format.CASH, ann, bob)
        self.to_act().plays(ALL_IN)
        self.to_act().plays(CALL).news()
        bob.news()

        bob.sends(m.ChatRequest("/add 1000", 1))

        self.assertEqual(kinds_heard(bob), PUT_BACK)
        self.assertDrawnTruly(bob)

    def test_a_guest_who_was_sat_out_is_dealt_in_again_after_the_warnings_button(self):
        guest, bob = self.connect().inits(c.Login.GUEST, nick="Guest1"), self.player("Bob")
        self.open(Format.CASH, guest, bob, turn_seconds=5)
        while not guest.hears(m.TimeoutWarning):
            if self.to_act() is bob:
                bob.plays(RAISE, 40)
            self.wait(5)
        guest.news()

        guest.sends(m.ResetTimeout())

        self.assertEqual(guest.hears(m.HandStart)[0].seat_states, (SeatState.PLAYING,) * 2)

    def test_antes_leave_the_stacks_at_once_and_reach_the_pot_with_the_flop(self):
        ann, bob = self.players("Ann Bob")
        self.open(Format.CASH, ann, bob, ante=3)
        self.assertEqual(sorted(ann.felt.stacks.values()), [1977, 1987])

        self.to_act().plays(CALL)
        self.to_act().plays(CHECK)

        self.assertEqual((ann.felt.pot, ann.felt.state), (46, GameState.FLOP))
        self.assertDrawnTruly(ann)

    def test_the_smallest_bet_follows_a_big_blind_that_is_not_twice_the_small(self):
        ann, bob = self.players("Ann Bob")
        self.open(Format.CASH, ann, bob, big_blind=30)
        self.assertEqual(ann.last(m.HandStart).small_blind, 15)
        self.assertEqual(sorted(ann.felt.bets.values()), [10, 30])

    def test_encrypted_cards_carry_the_clients_own_count_of_hands(self):
        ann, bob = self.member("Ann"), self.player("Bob")
        self.open(Format.CASH, ann, bob)
        for _ in range(2):
            player = self.service.registry.by_id(ann.id)
            cards, key = self.table.game.view(player).own.cards, player.connection.card_key
            self.assertEqual(
                ann.last(m.HandStart).encrypted_cards,
                encrypt_cards(key, ann.id, 1, ann.felt.hands, cards),
            )
            self.folds_round()

    def test_no_client_loses_track_of_an_evening(self):
        for seed in seeds(range(2)):
            self.start(seed=seed, pace=0.3 * (seed % 2))
            self.play_an_evening(Random(seed))

    def play_an_evening(self, dice):
        clients = self.players("Ann Bob Cat Dan Eve")
        self.open(Format.CASH, *clients[:3], ante=2, seats=5, max_buy_in=400, min_buy_in=30)
        for _ in range(150):
            self.server.writes.is_slow = dice.random() < 0.3
            self.server.writes.answer()
            client, choice = dice.choice(clients), dice.randrange(16)
            if client.felt.game is None:
                client.joins(1)
            elif choice == 0:
                client.sends(m.LeaveGame(1))
            elif choice < 9:
                command = dice.choice(["/away", "/back", "/post", "/post", "/add 40", "/add 99"])
                client.sends(m.ChatRequest(command, 1))
            for each in clients:
                if each.felt.in_hand and each.felt.to_act == each.id:
                    each.plays(dice.choice([FOLD, FOLD, CALL, CALL, RAISE, ALL_IN]), 60)
            self.wait(1)
            if not self.server.writes.is_slow and client.felt.in_hand and self.to_act():
                self.assertDrawnTruly(client)

        self.assertGreater(self.table.game.view(None).hand, 15)
        self.assertEqual([client.error for client in clients], [None] * 5)


class MatchTests(ChangingTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.players("Ann Bob")

    def test_stacks_are_reset_in_place_unless_one_was_empty(self):
        self.server.stack("4h5d", "6h8d")
        self.server.stack("AsAd", "KsKd", board=BOARD)
        self.open(Format.MATCH, self.ann, self.bob, seats=2, chips=1000)
        self.ann.news()

        self.to_act().plays(FOLD)
        self.assertEqual(kinds_heard(self.ann), [m.HandStart])
        self.assertEqual(sorted(self.ann.felt.stacks.values()), [980, 990])

        self.to_act().plays(ALL_IN)
        self.to_act().plays(CALL)
        self.assertEqual(kinds_heard(self.ann), PUT_BACK)
        self.assertEqual(sorted(self.ann.felt.stacks.values()), [980, 990])

    def test_a_game_with_no_winner_names_none_and_another_can_follow(self):
        decided = Match.result.fget
        self.patch(
            Match, "result", property(lambda match: decided(match) and ContestResult(None, {}))
        )
        self.open(Format.MATCH, self.ann, self.bob, seats=2, hands=1)
        self.ann.news()
        self.to_act().plays(FOLD)
        self.assertEqual(kinds_heard(self.ann), [m.RemovedFromGame, m.JoinGameAck])

        self.ann.sends(m.StartEvent(1))

        self.assertDrawnTruly(self.ann)


class TournamentTests(ChangingTestCase):
    """Four players at two tables of three seats. The first with the aces knocks out the other."""

    def setUp(self):
        self.exercised = set()
        self.start(pace=1)
        clients = self.players("Ann Bob Cat Dan")
        organiser, organising = self.person("Olga").player, self.service.organising
        number = organising.create(organiser, {"seats": 3, "chips": 1000, "small_blind": 10})
        for client in clients:
            client.sends(m.ChatRequest(f"/register {number}"))
        for _ in range(2):
            self.server.stack("AsAd", "KsKd", board=BOARD)
        organising.start(organiser, number)
        self.wait(1)
        self.table = self.service.lobby.table(clients[0].game)
        self.final = next(each for each in self.service.lobby.tables.values() if each != self.table)
        by_id = {client.id: client for client in clients}
        self.winner, self.loser = [by_id[each] for each in clients[0].felt.stacks]
        self.to_act().plays(ALL_IN)
        self.to_act().plays(CALL)
        while not self.winner.hears(m.EndOfHandShowCards):
            self.wait(0.5)
        self.loser.news()

    def test_a_player_who_is_out_sees_the_showdown_before_the_lobby(self):
        self.wait(3)
        self.assertEqual(kinds_heard(self.loser), [])
        self.wait(1)
        self.assertEqual(
            self.loser.hears(m.RemovedFromGame),
            [m.RemovedFromGame(self.table.id, c.RemovedReason.ON_REQUEST)],
        )

    def test_a_moved_player_sees_it_too_and_then_plays_at_the_new_table_with_no_click(self):
        self.wait(3)
        self.assertEqual(kinds_heard(self.winner), [])
        self.table = self.final
        self.to_act().plays(FOLD)
        self.wait(5)

        self.assertEqual((kinds_heard(self.winner), self.winner.game), (PUT_BACK, self.final.id))
        self.assertEqual(len(self.winner.felt.stacks), 3)
        for client in {*self.clients} - {self.loser}:
            self.assertDrawnTruly(client)


class Asn1Tests(ChangingTestCase):
    def test_such_a_table_is_not_listed_and_one_who_asks_is_told_why(self):
        old = self.player("Old", Asn1Factory)
        for format, more in (
            (Format.CASH, {}),
            (Format.MATCH, {}),
            (Format.TOURNAMENT, {"late_levels": 1}),
        ):
            self.open(format, self.player(format.name), **more)
            self.assertEqual(old.hears(m.GameListNew), [])
            failed, why = old.asks(m.JoinExistingGame(self.table.id))
            self.assertEqual(failed, m.JoinGameFailed(self.table.id, c.JoinFailure.INVALID_GAME))
            self.assertIn("seats or stacks change", why.text)

    def test_it_cannot_enter_a_tournament_of_many_tables(self):
        number = self.service.organising.create(self.person("Olga").player, {})
        *_, why = self.player("Old", Asn1Factory).asks(m.ChatRequest(f"/register {number}"))
        self.assertIn("seats or stacks change", why.text)

    def test_blinds_too_large_for_its_messages_are_listed_and_played(self):
        old, other = self.player("Old", Asn1Factory), self.player("Ann")
        self.open(Format.TOURNAMENT, other, old, seats=2, chips=10**6, levels="30000/90000")
        self.assertEqual(other.last(m.GameListNew).info.first_small_blind, 20_000)
        self.assertDrawnTruly(old)


class ChatCommandTests(ChangingTestCase):
    def test_every_line_of_an_answer_arrives(self):
        for name in "Olga", "Otto":
            self.service.organising.create(self.person(name).player, {})
        lines = self.player("Ann").asks(m.ChatRequest("/tournaments"))
        self.assertEqual([line.text.split()[0] for line in lines], ["/register"] * 2)


class ClaimTests(ChangingTestCase):
    def test_a_nick_who_reloads_claims_the_seat_from_the_lobby_as_they_are_told(self):
        for spectators in True, False:
            self.setUp()
            ann, bob = self.players("Ann Bob")
            self.open(Format.TOURNAMENT, ann, bob, seats=2, turn_seconds=5, spectators=spectators)
            for client in ann, bob:
                client.sends(m.StartEventAck(1))
            ann.drops()

            reloaded = self.player("Ann")
            self.assertIn("/claim Ann ", " ".join(chat.text for chat in reloaded.hears(m.Chat)))
            reloaded.sends(m.ChatRequest("/claim Ann"))
            bob.sends(m.ChatRequest("/approve Ann_001", 1))
            while self.table.game.view(None).hand == 1:
                client.plays(FOLD) if (client := self.to_act()) else self.server.advance(5)

            seated = {player.name: player.id for player in self.table.members}
            self.assertEqual(seated, {"Ann": reloaded.id, "Bob": bob.id})
            self.assertDrawnTruly(reloaded)
            self.folds_round()

    def test_a_tournament_seat_changes_hands_in_chat_and_is_drawn_truly(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.open(Format.TOURNAMENT, ann, bob, cat, seats=3, turn_seconds=5)
        for client in ann, bob, cat:
            client.sends(m.StartEventAck(1))
        self.clients.remove(cat)
        self.service.registry.detach(self.service.directory.named("Cat"))
        laptop = self.player("Laptop")
        laptop.sends(m.JoinExistingGame(1, spectate=True))
        laptop.sends(m.ChatRequest("/claim Cat", 1))
        for client in ann, bob:
            client.sends(m.ChatRequest("/approve Laptop", 1))
        while self.table.game.view(None).hand == 1:
            client.plays(FOLD) if (client := self.to_act()) else self.server.advance(5)

        self.assertEqual([player.id for player in self.table.members], [ann.id, bob.id, laptop.id])
        for client in ann, laptop:
            self.assertDrawnTruly(client)
