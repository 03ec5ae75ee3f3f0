from random import Random

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.cards import cards_value, encrypt_cards
from pokernet.protocols.pokerth.codes import GameState, KickDenial, PetitionEnd, Rejection
from pokernet.protocols.pokerth.factory import Asn1Factory, ProtobufFactory
from pokernet.room.events import Hold
from pokernet.room.people.passwords import card_key
from pokernet.rules.cards import parse_cards
from pokernet.rules.ranking import strength
from tests.sweeps import seeds

from .clients import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, PokerTHTestCase

NONE = c.PlayerAction.NONE
PREFLOP, FLOP, TURN, RIVER, SMALL_BLIND, BIG_BLIND = GameState
BOARD = "2c7d9h3sJc"


def hole_cards(client):
    start = client.last(m.HandStart)
    return start.card1, start.card2


def cards_in(messages):
    """Every card that some messages name."""
    found = set()
    for message in messages:
        for name, value in message.as_dict().items():
            if name in ("card", "card1", "card2", "card3") and value is not None:
                found.add(value)
            elif name in ("players", "results", "result") and isinstance(value, m.Message | tuple):
                found |= cards_in(value if isinstance(value, tuple) else [value])
    return found


class CardTests(PokerTHTestCase):
    def test_each_class_of_hand_has_its_value(self):
        for cards, value in {
            "AsKsQsJsTs": 900000000,
            "9s8s7s6s5s": 807000000,
            "9s9h9d9cKs": 707110000,
            "KsKhKd4c4s": 611020000,
            "AsJs9s6s3s": 512090741,
            "Ts9h8s7s6s": 408000000,
            "5s4h3s2sAs": 403000000,
            "7s7h7dAcJs": 305120900,
            "JsJh4d4cAs": 209021200,
            "8s8hAdQc5s": 106121003,
            "AsQh9d7c5s": 12100753,
        }.items():
            self.assertEqual(cards_value(strength(parse_cards(cards))), value, cards)

    def test_cards_are_encrypted_as_the_desktop_client_reads_them(self):
        sealed = encrypt_cards(card_key("sesame"), 4, 2, 1, (46, 35))
        self.assertEqual(sealed.hex(), "b38d2c93fa89eed77d072f92989c8d2c")


