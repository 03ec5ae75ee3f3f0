"""A kit bot at a live server, which here is in memory."""

import os
from dataclasses import replace
from math import inf
from unittest import mock

from pokernet.bots import Forced, Variant, call, fold, play, raise_to
from pokernet.bots.heard import Heard
from pokernet.bots.loading import as_bot
from pokernet.bots.moves import legal_move
from pokernet.bots.text_line import CannotPlay, TextLine
from pokernet.bots.text_state import options_in, result_in, state_in
from pokernet.bots.visit import Visit, VisitPlan
from pokernet.rules.cards import format_cards
from tests.bots.players import Diarist, caller, shover, wild
from tests.protocols.text.clients import BLANK, TextTestCase


class Socket:
    """A wire to the server. While a read would block, the test goes on ``meanwhile``."""

    def __init__(self, test):
        self.test, self.factory = test, test.factory
        self.wire = test.server.connect(test.factory)
        self.sendall, self.close = self.wire.send, lambda: None

    def recv(self, most):
        for _ in range(200):
            if self.factory is not self.test.factory:
                return b""
            if (data := self.wire.read()) or self.wire.is_closed:
                return data
            self.test.meanwhile()
        raise AssertionError("the game is stuck")


class VisitTests(TextTestCase):
    def setUp(self):
        super().setUp()
        self.said, self.rivals, self.rivals_play = [], [], wild

    def rival(self, name, *requests):
        self.rivals.append(line := TextLine(Socket(self)))
        line.ask("LOGIN", USERNAME=name)
        for request in requests:
            self.assertEqual(line.ask(request).text("MSG"), "")
        return line

    def meanwhile(self):
        """A rival moves, or else a second passes."""
        for line in self.rivals:
            game = line.ask("GET_GAME_STATE")
            if "QUESTION" in game:
                return line.ask("RUN_TWICE AGREE=true")
            if "YOUR_SEAT" in game and game.text("ACTIVE_PLAYER") == game.text("YOUR_SEAT"):
                state = state_in(game)
                move, _ = legal_move(self.rivals_play(state), options_in(game))
                amount = move.to - state.current_bet if move.to else None
                return line.ask(move.action.name, AMOUNT=amount)
        return self.server.advance(1)

    def visit(self, bot, **plan):
        plan = VisitPlan("ann", **plan)
        Visit(
            as_bot(bot), plan, lambda: Socket(self), self.said.append, id, self.server.advance
        ).play()

    def match(self, hands, more=""):
        settings = f"FORMAT=MATCH HANDS={hands} SEATS=2 CHIPS=500 SMALL_BLIND=10 {more}"
        return self.rival("bob", f"CREATE_LOBBY {settings}", f"JOIN_LOBBY ID=1 {more}")

    def test_a_bot_is_told_the_same_as_in_its_own_process(self):
        for variant in Variant.NLHE, Variant.PLO8, Variant.FLHE:
            self.setUp()
            here, there = Diarist(), Diarist()
            terms = {"variant": variant, "stacks": 500, "blinds": (10, 20)}
            for hand in play([wild, wild, here], 24, 1, **terms).hands[:8]:
                self.server.stack(
                    *map(format_cards, hand.holes), board=format_cards(hand.result.board)
                )
            settings = f"VARIANT={variant.name} HANDS=8 SEATS=3 CHIPS=500 SMALL_BLIND=10"
            self.rival("bob", f"CREATE_LOBBY FORMAT=MATCH {settings}", "JOIN_LOBBY ID=1")
            self.rival("cat", "JOIN_LOBBY ID=1")

            self.visit(there, lobby=1)

            self.assertEqual({state.seconds_left for state in there.states}, {60})
            told = [state.replace(seconds_left=inf) for state in there.states]
            self.assertEqual(told, [state for state in here.states if state.hand <= 8])
            self.assertEqual(there.results, here.results[:8])

    def test_under_house_rules_it_is_told_what_the_room_knows(self):
        rules = "ANTE=5 STRADDLE=true RUN_TWICE=ASK BOMB_EVERY=3 BOMB_BOARDS=2 SMALL_BLIND=10"
        bob = self.rival("bob", f"CREATE_LOBBY FORMAT=CASH SEATS=6 {rules}", "JOIN_LOBBY ID=1")
        bob.ask("STRADDLE ON=true")
        self.rival("cat", "JOIN_LOBBY ID=1 SEAT=4")
        self.rivals_play = caller

        def compare(state):
            table = self.server.service.directory.table(1)
            seen = table.game.view(next(each for each in table.members if each.name == "ann"))
            blinds, stacks = (seen.small_blind, seen.big_blind), seen.started.stacks
            heard = Heard(seen.hand, Variant.NLHE, seen.positions.button, *blinds, stacks)
            heard.hear(seen.log)
            self.assertEqual(state, heard.state(seen.viewer, seen.own.cards, seen.options, 60))
            if state.hand > 8:
                for line in self.rivals:
                    line.ask("END_GAME")
            return state.all_in() if state.hand > 8 and not state.board else call()

        self.server.add_account("ann", "a long password")
        self.visit(ann := Diarist(compare), lobby=1, buy_in="1k", password="a long password")

        self.assertIn(
            Forced.STRADDLE, {bet.kind for each in ann.states for bet in each.forced_bets}
        )
        self.assertEqual({len(state.boards) for state in ann.states}, {1, 2})
        self.assertEqual([len(board) for board in ann.results[-1].boards], [5, 5])
        totals = bob.ask("GET_LEDGER").blocks["TOTAL"]
        (net,) = [total.number("NET") for total in totals if total.text("USERNAME") == "ann"]
        self.assertEqual(sum(result.net for result in ann.results), net)
        login = TextLine(Socket(self))
        login.ask("LOGIN", USERNAME="ann", PASSWORD="a long password")
        self.assertEqual([*map(result_in, login.ask("GET_PAST").blocks["PAST"])], ann.results)

    def test_it_leaves_a_cash_table_when_it_has_no_chips(self):
        self.rival("bob", "CREATE_LOBBY FORMAT=CASH SMALL_BLIND=10", "JOIN_LOBBY ID=1")
        self.rivals_play = caller
        self.server.stack("AsAd", "7c2h", board=BLANK)

        self.visit(shover, lobby=1, buy_in="800")

        self.assertEqual(self.said[-2:], ["Out of chips", "Hands 1, net -800, illegal moves 0"])

    def test_it_waits_for_a_chair_even_through_a_restart(self):
        bob = self.rival("bob", "CREATE_LOBBY FORMAT=CASH SEATS=2 PRIVATE=true", "JOIN_LOBBY ID=1")
        key = self.server.service.directory.table(1).access.link_key
        self.rival("cat", f"JOIN_LOBBY ID=1 KEY='{key}'")

        def restart_and_look():
            if self.said.count("Logged in as ann") < 2:
                self.restart()
                return
            service = self.server.service
            self.assertEqual(service.cash.place_on_list(service.registry.named("ann")), 1)
            raise KeyboardInterrupt

        self.meanwhile = restart_and_look
        bob.ask("PING")
        with self.assertRaises(KeyboardInterrupt):
            self.visit(caller, lobby=1, key=key)

    def test_it_plays_a_tournament_to_its_place(self):
        bob = self.rival("bob", "CREATE_TOURNAMENT", "JOIN_TOURNAMENT ID=1")
        self.rivals_play, go_on = caller, self.meanwhile
        self.meanwhile = lambda: (bob.ask("START_TOURNAMENT ID=1"), go_on())

        self.visit(ann := Diarist(shover), tournament=1)

        self.assertEqual(self.said[-2], f"Finished in place {1 if ann.results[-1].net > 0 else 2}")

    def test_it_comes_back_after_a_crash_of_the_server(self):
        token = self.user("bob").login["TOKEN"]

        def bob_sits(*requests):
            self.rivals = [line := TextLine(Socket(self))]
            for request in f"LOGIN TOKEN={token}", *requests:
                line.ask(request)

        def crash_the_server(state):
            if len(ann.states) == 3:
                self.restart()
                bob_sits()
            return call()

        bob_sits("CREATE_LOBBY FORMAT=MATCH HANDS=2 SEATS=2", "JOIN_LOBBY ID=1")
        self.rivals_play = caller
        self.visit(ann := Diarist(crash_the_server), lobby=1)

        self.assertIn("Reconnecting: the server hung up", self.said)
        self.assertEqual([result.hand for result in ann.results], [1, 2])

    def test_it_is_told_once_of_each_hand_that_ended_while_it_was_away(self):
        self.server.add_account("ann", "a long password")
        self.rivals_play, sockets = shover, []
        bob = self.match(9)
        bob.ask("CREATE_LOBBY FORMAT=MATCH HANDS=8 SEATS=2 CHIPS=500 SMALL_BLIND=10")
        plan = VisitPlan("ann", lobby=1, password="a long password")

        def connect():
            sockets.append(Socket(self))
            return sockets[-1]

        def stay_away(seconds):
            while game.view(None).hand < 6:
                self.meanwhile()

        def drop_in_hand_1(state):
            nonlocal game
            if len(sockets) == 1:
                game = self.server.service.directory.table(2).game
                sockets[0].wire.drop()
                sockets[0].factory = None
            return fold()

        # An earlier game of the account's is no part of the visit.
        self.visit(lambda state: fold(), lobby=1, password=plan.password)
        bob.ask("LEAVE_LOBBY")
        bob.ask("JOIN_LOBBY ID=2")
        game, ann = None, Diarist(drop_in_hand_1)
        with mock.patch("pokernet.room.actions.archive.HANDS_PER_PAGE", 2):
            Visit(
                as_bot(ann), replace(plan, lobby=2), connect, self.said.append, id, stay_away
            ).play()

        self.assertEqual([result.hand for result in ann.results], [*range(1, 9)])
        self.assertEqual(self.said[-1], "Hands 8, net -120, illegal moves 0")

    def test_illegal_and_late_moves_are_told_and_play_goes_on(self):
        self.match(2)
        self.rivals_play = shover

        def blunder(state):
            if state.hand == 2:
                self.server.advance(70)
            return raise_to(21) if state.hand == 1 else fold()

        self.visit(blunder, lobby=1)

        self.assertEqual(
            self.said[2:],
            [
                "Hand 1: raise_to(21) was refused: the smallest raise is to 40",
                "Hand 2: the move came too late",
                "Finished in place 2",
                "Hands 2, net -30, illegal moves 1",
            ],
        )

    def test_passwords_may_have_any_characters(self):
        self.server.add_account("ann", "it's a b=c\\")
        self.match(1, "PASSWORD='o k'")

        for wrong in {"password": "no"}, {"password": "it's a b=c\\"}:
            self.assertRaises(CannotPlay, self.visit, caller, lobby=1, **wrong)
        self.visit(caller, lobby=1, password="it's a b=c\\", lobby_password="o k")

        self.assertRegex(self.said[-2], "Finished in place")

    def test_a_bot_that_crashes_gives_up_its_name(self):
        self.match(1)

        self.assertRaises(FileNotFoundError, self.visit, lambda state: os.stat("/no/such"), lobby=1)

        self.assertEqual(self.user("ann").login["USERNAME"], "ann")


class Script:
    """A socket that gives these, and raises those that are errors."""

    def __init__(self, *reads):
        self.reads, self.sent, self.close = list(reads), [], None
        self.sendall = self.sent.append

    def recv(self, most):
        if not isinstance(read := self.reads.pop(0), bytes):
            raise read
        return read


class LineTests(TextTestCase):
    def test_a_long_wait_is_tested_with_a_ping(self):
        socket = Script(TimeoutError, b"+OK\n  HAND=1\nEND\n", b"+OK\nEND\n+OK\n  HAND=2\nEND\n")
        line = TextLine(socket)

        self.assertEqual([line.ask("WAIT_TURN").number("HAND") for _ in range(2)], [1, 2])
        self.assertEqual(socket.sent, [b"WAIT_TURN\n", b"PING\n", b"WAIT_TURN\n"])

    def test_a_dead_line_and_a_wrong_port_are_noticed(self):
        self.assertRaises(TimeoutError, TextLine(Script(TimeoutError, TimeoutError)).ask, "LOGIN")
        self.assertRaises(CannotPlay, TextLine(Script(b"HTTP/1.1 400 Bad\r\n")).ask, "LOGIN")
