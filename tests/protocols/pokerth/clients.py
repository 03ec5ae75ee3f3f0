"""PokerTH clients in memory, as fussy as the desktop one."""

from scramp import ScramClient
from twisted.trial.unittest import SynchronousTestCase

from pokernet.protocols.pokerth import codes as c
from pokernet.protocols.pokerth import messages as m
from pokernet.protocols.pokerth.factory import Asn1Factory, ProtobufFactory
from pokernet.room.people.credentials import Nick
from tests.harness import Server
from tests.room.people import Person

from .samples import GAME_INFO

FOLD, CHECK, CALL, BET, RAISE, ALL_IN = list(c.PlayerAction)[1:]


class Felt:
    """What the desktop client draws. It fails on anything that would crash or confuse that."""

    def __init__(self):
        self.known, self.stacks, self.bets = set(), {}, {}
        self.pot, self.state, self.to_act, self.in_hand = 0, None, None, False
        self.game, self.hands, self.out, self.has_small_blind = None, 0, set(), False

    def draw(self, message, me):
        match message:
            case m.RemovedFromGame(game_id=game):
                assert game == self.game, message
                self.game, self.stacks, self.in_hand = None, {}, False
            case m.JoinGameAck(game_id=game, info=info, spectate=spectate):
                assert self.game is None, message
                self.game, self.is_watching = game, spectate
                self.known, self.start_money = set() if spectate else {me}, info.start_money
                self.stacks, self.bets, self.in_hand = {}, {}, False
            case m.GamePlayerJoined(player_id=player):
                assert player not in self.known, message
                self.known.add(player)
            case m.GamePlayerLeft(player_id=player):
                self.known.remove(player)
            case m.GameStart(dealer_id=dealer, seats=seats):
                assert not self.is_watching, message
                self._seat(dealer, dict.fromkeys(seats, self.start_money), 0)
            case m.GameStartRejoin(dealer_id=dealer, hand_num=hands, players=players):
                assert hands > 0, message
                self._seat(dealer, {each.player_id: each.money for each in players}, hands)
            case m.HandStart(seat_states=states):
                assert self.stacks and not self.in_hand, message
                self._drop_the_broke(states)
                self.hands, self.has_small_blind = self.hands + 1, False
                self.in_hand, self.state, self.pot = True, c.GameState.PREFLOP, 0
            case m.PlayersTurn(player_id=player, state=state):
                assert self.in_hand and self.stacks[player] and player not in self.out, message
                self.state, self.to_act = state, player
            case m.ActionDone(action=c.PlayerAction.NONE) if self.stacks and not self.in_hand:
                assert not self.hands, message
            case m.ActionDone(player_id=player, state=state, total_bet=bet, money=money):
                assert self.in_hand and player in self.stacks, message
                assert state is self.state or state > c.GameState.RIVER, message
                assert not (money and player in self.out), message
                assert self.has_small_blind or state is not c.GameState.BIG_BLIND, message
                self.has_small_blind |= state is c.GameState.SMALL_BLIND
                assert bet >= self.bets.get(player, 0), message
                self.bets[player], self.stacks[player] = bet, money
                self.to_act = None
            case m.DealFlop() | m.DealTurn() | m.DealRiver():
                self._collect()
            case m.EndOfHandShowCards(results=results):
                self._pay(results)
            case m.EndOfHandHideCards():
                self._pay([message])
            case m.EndOfGame(winner_id=winner):
                assert not self.in_hand and winner in self.stacks, message
                self.stacks = {}

    def _seat(self, dealer, stacks, hands):
        assert not self.stacks and dealer in stacks and stacks.keys() == self.known, stacks
        self.stacks, self.hands, self.out = stacks, hands, set()

    def _drop_the_broke(self, states):
        for player, state in zip(self.stacks, states or [None] * len(self.stacks), strict=True):
            if state is c.SeatState.BROKE or not self.stacks[player]:
                self.stacks[player] = 0
                self.out.add(player)

    def _collect(self):
        self.pot, self.bets = self.pot + sum(self.bets.values()), {}

    def _pay(self, results):
        self._collect()
        assert self.in_hand and self.pot == sum(each.money_won for each in results), results
        self.stacks |= {each.player_id: each.money for each in results}
        self.in_hand = False