class EitherDialect:
    def test_a_start_seats_computers_then_waits_for_every_client(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob, max_players=3)
        bob.acknowledges = False
        bob.asks(m.SubscriptionRequest(c.Subscription.UNSUBSCRIBE))

        ann.sends(m.StartEvent(1, fill_with_computers=True))
        computer, start = bob.news()
        self.assertEqual(start, m.StartEvent(1, fill_with_computers=True))
        (info,) = bob.asks(m.PlayerInfoRequest((computer.player_id,)))
        self.assertEqual((info.name, info.is_human), ("Computer1:normal", False))

        first, *_ = bob.asks(m.StartEventAck(1))
        self.assertEqual(first, m.GameStart(1, ann.id, (ann.id, bob.id, computer.player_id)))
        self.assertEqual(ann.last(m.GameListUpdate).mode, c.GameMode.STARTED)

    def test_a_client_that_never_acknowledges_is_left_behind(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        cat.acknowledges = False
        self.seat(ann, bob, cat)
        self.wait(10)
        self.assertEqual(cat.last(m.RemovedFromGame).reason, c.RemovedReason.START_FAILED)
        self.assertEqual(ann.last(m.GameStart).seats, (ann.id, bob.id))

    def test_one_person_alone_plays_a_computer(self):
        ann = self.player("Ann").creates().sends(m.ChatRequest("/computer"), m.StartEvent(1))
        self.assertEqual(len(ann.last(m.GameStart).seats), 2)

    def test_a_hand_from_the_blinds_to_the_showdown(self):
        ann, bob = self.players("Ann Bob")
        self.server.stack("AsAd", "KsKd", board=BOARD)
        self.seat(ann, bob)
        ann.plays(RAISE, 50)
        bob.plays(CALL, 40).plays(BET, 100)
        ann.plays(CALL)
        for _ in range(2):
            bob.plays(CHECK)
            ann.plays(CHECK)

        a, b, board = ann.id, bob.id, parse_cards(BOARD)
        start = next(at for at, each in enumerate(ann.heard) if isinstance(each, m.HandStart))
        expected = [
            m.ActionDone(1, a, SMALL_BLIND, NONE, 10, 990, 20, 20),
            m.ActionDone(1, b, BIG_BLIND, NONE, 20, 980, 20, 20),
            m.PlayersTurn(1, a, PREFLOP),
            m.ActionDone(1, a, PREFLOP, RAISE, 60, 940, 60, 40),
            m.PlayersTurn(1, b, PREFLOP),
            m.ActionDone(1, b, PREFLOP, CALL, 60, 940, 60, 40),
            m.DealFlop(1, *board[:3]),
            m.PlayersTurn(1, b, FLOP),
            m.ActionDone(1, b, FLOP, BET, 100, 840, 100, 100),
            m.PlayersTurn(1, a, FLOP),
            m.ActionDone(1, a, FLOP, CALL, 100, 840, 100, 100),
            m.DealTurn(1, board[3]),
            m.PlayersTurn(1, b, TURN),
            m.ActionDone(1, b, TURN, CHECK, 0, 840, 0, 20),
            m.PlayersTurn(1, a, TURN),
            m.ActionDone(1, a, TURN, CHECK, 0, 840, 0, 20),
            m.DealRiver(1, board[4]),
            m.PlayersTurn(1, b, RIVER),
            m.ActionDone(1, b, RIVER, CHECK, 0, 840, 0, 20),
            m.PlayersTurn(1, a, RIVER),
            m.ActionDone(1, a, RIVER, CHECK, 0, 840, 0, 20),
            m.EndOfHandShowCards(
                1,
                (
                    m.PlayerResult(a, *parse_cards("AsAd"), (0, 1, 6, 4, 3), 320, 1160, 112090705),
                    m.PlayerResult(b, *parse_cards("KsKd"), (0, 1, 6, 4, 3), 0, 840, 111090705),
                ),
            ),
        ]
        self.assertEqual(cards_in([ann.heard[start]]), set(parse_cards("AsAd")))
        self.assertEqual(ann.heard[start + 1 :][: len(expected)], expected)

    def test_an_uncalled_bet_counts_as_won(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        ann.plays(RAISE, 290)
        bob.plays(FOLD)
        self.assertEqual(bob.last(m.EndOfHandHideCards), m.EndOfHandHideCards(1, ann.id, 320, 1020))

    def test_a_beaten_hand_is_mucked_unseen(self):
        ann, bob = self.players("Ann Bob")
        self.server.stack("KsKd", "AsAd", board=BOARD)
        self.server.stack("4h4d", "5h5d")
        self.seat(ann, bob)
        ann.plays(CALL)
        bob.plays(CHECK)
        for _ in range(3):
            bob.plays(CHECK)
            ann.plays(CHECK)

        self.assertEqual([each.player_id for each in bob.last(m.EndOfHandShowCards).results], [2])
        self.assertEqual(cards_in(bob.heard), set(parse_cards("AsAd5h5d" + BOARD)))

    def test_a_game_ends_and_its_players_start_another(self):
        ann, bob = self.players("Ann Bob")
        self.server.stack("AsAd", "KsKd", board=BOARD)
        self.seat(ann, bob)
        ann.plays(ALL_IN)
        bob.news()

        ending = bob.plays(CALL).news()

        self.assertEqual(
            [type(message) for message in ending],
            [
                *(m.ActionDone, m.AllInShowCards, m.DealFlop, m.DealTurn, m.DealRiver),
                *(m.EndOfHandShowCards, m.EndOfGame, m.GameListUpdate),
            ],
        )
        self.assertEqual((ending[0].action, ending[-2].winner_id), (ALL_IN, ann.id))
        self.assertEqual(bob.plays(FOLD).news()[0].reason, Rejection.INVALID_STATE)
        ann.sends(m.StartEvent(1))
        self.assertEqual(len(bob.hears(m.GameStart)), 1)

    def bust_the_big_blind(self):
        ann, bob, cat, dan = self.players("Ann Bob Cat Dan")
        self.server.stack("4h5d", "6h8d", "KsKd", "AsAd", board=BOARD)
        self.seat(ann, bob, cat, dan)
        dan.plays(ALL_IN)
        ann.plays(FOLD)
        bob.plays(FOLD)
        cat.plays(CALL)
        return ann, bob, cat, dan

    def test_a_hand_with_nothing_in_the_pot_still_ends(self):
        ann, bob, _, dan = self.bust_the_big_blind()

        ann.plays(FOLD)
        bob.plays(FOLD)

        self.assertEqual(ann.last(m.EndOfHandHideCards), m.EndOfHandHideCards(1, dan.id, 20, 2010))

    def test_a_dead_small_blind_is_posted_as_nothing_by_the_busted_seat(self):
        ann, _, cat, dan = self.bust_the_big_blind()

        self.assertEqual(
            ann.hears(m.ActionDone)[-2:],
            [
                m.ActionDone(1, cat.id, SMALL_BLIND, NONE, 0, 0, 20, 20),
                m.ActionDone(1, dan.id, BIG_BLIND, NONE, 20, 1990, 20, 20),
            ],
        )
        self.assertEqual(hole_cards(cat), (0, 0))

    def test_rejections_go_by_street_then_turn_then_rule(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        for client, move, reason in [
            (bob, m.MyAction(1, FLOP, CHECK, 0), Rejection.INVALID_STATE),
            (ann, m.MyAction(1, FLOP, CHECK, 0), Rejection.INVALID_STATE),
            (ann, m.MyAction(2, PREFLOP, CALL, 0), Rejection.INVALID_STATE),
            (bob, m.MyAction(1, PREFLOP, BET, 1), Rejection.NOT_YOUR_TURN),
            (ann, m.MyAction(1, PREFLOP, CHECK, 0), Rejection.NOT_ALLOWED),
            (ann, m.MyAction(1, PREFLOP, NONE, 0), Rejection.NOT_ALLOWED),
            (ann, m.MyAction(1, PREFLOP, RAISE, 991), Rejection.NOT_ALLOWED),
        ]:
            self.assertEqual(client.asks(move)[0].reason, reason, move)

    def test_a_player_whose_raise_is_too_small_is_asked_again(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        bob.news()

        self.assertEqual(
            ann.asks(m.MyAction(1, PREFLOP, RAISE, 29)),
            [
                m.ActionRejected(1, PREFLOP, RAISE, 29, Rejection.NOT_ALLOWED),
                m.ActionDone(1, ann.id, PREFLOP, NONE, 10, 990, 20, 20),
                m.PlayersTurn(1, ann.id, PREFLOP),
            ],
        )
        self.assertEqual(bob.news(), [])

    def test_a_raise_that_a_short_all_in_did_not_reopen_is_a_call(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.seat(ann, bob, cat)
        ann.plays(FOLD)
        bob.plays(FOLD)
        # Now Bob has the button and 990 chips, and Ann the big blind and 1,000.
        bob.plays(CALL)
        cat.plays(RAISE, 890)
        ann.plays(CALL)
        bob.plays(ALL_IN)

        done, *_ = cat.asks(m.MyAction(1, PREFLOP, ALL_IN, 110))

        self.assertEqual(done, m.ActionDone(1, cat.id, PREFLOP, CALL, 990, 20, 990, 880))
        done, *_ = ann.asks(m.MyAction(1, PREFLOP, RAISE, 100))
        self.assertEqual((done.action, done.total_bet), (CALL, 990))

    def test_the_clock_allows_two_seconds_more_than_it_shows(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        bob.news()
        self.wait(21.9)
        self.assertEqual(bob.news(), [])
        self.wait(0.1)
        self.assertEqual(bob.news()[0].action, FOLD)

    def test_players_are_told_why_the_operator_has_stopped_play(self):
        ann, bob = self.players("Ann Bob")
        self.seat(ann, bob)
        self.service.lobby.set_hold(Hold.OPERATOR, True)
        self.assertIn("paused", bob.news()[-1].text)

    def test_a_ten_way_showdown_arrives(self):
        clients = [self.player(f"p{number}") for number in range(10)]
        self.seat(*clients, start_money=10**6)
        for client in clients[3:] + clients[:3]:
            client.plays(ALL_IN)
        self.assertEqual(len(clients[0].last(m.EndOfHandShowCards).results), 10)

    def test_a_vote_kicks_a_player_out(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.seat(ann, bob, cat)
        ann.sends(m.AskKick(1, cat.id))
        self.assertEqual(bob.news()[-1], m.StartPetition(1, 1, ann.id, cat.id, 30, 2))

        game_named = None if self.factory is Asn1Factory else 1
        self.assertEqual(
            bob.asks(m.VoteKick(1, 1, True)),
            [
                m.PetitionUpdate(1, 1, 0, 2, 2),
                m.EndPetition(1, 1, 0, 2, True, PetitionEnd.ENOUGH_VOTES),
                m.VoteKickReply(1, 1, c.VoteReply.COUNTED),
                m.Chat(c.ChatType.BOT, "Cat has left the table.", game_named),
                m.GameListPlayerLeft(1, cat.id),
            ],
        )
        self.assertEqual(cat.last(m.RemovedFromGame).reason, c.RemovedReason.KICKED)
        ann.plays(FOLD)
        bob.plays(CALL)
        self.assertEqual(
            bob.hears(m.GamePlayerLeft), [m.GamePlayerLeft(1, cat.id, c.LeftReason.KICKED)]
        )

    def test_each_denial_and_ending_of_a_vote(self):
        ann, bob, cat = self.players("Ann Bob Cat")
        self.seat(ann, bob, cat, max_players=4, action_timeout=60)

        def denial(client, target):
            return client.asks(m.AskKick(1, target))[0].reason

        self.assertEqual(denial(ann, cat.id), KickDenial.INVALID_STATE)
        ann.sends(m.StartEvent(1))
        self.assertEqual(denial(ann, 99), KickDenial.INVALID_PLAYER)
        self.assertEqual(denial(ann, ann.id), KickDenial.NOT_POSSIBLE)
        ann.sends(m.AskKick(1, cat.id))
        self.assertEqual(denial(bob, cat.id), KickDenial.IN_PROGRESS)
        self.assertEqual(ann.asks(m.VoteKick(1, 1, True))[0].reply, c.VoteReply.ALREADY_VOTED)
        self.assertEqual(bob.asks(m.VoteKick(1, 9, True))[0].reply, c.VoteReply.INVALID)
        bob.sends(m.VoteKick(1, 1, False))
        cat.sends(m.VoteKick(1, 1, False))
        self.assertEqual(denial(ann, cat.id), KickDenial.TRY_LATER)
        bob.sends(m.AskKick(1, cat.id))
        self.wait(30)
        cat.sends(m.AskKick(1, bob.id))
        bob.sends(m.LeaveGame(1))

        self.assertEqual(
            [each.reason for each in ann.heard if isinstance(each, m.EndPetition)],
            [PetitionEnd.TOO_FEW_PLAYERS, PetitionEnd.TIMEOUT, PetitionEnd.PLAYER_LEFT],
        )


class ProtobufTests(EitherDialect, PokerTHTestCase):
    def test_a_password_login_gets_its_cards_encrypted(self):
        ann, bob = self.member("Ann"), self.player("Bob")
        self.server.stack("AsAd", "KsKd")
        self.seat(ann, bob)

        key = card_key("sesame")
        cipher = Cipher(algorithms.AES(key[:16]), modes.CBC(key[16:])).decryptor()
        plain = cipher.update(ann.last(m.HandStart).encrypted_cards)
        self.assertEqual((plain.rstrip(b"\0"), hole_cards(ann)), (b"1 1 1 38 12", (None, None)))

    def test_a_winner_may_show_after_the_hand(self):
        self.start(pace=1)
        ann, bob, cat = *self.players("Ann Bob"), self.player("Cat", Asn1Factory)
        self.server.stack("KsKd", "4h5d", "AsAd")
        self.seat(ann, cat, bob)
        ann.plays(FOLD)
        cat.plays(FOLD)

        bob.sends(m.ShowMyCards())

        shown = m.PlayerResult(bob.id, *parse_cards("AsAd"), (0, 1, 2, 3, 4), 30, 1010)
        self.assertEqual(ann.news()[-1], m.AfterHandShowCards(shown))
        self.assertEqual(cat.news()[-1], m.Chat(c.ChatType.BOT, "Bob shows AsAd."))

    def test_auto_leave_leaves_when_the_game_is_over(self):
        ann, bob = self.players("Ann Bob")
        self.server.stack("AsAd", "KsKd", board=BOARD)
        ann.creates(max_players=2)
        bob.sends(m.JoinExistingGame(1, auto_leave=True))
        ann.plays(ALL_IN)
        bob.plays(CALL)
        self.assertEqual(
            [type(each) for each in bob.hears(m.EndOfGame, m.RemovedFromGame)],
            [m.EndOfGame, m.RemovedFromGame],
        )
        self.assertEqual(ann.hears(m.RemovedFromGame), [])


class Asn1Tests(EitherDialect, PokerTHTestCase):
    factory = Asn1Factory

    def test_a_password_login_gets_plain_cards(self):
        ann, bob = self.member("Ann"), self.player("Bob")
        self.server.stack("AsAd", "KsKd")
        self.seat(ann, bob)
        self.assertEqual(hole_cards(ann), parse_cards("AsAd"))

    def test_the_small_blind_stops_where_the_schema_does(self):
        ann, bob = self.player("Ann", ProtobufFactory), self.player("Bob")
        self.seat(ann, bob, start_money=10**6, first_small_blind=15_000, raise_every_hands=1)
        ann.plays(FOLD)
        self.assertEqual([each.small_blind for each in bob.hears(m.HandStart)], [15_000, 20_000])


class MixedTableTests(PokerTHTestCase):
    def test_random_games_show_nobody_a_hidden_card(self):
        for seed in seeds(range(4)):
            self.start(seed=seed)
            self._play_at_random(Random(seed))

    def _play_at_random(self, dice):
        kinds = [ProtobufFactory, Asn1Factory] * 2
        seated = [self.player(f"p{number}", kind) for number, kind in enumerate(kinds)]
        self.seat(*seated, start_money=300, raise_every_hands=3)
        watcher = self.player("Watcher").sends(m.JoinExistingGame(1, spectate=True))
        match = self.service.lobby.table(1).game
        by_id = {client.id: client for client in seated}
        while not match.is_over:
            action = dice.choice([FOLD, FOLD, *[CALL] * 8, RAISE, RAISE, ALL_IN])
            by_id[match.to_act.id].plays(action, dice.randrange(100))

        hands = list(zip(*(_hands(client.heard) for client in [*seated, watcher]), strict=True))
        self.assertEqual(len(hands), match.view(None).hand)
        for *of_seated, of_watcher in hands:
            self.assertEqual(cards_in(of_watcher[:1]), set())
            folded = {each.player_id for each in of_watcher if getattr(each, "action", 0) is FOLD}
            for client, (start, *rest) in zip(seated, of_seated, strict=True):
                self.assertEqual(cards_in(rest), cards_in(of_watcher))
                if client.id in folded:
                    self.assertEqual(cards_in([start]) & cards_in(of_watcher), set())
        self.assertEqual(
            {client.last(m.EndOfGame) for client in seated}, {watcher.last(m.EndOfGame)}
        )


def _hands(messages):
    hands = []
    for message in messages:
        if isinstance(message, m.HandStart):
            hands.append([])
        if hands:
            hands[-1].append(message)
    return hands