class Client:
    """``heard`` is every message so far; ``news`` and ``hears`` go through them once."""

    def __init__(self, case, factory, address):
        self.case, self.dialect = case, factory.dialect
        self.wire = case.server.connect(factory, address)
        self.felt = Felt()
        self.heard, self._unread = [], []
        self.id = self.game = self.session_id = None
        self.acknowledges = True

    def sends(self, *messages):
        for message in messages:
            self.case.exercised.add(type(message))
            self.wire.send(self.wire.protocol.frame(self.dialect.encode(message)))
        self.case.settle()
        return self

    def listen(self):
        """Take in what has arrived, and say whether there was any."""
        data, at = self.wire.read(), 0
        while at < len(data):
            size = int.from_bytes(data[at : at + 4])
            assert size <= self.dialect.max_frame
            message, at = self.dialect.decode(data[at + 4 : at + 4 + size]), at + 4 + size
            self.case.exercised.add(type(message))
            self.heard.append(message)
            self._unread.append(message)
            self.felt.draw(message, self.id)
            match message:
                case m.InitAck():
                    self.id, self.session_id = message.player_id, message.session_id
                case m.JoinGameAck():
                    self.game = message.game_id
                case m.StartEvent() if self.acknowledges:
                    ack = m.StartEventAck(message.game_id)
                    self.case.exercised.add(type(ack))
                    self.wire.send(self.wire.protocol.frame(self.dialect.encode(ack)))
        return bool(data)

    def news(self):
        self.case.settle()
        unread, self._unread = self._unread, []
        return unread

    def hears(self, *kinds):
        return [message for message in self.news() if isinstance(message, kinds)]

    def last(self, kind):
        self.case.settle()
        return [message for message in self.heard if isinstance(message, kind)][-1]

    def asks(self, *messages):
        """Send, and give only what comes in answer."""
        self.news()
        return self.sends(*messages).news()

    def inits(self, login=c.Login.UNAUTHENTICATED, **fields):
        return self.sends(m.Init(self.dialect.protocol_version, 0, login, **fields))

    def proves(self, name, password, **fields):
        scram = ScramClient(["SCRAM-SHA-1"], name, password)
        self.inits(c.Login.AUTHENTICATED, user_data=scram.get_client_first().encode(), **fields)
        scram.set_server_first(self.last(m.AuthChallenge).challenge.decode())
        reply = self.asks(m.AuthResponse(scram.get_client_final().encode()))[0]
        if isinstance(reply, m.AuthVerification):
            scram.set_server_final(reply.verification.decode())
        return self

    def creates(self, password=None, **info):
        return self.sends(m.JoinNewGame(GAME_INFO.replace(**info), password))

    def joins(self, game, password=None):
        return self.sends(m.JoinExistingGame(game, password))

    def plays(self, action, chips=0):
        return self.sends(m.MyAction(self.game, self.felt.state, action, chips))

    def drops(self):
        self.case.clients.remove(self)
        self.wire.drop()
        self.case.settle()

    @property
    def error(self):
        """Why the server closed the connection, if it did."""
        self.case.settle()
        return self.heard[-1].reason if self.wire.is_closed else None


class PokerTHTestCase(SynchronousTestCase):
    """Tables have 1,000 chips and blinds of 10 and 20. The first button is the host's."""

    factory = ProtobufFactory

    def setUp(self):
        self.exercised = set()
        self.start()

    def start(self, **config):
        self.server = Server(**config)
        self._listen()

    def crash(self):
        self.server.crash()
        self._listen()

    def _listen(self):
        self.service, self.clients = self.server.service, []
        self.factories = {kind: kind(self.service) for kind in (ProtobufFactory, Asn1Factory)}

    def settle(self):
        while any([client.listen() for client in self.clients]):  # noqa: C419
            pass

    def wait(self, seconds):
        self.server.advance(seconds)
        self.settle()

    def connect(self, factory=None, address="192.0.2.1"):
        self.clients.append(Client(self, self.factories[factory or self.factory], address))
        return self.clients[-1]

    def player(self, name, factory=None, **fields):
        return self.connect(factory).inits(nick=name, **fields)

    def players(self, names):
        return [self.player(name) for name in names.split()]

    def member(self, name, *, admin=False):
        self.server.add_account(name, "sesame", admin=admin)
        return self.connect().proves(name, "sesame")

    def person(self, name):
        """A player on some other protocol."""
        return Person(self.server).logs_in(Nick(name))

    def seat(self, host, *others, **info):
        """A table that is full, and so starts, unless ``max_players`` says otherwise."""
        host.creates(**{"max_players": 1 + len(others), **info})
        for other in others:
            other.joins(host.game)
        return host.game
